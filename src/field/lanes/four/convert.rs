//! Moving values between words and four lanes, whose Montgomery radices are R and R′.

use super::{Lanes4, PairedLimbs, Radix};
use crate::arch::vector32::{LANES, Stored, Vector32};
use crate::arch::{Kernel, Portable};
use crate::bigint::{IntFor, Modulus, WORD_BITS, Word};
use crate::field::{Field, LaneField, Residue, Single};

/// The limbs of x·R′ mod m, of weight 1.
pub const fn to_lane_limbs<M: Modulus, const H: usize>(x: &Residue<M>) -> PairedLimbs<H> {
    let radix = const { Residue::<M>::power_of_two(Radix::<M>::MONTGOMERY_BITS) };
    centred::<M, H>(x.mul(&radix).to_plain().as_int())
}

/// As [`to_lane_limbs`], on a kernel. Requires a weakly reduced value.
#[cfg(any(feature = "alloc", not(library)))]
pub fn lane_limbs<M: Modulus, K: Kernel, const H: usize>(x: Single<M, K>) -> PairedLimbs<H> {
    let radix = const { Residue::<M>::power_of_two(Radix::<M>::MONTGOMERY_BITS).to_plain() };
    let scaled = x * Single::from_raw(*radix.as_int());
    centred::<M, H>(scaled.to_residue().as_raw())
}

/// Limbs that are not negative, and so have weight 2. Requires an integer of at most 6m.
#[inline(always)]
const fn split<M: Modulus, const H: usize>(int: &IntFor<M>) -> PairedLimbs<H> {
    #[inline(always)]
    const fn limb<M: Modulus>(int: &IntFor<M>, i: usize) -> i32 {
        let bits = Radix::<M>::BITS as usize;
        int.bits(i * bits, if i + 1 < Radix::<M>::LIMBS { bits } else { 31 }) as i32
    }
    let mut limbs = [[0; 2]; H];
    unrolled_in_lanes!(i in H, { limbs[i] = [limb::<M>(int, i), limb::<M>(int, H + i)] });
    limbs
}

/// Limbs of weight 1, for the same value mod m. Requires an integer below m.
pub(super) const fn centred<M: Modulus, const H: usize>(int: &IntFor<M>) -> PairedLimbs<H> {
    let (mut limbs, mut carry) = (split::<M, H>(int), 0);
    for_range!(i in 0, 2 * H, {
        let (limb, width) = (limbs[i % H][i / H] + carry, Radix::<M>::width(i));
        carry = if width < 32 { (limb + Radix::<M>::offset(i)) >> width } else { 0 };
        limbs[i % H][i / H] = limb - carry.wrapping_shl(width);
    });
    limbs[0][0] += carry;
    limbs
}

// These two stay out of line, or the compiler would make vectors of their callers' loops.

#[inline(never)]
fn write_lane<M: Modulus, const H: usize>(stored: &mut [Stored; H], lane: usize, int: &IntFor<M>) {
    let limbs = split::<M, H>(int);
    unrolled_in_lanes!(i in H, { stored[i].0[lane] = limbs[i] });
}

/// Requires a value between −m and m. Ensures the same mod m, below m.
#[inline(never)]
fn read_lane<M: Modulus, const H: usize>(stored: &[Stored; H], lane: usize) -> IntFor<M> {
    let (mut int, mut carry) = (IntFor::<M>::ZERO, 0i32);
    for half in [0, 1] {
        unrolled_in_lanes!(i in H, {
            let start = (half * H + i) * Radix::<M>::BITS as usize;
            let limb = stored[i].0[lane][half].wrapping_add(carry);
            int.set_bits(start, (limb & ((1 << Radix::<M>::BITS) - 1)) as u64);
            carry = limb >> Radix::<M>::BITS;
        });
    }
    // The last carry is the sign, which extends the limbs to two's complement in the words.
    int.set_bits(
        2 * H * Radix::<M>::BITS as usize,
        i64::from(carry).cast_unsigned(),
    );
    Portable::add_modulus_if::<M>(&mut int, (carry & 1) as Word);
    int
}

impl<M: Modulus, V: Vector32, const H: usize> LaneField<M> for Lanes4<M, V, H> {
    const LANES: usize = LANES;

    #[inline(always)]
    fn any_vartime(mask: V::Mask) -> bool {
        V::select(mask, V::splat([1; 2]), V::splat([0; 2]))
            .store()
            .0
            != [[0; 2]; LANES]
    }

    #[inline(always)]
    fn from_singles(value: impl Fn(usize) -> Single<M>) -> Self {
        let mut stored = [Stored::default(); H];
        for lane in 0..LANES {
            write_lane::<M, H>(&mut stored, lane, value(lane).as_raw());
        }
        // The words hold x·R, so multiply by the value R′/R, whose limbs are R′²/R. Where products
        // wrap, 2 to the length of m is 1.
        let change_of_radix = const {
            let radix_bits = match Radix::<M>::WRAPS {
                true => M::BITS,
                false => Radix::<M>::MONTGOMERY_BITS,
            };
            let power = Residue::<M>::power_of_two(2 * radix_bits - M::LEN * WORD_BITS);
            centred::<M, H>(power.to_plain().as_int())
        };
        Self::splat(change_of_radix).mul(&Self::load(&stored))
    }

    #[inline(always)]
    fn write_singles(&self, singles: &mut [Single<M>]) {
        let radix = const { centred::<M, H>(Residue::<M>::ONE.as_raw()) };
        let stored = Self::splat(radix).mul(self).store();
        for (lane, single) in singles.iter_mut().enumerate() {
            *single = Single::from_raw(read_lane::<M, H>(&stored, lane));
        }
    }
}
