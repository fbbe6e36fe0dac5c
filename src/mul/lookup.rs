//! Finding digit·P in a row of P's multiples. Unless `vartime`, a lookup reads the whole row.

use super::Layout;
use crate::arch::vector::{LANES, Stored};
use crate::arch::{Kernel, Mask, Modulus, Vector, Word};
use crate::field::{Field, Lanes, Single};
use crate::point::packed::Addend;
use crate::point::{Affine, Base, Curve};

/// A multiple of a point.
pub struct Multiple<F: Field> {
    /// Meaningless, but settled, if the digit was zero.
    pub point: Affine<F>,
    pub zero: F::Mask,
}

#[inline(always)]
pub fn in_words<M: Modulus, K: Kernel>(
    row: &[Affine<Single<M>>],
    digit: i64,
) -> Multiple<Single<M, K>> {
    let negative = Mask::from_bit((digit.cast_unsigned() >> 63) as Word);
    let magnitude = (digit as Word ^ negative.word()).wrapping_sub(negative.word());
    Multiple {
        point: scan(row, magnitude).neg_if(negative),
        zero: Mask::is_zero(magnitude),
    }
}

#[inline(never)]
fn scan<M: Modulus, K: Kernel>(row: &[Affine<Single<M>>], position: Word) -> Affine<Single<M, K>> {
    let [x, y] = K::scan(row, position, |entry| [entry.x.limbs(), entry.y.limbs()]);
    Affine {
        x: Single::from_limbs(x),
        y: Single::from_limbs(y),
    }
}

#[inline(always)]
pub fn in_words_vartime<M: Modulus, K: Kernel>(
    row: &[Affine<Single<M>>],
    digit: i64,
) -> Multiple<Single<M, K>> {
    let entry = row[(digit.unsigned_abs() as usize).saturating_sub(1)].on();
    Multiple {
        point: if digit < 0 { entry.neg() } else { entry },
        zero: Mask::is_zero(digit as Word),
    }
}

/// Sixteen multiples of one point: for x and for y, for each limb, two vectors with an entry a lane.
type Block<const L: usize> = [[[Stored; 2]; L]; 2];

/// Each lane has its own digit. In a `BATCH` they all read row `first`; otherwise they are an octet
/// of windows, whose rows start there.
#[inline(always)]
pub fn in_lane_comb<C: Layout, V: Vector, const L: usize, const BATCH: bool>(
    table: &[Stored],
    first: usize,
    digit: V,
) -> Multiple<Lanes<Base<C>, V, L>> {
    let blocks: &[Block<L>] = table.as_chunks().0.as_chunks().0.as_chunks().0;
    // The blocks in a row, and the lanes that read it.
    let (per_row, sharing) = const {
        match BATCH {
            true => (C::BATCH_COMB.entries_per_row() / (2 * LANES), LANES),
            false => (
                C::LANE_COMB.entries_per_row() / (2 * LANES),
                C::LANE_COMB.passes,
            ),
        }
    };
    let blocks = &blocks[first * per_row..][..LANES / sharing * per_row];

    let (magnitude, negative) = split_sign(digit);
    let index = magnitude - V::splat(1);
    let mut xy = [Lanes::zero(); 2];
    for (coordinate, found) in xy.iter_mut().enumerate() {
        for part in 0..per_row {
            let mut picked = [index; L];
            for row in 0..LANES / sharing {
                let limbs = &blocks[row * per_row + part][coordinate];
                let lanes = u8::MAX >> (LANES - sharing) << (row * sharing);
                unrolled!(i in L, {
                    picked[i] = picked[i].pick(lanes, V::load(&limbs[i][0]), V::load(&limbs[i][1]));
                });
            }
            let picked = Lanes::from_fn(
                #[inline(always)]
                |i| picked[i],
            );
            let earlier = (index - V::splat((part * 2 * LANES) as i64)).is_negative();
            *found = if part == 0 {
                picked
            } else {
                Lanes::select(earlier, *found, picked)
            };
        }
    }
    let [x, y] = xy;
    Multiple {
        point: Affine { x, y }.neg_if(negative),
        zero: magnitude.equals(V::splat(0)),
    }
}

/// Each lane has its own digit, and its own point's multiples in that lane of the entries.
#[inline(always)]
#[cfg(feature = "alloc")]
pub fn in_each_lane<M: Modulus, V: Vector, const L: usize>(
    row: &[Affine<Lanes<M, V, L>>],
    digit: V,
) -> Multiple<Lanes<M, V, L>> {
    let (magnitude, negative) = split_sign(digit);
    let (mut x, mut y, mut candidate) = (Lanes::zero(), Lanes::zero(), V::splat(0));
    for entry in row {
        candidate = candidate + V::splat(1);
        let hit = magnitude.equals(candidate);
        x = Lanes::select(hit, entry.x, x);
        y = Lanes::select(hit, entry.y, y);
    }
    Multiple {
        point: Affine { x, y }.neg_if(negative),
        zero: magnitude.equals(V::splat(0)),
    }
}

#[inline(always)]
pub fn packed<C: Curve, V: Vector, const L: usize>(
    row: &[Addend<C, V, L>],
    digit: i64,
) -> Addend<C, V, L> {
    V::outlined(
        #[inline(always)]
        || {
            let (magnitude, negative) = split_sign(V::splat(digit));
            let (mut found, mut candidate) = (Addend::identity(), V::splat(0));
            for entry in row {
                candidate = candidate + V::splat(1);
                found = Addend::select(magnitude.equals(candidate), entry, &found);
            }
            Addend::select(negative, &found.neg(), &found)
        },
    )
}

#[inline(always)]
fn split_sign<V: Vector>(digit: V) -> (V, V::Mask) {
    let negative = digit.is_negative();
    (V::select(negative, V::splat(0) - digit, digit), negative)
}
