#![cfg_attr(all(doc, not(doctest)), doc = include_str!(concat!(env!("OUT_DIR"), "/README.md")))]
#![cfg_attr(any(not(doc), doctest), doc = "Constant-time P-256, P-384 and P-521.")]
#![no_std]
#![deny(unsafe_code)]
#![warn(missing_docs, clippy::undocumented_unsafe_blocks)]
#![cfg_attr(
    feature = "internals",
    allow(missing_docs, reason = "they are not a public interface")
)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(test, feature = "std"))]
extern crate std;

#[macro_use]
mod loops;
#[macro_use]
mod curves;

mod arch;
#[cfg(feature = "alloc")]
pub mod batch;
mod bigint;
#[cfg(feature = "ecdsa")]
pub mod ecdsa;
mod erase;
mod field;
mod group;
#[cfg(feature = "keys")]
pub mod keys;
#[cfg(all(doc, not(doctest)))]
#[allow(
    rustdoc::redundant_explicit_links,
    reason = "they are rewritten from file names"
)]
pub mod manual {
    //! The pages that the front page links to.
    include!(concat!(env!("OUT_DIR"), "/manual.rs"));
}
mod mul;
mod ops;
mod point;
#[cfg(test)]
mod tests;

/// What the fuzzer and the prover need of the private layers. It can change in any release.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub use crate::arch::{Job, Kernel, Portable, Vector32, Vector52, dispatch};
    pub use crate::bigint::{Int, IntFor, MAX_WORDS, Mask, Modulus, Word, modular};
    pub use crate::field::lanes::{MAX_LANES, eight::limbs_for, four::Radix, four::vectors_for};
    pub use crate::field::{Field, LaneField, Lanes4, Lanes8, Prime, Residue, Single};
    pub use crate::point::{Base, Curve, Order};
}

#[cfg(all(doctest, feature = "keys", feature = "getrandom"))]
#[doc = include_str!("../README.md")]
struct FrontPage;

#[cfg(all(doctest, feature = "keys", feature = "std"))]
#[doc = include_str!("../docs/batch.md")]
struct BatchPage;

#[cfg(all(doctest, feature = "keys"))]
#[doc = include_str!("../docs/keys.md")]
struct KeysPage;

pub use arch::{Backend, backend};
pub use curves::*;
pub use elliptic_curve;
pub use group::{AffinePoint, Element, FieldElement, NistCurve, ProjectivePoint, Scalar};
#[cfg(feature = "map-to-curve")]
pub use hash2curve;
pub use ops::scrub::scrub_after;
