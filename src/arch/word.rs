//! The target's machine word, and the few operations on it that differ by CPU or need `unsafe`.
//!
//! This file depends on nothing. [`bigint`](crate::bigint) builds on it, and the rest of `arch` on that.

use core::ptr;

core::cfg_select! {
    target_pointer_width = "64" => {
        /// One digit of an integer.
        pub type Word = u64;
        /// Holds the product of two words.
        pub type DoubleWord = u128;
    }
    _ => {
        /// One digit of an integer.
        pub type Word = u32;
        /// Holds the product of two words.
        pub type DoubleWord = u64;
    }
}

pub const WORD_BITS: usize = Word::BITS as usize;

/// An array of words, named as a type so that its length need not be a parameter everywhere.
///
/// # Safety
///
/// `Self` must be `[Word; Self::LEN]`.
pub unsafe trait Words: Copy + Send + Sync + 'static {
    const LEN: usize;
    const ZERO: Self;
}

// SAFETY: this is the array that the trait asks for.
unsafe impl<const N: usize> Words for [Word; N] {
    const LEN: usize = N;
    const ZERO: Self = [0; N];
}

/// A `const fn` cannot call a trait's method, so this takes the place of `AsRef`.
///
/// It makes as few calls as it can, as the compiler limits how many a constant's evaluation makes.
#[inline(always)]
pub const fn as_slice<W: Words>(words: &W) -> &[Word] {
    // SAFETY: `W` is `[Word; W::LEN]`, by the contract of `Words`.
    unsafe { &*ptr::slice_from_raw_parts(&raw const *words as *const Word, W::LEN) }
}

#[inline(always)]
pub const fn as_mut_slice<W: Words>(words: &mut W) -> &mut [Word] {
    // SAFETY: as in `as_slice`, and the borrow is exclusive.
    unsafe { &mut *ptr::slice_from_raw_parts_mut(&raw mut *words as *mut Word, W::LEN) }
}

/// Returns `word`, in a way that the optimiser cannot see through.
#[inline(always)]
pub fn opaque(word: Word) -> Word {
    core::cfg_select! {
        all(
            not(miri),
            any(
                target_arch = "aarch64",
                target_arch = "arm",
                target_arch = "riscv32",
                target_arch = "riscv64",
                target_arch = "s390x",
                target_arch = "x86",
                all(target_arch = "x86_64", target_pointer_width = "64"),
            ),
        ) => {
            let mut word = word;
            // SAFETY: the assembly is empty.
            unsafe {
                core::arch::asm!(
                    "/* {} */",
                    inout(reg) word,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            word
        }
        _ => core::hint::black_box(word),
    }
}

/// The carry of an addition as a number, given its flag and the top words of its terms and sum.
///
/// The compiler may branch on the flag: on s390x to make a number of it, and on ARM64 to add it
/// inside a loop. So there the top bits decide.
#[inline(always)]
pub const fn carry_out(flag: bool, a: Word, b: Word, sum: Word) -> Word {
    if cfg!(any(target_arch = "aarch64", target_arch = "s390x")) {
        // Hidden, or a constant term lets the optimiser turn this back into a comparison.
        core::hint::black_box(a & b | (a | b) & !sum) >> (WORD_BITS - 1)
    } else {
        flag as Word
    }
}
