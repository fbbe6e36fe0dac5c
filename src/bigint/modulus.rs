//! A modulus, and the constants that Montgomery arithmetic derives from it.

use super::{Int, WORD_BITS, Words};

/// An integer as wide as the modulus `M`.
pub type IntFor<M> = Int<<M as Modulus>::Words>;

/// An odd modulus m. The Montgomery radix R is 2 to the width of [`Self::Words`].
pub trait Modulus: Copy + Send + Sync + 'static {
    type Words: Words;
    const VALUE: IntFor<Self>;

    const LEN: usize = Self::Words::LEN;
    const BITS: usize = Self::VALUE.bit_length_vartime();
    /// Bits of the top word that m leaves unused.
    const SPARE_BITS: usize = Self::LEN * WORD_BITS - Self::BITS;
    /// Bits that a kernel reads of each operand of a product: all, or 16 more than m has.
    const OPERAND_BITS: usize = Self::BITS
        + if Self::SPARE_BITS < 16 {
            Self::SPARE_BITS
        } else {
            16
        };
    /// −m⁻¹ mod 2⁶⁴. Its low bits are the same for any smaller power of two.
    const NEG_INVERSE: u64 = neg_inverse(Self::VALUE.bits(0, 64));
    /// The digits of m in the radix of a word.
    const DIGITS: SignedDigits = signed_digits(&Self::VALUE, WORD_BITS);
}

/// Digits of at most half the radix, of either sign, least significant first.
///
/// A run of ones becomes zeros, so the NIST primes have two to four non-zero digits, and a
/// reduction multiplies by those alone.
pub type SignedDigits = [i64; MAX_DIGITS];

/// Enough for the widest modulus in the narrowest radix.
const MAX_DIGITS: usize = 18;

/// Writes `value` in radix 2^`radix_bits`.
pub const fn signed_digits<W: Words>(value: &Int<W>, radix_bits: usize) -> SignedDigits {
    let mut digits = [0; MAX_DIGITS];
    for_range!(i in 0, MAX_DIGITS, { digits[i] = value.bits(i * radix_bits, radix_bits) as i128 });
    balance(digits, radix_bits)
}

/// The digits of `factor` times the number that `digits` gives.
pub const fn scale_digits(digits: &SignedDigits, factor: i64, radix_bits: usize) -> SignedDigits {
    let mut scaled = [0; MAX_DIGITS];
    for_range!(i in 0, MAX_DIGITS, { scaled[i] = digits[i] as i128 * factor as i128 });
    balance(scaled, radix_bits)
}

/// Carries between digits of any size, until each is at most half the radix.
const fn balance(wide: [i128; MAX_DIGITS], radix_bits: usize) -> SignedDigits {
    let (mut digits, mut carry) = ([0; MAX_DIGITS], 0);
    for_range!(i in 0, MAX_DIGITS, {
        let digit = wide[i] + carry;
        carry = (digit + (1 << (radix_bits - 1))) >> radix_bits;
        digits[i] = (digit - (carry << radix_bits)) as i64;
    });
    digits
}

/// Newton's iteration: an odd number is its own inverse mod 8, and each step doubles the precision.
const fn neg_inverse(odd: u64) -> u64 {
    let mut inverse = odd;
    for_range!(_step in 0, 5, {
        inverse = inverse.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(inverse)));
    });
    inverse.wrapping_neg()
}
