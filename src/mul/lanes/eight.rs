//! What multiplication needs of eight lanes.

use super::{LaneWindows, MulLanes};
use crate::arch::vector52::{LANES, Stored, all_lanes, each_lane};
use crate::arch::{Kernel, Vector52};
use crate::bigint::Modulus;
use crate::field::{Field, Lanes8};
use crate::mul::accumulator::MAX_ENTRIES;
use crate::mul::fixed_base::Tables;
use crate::mul::layout::{BLOCK_ENTRIES, Block};
use crate::mul::lookup::Multiple;
use crate::mul::recoding::Windows;
use crate::mul::{Accumulator, Comb, Layout, Term, VariableBase, straus};
use crate::point::packed::Packed8;
use crate::point::packed::eight::{CachedPoint, CachedPoints};
use crate::point::{Affine, Base, Curve, Point, Xyzz};

impl<C: Tables, V: Vector52, const L: usize> MulLanes<C> for Lanes8<Base<C>, V, L> {
    type Packed = Packed8<C, V, L>;
    type Digits = V;
    type Stored = Stored;
    type PartialSums = CachedPoints<C, V, L>;

    const COMB: Comb = C::EIGHT_LANE_COMB;
    const TABLE: &'static [Stored] = C::EIGHT_LANE_TABLE;
    const BATCH_COMB: Comb = C::EIGHT_LANE_BATCH_COMB;
    const BATCH_TABLE: &'static [Stored] = C::EIGHT_LANE_BATCH_TABLE;

    #[cfg(feature = "alloc")]
    fn table<K: Kernel>(point: &Point<C, K>) -> alloc::vec::Vec<Stored> {
        let subtables = const { C::EIGHT_LANE_COMB.padded_subtables::<C>(LANES) };
        crate::mul::tables::eight_lane_comb::<C, K, L>(point, C::EIGHT_LANE_COMB, subtables)
    }

    /// One permutation selects among sixteen entries, so a public digit gains nothing.
    #[inline(always)]
    fn lookup_group<const VARTIME: bool>(
        table: &[Stored],
        windows: &Windows<C>,
        group: usize,
    ) -> Multiple<Self> {
        let Comb { width, passes } = C::EIGHT_LANE_COMB;
        let bits = V::splat(windows.eight_windows(width, group));
        let digits = digits_of(bits, width, [0, 1, 2, 3, 4, 5, 6, 7]);
        lookup_comb::<C, V, L, false>(table, group * LANES / passes, digits)
    }

    #[inline(always)]
    fn lookup_batch(subtable: usize, digits: V) -> Multiple<Self> {
        lookup_comb::<C, V, L, true>(C::EIGHT_LANE_BATCH_TABLE, subtable, digits)
    }

    #[inline(always)]
    fn digits(windows: &LaneWindows, width: usize, index: usize) -> V {
        digits_of(V::load(&Stored(windows.0)), width, all_lanes(index as i64))
    }

    #[inline(always)]
    fn split_sign(digits: V) -> (V, V::Mask) {
        split_sign(digits)
    }

    #[inline(always)]
    fn count_down(magnitudes: &mut V) -> V::Mask {
        let zero = magnitudes.equals(V::splat(0));
        *magnitudes = *magnitudes - V::splat(1);
        zero
    }

    #[inline(always)]
    fn to_partial_sums(sums: &Xyzz<Self>) -> Self::PartialSums {
        CachedPoints::new(sums)
    }

    #[inline(never)]
    fn sum_lanes<K: Kernel>(products: &[&Self::PartialSums]) -> Point<C> {
        let comb = C::EIGHT_LANE_COMB;
        let in_lane = |i: usize, pass: usize| {
            let index = i * comb.passes + pass;
            products[index / LANES].get(index % LANES)
        };
        let sum = Packed8::sum(products.len() * LANES / comb.passes, comb, in_lane);
        sum.to_point::<K>().on()
    }

    /// The partial sums are added between the last doublings of k·P, and so need none of their own.
    #[inline(always)]
    fn sum_lanes_and_product_vartime<K: Kernel>(
        sums: &Self::PartialSums,
        term: &Term<C>,
    ) -> Point<C> {
        let Comb { width, passes } = C::EIGHT_LANE_COMB;
        V::outlined(
            #[inline(always)]
            || {
                straus::sum_with_vartime::<C, K, Self::Packed, 1>(
                    core::slice::from_ref(term),
                    #[inline(always)]
                    |position, sum| {
                        if position < width * passes && position % width == 0 {
                            for lane in (position / width..LANES).step_by(passes) {
                                sum.add_vartime(position, &[sums.get(lane)], 1);
                            }
                        }
                    },
                )
            },
        )
    }
}

impl<C: Curve, V: Vector52, const L: usize> Accumulator for Packed8<C, V, L> {
    type Summand = CachedPoint<C, V, L>;

    #[inline(always)]
    fn from_summand(summand: &Self::Summand) -> Self {
        summand.to_packed()
    }

    #[inline(always)]
    fn add_summand(&mut self, summand: &Self::Summand) {
        self.advance(0, Some(summand));
    }

    #[inline(always)]
    fn double(&mut self, count: usize) {
        self.advance(count, None);
    }

    #[inline(always)]
    fn double_and_add(&mut self, doublings: usize, summand: &Self::Summand) {
        self.advance(doublings, Some(summand));
    }
}

impl<C: Curve, V: Vector52, const L: usize> VariableBase<C> for Packed8<C, V, L> {
    type Entry = CachedPoint<C, V, L>;
    type Table = [Self::Entry; MAX_ENTRIES];
    type OddTable = [Self::Entry; MAX_ENTRIES / 2];

