//! Eight field elements at once, one in each lane of a vector.
//!
//! An element is `L` signed limbs of 52 bits, and each limb is a vector. The twelve bits above a
//! limb let products and sums pile up before one carry pass.

mod convert;
mod product;

pub use convert::*;
pub use product::Operand;

use crate::arch::vector52::{LANES, LIMB_BITS, Stored, Vector52, all_lanes, each_lane};
use crate::bigint::{Modulus, SignedDigits, signed_digits};
use crate::field::{Field, Residue};
use core::marker::PhantomData;

/// The `L` for a modulus: enough limbs for 16m.
pub const fn limbs_for<M: Modulus>() -> usize {
    (M::BITS + 4).div_ceil(LIMB_BITS)
}

/// Eight values in Montgomery form, under the rules of [`Field`]. A weakly reduced one has
/// limbs of 52 bits.
#[derive(Clone, Copy)]
pub struct Lanes8<M, V, const L: usize>([V; L], PhantomData<M>);

impl<M: Modulus, V: Vector52, const L: usize> Lanes8<M, V, L> {
    const DIGITS: SignedDigits = {
        let digits = signed_digits(&M::VALUE, LIMB_BITS);
        assert!(L == limbs_for::<M>() && digits[L] == 0);
        digits
    };

    /// Whether R′ is so near m that a product is below m⁺ only if its operands are too. Then
    /// a weak reduction must bring them below m⁺.
    pub const FEW_SPARE_BITS: bool = L * LIMB_BITS < M::BITS + 16;

    /// The value whose limb i is `limb(i)`.
    #[inline(always)]
    pub fn from_fn(limb: impl Fn(usize) -> V) -> Self {
        let mut limbs = [V::splat(0); L];
        unrolled_in_lanes!(i in L, { limbs[i] = limb(i) });
        Self(limbs, PhantomData)
    }

    #[inline(always)]
    pub fn limb(&self, i: usize) -> V {
        self.0[i]
    }

    /// The same limbs in every lane.
    #[inline(always)]
    pub fn splat(limbs: [i64; L]) -> Self {
        Self::from_fn(
            #[inline(always)]
            |i| V::splat(limbs[i]),
        )
    }

    #[inline(always)]
    pub fn load(stored: &[Stored; L]) -> Self {
        Self::from_fn(
            #[inline(always)]
            |i| V::load(&stored[i]),
        )
    }

    #[inline(always)]
    pub fn store(&self) -> [Stored; L] {
        let mut stored = [Stored([0; LANES]); L];
        unrolled_in_lanes!(i in L, { stored[i] = self.0[i].store() });
        stored
    }

    /// Lane i of the result is lane `sources[i]`.
    #[inline(always)]
    pub fn permute(self, sources: [i64; LANES]) -> Self {
        Self::from_fn(
            #[inline(always)]
            |i| self.0[i].permute(sources),
        )
    }

    /// Takes the lanes named by the bits of the public `lanes` from `other`.
    #[inline(always)]
    pub fn blend(self, lanes: u8, other: Self) -> Self {
        Self::from_fn(
            #[inline(always)]
            |i| self.0[i].blend(lanes, other.0[i]),
        )
    }

    /// [`Vector52::permute2`] on each limb.
    #[inline(always)]
    pub fn permute2(self, lanes: u8, low: &Self, high: &Self) -> Self {
        Self::from_fn(
            #[inline(always)]
            |i| self.0[i].permute2(lanes, low.0[i], high.0[i]),
        )
    }

    /// Adds `multiples[i]`·m to lane i.
    #[inline(always)]
    pub fn add_multiples(self, multiples: [i64; LANES]) -> Self {
        Self::from_fn(
            #[inline(always)]
            |i| {
                let offsets = each_lane(
                    #[inline(always)]
                    |lane| multiples[lane] * Self::DIGITS[i],
                );
                self.0[i] + V::from_array(offsets)
            },
        )
    }

    /// Moves each limb's excess into the next, without yet clearing it.
    #[inline(always)]
    fn carried(mut self) -> [V; L] {
        unrolled_in_lanes!(i in L - 1, { self.0[i + 1] = self.0[i + 1] + self.0[i].high_bits() });
        self.0
    }

    /// Requires values between 0 and 16m, whose limbs need not be carried.
    #[inline(always)]
    pub fn to_operand(self) -> Operand<V, L> {
        let mut limbs = self.carried();
        unrolled_in_lanes!(i in L - 1, { limbs[i] = limbs[i].as_operand() });
        Operand(limbs)
    }

    /// The same values with limbs of 52 bits, except the top one, which has the sign.
    #[inline(always)]
    fn normalised(self) -> Self {
        let mut limbs = self.carried();
        unrolled_in_lanes!(i in L - 1, { limbs[i] = limbs[i].low_bits() });
        Self(limbs, PhantomData)
    }

