//! ARM64: one kernel for every CPU, run with data-independent timing where the CPU offers it.
//!
//! No block names a register, so the compiler keeps them off x18 wherever the platform reserves it.

pub mod dit;
pub mod features;
mod kernel;
mod narrow;
mod rows;

use super::{Backend, Job};
use core::hint::black_box;

#[derive(Clone, Copy)]
struct Arm64;

#[inline]
pub fn backend() -> Backend {
    Backend::Arm64
}

#[inline(always)]
pub fn dispatch<J: Job>(job: J) -> J::Output {
    let _timing = dit::Guard::new();
    // A job may be a pure function, which the optimiser could otherwise move past the guard.
    black_box(black_box(job).run::<Arm64>())
}
