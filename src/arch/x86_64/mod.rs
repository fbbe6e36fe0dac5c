//! x86-64: CPU detection, and the back ends that it chooses between.

#[cfg(avx2)]
mod avx2;
#[cfg(ifma)]
mod has_ifma;
#[cfg(ifma)]
mod ifma;
mod mulx;
mod rows;

use super::{Backend, Job, Portable};

/// The kernel on `mulx`, `adcx` and `adox`.
///
/// Private, so that other code meets it only as the parameter that [`dispatch`] passes to a job,
/// on a CPU that has them.
#[derive(Clone, Copy)]
struct Mulx;

cpufeatures::new!(has_mulx, "bmi2", "adx");
cpufeatures::new!(has_avx2, "bmi2", "adx", "avx2");

#[inline]
pub fn backend() -> Backend {
    if cfg!(avx2) && has_avx2::get() {
        #[cfg(ifma)]
        // SAFETY: AVX2 has been detected.
        if unsafe { has_ifma::get() } {
            return Backend::Ifma;
        }
        Backend::Avx2
    } else if has_mulx::get() {
        Backend::Mulx
    } else {
        Backend::Portable
    }
}

#[inline(always)]
pub fn dispatch<J: Job>(job: J) -> J::Output {
    match backend() {
        // SAFETY: `backend` has detected the features.
        #[cfg(ifma)]
        Backend::Ifma => unsafe { ifma::run(job) },
        // SAFETY: likewise.
        #[cfg(avx2)]
        Backend::Avx2 => unsafe { avx2::run(job) },
        Backend::Mulx => job.run::<Mulx>(),
        _ => job.run::<Portable>(),
    }
}
