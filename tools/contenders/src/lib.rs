//! Key generation, ECDH, signing and verification on each library, behind one trait.
//!
//! [`job`] defines the operations, `referee` checks their outputs, and every other module adapts a
//! library. `benches/peers` times them, and `tools/count` counts their instructions.

#[cfg(feature = "aws-lc")]
pub mod aws_lc;
#[cfg(feature = "graviola")]
pub mod graviola;
pub mod job;
pub mod keys;
#[cfg(feature = "aws-lc")]
pub mod referee;
#[cfg(feature = "ring")]
pub mod ring;
pub mod typed;
#[cfg(feature = "verified-garbage")]
pub mod verified_garbage;
