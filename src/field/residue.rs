//! Fully reduced values, in plain and in Montgomery form.
//!
//! The arithmetic here is `const` and portable. It derives constants, and serves callers that
//! need a `const fn`; [`Single`](super::Single) is the fast way to compute.

use crate::bigint::{Int, IntFor, Mask, Modulus, WORD_BITS, modular, montgomery};

/// An integer below m.
#[derive(Clone, Copy)]
pub struct Plain<M: Modulus>(pub(super) IntFor<M>);

impl<M: Modulus> Default for Plain<M> {
    fn default() -> Self {
        Self(Int::ZERO)
    }
}

impl<M: Modulus> Plain<M> {
    #[inline(always)]
    pub const fn as_int(&self) -> &IntFor<M> {
        &self.0
    }

    #[inline(always)]
    pub fn is_odd(&self) -> Mask {
        Mask::from_bit(self.0[0] & 1)
    }

    /// Whether the value is above (m − 1)/2.
    #[inline]
    pub fn is_high(&self) -> Mask {
        const { M::VALUE.shr(1) }.is_below(&self.0)
    }

    #[inline]
    pub fn is_below(&self, other: &Self) -> Mask {
        self.0.is_below(&other.0)
    }

    /// The smaller of x and m − x, and whether that is m − x.
    #[inline]
    pub fn magnitude(&self) -> (Self, Mask) {
        let high = self.is_high();
        (
            Self(high.select(&M::VALUE.overflowing_sub(&self.0).0, &self.0)),
            high,
        )
    }

    /// Zero if `clear`, else the value.
    #[inline]
    pub fn zero_if(&self, clear: Mask) -> Self {
        Self(clear.select(&Int::ZERO, &self.0))
    }
}

/// A value x in Montgomery form: the integer x·R mod m, below m.
#[derive(Clone, Copy)]
pub struct Residue<M: Modulus>(pub(super) IntFor<M>);

impl<M: Modulus> Residue<M> {
    pub const ZERO: Self = Self(Int::ZERO);

    /// R mod m, by doubling the highest power of two below m.
    pub const ONE: Self = {
        let mut one = Self(Int::from_u64(1).shl(M::BITS - 1));
        for_range!(_doubling in 0, M::SPARE_BITS + 1, { one = one.add(&one) });
        one
    };

    /// ½, which is −(m − 1)/2.
    pub const HALF: Self = Self::from_int(&M::VALUE.shr(1)).neg();

    /// The value R. Multiplying a plain integer by it gives the integer's Montgomery form.
    pub const RADIX: Self = Self::power_of_two(M::LEN * WORD_BITS);

    pub const fn power_of_two(exponent: usize) -> Self {
        Self::ONE.add(&Self::ONE).pow_vartime(&[exponent as u64])
    }

    /// Reduces any integer of the modulus's width.
    #[inline]
    pub const fn from_int(int: &IntFor<M>) -> Self {
        Self(*int).mul(&Self::RADIX)
    }

    pub const fn from_u64(value: u64) -> Self {
        Self::from_int(&Int::from_u64(value))
    }

    /// Parses a constant. Panics unless it is hexadecimal and below m.
    pub const fn from_hex_vartime(hex: &str) -> Self {
        let int = Int::from_hex_vartime(hex);
        assert!(int.is_below_vartime(&M::VALUE), "not below the modulus");
        Self::from_int(&int)
    }

    #[inline]
    pub const fn to_plain(self) -> Plain<M> {
        Plain(self.mul(&Self(Int::from_u64(1))).0)
    }

    /// The integer x·R mod m.
    #[inline(always)]
    pub const fn as_raw(&self) -> &IntFor<M> {
        &self.0
    }

    /// Requires `limbs` < m.
    #[inline(always)]
    pub const fn from_raw(limbs: IntFor<M>) -> Self {
        Self(limbs)
    }

    #[inline]
    pub const fn add(&self, other: &Self) -> Self {
        Self(modular::add_mod::<M>(&self.0, &other.0))
    }

    #[inline]
    pub const fn sub(&self, other: &Self) -> Self {
        Self(modular::sub_mod::<M>(&self.0, &other.0))
    }

    #[inline]
    pub const fn neg(&self) -> Self {
        Self::ZERO.sub(self)
    }

    pub const fn mul(&self, other: &Self) -> Self {
        let (product, carry) = montgomery::mul::<M, false>(&self.0, &other.0);
        Self(modular::reduce_once(&product, carry, &M::VALUE))
    }

    pub const fn square(&self) -> Self {
        let (square, carry) = montgomery::mul::<M, true>(&self.0, &self.0);
        Self(modular::reduce_once(&square, carry, &M::VALUE))
    }

    /// Square and multiply. The exponent's low word comes first, and the time depends on it alone.
    pub const fn pow_vartime(&self, exponent: &[u64]) -> Self {
        let (mut power, mut started) = (Self::ONE, false);
        let length = 64 * exponent.len();
        for_range!(i in 0, length, {
            let position = length - 1 - i;
            if started {
                power = power.square();
            }
            if exponent[position / 64] >> (position % 64) & 1 == 1 {
                (power, started) = (power.mul(self), true);
            }
        });
        power
    }

    /// The inverse, or zero for zero, by the binary GCD in constant time.
    ///
    /// Slow, but the only method short enough for the compiler's limit on evaluating a constant.
    pub const fn const_invert(&self) -> Self {
        // Throughout, b is odd, a·R² ≡ u·x and b·R² ≡ v·x. Each round takes a bit off a or b.
        let (mut a, mut b, mut u, mut v) = (self.0, M::VALUE, Self::RADIX.0, Int::ZERO);
        for_range!(_round in 0, 2 * M::BITS, {
            let odd = a.words()[0] & 1;
            let swap = Mask::const_from_bit(odd & a.overflowing_sub(&b).1);
            (a, b) = (swap.select(&b, &a), swap.select(&a, &b));
            (u, v) = (swap.select(&v, &u), swap.select(&u, &v));
            let odd = Mask::const_from_bit(odd);
            a = a.overflowing_sub(&odd.select(&b, &Int::ZERO)).0.shr(1);
            u = modular::half_mod::<M>(&modular::sub_mod::<M>(&u, &odd.select(&v, &Int::ZERO)));
        });
        Self(v)
    }

    #[inline]
    pub fn equals(&self, other: &Self) -> Mask {
        Mask::equal(&self.0, &other.0)
    }

    #[inline]
    pub const fn select(mask: Mask, if_true: &Self, if_false: &Self) -> Self {
        Self(mask.select(&if_true.0, &if_false.0))
    }
}
