//! What multiplication needs of eight lanes.

use super::{MulLanes, Octets};
use crate::arch::vector52::{LANES, Stored, all_lanes, each_lane};
use crate::arch::{Kernel, Modulus, Vector52};
use crate::field::{Field, Lanes8};
use crate::mul::accumulator::MAX_ENTRIES;
use crate::mul::digits::Windows;
use crate::mul::fixed_base::Tables;
use crate::mul::lookup::Multiple;
use crate::mul::{Accumulator, Comb, Layout, Term, VariableBase, vartime};
use crate::point::packed::Packed8;
use crate::point::packed::eight::{Addend, Addends};
use crate::point::{Affine, Base, Curve, Point, Xyzz};

impl<C: Tables, V: Vector52, const L: usize> MulLanes<C> for Lanes8<Base<C>, V, L> {
    type Chain = Packed8<C, V, L>;
    type Digits = V;
    type Stored = Stored;
    type Shares = Addends<C, V, L>;

    const COMB: Comb = C::EIGHT_LANE_COMB;
    const TABLE: &'static [Stored] = C::EIGHT_LANE_TABLE;
    const BATCH_COMB: Comb = C::EIGHT_LANE_BATCH_COMB;
    const BATCH_TABLE: &'static [Stored] = C::EIGHT_LANE_BATCH_TABLE;

    #[cfg(feature = "alloc")]
    fn table<K: Kernel>(point: &Point<C, K>) -> alloc::vec::Vec<Stored> {
        let rows = const { C::EIGHT_LANE_COMB.padded_rows::<C>(LANES) };
        crate::mul::tables::eight_lane_comb::<C, K, L>(point, C::EIGHT_LANE_COMB, rows)
    }

    /// One permutation picks from sixteen entries, so a public digit gains nothing.
    #[inline(always)]
    fn in_group<const VARTIME: bool>(
        table: &[Stored],
        windows: &Windows<C>,
        group: usize,
    ) -> Multiple<Self> {
        let Comb { width, passes } = C::EIGHT_LANE_COMB;
        let bits = V::splat(windows.octet(width, group));
        let digits = digits_of(bits, width, [0, 1, 2, 3, 4, 5, 6, 7]);
        in_comb::<C, V, L, false>(table, group * LANES / passes, digits)
    }

    #[inline(always)]
    fn in_batch_row(row: usize, digits: V) -> Multiple<Self> {
        in_comb::<C, V, L, true>(C::EIGHT_LANE_BATCH_TABLE, row, digits)
    }

    #[inline(always)]
    fn digits(octets: &Octets, width: usize, index: usize) -> V {
        digits_of(V::load(&Stored(octets.0)), width, all_lanes(index as i64))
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
    fn to_shares(sums: &Xyzz<Self>) -> Self::Shares {
        Addends::new(sums)
    }

    #[inline(never)]
    fn join<K: Kernel>(shares: &[&Self::Shares]) -> Point<C, K> {
        let comb = C::EIGHT_LANE_COMB;
        let share = |row: usize, pass: usize| {
            let index = row * comb.passes + pass;
            shares[index / LANES].get(index % LANES)
        };
        Packed8::sum(shares.len() * LANES / comb.passes, comb, share).to_point()
    }

    /// The shares ride on the last of P's doublings.
    #[inline(always)]
    fn join_with_product_vartime<K: Kernel>(shares: &Self::Shares, term: &Term<C>) -> Point<C> {
        let Comb { width, passes } = C::EIGHT_LANE_COMB;
        V::outlined(
            #[inline(always)]
            || {
                vartime::sum_with_vartime::<C, K, Self::Chain, 1>(
                    core::slice::from_ref(term),
                    #[inline(always)]
                    |position, sum| {
                        if position < width * passes && position % width == 0 {
                            for lane in (position / width..LANES).step_by(passes) {
                                sum.add_vartime(position, &[shares.get(lane)], 1);
                            }
                        }
                    },
                )
            },
        )
    }
}

impl<C: Curve, V: Vector52, const L: usize> Accumulator for Packed8<C, V, L> {
    type Term = Addend<C, V, L>;

    #[inline(always)]
    fn from_term(term: &Self::Term) -> Self {
        term.to_packed()
    }

    #[inline(always)]
    fn add_term(&mut self, term: &Self::Term) {
        self.advance(0, Some(term));
    }

    #[inline(always)]
    fn double(&mut self, times: usize) {
        self.advance(times, None);
    }

    #[inline(always)]
    fn double_and_add(&mut self, doublings: usize, term: &Self::Term) {
        self.advance(doublings, Some(term));
    }
}

impl<C: Curve, V: Vector52, const L: usize> VariableBase<C> for Packed8<C, V, L> {
    type Entry = Addend<C, V, L>;
    type Row = [Self::Entry; MAX_ENTRIES];
    type OddRow = [Self::Entry; MAX_ENTRIES / 2];

