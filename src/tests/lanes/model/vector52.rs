//! Eight lanes. It panics on overflow, and on a multiplier operand outside 52 bits.

use crate::arch::vector52::{LANES, LIMB_BITS, LIMB_MASK, Stored, Vector52};
use core::array::from_fn;
use core::ops::{Add, Sub};

#[derive(Clone, Copy)]
pub struct Model52([i64; LANES]);

impl Model52 {
    fn each(value: impl Fn(usize) -> i128) -> Self {
        Self(from_fn(|i| value(i).try_into().expect("a lane overflowed")))
    }

    fn lane(&self, i: usize) -> i128 {
        self.0[i].into()
    }

    fn operand(&self, i: usize) -> i128 {
        assert!(
            (0..=LIMB_MASK).contains(&self.0[i]),
            "an operand is outside 52 bits"
        );
        self.lane(i)
    }

    fn mask(condition: impl Fn(usize) -> bool) -> u8 {
        (0..LANES).map(|i| u8::from(condition(i)) << i).sum()
    }
}

impl Add for Model52 {
    type Output = Self;

    #[inline(never)]
    fn add(self, other: Self) -> Self {
        Self::each(|i| self.lane(i) + other.lane(i))
    }
}

impl Sub for Model52 {
    type Output = Self;

    #[inline(never)]
    fn sub(self, other: Self) -> Self {
        Self::each(|i| self.lane(i) - other.lane(i))
    }
}

impl Vector52 for Model52 {
    type Mask = u8;
    const INLINE_LIMBS: usize = 0;

    #[inline(never)]
    fn outlined<R>(body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(never)]
    fn splat(value: i64) -> Self {
        Self([value; LANES])
    }

    #[inline(never)]
    fn from_array(lanes: [i64; LANES]) -> Self {
        Self(lanes)
    }

    #[inline(never)]
    fn load(stored: &Stored) -> Self {
        Self(stored.0)
    }

    #[inline(never)]
    fn store(self) -> Stored {
        Stored(self.0)
    }

    #[inline(never)]
    fn mul_add_low(self, a: Self, b: Self) -> Self {
        Self::each(|i| self.lane(i) + ((a.operand(i) * b.operand(i)) & i128::from(LIMB_MASK)))
    }

    #[inline(never)]
    fn mul_add_high(self, a: Self, b: Self) -> Self {
        Self::each(|i| self.lane(i) + ((a.operand(i) * b.operand(i)) >> LIMB_BITS))
    }

    #[inline(never)]
    fn low_bits(self) -> Self {
        Self(self.0.map(|lane| lane & LIMB_MASK))
    }

    #[inline(never)]
    fn as_operand(self) -> Self {
        self.low_bits()
    }

    #[inline(never)]
    fn shr_each(self, counts: [i64; LANES]) -> Self {
        Self::each(|i| self.lane(i) >> counts[i])
    }

    #[inline(never)]
    fn parity(self) -> Self {
        Self(self.0.map(|lane| lane & 1))
    }

    #[inline(never)]
    fn shl_each(self, counts: [i64; LANES]) -> Self {
        Self::each(|i| self.lane(i) << counts[i])
    }

    #[inline(never)]
    fn permute(self, sources: [i64; LANES]) -> Self {
        Self(sources.map(|source| self.0[source as usize]))
    }

    #[inline(never)]
    fn permute2(self, lanes: u8, low: Self, high: Self) -> Self {
        let pick = |index| [low.0, high.0].as_flattened()[index as usize % 16];
        self.blend(lanes, Self(self.0.map(pick)))
    }

    #[inline(never)]
    fn blend(self, lanes: u8, other: Self) -> Self {
        Self::select(lanes, other, self)
    }

    #[inline(never)]
    fn equals(self, other: Self) -> u8 {
        Self::mask(|i| self.0[i] == other.0[i])
    }

    #[inline(never)]
    fn is_negative(self) -> u8 {
        Self::mask(|i| self.0[i] < 0)
    }

    #[inline(never)]
    fn select(mask: u8, if_true: Self, if_false: Self) -> Self {
        Self(from_fn(|i| {
            if mask >> i & 1 == 1 {
                if_true.0[i]
            } else {
                if_false.0[i]
            }
        }))
    }
}
