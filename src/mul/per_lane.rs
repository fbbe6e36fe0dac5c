//! One multiplication in each lane, on the Jacobian formulas.
//!
//! A *group* is an input for each lane. A short one has zero scalars in its other lanes.

use super::accumulator::MAX_ENTRIES;
use super::fixed_base::Tables;
use super::lanes::LaneWindows;
use super::lookup::Multiple;
use super::recoding::Windows;
use super::variable_base::{WIDTH, comb};
use super::{Accumulator, Comb, JacobianSum, MulLanes, PlainScalar};
use crate::arch::Kernel;
use crate::bigint::{IntFor, MAX_WORDS, Modulus, WORD_BITS};
use crate::erase::wipe;
use crate::field::lanes::MAX_LANES;
use crate::field::{Field, Residue, Single, invert_nonzero};
use crate::point::{self, Affine, Coordinate, Curve, Jacobian, Order, Point, Xyzz};
use alloc::{vec, vec::Vec};
use core::marker::PhantomData;
use zeroize::Zeroizing;

/// The windows of a group's scalars. Wiped when dropped.
pub struct Digits(Zeroizing<[LaneWindows; MAX_WORDS * WORD_BITS / (WIDTH * 8)]>);

impl Digits {
    /// For [`sum`].
    pub fn new<C: Curve>(scalars: impl Iterator<Item = PlainScalar<C>>) -> Self {
        let count = const { comb::<C>().groups::<C>(8) };
        Self::recode::<C>(WIDTH, count, scalars)
    }

    /// Out of line, or the compiler would vectorise the loops with slow scatter instructions.
    #[inline(never)]
    fn recode<C: Curve>(
        width: usize,
        count: usize,
        scalars: impl Iterator<Item = PlainScalar<C>>,
    ) -> Self {
        let mut digits = Self(Zeroizing::default());
        let eights = &mut digits.0[..count];
        for (lane, k) in scalars.enumerate() {
            let windows = Windows::<C>::new(&k);
            for (index, eight) in eights.iter_mut().enumerate() {
                eight.0[lane] = windows.eight_windows(width, index);
            }
        }
        digits
    }

    #[inline(always)]
    fn window<C: Tables, F: MulLanes<C>>(&self, width: usize, index: usize) -> F::Digits {
        F::digits(&self.0[index / 8], width, index % 8)
    }
}

/// kᵢ·G. Requires the generator's lane table.
#[inline(never)]
pub fn mul_generator<C: Tables, F: MulLanes<C>>(
    scalars: impl Iterator<Item = PlainScalar<C>>,
) -> Jacobian<F> {
    let count = const { F::BATCH_COMB.groups::<C>(8) };
    let digits = Digits::recode::<C>(F::BATCH_COMB.width, count, scalars);
    F::outlined(
        #[inline(always)]
        || {
            Xyzz::sum(
                const { F::BATCH_COMB.subtables::<C>() },
                F::BATCH_COMB,
                #[inline(always)]
                |subtable, pass| {
                    let Comb { width, passes } = F::BATCH_COMB;
                    F::lookup_batch(
                        subtable,
                        digits.window::<C, F>(width, subtable * passes + pass),
                    )
                },
            )
            .to_jacobian()
        },
    )
}

/// P, 2P, … 16P, for the point P of each lane.
pub type Table<F> = [Affine<F>; MAX_ENTRIES];

