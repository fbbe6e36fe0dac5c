//! The vector types as plain arrays: the twins of the real ones, on any CPU.
//!
//! They panic where hardware would silently go wrong. No method is inlined, which keeps the tests
//! quick to compile.

mod vector32;
mod vector52;

pub use vector32::Model32;
pub use vector52::Model52;