    /// What [`weak_reduce`](Field::weak_reduce) does before its carry pass.
    #[inline(always)]
    pub fn in_range<const K: u8>(mut self) -> Self {
        if !Self::FEW_SPARE_BITS {
            return self.add_multiples(all_lanes(K.into()));
        }
        // The top limb gives the quotient by m, or one less. The margin allows for the carries
        // still below it, and for m's distance from a power of two.
        let top_bits = (M::BITS - (L - 1) * LIMB_BITS) as u32;
        let quotient = (self.0[L - 1] - V::splat(1 << (top_bits - 24))).shr(top_bits);
        unrolled_in_lanes!(i in L, {
            let [first, second] = const { powers_of_two::<L>(&Self::DIGITS) }[i];
            self.0[i] = self.0[i] - scaled(quotient, first) - scaled(quotient, second);
        });
        self
    }

    /// Runs `product` in place if it is short, and otherwise as a call.
    #[inline(always)]
    fn inline_if_short(product: impl FnOnce() -> Self) -> Self {
        if const { L <= V::INLINE_LIMBS } {
            product()
        } else {
            V::outlined(product)
        }
    }
}

/// Requires a factor that is zero or ± a power of two.
#[inline(always)]
fn scaled<V: Vector52>(value: V, factor: i64) -> V {
    match factor {
        0 => V::splat(0),
        1.. => value.shl(factor.trailing_zeros()),
        _ => V::splat(0) - value.shl(factor.trailing_zeros()),
    }
}

/// Splits each digit into two terms. For P-256's prime, each is zero or ± a power of two.
const fn powers_of_two<const L: usize>(digits: &SignedDigits) -> [[i64; 2]; L] {
    let mut terms = [[0; 2]; L];
    for_range!(i in 0, L, {
        let lowest = digits[i].isolate_lowest_one();
        let is_run = digits[i] & lowest << 1 != 0;
        let first = if is_run { -lowest } else { lowest };
        terms[i] = [first, digits[i] - first];
    });
    terms
}

limbwise_sums!(Lanes8, Vector52);

impl<M: Modulus, V: Vector52, const L: usize> core::ops::Mul for Lanes8<M, V, L> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Field::mul(&self, &other)
    }
}

impl<M: Modulus, V: Vector52, const L: usize> Field for Lanes8<M, V, L> {
    type Mask = V::Mask;

    #[inline(always)]
    fn outlined<R>(body: impl FnOnce() -> R) -> R {
        V::outlined(body)
    }

    #[inline(always)]
    fn zero() -> Self {
        Self::splat([0; L])
    }

    #[inline(always)]
    fn one() -> Self {
        Self::splat(const { to_lane_limbs(&Residue::<M>::ONE) })
    }

    #[inline(always)]
    fn mul(&self, other: &Self) -> Self {
        Self::inline_if_short(
            #[inline(always)]
            || Self::sum_of_products([[&Operand(self.0), &Operand(other.0)]]).normalised(),
        )
    }

    #[inline(always)]
    fn square(&self) -> Self {
        Self::inline_if_short(
            #[inline(always)]
            || Self::square_of(&Operand(self.0)).normalised(),
        )
    }

    #[inline(always)]
    fn mul_lazy(&self, other: &Self) -> Self {
        Self::inline_if_short(
            #[inline(always)]
            || Self::sum_of_products([[&Operand(self.0), &Operand(other.0)]]),
        )
    }

    #[inline(always)]
    fn square_lazy(&self) -> Self {
        Self::inline_if_short(
            #[inline(always)]
            || Self::square_of(&Operand(self.0)),
        )
    }

    #[inline(always)]
    fn half(mut self) -> Self {
        let even = self.0[0].parity().equals(V::splat(0));
        unrolled_in_lanes!(i in L, {
            if Self::DIGITS[i] != 0 {
                self.0[i] = self.0[i] + V::select(even, V::splat(0), V::splat(Self::DIGITS[i]));
            }
        });
        let mut half = Self::from_fn(
            #[inline(always)]
            |i| self.0[i].shr(1),
        );
        unrolled_in_lanes!(i in L - 1, {
            half.0[i] = half.0[i] + self.0[i + 1].parity().shl(LIMB_BITS as u32 - 1);
        });
        half
    }

    #[inline(always)]
    fn weak_reduce<const K: u8>(self) -> Self {
        self.in_range::<K>().normalised()
    }

    #[inline(always)]
    fn is_zero(self) -> V::Mask {
        // The limbs are not negative, so their sum is zero only if each is.
        let modulus = Self::splat(const { split(&M::VALUE) });
        let (mut sum, mut is_modulus) = (self.0[0], self.0[0].equals(modulus.0[0]));
        unrolled_in_lanes!(i in L - 1, {
            sum = sum + self.0[i + 1];
            is_modulus = is_modulus & self.0[i + 1].equals(modulus.0[i + 1]);
        });
        sum.equals(V::splat(0)) | is_modulus
    }

    #[inline(always)]
    fn select(mask: V::Mask, if_true: Self, if_false: Self) -> Self {
        Self::from_fn(
            #[inline(always)]
            |i| V::select(mask, if_true.0[i], if_false.0[i]),
        )
    }
}