/// The table of each group of points, with one inversion.
///
/// Requires whole groups, and points other than the identity, as one zero would make every inverse zero.
/// Each step is a function of its own: as one, they take the compiler several times as long.
#[inline(never)]
pub fn tables<C: Tables, K: Kernel, F: MulLanes<C>>(points: &[Point<C>]) -> Vec<Table<F>> {
    F::outlined(
        #[inline(always)]
        || {
            let groups = points.chunks(F::LANES);
            let mut tables = vec![[Jacobian::identity().xy(); MAX_ENTRIES]; groups.len()];
            // For each group, its ratios, its last z, and room for the inversion.
            let blank = ([F::zero(); MAX_ENTRIES], F::zero(), F::zero());
            let mut scratch = vec![blank; groups.len()];
            for (i, points) in groups.enumerate() {
                let ((ratios, z, _), points) = (&mut scratch[i], from_points::<C, F>(points));
                *z = F::outlined(
                    #[inline(always)]
                    || point::start_multiples(&points, false, &mut tables[i], ratios),
                );
            }
            invert_nonzero(
                &mut scratch,
                #[inline(always)]
                |_, (_, z, _)| *z,
                #[inline(always)]
                |(.., product)| product,
                #[inline(always)]
                |product| invert::<C, K, F>(&product),
                #[inline(always)]
                |i, (ratios, ..), inverse| {
                    F::outlined(
                        #[inline(always)]
                        || point::finish_multiples(&mut tables[i], ratios, inverse),
                    );
                },
            );
            // A point may be secret too.
            wipe(&mut scratch, blank);
            tables
        },
    )
}

/// In each lane, Σ kⱼ·Pⱼ over the groups j, with the doublings shared. `DISTINCT` requires one group.
#[inline(never)]
pub fn sum<C: Tables, F: MulLanes<C>, const DISTINCT: bool>(
    tables: &[Table<F>],
    digits: &[Digits],
) -> Jacobian<F> {
    F::outlined(
        #[inline(always)]
        || sum_on::<C, F, JacobianSum<F, DISTINCT>, false>(tables, digits).0,
    )
}

#[inline(never)]
pub fn sum_vartime<C: Tables, F: MulLanes<C>>(
    tables: &[Table<F>],
    digits: &[Digits],
) -> Jacobian<F> {
    F::outlined(
        #[inline(always)]
        || sum_on::<C, F, VartimeSum<C, F>, true>(tables, digits).0,
    )
}

#[inline(always)]
fn sum_on<C: Tables, F: MulLanes<C>, A: Accumulator<Summand = Multiple<F>>, const VARTIME: bool>(
    tables: &[Table<F>],
    digits: &[Digits],
) -> A {
    A::sum(
        tables.len(),
        const { comb::<C>() },
        #[inline(always)]
        |group, pass| {
            F::lookup_per_lane::<VARTIME>(&tables[group], digits[group].window::<C, F>(WIDTH, pass))
        },
    )
}

/// In each lane, g·G + k·P. The generator's digits are added between P's doublings.
///
/// They are odd and `width` bits apart, so that every lane has one at the same places.
/// `odd_multiple` looks them up, and its table must reach 2^width − 1.
#[inline(never)]
pub fn add_generator_multiples_vartime<C: Tables, F: MulLanes<C>>(
    width: usize,
    odd_multiple: impl Fn(&[i64; MAX_LANES]) -> Affine<F>,
    scalars: impl Iterator<Item = PlainScalar<C>>,
    (table, digits): (&Table<F>, &Digits),
) -> Jacobian<F> {
    // Of g and n − g, the one that is odd, and its sign.
    let mut odd = [(IntFor::<Order<C>>::from_u64(1), 1); MAX_LANES];
    for (odd, g) in odd.iter_mut().zip(scalars) {
        *odd = match g.is_odd().to_bool_vartime() {
            true => (*g.as_int(), 1),
            false => (Order::<C>::VALUE.overflowing_sub(g.as_int()).0, -1),
        };
    }
    let odd_digits = |position: usize| {
        let is_top = position + width >= Order::<C>::BITS;
        let mut digits = [0; MAX_LANES];
        for (digit, (g, sign)) in digits.iter_mut().zip(&odd[..F::LANES]) {
            let bits = g.bits(position, width + 1).cast_signed() | 1;
            *digit = sign * if is_top { bits } else { bits - (1 << width) };
        }
        digits
    };
    F::outlined(
        #[inline(always)]
        || {
            let (mut sum, mut place) =
                (VartimeSum::<C, F>(Jacobian::identity(), PhantomData), None);
            for position in (0..Order::<C>::BITS).rev() {
                for is_generator in [false, true] {
                    let summand = match is_generator {
                        false if position % WIDTH == 0 => F::lookup_per_lane::<true>(
                            table,
                            digits.window::<C, F>(WIDTH, position / WIDTH),
                        ),
                        true if position % width == 0 => Multiple {
                            point: odd_multiple(&odd_digits(position)),
                            zero: F::one().is_zero(),
                        },
                        _ => continue,
                    };
                    sum.double_and_add(
                        place.replace(position).map_or(0, |last| last - position),
                        &summand,
                    );
                }
            }
            sum.0
        },
    )
}