    #[inline(always)]
    fn lookup(row: &[Self::Entry], digit: i64) -> Self::Term {
        in_row(row, digit)
    }

    #[inline(always)]
    fn identity() -> Self {
        Self::identity()
    }

    #[inline(always)]
    fn blank() -> Self::Entry {
        Addend::identity()
    }

    #[inline(always)]
    fn fill<K: Kernel>(point: &Point<C, K>, odd: bool, row: &mut [Self::Entry]) {
        let single = Self::new(point);
        row[0] = single.to_addend();
        if odd {
            let (step, mut multiple) = (single.doubled(1).to_addend(), single);
            for entry in &mut row[1..] {
                multiple = multiple.add(&step);
                *entry = multiple.to_addend();
            }
        } else {
            // Doublings are cheaper than additions, and these steps can overlap.
            let mut multiples = [single; MAX_ENTRIES];
            for i in 1..row.len() {
                multiples[i] = if i % 2 == 1 {
                    multiples[i / 2].doubled(1)
                } else {
                    multiples[i - 1].add(&row[0])
                };
                row[i] = multiples[i].to_addend();
            }
        }
    }

    #[inline(always)]
    fn double_and_add_vartime(&mut self, doublings: usize, row: &[Self::Entry], digit: i64) {
        let entry = &row[digit.unsigned_abs() as usize / 2];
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

/// The digit of window `indices[i]` in the [octet](Windows::octet) of lane i.
///
/// It is the bits from that window on, rounded, less those from the next window on.
#[inline(always)]
fn digits_of<V: Vector52>(octets: V, width: usize, indices: [i64; LANES]) -> V {
    let starts = each_lane(
        #[inline(always)]
        |lane| indices[lane] * width as i64,
    );
    let (bits, one, width) = (octets.shr_each(starts), V::splat(1), width as u32);
    (bits + one).shr(1) - (bits.shr(width) + one).shr(1).shl(width)
}

/// Sixteen multiples of one point: for x and for y, for each limb, two vectors with an entry a lane.
type Block<const L: usize> = [[[Stored; 2]; L]; 2];

/// Each lane has its own digit. In a `BATCH` they all read row `first`; otherwise they are an octet
/// of windows, whose rows start there.
#[inline(always)]
fn in_comb<C: Layout, V: Vector52, const L: usize, const BATCH: bool>(
    table: &[Stored],
    first: usize,
    digit: V,
) -> Multiple<Lanes8<Base<C>, V, L>> {
    let blocks: &[Block<L>] = table.as_chunks().0.as_chunks().0.as_chunks().0;
    // The blocks in a row, and the lanes that read it.
    let (per_row, sharing) = const {
        match BATCH {
            true => (
                C::EIGHT_LANE_BATCH_COMB.entries_per_row() / (2 * LANES),
                LANES,
            ),
            false => (
                C::EIGHT_LANE_COMB.entries_per_row() / (2 * LANES),
                C::EIGHT_LANE_COMB.passes,
            ),
        }
    };
    let blocks = &blocks[first * per_row..][..LANES / sharing * per_row];

    let (magnitude, negative) = split_sign(digit);
    let index = magnitude - V::splat(1);
    let (mut x, mut y) = (Lanes8::zero(), Lanes8::zero());
    // In the table's own order, which the CPU prefetches.
    for (row, blocks) in blocks.chunks(per_row).enumerate() {
        let lanes = u8::MAX >> (LANES - sharing) << (row * sharing);
        let wanted = V::splat(-1).blend(lanes, index.shr((2 * LANES).ilog2()));
        for (block, [xs, ys]) in blocks.iter().enumerate() {
            let hit = wanted.equals(V::splat(block as i64));
            x = Lanes8::select(hit, in_block(xs, index), x);
            y = Lanes8::select(hit, in_block(ys, index), y);
        }
    }
    Multiple {
        point: Affine { x, y }.neg_if(negative),
        zero: magnitude.equals(V::splat(0)),
    }
}

/// Each lane takes the coordinate that the low four bits of its index name.
#[inline(always)]
fn in_block<M: Modulus, V: Vector52, const L: usize>(
    limbs: &[[Stored; 2]; L],
    index: V,
) -> Lanes8<M, V, L> {
    Lanes8::from_fn(
        #[inline(always)]
        |i| index.pick(u8::MAX, V::load(&limbs[i][0]), V::load(&limbs[i][1])),
    )
}

#[inline(always)]
fn in_row<C: Curve, V: Vector52, const L: usize>(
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
fn split_sign<V: Vector52>(digit: V) -> (V, V::Mask) {
    let negative = digit.is_negative();
    (V::select(negative, V::splat(0) - digit, digit), negative)
}
