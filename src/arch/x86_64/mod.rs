//! x86-64: the back ends, and the choice between them.

/// Implements operators for vector types, each by one intrinsic, which `$evaluate!` makes safe to call.
#[cfg(avx2)]
macro_rules! operators {
    ($evaluate:ident: $($type:ident $operator:ident $method:ident $intrinsic:ident;)*) => {$(
        impl $operator for $type {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($evaluate!($intrinsic(self.0, other.0)))
            }
        }
    )*};
}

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
