#![cfg_attr(all(feature = "keys", feature = "getrandom"), doc = include_str!("../README.md"))]
#![cfg_attr(
    not(all(feature = "keys", feature = "getrandom")),
    doc = "Constant-time P-256, P-384 and P-521."
)]
#![no_std]
#![deny(unsafe_code)]
#![warn(missing_docs, clippy::undocumented_unsafe_blocks)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(test, feature = "std"))]
extern crate std;

#[macro_use]
mod arch;
#[cfg(feature = "alloc")]
pub mod batch;
mod curves;
#[cfg(all(feature = "alloc", feature = "ecdsa"))]
mod ecdsa;
mod field;
mod group;
#[cfg(feature = "keys")]
pub mod keys;
mod mul;
mod ops;
mod point;
#[cfg(test)]
mod tests;

#[cfg(all(doctest, feature = "ecdsa", feature = "std"))]
#[doc = include_str!("../docs/batch.md")]
struct BatchPage;

#[cfg(all(doctest, feature = "keys"))]
#[doc = include_str!("../docs/keys.md")]
struct KeysPage;

pub use arch::{Backend, backend};
pub use curves::{p256, p384, p521};
pub use elliptic_curve;
pub use group::{AffinePoint, Element, FieldElement, NistCurve, ProjectivePoint, Scalar};
pub use ops::scrub::scrub_after;
