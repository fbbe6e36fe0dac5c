//! What multiplication needs of four lanes.

use super::{MulLanes, Octets};
use crate::arch::vector32::{LANES, Stored};
use crate::arch::{Kernel, Modulus, Vector32};
use crate::field::{Field, LaneField, Lanes4, Single};
use crate::mul::accumulator::MAX_ENTRIES;
use crate::mul::digits::{Windows, digit_of};
use crate::mul::fixed_base::Tables;
use crate::mul::lookup::Multiple;
use crate::mul::{Accumulator, Comb, VariableBase};
use crate::point::packed::Packed4;
use crate::point::packed::four::{Addend, Share};
use crate::point::{self, Affine, Base, Coordinate, Curve, Jacobian, Point, Xyzz};
use core::hint::black_box;

type Lanes<C, V, const H: usize> = Lanes4<Base<C>, V, H>;

impl<C: Tables, V: Vector32, const H: usize> MulLanes<C> for Lanes<C, V, H> {
    type Chain = Packed4<C, V, H>;
    /// Both limbs of a lane hold its digit.
    type Digits = V;
    type Stored = Stored;
    type Shares = Xyzz<Self>;

    const COMB: Comb = C::FOUR_LANE_COMB;
    const TABLE: &'static [Stored] = C::FOUR_LANE_TABLE;

    #[cfg(feature = "alloc")]
    fn table<K: Kernel>(point: &Point<C, K>) -> alloc::vec::Vec<Stored> {
        crate::mul::tables::four_lane_comb::<C, K, H>(point, C::FOUR_LANE_COMB)
    }

    #[inline(always)]
    fn in_group<const VARTIME: bool>(
        table: &[Stored],
        windows: &Windows<C>,
        group: usize,
    ) -> Multiple<Self> {
        let Comb { width, passes } = C::FOUR_LANE_COMB;
        let octet = windows.octet(width, group / 2) >> (group % 2 * LANES * width);
        let digits = each_lane::<V>(
            #[inline(always)]
            |lane| digit_of(octet, width, lane),
        );
        in_comb::<C, V, H, VARTIME, false>(table, group * LANES / passes, digits)
    }

    #[inline(always)]
    fn in_batch_row(row: usize, digits: V) -> Multiple<Self> {
        in_comb::<C, V, H, false, true>(C::FOUR_LANE_TABLE, row, digits)
    }

    #[inline(always)]
    fn digits(octets: &Octets, width: usize, index: usize) -> V {
        each_lane(
            #[inline(always)]
            |lane| digit_of(octets.0[lane], width, index),
        )
    }

    #[inline(always)]
    fn split_sign(digits: V) -> (V, V::Mask) {
        split_sign(digits)
    }

    #[inline(always)]
    fn count_down(magnitudes: &mut V) -> V::Mask {
        count_down(magnitudes)
    }

    #[inline(always)]
    fn to_shares(sums: &Xyzz<Self>) -> Xyzz<Self> {
        *sums
    }

    /// [`Share::add`] is wrong for equal points, so separate products meet on the kernel.
    #[inline(never)]
    fn join<K: Kernel>(shares: &[&Xyzz<Self>]) -> Point<C, K> {
        let comb = C::FOUR_LANE_COMB;
        let products = shares.iter().map(|sums| {
            let share = |row: usize, pass: usize| {
                V::outlined(
                    #[inline(always)]
                    || Share::of(sums, row * comb.passes + pass),
                )
            };
            Share::sum(LANES / comb.passes, comb, share).to_point()
        });
        (products.reduce(|sum, product| sum.add::<false>(&product))).unwrap_or(Jacobian::identity())
    }

