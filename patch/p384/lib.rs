//! The interface of RustCrypto's `p384` 0.14, on tautochrone's arithmetic.

#![no_std]

pub use tautochrone::p384::*;
