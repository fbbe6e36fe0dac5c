//! How a modulus is cut into limbs for four lanes. Everything is derived from its value.

use crate::bigint::{Int, Modulus, SignedDigits, signed_digits};

/// The limbs of the modulus `M`.
pub struct Radix<M>(M);

impl<M: Modulus> Radix<M> {
    /// Whether m is 2ᵏ − 1 and fills its limbs but for one bit. A product's high half then wraps
    /// round to its low half, and there is no Montgomery factor.
    pub const WRAPS: bool = (M::BITS + 1).is_multiple_of(2 * 29)
        && M::VALUE
            .overflowing_add(&Int::from_u64(1))
            .0
            .bit_length_vartime()
            > M::BITS;

    /// Bits in a limb. With more than nine limbs, 29 leaves a column little room, and pays only
    /// where it lets products wrap.
    pub const BITS: u32 = if Self::WRAPS || M::BITS + 5 <= 9 * 29 {
        29
    } else {
        28
    };

    /// The Montgomery radix R′ is 2 to this power: at least 32m, unless products wrap.
    pub const MONTGOMERY_BITS: usize = match Self::WRAPS {
        true => 0,
        false => (M::BITS + 5).next_multiple_of(Self::BITS as usize),
    };

    pub const LIMBS: usize = match Self::WRAPS {
        true => M::BITS + 1,
        false => Self::MONTGOMERY_BITS,
    } / Self::BITS as usize;

    /// The digits of m, for a modulus that does not wrap. The lowest is −1, so a column is its own
    /// quotient, and the others are powers of two, so multiples are shifts.
    pub const fn digits() -> SignedDigits {
        let digits = signed_digits(&M::VALUE, Self::BITS as usize);
        assert!(digits[0] == -1);
        for_range!(i in 0, digits.len(), { assert!(digits[i].unsigned_abs().count_ones() <= 1) });
        digits
    }

    /// The greatest product of two operands' weights that the limbs and columns have room for.
    pub const HEADROOM: usize = {
        let terms = if Self::WRAPS {
            2 * Self::LIMBS
        } else {
            Self::LIMBS
        };
        let in_columns = (1 << (63 - 2 * (Self::BITS - 1))) / terms;
        // A square doubles its operand's limbs, which must still fit 32 bits.
        let in_limbs = (1 << (2 * (31 - Self::BITS))) - 1;
        if in_columns < in_limbs {
            in_columns
        } else {
            in_limbs
        }
    };

    /// Bits in limb i of a carried value. Where it is 32, the limb keeps its sign and its excess.
    #[inline(always)]
    pub const fn width(i: usize) -> u32 {
        if i + 1 < Self::LIMBS {
            Self::BITS
        } else if Self::WRAPS {
            Self::BITS - 1
        } else {
            32
        }
    }

    /// What centres limb i on zero: half of its range.
    #[inline(always)]
    pub const fn offset(i: usize) -> i32 {
        match Self::width(i) {
            32 => 0,
            width => 1 << (width - 1),
        }
    }
}

/// The `H` for a modulus: vectors in an element, at two limbs each.
pub const fn vectors_for<M: Modulus>() -> usize {
    Radix::<M>::LIMBS.div_ceil(2)
}
