//! What multiplication needs of four lanes.

use super::{LaneWindows, MulLanes};
use crate::arch::vector32::{LANES, Stored};
use crate::arch::{Kernel, Vector32};
use crate::bigint::Modulus;
use crate::field::{Field, LaneField, Lanes4, Single};
use crate::mul::accumulator::MAX_ENTRIES;
use crate::mul::fixed_base::Tables;
use crate::mul::layout::four_lane_position;
use crate::mul::lookup::Multiple;
use crate::mul::recoding::{Windows, digit_of};
use crate::mul::{Accumulator, Comb, VariableBase};
use crate::point::packed::Packed4;
use crate::point::packed::four::{CachedPoint, PackedXyzz};
use crate::point::{self, Affine, Base, Coordinate, Curve, Jacobian, Point, Xyzz};
use core::hint::black_box;

type Lanes<C, V, const H: usize> = Lanes4<Base<C>, V, H>;

impl<C: Tables, V: Vector32, const H: usize> MulLanes<C> for Lanes<C, V, H> {
    type Packed = Packed4<C, V, H>;
    /// Both limbs of a lane hold its digit.
    type Digits = V;
    type Stored = Stored;
    type PartialSums = Xyzz<Self>;

    const COMB: Comb = C::FOUR_LANE_COMB;
    const TABLE: &'static [Stored] = C::FOUR_LANE_TABLE;

    #[cfg(feature = "alloc")]
    fn table<K: Kernel>(point: &Point<C, K>) -> alloc::vec::Vec<Stored> {
        crate::mul::tables::four_lane_comb::<C, K, H>(point)
    }

    #[inline(always)]
    fn lookup_group<const VARTIME: bool>(
        table: &[Stored],
        windows: &Windows<C>,
        group: usize,
    ) -> Multiple<Self> {
        let Comb { width, passes } = C::FOUR_LANE_COMB;
        let bits = windows.eight_windows(width, group / 2) >> (group % 2 * LANES * width);
        let digits = each_lane::<V>(
            #[inline(always)]
            |lane| digit_of(bits, width, lane),
        );
        lookup_comb::<C, V, H, VARTIME, false>(table, group * LANES / passes, digits)
    }

    #[inline(always)]
    fn lookup_batch(subtable: usize, digits: V) -> Multiple<Self> {
        lookup_comb::<C, V, H, false, true>(C::FOUR_LANE_TABLE, subtable, digits)
    }

