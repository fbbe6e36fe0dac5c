//! Moving values between words and lanes, whose Montgomery radices are R and R′.

use super::Lanes8;
use crate::arch::vector52::{LANES, LIMB_BITS, Stored, Vector52};
use crate::bigint::{Int, Modulus, WORD_BITS, Words};
use crate::field::{Field, LaneField, Residue, Single};

/// The limbs of x·R′ mod m.
pub const fn to_lane_limbs<M: Modulus, const L: usize>(x: &Residue<M>) -> [i64; L] {
    let radix = const { Residue::<M>::power_of_two(L * LIMB_BITS) };
    split(x.mul(&radix).to_plain().as_int())
}

/// As [`to_lane_limbs`], on a kernel. Requires a weakly reduced value.
#[cfg(any(feature = "alloc", not(library)))]
pub fn lane_limbs<M: Modulus, K: crate::arch::Kernel, const L: usize>(x: Single<M, K>) -> [i64; L] {
    let radix = const {
        *Residue::<M>::power_of_two(L * LIMB_BITS)
            .to_plain()
            .as_int()
    };
    split((x * Single::from_raw(radix)).to_residue().as_raw())
}

#[inline(always)]
pub(super) const fn split<W: Words, const L: usize>(int: &Int<W>) -> [i64; L] {
    let mut limbs = [0; L];
    unrolled_in_lanes!(i in L, { limbs[i] = int.bits(i * LIMB_BITS, LIMB_BITS).cast_signed() });
    limbs
}

// These two stay out of line, or the compiler would make gathers and scatters of their callers' loops.

#[inline(never)]
fn write_lane<W: Words, const L: usize>(stored: &mut [Stored; L], lane: usize, int: &Int<W>) {
    for (vector, limb) in stored.iter_mut().zip(split::<W, L>(int)) {
        vector.0[lane] = limb;
    }
}

/// Requires limbs of 52 bits.
#[inline(never)]
fn read_lane<W: Words, const L: usize>(stored: &[Stored; L], lane: usize) -> Int<W> {
    let mut int = Int::ZERO;
    unrolled_in_lanes!(i in L, { int.set_bits(i * LIMB_BITS, stored[i].0[lane].cast_unsigned()) });
    int
}

impl<M: Modulus, V: Vector52, const L: usize> LaneField<M> for Lanes8<M, V, L> {
    const LANES: usize = LANES;

    #[inline(always)]
    fn any_vartime(mask: V::Mask) -> bool {
        V::select(mask, V::splat(1), V::splat(0)).store().0 != [0; LANES]
    }

    #[inline(always)]
    fn from_singles(value: impl Fn(usize) -> Single<M>) -> Self {
        let mut stored = [Stored([0; LANES]); L];
        for lane in 0..LANES {
            write_lane(&mut stored, lane, value(lane).as_raw());
        }
        // The words hold x·R, so multiply by the value R′/R, whose limbs are R′²/R.
        let change_of_radix = const {
            let exponent = 2 * L * LIMB_BITS - M::LEN * WORD_BITS;
            split(Residue::<M>::power_of_two(exponent).to_plain().as_int())
        };
        Self::load(&stored) * Self::splat(change_of_radix)
    }

    #[inline(always)]
    fn write_singles(&self, singles: &mut [Single<M>]) {
        let product = *self * Self::splat(const { split(Residue::<M>::ONE.as_raw()) });
        let lowered = product.add_multiples(const { [-1; LANES] }).normalised();
        let stored = Self::select(lowered.0[L - 1].is_negative(), product, lowered).store();
        for (lane, single) in singles.iter_mut().enumerate() {
            *single = Single::from_raw(read_lane(&stored, lane));
        }
    }
}