    /// As the default, but a coordinate at a time, so that it stays in registers.
    #[inline(always)]
    fn in_own_row<const VARTIME: bool>(row: &[Affine<Self>], digits: V) -> Multiple<Self> {
        let (mut indices, negative) = split_sign(digits);
        let zero = count_down(&mut indices);
        let point = if VARTIME {
            let [a, b, c, d] = reveal_vartime(indices);
            Affine {
                x: Lanes4::diagonal([&row[a].x, &row[b].x, &row[c].x, &row[d].x]),
                y: Lanes4::diagonal([&row[a].y, &row[b].y, &row[c].y, &row[d].y]),
            }
        } else {
            Affine {
                x: scan(
                    row,
                    indices,
                    #[inline(always)]
                    |entry| &entry.x,
                ),
                y: scan(
                    row,
                    indices,
                    #[inline(always)]
                    |entry| &entry.y,
                ),
            }
        };
        let point = point.neg_if(negative);
        Multiple { point, zero }
    }
}

impl<C: Tables, V: Vector32, const H: usize> Lanes<C, V, H> {
    /// `digit(i)`·G in lane i. Requires odd digits within the generator's table of odd multiples.
    #[inline(always)]
    #[cfg(feature = "alloc")]
    pub fn in_odd_multiples_vartime(digit: impl Fn(usize) -> i64) -> Affine<Self> {
        let (magnitudes, negative) = split_sign(each_lane::<V>(digit));
        let indices = reveal_vartime(magnitudes.shr([1, 1]));
        let locate = |lane: usize, skipped: usize| {
            (
                &C::FOUR_LANE_ODD_MULTIPLES.as_chunks::<H>().0[indices[lane] / 2],
                skipped + indices[lane] % 2,
            )
        };
        let point = Affine {
            x: gather_vartime(|lane| locate(lane, 0)),
            y: gather_vartime(|lane| locate(lane, 2)),
        };
        point.neg_if(negative)
    }
}

/// For the shares of one scalar, which are never equal.
impl<C: Curve, V: Vector32, const H: usize> Accumulator for Share<C, V, H> {
    type Term = Self;

    #[inline(always)]
    fn from_term(term: &Self) -> Self {
        *term
    }

    #[inline(always)]
    fn add_term(&mut self, term: &Self) {
        *self = self.add(term);
    }

    #[inline(always)]
    fn double(&mut self, times: usize) {
        *self = self.doubled(times);
    }
}

/// For the windows of one scalar, unless `vartime`.
impl<C: Curve, V: Vector32, const H: usize> Accumulator for Packed4<C, V, H> {
    /// A point, and whether the digit was zero.
    type Term = (Addend<C, V, H>, V::Mask);

    #[inline(always)]
    fn from_term((entry, zero): &Self::Term) -> Self {
        Self::new(Lanes4::select(*zero, Lanes4::zero(), entry.coordinates()))
    }

    #[inline(always)]
    fn add_term(&mut self, term: &Self::Term) {
        Accumulator::double_and_add(self, 0, term);
    }

    #[inline(always)]
    fn double(&mut self, times: usize) {
        self.double(times);
    }

    #[inline(always)]
    fn double_and_add(&mut self, doublings: usize, (entry, zero): &Self::Term) {
        self.double_and_add(doublings, entry, zero);
    }
}

impl<C: Curve, V: Vector32, const H: usize> VariableBase<C> for Packed4<C, V, H> {
    /// Two multiples: see [`Addend::pairs`].
    type Entry = [Stored; H];
    type Row = [Self::Entry; MAX_ENTRIES / 2];
    type OddRow = [Self::Entry; MAX_ENTRIES / 4];

    #[inline(always)]
    fn identity() -> Self {
        Self::new(Lanes4::zero())
    }

    #[inline(always)]
    fn blank() -> Self::Entry {
        [Stored::default(); H]
    }

