//! The back end that runs is the one that the build and the CPU call for.

use crate::arch::{Job, Kernel, Vector32, Vector52, dispatch};
use crate::{Backend, backend};
use core::any::type_name;

fn expected() -> Backend {
    let setting = option_env!("TAUTOCHRONE_BACKEND")
        .unwrap_or_default()
        .trim()
        .to_ascii_lowercase();
    if setting == "portable" {
        return Backend::Portable;
    }
    #[cfg(all(target_arch = "x86_64", target_pointer_width = "64"))]
    if std::is_x86_feature_detected!("bmi2") && std::is_x86_feature_detected!("adx") {
        let optimised = cfg!(unroll);
        return match &*setting {
            _ if !optimised => Backend::Mulx,
            "" | "auto" if std::is_x86_feature_detected!("avx512ifma") => Backend::Ifma,
            "" | "auto" | "avx2" if std::is_x86_feature_detected!("avx2") => Backend::Avx2,
            _ => Backend::Mulx,
        };
    }
    #[cfg(target_arch = "s390x")]
    if setting != "scalar"
        && std::arch::is_s390x_feature_detected!("vector")
        && std::arch::is_s390x_feature_detected!("vector-enhancements-1")
    {
        return Backend::S390xVector;
    }
    match std::env::consts::ARCH {
        "aarch64" => Backend::Arm64,
        "s390x" => Backend::S390x,
        _ => Backend::Portable,
    }
}

/// Returns the name of the type that does the work.
struct Worker;

impl Job for Worker {
    type Output = &'static str;

    fn run<K: Kernel>(self) -> &'static str {
        type_name::<K>()
    }

    fn run_on_four_lanes<K: Kernel, V: Vector32>(self) -> &'static str {
        type_name::<V>()
    }

    fn run_on_eight_lanes<K: Kernel, V: Vector52>(self) -> &'static str {
        type_name::<V>()
    }
}

#[test]
fn the_reported_backend_is_the_best_allowed_and_runs_the_jobs() {
    assert_eq!(backend(), expected());
    let worker = match backend() {
        Backend::Portable => "::Portable",
        Backend::Mulx => "::Mulx",
        Backend::Avx2 => "::Ymm",
        Backend::Ifma => "::Zmm",
        Backend::Arm64 => "::Arm64",
        Backend::S390x => "::S390x<false>",
        Backend::S390xVector => "::S390x<true>",
    };
    assert!(
        dispatch(Worker).ends_with(worker),
        "{} ran",
        dispatch(Worker)
    );
}

#[cfg(kernel = "aarch64")]
#[test]
fn jobs_run_with_data_independent_timing_and_restore_it() {
    use crate::arch::dit;

    struct Observer;

    impl Job for Observer {
        type Output = Option<bool>;

        fn run<K: Kernel>(self) -> Option<bool> {
            dit::state()
        }
    }

    let offered = std::arch::is_aarch64_feature_detected!("dit");
    let (set, before) = (offered.then_some(true), dit::state());
    assert_eq!((dispatch(Observer), dit::state()), (set, before));

    // A caller that has set the bit keeps it.
    let _guard = dit::Guard::new();
    assert_eq!((dispatch(Observer), dit::state()), (set, set));
}

#[cfg(kernel = "aarch64")]
#[test]
fn the_id_registers_give_each_feature_from_its_own_field() {
    use crate::arch::aarch64_features::from_id_registers;

    let (dit, sb) = (1 << 48, 1 << 36);
    let others = from_id_registers(!(0xf * dit), !(0xf * sb));
    assert!(!others.dit && !others.sb);
    assert!(from_id_registers(dit, 0).dit && from_id_registers(0, sb).sb);
}

#[cfg(avx2)]
#[test]
fn cpuid_shows_avx512_and_the_need_for_mxcsr() {
    use crate::arch::x86_features::{AVX512, IFMA, MCDT, beyond_avx2};

    let found = |vendor: &[u8; 12], state, last_subleaf, bits, subleaf_2| {
        let [b, d, c] = [0, 1, 2].map(|i| u32::from_le_bytes(vendor.as_chunks().0[i]));
        beyond_avx2(state, |leaf, subleaf| match (leaf, subleaf) {
            (0, 0) => [13, b, c, d],
            (7, 0) => [last_subleaf, bits, 0, 0],
            (7, 2) if last_subleaf >= 2 => [0, 0, 0, subleaf_2],
            _ => panic!("there is no such leaf"),
        })
    };
    let (intel, amd) = (b"GenuineIntel", b"AuthenticAMD");
    let (f, ifma, vl, mcdt_no) = (1 << 16, 1 << 21, 1 << 31, 1 << 5);
    assert_eq!(found(amd, 0xe7, 1, f | ifma | vl, 0), IFMA | AVX512);
    assert_eq!(found(amd, 0x07, 1, f | ifma | vl, 0), 0);
    assert_eq!(found(intel, 0x07, 0, f | ifma | vl, 0), MCDT);
    assert_eq!(found(intel, 0xe7, 0, f | vl, 0), AVX512 | MCDT);
    assert_eq!(found(intel, 0xe7, 2, ifma | vl, !mcdt_no), MCDT);
    assert_eq!(found(intel, 0xe7, 2, f | ifma | vl, mcdt_no), IFMA | AVX512);
}

/// It makes this CPU seem to need the flags, which changes no other test's results.
#[cfg(avx2)]
#[test]
fn lanes_run_with_mxcsr_s_flags_set_and_restore_them() {
    use crate::arch::mxcsr::{FLAGS, read};
    use crate::arch::x86_features::{DETECTED, MCDT};

    struct Observer<const USES_LANES: bool>;

    impl<const USES_LANES: bool> Job for Observer<USES_LANES> {
        type Output = u32;
        const USES_LANES: bool = USES_LANES;

        fn run<K: Kernel>(self) -> u32 {
            read()
        }
    }

    let has_lanes = backend().lanes() > 1;
    DETECTED.fetch_or(MCDT, core::sync::atomic::Ordering::Relaxed);
    let before = read();
    assert_ne!(before & FLAGS, FLAGS);
    let expected = if has_lanes { 0x1fbf } else { before };
    assert_eq!((dispatch(Observer::<true>), read()), (expected, before));
    assert_eq!(dispatch(Observer::<false>), before);
}
