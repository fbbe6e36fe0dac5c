//! Fixed-width integers, secret booleans and moduli, in plain Rust that is the same on every CPU.

mod int;
mod mask;
pub mod modular;
mod modulus;
pub mod montgomery;

pub use crate::arch::word::{DoubleWord, WORD_BITS, Word, Words};
pub use int::{Int, MAX_WORDS, add_words, sub_words, words_for};
pub use mask::Mask;
pub use modulus::{IntFor, Modulus, SignedDigits, scale_digits, signed_digits};
