//! x86-64: the back ends, and the choice between them.

#[cfg(avx2)]
mod avx2;
#[cfg(ifma)]
mod ifma;
mod mulx;
#[cfg(avx2)]
pub mod mxcsr;
mod rows;

use super::x86_features::{self, AVX2, IFMA, MULX};
use super::{Backend, Job, Portable};

/// The kernel on `mulx`, `adcx` and `adox`.
///
/// Private, so that other code meets it only as the parameter that [`dispatch`] passes to a job,
/// on a CPU that has them.
#[derive(Clone, Copy)]
struct Mulx;

#[inline]
pub fn backend() -> Backend {
    let features = x86_features::get();
    if cfg!(ifma) && features.has(IFMA) {
        Backend::Ifma
    } else if cfg!(avx2) && features.has(AVX2) {
        Backend::Avx2
    } else if features.has(MULX) {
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
