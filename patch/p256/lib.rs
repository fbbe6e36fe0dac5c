//! The interface of RustCrypto's `p256` 0.14, on tautochrone's arithmetic.

#![no_std]

pub use tautochrone::p256::*;
