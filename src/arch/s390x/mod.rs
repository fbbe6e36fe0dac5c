//! s390x: CPU detection, and the two kernels that it chooses between.

mod kernel;
#[cfg(vmsl)]
pub mod limbs56;
mod rows;
#[cfg(vmsl)]
mod vmsl;

use super::{Backend, Job};

/// The kernel for any CPU, or with `VECTOR` the one that multiplies on the vector unit.
///
/// Private, so that other code meets it only as the parameter that [`dispatch`] passes to a job,
/// on a CPU that can run it.
#[derive(Clone, Copy)]
struct S390x<const VECTOR: bool>;

#[inline]
pub fn backend() -> Backend {
    #[cfg(vmsl)]
    if vmsl::is_available() {
        return Backend::S390xVector;
    }
    Backend::S390x
}

#[inline(always)]
pub fn dispatch<J: Job>(job: J) -> J::Output {
    match backend() {
        #[cfg(vmsl)]
        Backend::S390xVector => job.run::<S390x<true>>(),
        _ => job.run::<S390x<false>>(),
    }
}