/// A Jacobian sum of public points. It doubles only once it has found two points to be equal.
#[derive(Clone, Copy)]
struct VartimeSum<C, F>(Jacobian<F>, PhantomData<C>);

impl<C: Tables, F: MulLanes<C>> Accumulator for VartimeSum<C, F> {
    type Summand = Multiple<F>;

    #[inline(always)]
    fn from_summand(summand: &Multiple<F>) -> Self {
        Self(JacobianSum::<F, true>::from_summand(summand).0, PhantomData)
    }

    #[inline(always)]
    fn add_summand(&mut self, summand: &Multiple<F>) {
        let was_finite = !self.0.is_identity();
        self.0.add_affine::<true>(&summand.point, summand.zero);
        let vanished = was_finite & self.0.is_identity();
        if F::any_vartime(vanished) {
            F::outlined(
                #[inline(always)]
                || {
                    let doubled = summand.point.with_z(F::one()).double(1);
                    self.0 = Jacobian::select(
                        vanished & self.0.x.is_congruent_to_zero(),
                        &doubled,
                        &self.0,
                    );
                },
            );
        }
    }

    #[inline(always)]
    fn double(&mut self, count: usize) {
        self.0.double_in_place(count);
    }
}

#[inline(never)]
fn invert<C: Tables, K: Kernel, F: MulLanes<C>>(lanes: &F) -> F {
    let (values, mut inverses) = (to_singles::<C, F>(lanes), [Residue::ZERO; MAX_LANES]);
    invert_nonzero(
        &mut inverses[..F::LANES],
        |i, _| values[i].on(),
        |scratch| scratch,
        Coordinate::<C, K>::invert,
        |_, out, inverse| *out = inverse.to_residue(),
    );
    from_singles::<C, F>(&|lane| Single::new(&inverses[lane]))
}

#[inline(never)]
fn from_singles<C: Tables, F: MulLanes<C>>(value: &dyn Fn(usize) -> Coordinate<C>) -> F {
    F::outlined(
        #[inline(always)]
        || F::from_singles(value),
    )
}

/// Zeros follow the last lane.
#[inline(never)]
fn to_singles<C: Tables, F: MulLanes<C>>(lanes: &F) -> [Coordinate<C>; MAX_LANES] {
    let mut singles = [Single::zero(); MAX_LANES];
    F::outlined(
        #[inline(always)]
        || lanes.write_singles(&mut singles[..F::LANES]),
    );
    singles
}

fn from_points<C: Tables, F: MulLanes<C>>(points: &[Point<C>]) -> Jacobian<F> {
    Jacobian {
        x: from_singles::<C, F>(&|lane| points[lane].x),
        y: from_singles::<C, F>(&|lane| points[lane].y),
        z: from_singles::<C, F>(&|lane| points[lane].z),
    }
}

/// The point in each lane.
pub fn to_points<C: Tables, F: MulLanes<C>>(
    points: &Jacobian<F>,
) -> impl Iterator<Item = Point<C>> + use<C, F> {
    let [x, y, z] = [&points.x, &points.y, &points.z].map(to_singles::<C, F>);
    (0..F::LANES).map(move |i| Jacobian {
        x: x[i],
        y: y[i],
        z: z[i],
    })
}
