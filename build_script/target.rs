//! From Cargo's description of a build to the library's `cfg`s.

/// What the library and its tables must suit. The host may differ in all of it.
pub struct Target {
    pub word_bits: usize,
    pub cfgs: Vec<String>,
}

impl Target {
    /// Takes the build script's environment. The error is for the user.
    pub fn new(variable: impl Fn(&str) -> Option<String>) -> Result<Self, String> {
        let value = |name| variable(name).unwrap_or_default();
        let setting = value("TAUTOCHRONE_BACKEND");
        let (assembly, vectors, ifma) = match setting.trim().to_ascii_lowercase().as_str() {
            "" | "auto" => (true, true, true),
            "avx2" => (true, true, false),
            "scalar" => (true, false, false),
            "portable" => (false, false, false),
            _ => {
                return Err(format!(
                    "TAUTOCHRONE_BACKEND is {setting:?}; use auto, avx2, scalar or portable"
                ));
            }
        };
        let is_64_bit = value("CARGO_CFG_TARGET_POINTER_WIDTH") == "64";
        let (profile_level, flags) = (value("OPT_LEVEL"), value("CARGO_ENCODED_RUSTFLAGS"));
        // The flags follow the profile's level on the command line, and the last one counts.
        let level = flags
            .rsplit('\x1f')
            .find_map(level_in)
            .unwrap_or(&profile_level);
        let optimised = matches!(level, "1" | "2" | "3" | "s" | "z");
        let arch = value("CARGO_CFG_TARGET_ARCH");
        let features = value("CARGO_CFG_TARGET_FEATURE");
        let has = |wanted| features.split(',').any(|feature| feature == wanted);

        // Miri runs no assembly.
        let can_assemble = is_64_bit && variable("CARGO_CFG_MIRI").is_none();
        let kernel = assembly && can_assemble && ["x86_64", "aarch64", "s390x"].contains(&&*arch);
        // Kernel and firmware targets keep off vector registers.
        let registers = can_assemble
            && matches!(
                (&*arch, has("sse2"), has("neon")),
                ("x86_64", true, _) | ("aarch64", _, true)
            );
        // Unoptimised, the lane code is slower than the assembly, and its frames take megabytes.
        let lanes = kernel && vectors && registers && arch == "x86_64" && optimised;
        let vmsl = kernel && vectors && arch == "s390x" && value("CARGO_CFG_TARGET_OS") == "linux";
        // Otherwise more of the stack is erased. In a debug profile our dependencies may be unoptimised
        // when we are not, but firmware has no stack to spare for that doubt.
        let small_frames = optimised
            && !(lanes && level == "z")
            && (value("PROFILE") == "release" || value("CARGO_CFG_TARGET_OS") == "none");

        let cfgs = [
            ("kernel".into(), kernel),
            (format!("kernel={arch:?}"), kernel),
            (format!("registers={arch:?}"), registers),
            ("avx2".into(), lanes),
            ("ifma".into(), lanes && ifma),
            ("vmsl".into(), vmsl),
            ("small_frames".into(), small_frames),
            ("unroll".into(), optimised && is_64_bit),
        ];
        Ok(Self {
            word_bits: if is_64_bit { 64 } else { 32 },
            cfgs: cfgs
                .into_iter()
                .filter_map(|(cfg, on)| on.then_some(cfg))
                .collect(),
        })
    }
}

/// The optimisation level that one of rustc's arguments sets.
fn level_in(argument: &str) -> Option<&str> {
    if argument == "-O" {
        return Some("3");
    }
    let option = argument
        .strip_prefix("-C")
        .or(argument.strip_prefix("--codegen="));
    let (name, level) = option.unwrap_or(argument).split_once('=')?;
    matches!(name, "opt-level" | "opt_level").then_some(level)
}

#[cfg(test)]
mod tests {
    use super::Target;

    /// A release build for x86-64 Linux with these changes, where `None` unsets a variable.
    fn target(changes: &[(&str, Option<&str>)]) -> Target {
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
        Target::new(variable).unwrap()
    }

    fn cfgs(changes: &[(&str, Option<&str>)]) -> Vec<String> {
        target(changes).cfgs
    }

    #[test]
    fn a_narrow_target_gets_narrow_words_and_no_kernel() {
        let narrow = target(&[("CARGO_CFG_TARGET_POINTER_WIDTH", Some("32"))]);
        assert_eq!((target(&[]).word_bits, narrow.word_bits), (64, 32));
        assert_eq!(narrow.cfgs, ["small_frames"]);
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
}