    #[inline(always)]
    fn digits(windows: &LaneWindows, width: usize, index: usize) -> V {
        each_lane(
            #[inline(always)]
            |lane| digit_of(windows.0[lane], width, index),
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
    fn to_partial_sums(sums: &Xyzz<Self>) -> Xyzz<Self> {
        *sums
    }

    /// [`PackedXyzz::add`] is wrong for equal points, so separate products meet on the kernel.
    #[inline(never)]
    fn sum_lanes<K: Kernel>(products: &[&Xyzz<Self>]) -> Point<C> {
        let comb = C::FOUR_LANE_COMB;
        point::total::<C, K>(products.iter().map(|sums| {
            let in_lane = |i: usize, pass: usize| {
                V::outlined(
                    #[inline(always)]
                    || PackedXyzz::of(sums, i * comb.passes + pass),
                )
            };
            PackedXyzz::sum(LANES / comb.passes, comb, in_lane)
                .to_point::<K>()
                .on()
        }))
    }

    /// As the default, but a coordinate at a time, so that it stays in registers.
    #[inline(always)]
    fn lookup_per_lane<const VARTIME: bool>(table: &[Affine<Self>], digits: V) -> Multiple<Self> {
        let (mut indices, negative) = split_sign(digits);
        let zero = count_down(&mut indices);
        let point = if VARTIME {
            let [a, b, c, d] = reveal_vartime(indices);
            Affine {
                x: Lanes4::diagonal([&table[a].x, &table[b].x, &table[c].x, &table[d].x]),
                y: Lanes4::diagonal([&table[a].y, &table[b].y, &table[c].y, &table[d].y]),
            }
        } else {
            Affine {
                x: scan(
                    table,
                    indices,
                    #[inline(always)]
                    |entry| &entry.x,
                ),
                y: scan(
                    table,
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
    pub fn lookup_odd_multiples_vartime(digit: impl Fn(usize) -> i64) -> Affine<Self> {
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

/// For the partial sums of one product, which are never equal.
impl<C: Curve, V: Vector32, const H: usize> Accumulator for PackedXyzz<C, V, H> {
    type Summand = Self;

    #[inline(always)]
    fn from_summand(summand: &Self) -> Self {
        *summand
    }

    #[inline(always)]
    fn add_summand(&mut self, summand: &Self) {
        *self = self.add(summand);
    }

    #[inline(always)]
    fn double(&mut self, count: usize) {
        *self = self.doubled(count);
    }
}

/// Wrong for equal points, so it sums the windows of one scalar only. The `vartime` addition takes any.
impl<C: Curve, V: Vector32, const H: usize> Accumulator for Packed4<C, V, H> {
    /// A point, and whether the digit was zero.
    type Summand = (CachedPoint<C, V, H>, V::Mask);

    #[inline(always)]
    fn from_summand((entry, zero): &Self::Summand) -> Self {
        Self::new(Lanes4::select(*zero, Lanes4::zero(), entry.coordinates()))
    }

    #[inline(always)]
    fn add_summand(&mut self, summand: &Self::Summand) {
        Accumulator::double_and_add(self, 0, summand);
    }

    #[inline(always)]
    fn double(&mut self, count: usize) {
        self.double(count);
    }

    #[inline(always)]
    fn double_and_add(&mut self, doublings: usize, (entry, zero): &Self::Summand) {
        self.double_and_add(doublings, entry, zero);
    }
}

impl<C: Curve, V: Vector32, const H: usize> VariableBase<C> for Packed4<C, V, H> {
    /// Two multiples: see [`CachedPoint::pairs`].
    type Entry = [Stored; H];
    type Table = [Self::Entry; MAX_ENTRIES / 2];
    type OddTable = [Self::Entry; MAX_ENTRIES / 4];

    #[inline(always)]
    fn identity() -> Self {
        Self::new(Lanes4::zero())
    }

    #[inline(always)]
    fn blank() -> Self::Entry {
        [Stored::default(); H]
    }

    /// The co-Z additions are sequential, so they run on the kernel. The lanes then make the entries
    /// affine, four at a time.
    #[inline(always)]
    fn fill<K: Kernel>(point: &Point<C, K>, odd: bool, table: &mut [Self::Entry]) {
        let blank = Jacobian::identity().xy();
        let multiples = &mut [blank; MAX_ENTRIES][..2 * table.len()];
        let inverses = &mut [Single::zero(); MAX_ENTRIES][..multiples.len()];
        Coordinate::<C, K>::outlined(|| {
            let mut inverse = point::start_multiples(point, odd, multiples, inverses).invert();
            for ratio in inverses.iter_mut().rev() {
                (*ratio, inverse) = (inverse, inverse.mul(ratio));
            }
        });
        for (group, pairs) in table.as_chunks_mut().0.iter_mut().enumerate() {
            let (points, inverses) = (&multiples[group * LANES..], &inverses[group * LANES..]);
            let scaled = Affine {
                x: Lanes::<C, V, H>::from_singles(|lane| points[lane].x),
                y: Lanes::<C, V, H>::from_singles(|lane| points[lane].y),
            };
            let inverses = Lanes::<C, V, H>::from_singles(|lane| inverses[lane].on());
            *pairs = CachedPoint::<C, V, H>::pairs(&scaled.scale(&inverses));
        }
    }

    #[inline(always)]
    fn lookup(table: &[Self::Entry], digit: i64) -> Self::Summand {
        let (mut index, negative) = split_sign(V::splat([digit as i32; 2]));
        let zero = count_down(&mut index);
        let mut found = Lanes4::zero();
        scan_pairs(
            &mut found,
            table,
            index,
            #[inline(always)]
            |pair, i| V::load(&pair[i]),
        );
        (CachedPoint(found).neg_if(negative), zero)
    }

    #[inline(always)]
    fn double_and_add_vartime(&mut self, doublings: usize, table: &[Self::Entry], digit: i64) {
        let index = digit.abs() / 2;
        let pair = core::slice::from_ref(&table[index as usize / 2]);
        let (cached, _) = Self::lookup(pair, (index % 2 + 1) * digit.signum());
        self.double_and_add_vartime(doublings, &cached);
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

/// Each lane's part of the entry at its own index, or zero if that is −1. Reads the whole table.
#[inline(always)]
fn scan<T, M: Modulus, V: Vector32, const H: usize>(
    table: &[T],
    mut indices: V,
    part: impl Fn(&T) -> &Lanes4<M, V, H>,
) -> Lanes4<M, V, H> {
    let mut found = Lanes4::<M, V, H>::zero();
    // A loop of known length would be unrolled, and crowd the formulas out of the micro-op cache.
    for entry in black_box(table) {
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
/// two, in each pair of lanes. Reads the whole table, which must have 32 multiples at most.
#[inline(always)]
fn scan_pairs<T, M: Modulus, V: Vector32, const H: usize>(
    found: &mut Lanes4<M, V, H>,
    table: &[T],
    indices: V,
    vector: impl Fn(&T, usize) -> V,
) {
    let mut state = V::start_scan(indices);
    for entry in black_box(table) {
        *found = Lanes4::from_fn(
            #[inline(always)]
            |i| found.vector(i).or(vector(entry, i).select_scanned(state)),
        );
        V::advance_scan(&mut state);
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

/// Looks up each lane's digit in a comb. In a `BATCH`, every lane reads subtable `first`. Otherwise
/// the digits are four neighbouring windows of one scalar, whose subtables start there.
#[inline(always)]
fn lookup_comb<C: Tables, V: Vector32, const H: usize, const VARTIME: bool, const BATCH: bool>(
    table: &[Stored],
    first: usize,
    digits: V,
) -> Multiple<Lanes<C, V, H>> {
    const { assert!(C::FOUR_LANE_COMB.width <= 6 && C::FOUR_LANE_COMB.passes <= 2) };
    let pairs = const { C::FOUR_LANE_COMB.entries_per_subtable() / 2 };
    // The elements that hold one coordinate of a lane's subtable, and its half of them.
    let locate = |lane: usize, coordinate: usize| {
        // A constant here, as a build for size would divide by a captured one.
        let passes = const { C::FOUR_LANE_COMB.passes };
        let subtable = if BATCH { first } else { first + lane / passes };
        let (start, half) = four_lane_position::<C>(subtable, coordinate);
        let elements: &[[Stored; H]] = table.as_chunks().0;
        (&elements[start..][..pairs], half)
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
                    let (elements, half) = locate(lane, coordinate);
                    (&elements[indices[lane] / 2], 2 * half + indices[lane] % 2)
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
            let ((elements, half), none) = (locate(part, coordinate), V::splat([-1, -1]));
            let indices = match (parts, part) {
                (1, _) => indices,
                (_, 0) => V::diagonal([indices, none, indices, none]),
                _ => V::diagonal([none, indices, none, indices]),
            };
            scan_pairs(
                &mut sum,
                elements,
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
