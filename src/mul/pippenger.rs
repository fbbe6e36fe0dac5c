//! Linear combinations of many public points: Pippenger's method, in affine coordinates.
//!
//! Each signed window sends its point to the bucket of its digit. Buckets are summed as trees, all
//! at once, so a level shares one inversion, and an addition costs 5 multiplications and a squaring.
//! Each bucket's sum must then be multiplied by its digit, its *weight*. Splitting each weight into
//! two halves gives a smaller problem of the same kind, and that is repeated until every weight is one.

use super::PlainScalar;
use super::recoding::Windows;
use crate::arch::Kernel;
use crate::bigint::Modulus;
use crate::field::{Field, Residue, Single, invert_nonzero};
use crate::point::{Affine, Base, Coordinate, Curve, Order, Point, Slope};
use alloc::vec::Vec;
use core::ops::Range;

/// A point with reduced coordinates, or `None` for the identity.
pub type Reduced<C> = Option<Affine<Residue<Base<C>>>>;

/// Points to sum together: enough to make inversions cheap, and few enough to stay in cache.
const GROUP: usize = 4096;

/// Σ kᵢ·Pᵢ.
pub fn sum_vartime<C: Curve, K: Kernel>(
    points: &[Reduced<C>],
    scalars: impl Iterator<Item = PlainScalar<C>>,
) -> Point<C> {
    let scalars: Vec<_> = scalars.map(|k| Windows::<C>::new(&k)).collect();
    // Each window costs an addition for each point, and about one and a half for each bucket.
    let windows = |width: usize| Order::<C>::BITS.div_ceil(width);
    let cost = |&width: &usize| windows(width) * (points.len() + (3 << width) / 4);
    let width = (2..=18).min_by_key(cost).unwrap_or(2);

    let mut by_place = Vec::new();
    let together = GROUP.div_ceil(points.len().max(1));
    // Both are reused for every group, to keep their allocations.
    let (mut buckets, mut spare) = (Buckets::<C>::new(), Buckets::<C>::new());
    for first in (0..windows(width)).step_by(together) {
        let group = first..windows(width).min(first + together);
        buckets.fill::<K>(points, &scalars, width, group);
        while buckets.width > 1 {
            spare.split::<K>(&buckets);
            core::mem::swap(&mut buckets, &mut spare);
        }
        let sums = buckets.sums().filter_map(|(bucket, index)| {
            Some((buckets.places[bucket / 2], buckets.points[index]?))
        });
        by_place.extend(sums);
    }

    by_place.sort_unstable_by_key(|&(place, _)| place);
    let (mut sum, mut last) = (
        Point::<C, K>::identity(),
        by_place.last().map_or(0, |top| top.0),
    );
    for (place, point) in by_place.into_iter().rev() {
        sum = sum
            .double(last - place)
            .add_affine_vartime(&lift::<C, K>(&point));
        last = place;
    }
    sum.double(last).on()
}

/// Σ weight·2^place·sum, with a bucket for each place and each weight of `width` bits.
struct Buckets<C: Curve> {
    width: usize,
    places: Vec<usize>,
    /// Each bucket's part of `points`, whose first ends as the sum.
    ranges: Vec<Range<usize>>,
    points: Vec<Reduced<C>>,
}

/// A point's index, and the place and the weight of its bucket.
#[derive(Clone, Copy)]
struct Member {
    slot: usize,
    weight: i64,
    index: usize,
}

impl<C: Curve> Buckets<C> {
    fn new() -> Self {
        Self {
            width: 0,
            places: Vec::new(),
            ranges: Vec::new(),
            points: Vec::new(),
        }
    }

    /// Each bucket that has a sum, and the sum's index in `points`.
    fn sums(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        let used = self
            .ranges
            .iter()
            .enumerate()
            .filter(|(_, range)| !range.is_empty());
        used.map(|(bucket, range)| (bucket, range.start))
    }

    fn fill<K: Kernel>(
        &mut self,
        points: &[Reduced<C>],
        scalars: &[Windows<C>],
        width: usize,
        windows: Range<usize>,
    ) {
        self.width = width;
        self.places = windows.clone().map(|window| window * width).collect();
        let members = windows.enumerate().flat_map(|(slot, window)| {
            scalars.iter().enumerate().map(move |(index, k)| Member {
                slot,
                weight: k.digit(width, window),
                index,
            })
        });
        self.gather::<K>(points, members);
    }

    /// Takes the same total as `wide`, with weights half as wide.
    fn split<K: Kernel>(&mut self, wide: &Self) {
        let width = wide.width.div_ceil(2);
        self.width = width;
        self.places = wide
            .places
            .iter()
            .flat_map(|&place| [place, place + width])
            .collect();
        let members = wide.sums().flat_map(|(bucket, index)| {
            let (slot, weight) = (
                bucket >> wide.width,
                bucket as i64 & ((1 << wide.width) - 1),
            );
            [(0, weight & ((1 << width) - 1)), (1, weight >> width)].map(|(half, weight)| Member {
                slot: 2 * slot + half,
                weight,
                index,
            })
        });
        self.gather::<K>(&wide.points, members);
    }