    /// The multiples are a chain of co-Z additions, which suits the kernel. They become affine in
    /// the lanes.
    #[inline(always)]
    fn fill<K: Kernel>(point: &Point<C, K>, odd: bool, row: &mut [Self::Entry]) {
        let blank = Jacobian::identity().xy();
        let multiples = &mut [blank; MAX_ENTRIES][..2 * row.len()];
        let inverses = &mut [Single::zero(); MAX_ENTRIES][..multiples.len()];
        Coordinate::<C, K>::outlined(|| {
            let mut inverse = point::start_multiples(point, odd, multiples, inverses).invert();
            for ratio in inverses.iter_mut().rev() {
                (*ratio, inverse) = (inverse, inverse.times(ratio));
            }
        });
        for (group, pairs) in row.as_chunks_mut().0.iter_mut().enumerate() {
            let (points, inverses) = (&multiples[group * LANES..], &inverses[group * LANES..]);
            let scaled = Affine {
                x: Lanes::<C, V, H>::from_singles(|lane| points[lane].x),
                y: Lanes::<C, V, H>::from_singles(|lane| points[lane].y),
            };
            let inverses = Lanes::<C, V, H>::from_singles(|lane| inverses[lane].on());
            *pairs = Addend::<C, V, H>::pairs(&scaled.scale(&inverses));
        }
    }

    #[inline(always)]
    fn lookup(row: &[Self::Entry], digit: i64) -> Self::Term {
        let (mut index, negative) = split_sign(V::splat([digit as i32; 2]));
        let zero = count_down(&mut index);
        let mut found = Lanes4::zero();
        pick_from_pairs(
            &mut found,
            row,
            index,
            #[inline(always)]
            |pair, i| V::load(&pair[i]),
        );
        (Addend(found).neg_if(negative), zero)
    }

    #[inline(always)]
    fn double_and_add_vartime(&mut self, doublings: usize, row: &[Self::Entry], digit: i64) {
        let index = digit.abs() / 2;
        let pair = core::slice::from_ref(&row[index as usize / 2]);
        let (addend, _) = Self::lookup(pair, (index % 2 + 1) * digit.signum());
        self.double_and_add_vartime(doublings, &addend);
    }

    #[inline(always)]
    fn finish<K: Kernel>(self) -> Point<C, K> {
        self.to_point()
    }
}

#[inline(always)]
fn each_lane<V: Vector32>(digit: impl Fn(usize) -> i64) -> V {
    let [a, b, c, d] = [
        digit(0) as i32,
        digit(1) as i32,
        digit(2) as i32,
        digit(3) as i32,
    ];
    V::load(&Stored([[a, a], [b, b], [c, c], [d, d]]))
}

#[inline(always)]
fn split_sign<V: Vector32>(digits: V) -> (V, V::Mask) {
    let negative = digits.shr([31, 31]).equals(V::splat([-1, -1]));
    (digits.neg_if(negative), negative)
}

#[inline(always)]
fn count_down<V: Vector32>(magnitudes: &mut V) -> V::Mask {
    let zero = magnitudes.equals(V::splat([0, 0]));
    *magnitudes = *magnitudes - V::splat([1, 1]);
    zero
}

/// Each lane's part of the entry at its own index, or zero if that is −1. Reads the whole row.
#[inline(always)]
fn scan<T, M: Modulus, V: Vector32, const H: usize>(
    row: &[T],
    mut indices: V,
    part: impl Fn(&T) -> &Lanes4<M, V, H>,
) -> Lanes4<M, V, H> {
    let mut found = Lanes4::<M, V, H>::zero();
    // A loop of known length would be unrolled, and crowd the formulas out of the decoded-op cache.
    for entry in black_box(row) {
        let (hit, part) = (count_down(&mut indices), part(entry));
        found = Lanes4::from_fn(
            #[inline(always)]
            |i| {
                found
                    .vector(i)
                    .or(V::select(hit, part.vector(i), V::splat([0, 0])))
            },
        );
    }
    found
}

/// Each lane of `found` gains the multiple at its own index, or nothing if that is −1. An entry holds
/// two, in each pair of lanes. Reads the whole row, which must have 32 multiples at most.
#[inline(always)]
fn pick_from_pairs<T, M: Modulus, V: Vector32, const H: usize>(
    found: &mut Lanes4<M, V, H>,
    row: &[T],
    indices: V,
    vector: impl Fn(&T, usize) -> V,
) {
    let mut picker = V::picker(indices);
    for entry in black_box(row) {
        *found = Lanes4::from_fn(
            #[inline(always)]
            |i| found.vector(i).or(vector(entry, i).pick(picker)),
        );
        V::advance(&mut picker);
    }
}

