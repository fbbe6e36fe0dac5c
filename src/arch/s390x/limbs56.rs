//! The 56-bit limbs of s390x's vector kernel: their counts, permutations and bounds.
//!
//! Real CPUs promise products of 56 bits only, although emulators take 64. Every operand of the
//! multiplier is a constant here or the output of a permutation here, so the bound does not depend
//! on any value. A test checks it.

use crate::bigint::{Int, Modulus};

pub const LIMB_BYTES: usize = 7;
pub const LIMB_BITS: usize = 8 * LIMB_BYTES;
pub const MAX_PAIRS: usize = 5;

/// For each byte of a vector, most significant first, its index in two source vectors joined.
pub type Permutation = [u8; 16];

/// The index of a byte that is zero: the top of the second source, which is zero or a pair.
pub const ZERO: u8 = 16;

/// What the assembly loads, in its order.
#[repr(C, align(16))]
pub struct Constants {
    /// Cuts the low 14 bytes into two limbs, the lower on the left.
    pub rising: Permutation,
    /// The same, with the lower on the right.
    pub falling: Permutation,
    /// Makes a pair of the low limb of the first source and the left limb of the second.
    pub quotient: Permutation,
    /// The same, with just the bytes that remain of the Montgomery radix.
    pub last_quotient: Permutation,
    pub lowest_limb: [u64; 2],
    pub neg_inverse: [u64; 2],
    /// The other limbs of m, or of m + 1 if it [ends in ones](Plan::ENDS_IN_ONES).
    pub modulus: [[u64; 2]; MAX_PAIRS],
}

pub struct Plan<M>(M);

impl<M: Modulus> Plan<M> {
    /// Limbs of an operand.
    pub const LIMBS: usize = M::OPERAND_BITS.div_ceil(LIMB_BITS);
    /// Limbs of the quotient.
    pub const STEPS: usize = size_of::<M::Words>().div_ceil(LIMB_BYTES);
    /// Seven working registers, the pairs of one operand, and the columns.
    pub const REGISTERS: usize = 7 + Self::LIMBS.div_ceil(2) + Self::STEPS + Self::LIMBS - 1;

    /// Whether m ≡ −1 mod 2⁵⁶. A limb of the quotient is then the low bytes of its column, and
    /// adding q·m is adding q·(m + 1) and dropping them.
    pub const ENDS_IN_ONES: bool = M::VALUE.bits(0, LIMB_BITS) == (1 << LIMB_BITS) - 1;

    /// Bit i is set if pair i of the modulus is not zero.
    pub const NONZERO_PAIRS: u8 = {
        let mut set = 0;
        for_range!(i in 0, MAX_PAIRS, {
            let [left, right] = Self::CONSTANTS.modulus[i];
            set |= ((left | right != 0) as u8) << i;
        });
        set
    };

    pub const CONSTANTS: Constants = {
        assert!(Self::LIMBS <= 2 * MAX_PAIRS && !size_of::<M::Words>().is_multiple_of(LIMB_BYTES));
        let rounded = M::VALUE
            .overflowing_add(&Int::from_u64(Self::ENDS_IN_ONES as u64))
            .0;
        let mut modulus = [[0; 2]; MAX_PAIRS];
        for_range!(i in 0, 2 * MAX_PAIRS, {
            modulus[i / 2][i % 2] = rounded.bits((i + 1) * LIMB_BITS, LIMB_BITS);
        });
        Constants {
            rising: pair([(16, LIMB_BYTES), (9, LIMB_BYTES)]),
            falling: pair([(9, LIMB_BYTES), (16, LIMB_BYTES)]),
            quotient: pair([(16, LIMB_BYTES), (24, LIMB_BYTES)]),
            last_quotient: pair([(16, size_of::<M::Words>() % LIMB_BYTES), (24, LIMB_BYTES)]),
            lowest_limb: [M::VALUE.bits(0, LIMB_BITS), 0],
            neg_inverse: [M::NEG_INVERSE % (1 << LIMB_BITS), 0],
            modulus,
        }
    };
}

/// Each limb is given as the index after its last byte, and its length.
const fn pair(limbs: [(usize, usize); 2]) -> Permutation {
    let mut permutation = [ZERO; 16];
    for_range!(half in 0, 2, {
        let (end, length) = limbs[half];
        assert!(length <= LIMB_BYTES, "the multiplier takes 56 bits");
        for_range!(i in 0, length, { permutation[8 * half + 7 - i] = (end - 1 - i) as u8 });
    });
    permutation
}
