//! What `build.rs` makes of each description of a build.

#[path = "../build_script/target.rs"]
#[allow(dead_code, reason = "only the `cfg`s are tested")]
mod target;

/// The `cfg`s of a release build for x86-64 Linux with these changes, where `None` unsets a variable.
fn cfgs(changes: &[(&str, Option<&str>)]) -> Vec<String> {
    let usual = [
        ("CARGO_CFG_TARGET_ARCH", Some("x86_64")),
        ("CARGO_CFG_TARGET_FEATURE", Some("fxsr,sse,sse2")),
        ("CARGO_CFG_TARGET_OS", Some("linux")),
        ("CARGO_CFG_TARGET_POINTER_WIDTH", Some("64")),
        ("OPT_LEVEL", Some("3")),
        ("PROFILE", Some("release")),
    ];
    let variable = |wanted: &str| {
        let (_, value) = changes
            .iter()
            .chain(&usual)
            .find(|(name, _)| *name == wanted)?;
        value.map(String::from)
    };
    target::Target::new(variable).unwrap().cfgs
}

#[test]
fn lanes_and_unrolling_need_a_level_that_is_known_to_optimise() {
    for (level, flags, optimised) in [
        (Some("3"), "", true),
        (Some("s"), "-Ctarget-cpu=native", true),
        (Some("0"), "", false),
        (Some(""), "", false),
        (Some("fast"), "", false),
        (None, "", false),
        (Some("3"), "-Copt-level=0", false),
        (Some("3"), "-C opt-level=0 -Cdebuginfo=1", false),
        (Some("3"), "--codegen opt-level=0", false),
        (Some("3"), "--codegen=opt_level=0", false),
        (Some("3"), "-O -Copt-level=0", false),
        (Some("0"), "-Copt-level=0 -O", true),
        (None, "-C opt-level=2", true),
    ] {
        let encoded = flags.replace(' ', "\x1f");
        let cfgs = cfgs(&[
            ("OPT_LEVEL", level),
            ("CARGO_ENCODED_RUSTFLAGS", Some(&encoded)),
        ]);
        for cfg in ["avx2", "ifma", "unroll", "small_frames"] {
            assert_eq!(
                cfgs.contains(&cfg.into()),
                optimised,
                "{cfg} at {level:?} with {flags:?}"
            );
        }
    }
}

#[test]
fn miri_gets_no_assembly() {
    for arch in ["x86_64", "aarch64", "s390x"] {
        let target = [
            ("CARGO_CFG_TARGET_ARCH", Some(arch)),
            ("CARGO_CFG_TARGET_FEATURE", Some("neon,sse2")),
            ("CARGO_CFG_MIRI", Some("")),
        ];
        assert!(cfgs(&target[..2]).contains(&"kernel".into()));
        assert_eq!(cfgs(&target), ["small_frames", "unroll"]);
    }
}

#[test]
fn frames_may_be_large_in_a_debug_profile_and_in_lanes_at_level_z() {
    let small = |changes: &[_]| cfgs(changes).contains(&"small_frames".into());
    let (debug, z) = (("PROFILE", Some("debug")), ("OPT_LEVEL", Some("z")));
    assert!(!small(&[debug]) && !small(&[z]));
    assert!(small(&[z, ("TAUTOCHRONE_BACKEND", Some("scalar"))]));
    assert!(small(&[
        z,
        debug,
        ("CARGO_CFG_TARGET_POINTER_WIDTH", Some("32")),
        ("CARGO_CFG_TARGET_OS", Some("none"))
    ]));
}