/// Each lane's index, with 0 in place of −1.
#[inline(always)]
fn reveal_vartime<V: Vector32>(indices: V) -> [usize; LANES] {
    let [[a, _], [b, _], [c, _], [d, _]] = indices.store().0;
    [
        a.max(0) as usize,
        b.max(0) as usize,
        c.max(0) as usize,
        d.max(0) as usize,
    ]
}

/// Lane i is the lane of the stored values that `locate(i)` gives.
#[inline(always)]
fn gather_vartime<'a, M: Modulus, V: Vector32, const H: usize>(
    locate: impl Fn(usize) -> (&'a [Stored; H], usize),
) -> Lanes4<M, V, H> {
    let places = [locate(0), locate(1), locate(2), locate(3)];
    let mut gathered = Lanes4::zero();
    Lanes4::<M, V, H>::each_vector::<0, true>(
        #[inline(always)]
        |i| {
            let [a, b, c, d] = places;
            let lanes = [a.0[i].0[a.1], b.0[i].0[b.1], c.0[i].0[c.1], d.0[i].0[d.1]];
            gathered.write(
                i,
                V::diagonal([
                    V::splat(lanes[0]),
                    V::splat(lanes[1]),
                    V::splat(lanes[2]),
                    V::splat(lanes[3]),
                ]),
            );
        },
    );
    gathered
}

/// Each lane's digit in a [`four_lane_comb`](crate::mul::tables::four_lane_comb). In a `BATCH` they
/// all read row `first`; otherwise they are a group of windows, whose rows start there.
#[inline(always)]
fn in_comb<C: Tables, V: Vector32, const H: usize, const VARTIME: bool, const BATCH: bool>(
    table: &[Stored],
    first: usize,
    digits: V,
) -> Multiple<Lanes<C, V, H>> {
    const { assert!(C::FOUR_LANE_COMB.width <= 6 && C::FOUR_LANE_COMB.passes <= 2) };
    let pairs = const { C::FOUR_LANE_COMB.entries_per_row() / 2 };
    // The vectors of a lane's row for one coordinate, and the half of them that the row has.
    let locate = |lane: usize, coordinate: usize| {
        // Not captured, or a build for size would divide by it.
        let parts = const { 2 / C::FOUR_LANE_COMB.passes };
        let row = if BATCH {
            first
        } else {
            first + lane * parts / 2
        };
        let start = (2 * (row / (2 * parts) * parts + row % parts) + coordinate) * pairs;
        let vectors: &[[Stored; H]] = table.as_chunks().0;
        (&vectors[start..][..pairs], row / parts % 2)
    };
    let (mut indices, negative) = split_sign(digits);
    let zero = count_down(&mut indices);
    let mut xy = [Lanes4::zero(); 2];
    for (coordinate, found) in xy.iter_mut().enumerate() {
        if VARTIME {
            let indices = reveal_vartime(indices);
            *found = gather_vartime(
                #[inline(always)]
                |lane| {
                    let (row, half) = locate(lane, coordinate);
                    (&row[indices[lane] / 2], 2 * half + indices[lane] % 2)
                },
            );
            continue;
        }
        let mut sum = Lanes::<C, V, H>::zero();
        let parts = const {
            if BATCH {
                1
            } else {
                2 / C::FOUR_LANE_COMB.passes
            }
        };
        for part in 0..parts {
            let ((row, half), none) = (locate(part, coordinate), V::splat([-1, -1]));
            let indices = match (parts, part) {
                (1, _) => indices,
                (_, 0) => V::diagonal([indices, none, indices, none]),
                _ => V::diagonal([none, indices, none, indices]),
            };
            pick_from_pairs(
                &mut sum,
                row,
                indices,
                #[inline(always)]
                |vectors, i| match BATCH {
                    true => V::load_half(&vectors[i], half),
                    false => V::load(&vectors[i]),
                },
            );
        }
        *found = sum;
    }
    let [x, y] = xy;
    let point = Affine { x, y }.neg_if(negative);
    Multiple { point, zero }
}