    #[inline(always)]
    fn lookup(table: &[Self::Entry], digit: i64) -> Self::Summand {
        lookup_cached(table, digit)
    }

    #[inline(always)]
    fn identity() -> Self {
        Self::identity()
    }

    #[inline(always)]
    fn blank() -> Self::Entry {
        CachedPoint::identity()
    }

    #[inline(always)]
    fn fill<K: Kernel>(point: &Point<C, K>, odd: bool, table: &mut [Self::Entry]) {
        let single = Self::new(point);
        table[0] = single.to_cached();
        if odd {
            let (step, mut multiple) = (single.doubled(1).to_cached(), single);
            for entry in &mut table[1..] {
                multiple = multiple.add(&step);
                *entry = multiple.to_cached();
            }
        } else {
            // Doublings are cheaper than additions, and these steps can overlap.
            let mut multiples = [single; MAX_ENTRIES];
            for i in 1..table.len() {
                multiples[i] = if i % 2 == 1 {
                    multiples[i / 2].doubled(1)
                } else {
                    multiples[i - 1].add(&table[0])
                };
                table[i] = multiples[i].to_cached();
            }
        }
    }

    #[inline(always)]
    fn double_and_add_vartime(&mut self, doublings: usize, table: &[Self::Entry], digit: i64) {
        let entry = &table[digit.unsigned_abs() as usize / 2];
        if digit < 0 {
            self.double_and_add(doublings, &entry.neg());
        } else {
            self.double_and_add(doublings, entry);
        }
    }

    #[inline(always)]
    fn finish<K: Kernel>(self) -> Point<C, K> {
        self.to_point()
    }
}

/// The digit of window `indices[i]` in lane i, which holds [eight windows](Windows::eight_windows).
///
/// With r(j) for the bits from window j up, rounded by the bit below them, digit j is
/// r(j) − r(j + 1)·2^width.
#[inline(always)]
fn digits_of<V: Vector52>(windows: V, width: usize, indices: [i64; LANES]) -> V {
    let starts = each_lane(
        #[inline(always)]
        |lane| indices[lane] * width as i64,
    );
    let (bits, one, width) = (windows.shr_each(starts), V::splat(1), width as u32);
    (bits + one).shr(1) - (bits.shr(width) + one).shr(1).shl(width)
}

/// Looks up each lane's digit in a comb. In a `BATCH`, every lane reads subtable `first`. Otherwise
/// the digits are eight neighbouring windows of one scalar, whose subtables start there.
#[inline(always)]
fn lookup_comb<C: Layout, V: Vector52, const L: usize, const BATCH: bool>(
    table: &[Stored],
    first: usize,
    digit: V,
) -> Multiple<Lanes8<Base<C>, V, L>> {
    let blocks: &[Block<L>] = table.as_chunks().0.as_chunks().0.as_chunks().0;
    // The blocks in a subtable, and the lanes that read it.
    let (per_subtable, sharing) = const {
        match BATCH {
            true => (
                C::EIGHT_LANE_BATCH_COMB.entries_per_subtable() / BLOCK_ENTRIES,
                LANES,
            ),
            false => (
                C::EIGHT_LANE_COMB.entries_per_subtable() / BLOCK_ENTRIES,
                C::EIGHT_LANE_COMB.passes,
            ),
        }
    };
    let blocks = &blocks[first * per_subtable..][..LANES / sharing * per_subtable];

    let (magnitude, negative) = split_sign(digit);
    let index = magnitude - V::splat(1);
    let (mut x, mut y) = (Lanes8::zero(), Lanes8::zero());
    // In the table's own order, which the CPU prefetches.
    for (subtable, blocks) in blocks.chunks(per_subtable).enumerate() {
        let lanes = u8::MAX >> (LANES - sharing) << (subtable * sharing);
        let wanted = V::splat(-1).blend(lanes, index.shr(BLOCK_ENTRIES.ilog2()));
        for (block, [xs, ys]) in blocks.iter().enumerate() {
            let hit = wanted.equals(V::splat(block as i64));
            x = Lanes8::select(hit, lookup_block(xs, index), x);
            y = Lanes8::select(hit, lookup_block(ys, index), y);
        }
    }
    Multiple {
        point: Affine { x, y }.neg_if(negative),
        zero: magnitude.equals(V::splat(0)),
    }
}

/// Each lane takes the coordinate that the low four bits of its index name.
#[inline(always)]
fn lookup_block<M: Modulus, V: Vector52, const L: usize>(
    limbs: &[[Stored; 2]; L],
    index: V,
) -> Lanes8<M, V, L> {
    Lanes8::from_fn(
        #[inline(always)]
        |i| index.permute2(u8::MAX, V::load(&limbs[i][0]), V::load(&limbs[i][1])),
    )
}

#[inline(always)]
fn lookup_cached<C: Curve, V: Vector52, const L: usize>(
    table: &[CachedPoint<C, V, L>],
    digit: i64,
) -> CachedPoint<C, V, L> {
    V::outlined(
        #[inline(always)]
        || {
            let (magnitude, negative) = split_sign(V::splat(digit));
            let (mut found, mut candidate) = (CachedPoint::identity(), V::splat(0));
            for entry in table {
                candidate = candidate + V::splat(1);
                found = CachedPoint::select(magnitude.equals(candidate), entry, &found);
            }
            CachedPoint::select(negative, &found.neg(), &found)
        },
    )
}

#[inline(always)]
fn split_sign<V: Vector52>(digit: V) -> (V, V::Mask) {
    let negative = digit.is_negative();
    (V::select(negative, V::splat(0) - digit, digit), negative)
}
