//! Everything that depends on the CPU, and all `unsafe`.
//!
//! Upper layers write each whole operation as a [`Job`], generic over a [`Kernel`] and perhaps a
//! vector type, and [`dispatch`] runs it on the best back end that the CPU has. The types that use
//! optional instructions are private to their CPU's module, so nothing can reach them another way.

#![allow(unsafe_code)]

#[cfg(kernel)]
#[macro_use]
mod rows;

mod kernel;
pub mod registers;
pub mod vector32;
pub mod vector52;
pub mod word;
#[cfg(any(kernel = "x86_64", registers = "x86_64"))]
pub mod x86_features;

#[cfg(target_pointer_width = "64")]
pub use kernel::Divsteps;
pub use kernel::{Kernel, Portable};
pub use vector32::Vector32;
pub use vector52::Vector52;

// `build.rs` sets `kernel` for a target that has one. Its module offers these two functions.
#[cfg(kernel = "x86_64")]
mod x86_64;
#[cfg(kernel = "x86_64")]
use x86_64 as cpu;
#[cfg(all(test, avx2))]
pub use x86_64::mxcsr;
#[cfg(kernel = "aarch64")]
mod aarch64;
#[cfg(kernel = "aarch64")]
use aarch64 as cpu;
#[cfg(all(test, kernel = "aarch64"))]
pub use aarch64::{dit, features as aarch64_features};
#[cfg(kernel = "s390x")]
mod s390x;
#[cfg(kernel = "s390x")]
use s390x as cpu;
#[cfg(all(test, vmsl))]
pub use s390x::limbs56;

#[cfg(not(kernel))]
mod cpu {
    use super::{Backend, Job, Portable};

    pub fn backend() -> Backend {
        Backend::Portable
    }

    #[inline(always)]
    pub fn dispatch<J: Job>(job: J) -> J::Output {
        job.run::<Portable>()
    }
}

pub use cpu::dispatch;

/// An operation that can run on any back end.
pub trait Job: Sized {
    type Output;

    /// Whether it multiplies in lanes, given the chance.
    #[cfg_attr(not(avx2), allow(dead_code))]
    const USES_LANES: bool = false;

    fn run<K: Kernel>(self) -> Self::Output;

    /// Runs on a CPU that has AVX2 too.
    #[inline(always)]
    #[cfg_attr(not(avx2), allow(dead_code))]
    fn run_on_four_lanes<K: Kernel, V: Vector32>(self) -> Self::Output {
        self.run::<K>()
    }

    /// Runs on a CPU that has AVX-512 IFMA too.
    #[inline(always)]
    #[cfg_attr(not(ifma), allow(dead_code))]
    fn run_on_eight_lanes<K: Kernel, V: Vector52>(self) -> Self::Output {
        self.run::<K>()
    }
}

/// The code that does the arithmetic.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Backend {
    /// Plain Rust, for any CPU.
    Portable,
    /// x86-64 assembly on `mulx`, `adcx` and `adox`.
    Mulx,
    /// AVX-512 IFMA for multiplying points, and [`Mulx`](Self::Mulx) for the rest.
    Ifma,
    /// ARM64 assembly, with data-independent timing set where the CPU offers it.
    Arm64,
    /// s390x assembly for any CPU.
    S390x,
    /// s390x assembly that multiplies on the vector unit of z14 and later.
    S390xVector,
    /// AVX2 for multiplying points, and [`Mulx`](Self::Mulx) for the rest.
    Avx2,
}

impl Backend {
    /// How many items of a batch it works on at once. A batch of that length uses
    /// its vector unit.
    #[must_use]
    pub const fn lanes(self) -> usize {
        match self {
            Self::Avx2 => vector32::LANES,
            Self::Ifma => vector52::LANES,
            _ => 1,
        }
    }
}

impl core::fmt::Display for Backend {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.pad(match self {
            Self::Portable => "portable",
            Self::Mulx => "x86-64 mulx/adx",
            Self::Avx2 => "x86-64 AVX2",
            Self::Ifma => "x86-64 AVX-512 IFMA",
            Self::Arm64 => "ARM64",
            Self::S390x => "s390x",
            Self::S390xVector => "s390x vector",
        })
    }
}

/// The back end in use: the best that this CPU has, among those that were built.
///
/// The environment variable `TAUTOCHRONE_BACKEND`, read at build time, limits the choice:
///
/// | Value | Back ends built |
/// |---|---|
/// | `auto` (default) | all |
/// | `avx2` | all but AVX-512 IFMA |
/// | `scalar` | no vector back end |
/// | `portable` | no assembly either |
///
/// An unoptimised build (`opt-level = 0`) has no AVX2 or IFMA back end, as they would be slower
/// there than the assembly.
///
/// ```
/// println!("running on {}", tautochrone::backend());
/// ```
#[must_use]
pub fn backend() -> Backend {
    cpu::backend()
}