    /// Sorts the members' points by bucket, and sums each bucket.
    fn gather<K: Kernel>(
        &mut self,
        points: &[Reduced<C>],
        members: impl Iterator<Item = Member> + Clone,
    ) {
        let (width, ranges) = (self.width, &mut self.ranges);
        let members = members.filter(|member| member.weight != 0);
        let bucket = |member: Member| member.slot << width | member.weight.unsigned_abs() as usize;

        ranges.clear();
        ranges.resize(self.places.len() << width, 0..0);
        members
            .clone()
            .for_each(|member| ranges[bucket(member)].end += 1);
        let mut total = 0;
        for range in &mut *ranges {
            (*range, total) = (total..total, total + range.end);
        }
        if self.points.len() < total {
            self.points.resize(total, None);
        }
        members.for_each(|member| {
            let end = &mut ranges[bucket(member)].end;
            self.points[*end] = points[member.index];
            if let (Some(point), ..0) = (&mut self.points[*end], member.weight) {
                point.y = Coordinate::<C, K>::difference(&Residue::ZERO, &point.y);
            }
            *end += 1;
        });

        // After the round for a stride, each multiple of twice the stride holds its run's sum.
        let mut unfinished: Vec<_> = ranges
            .iter()
            .filter(|range| range.len() > 1)
            .cloned()
            .collect();
        let mut stride = 1;
        while !unfinished.is_empty() {
            let lefts =
                |range: &Range<usize>| (range.start..range.end - stride).step_by(2 * stride);
            add_pairs::<C, K>(&mut self.points, unfinished.iter().flat_map(lefts), stride);
            stride *= 2;
            unfinished.retain(|range| range.len() > stride);
        }
    }
}

/// Adds `points[left + stride]` to `points[left]`, for each of `lefts`. Right for every pair.
fn add_pairs<C: Curve, K: Kernel>(
    points: &mut [Reduced<C>],
    lefts: impl Iterator<Item = usize>,
    stride: usize,
) {
    // Pairs for each inversion: few enough to stay in cache, and enough to make its cost small.
    const PAIRS: usize = 512;
    let equal =
        |a: &Residue<Base<C>>, b: &_| a.as_raw().iter().eq(Residue::<Base<C>>::as_raw(b).iter());
    let mut lefts = lefts.peekable();
    // The pairs that need a slope, with room for the inversion, and the slopes' denominators.
    let (mut pairs, mut denominators) = (Vec::with_capacity(PAIRS), Vec::with_capacity(PAIRS));
    while lefts.peek().is_some() {
        for left in lefts.by_ref().take(PAIRS) {
            match (&points[left], &points[left + stride]) {
                (None, &other) => points[left] = other,
                (_, None) => {}
                (Some(a), Some(b)) => {
                    let same = equal(&a.x, &b.x);
                    if same && !equal(&a.y, &b.y) {
                        points[left] = None;
                        continue;
                    }
                    denominators.push(slope::<C, K>(a, b, same).dx);
                    pairs.push((left, same, Residue::ZERO));
                }
            }
        }
        invert_nonzero(
            &mut pairs,
            |i, _| denominators[i],
            |(.., scratch)| scratch,
            Single::invert,
            |_, &mut (left, same, _), inverse| {
                if let (Some(a), Some(b)) = (&points[left], &points[left + stride]) {
                    let slope = slope::<C, K>(a, b, same).dy.mul(&inverse);
                    points[left] = Some(add_with_slope::<C, K>(a, b, &slope));
                }
            },
        );
        pairs.clear();
        denominators.clear();
    }
}

/// The tangent if the points are the `same`, and otherwise their chord.
#[inline(always)]
fn slope<C: Curve, K: Kernel>(
    a: &Affine<Residue<Base<C>>>,
    b: &Affine<Residue<Base<C>>>,
    same: bool,
) -> Slope<Coordinate<C, K>> {
    match same {
        true => lift::<C, K>(a).each_ref().tangent(&Single::one()),
        false => lift::<C, K>(a).each_ref().chord(&lift::<C, K>(b)),
    }
}

/// The affine sum, given the slope λ: x = λ² − x₁ − x₂, and y = λ(x₁ − x) − y₁.
fn add_with_slope<C: Curve, K: Kernel>(
    a: &Affine<Residue<Base<C>>>,
    b: &Affine<Residue<Base<C>>>,
    slope: &Coordinate<C, K>,
) -> Affine<Residue<Base<C>>> {
    let sub = Coordinate::<C, K>::difference;
    let x = sub(&sub(&slope.square().to_residue(), &a.x), &b.x);
    let product = slope.mul(&(Single::new(&a.x) - Single::new(&x)).weak_reduce::<1>());
    let y = sub(&product.to_residue(), &a.y);
    Affine { x, y }
}

fn lift<C: Curve, K: Kernel>(point: &Affine<Residue<Base<C>>>) -> Affine<Coordinate<C, K>> {
    Affine {
        x: Single::new(&point.x),
        y: Single::new(&point.y),
    }
}
