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
