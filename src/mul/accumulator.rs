//! The running sums that multiplications add table entries to.

use super::Comb;
use super::lookup::{self, Multiple};
use crate::arch::Kernel;
use crate::field::{Field, Single};
use crate::point::{self, Affine, Base, Coordinate, Curve, Jacobian, Point, Xyzz};

/// A point that can be doubled, and added to in constant time.
pub trait Accumulator: Copy {
    /// What a lookup gives.
    type Summand;

    fn from_summand(summand: &Self::Summand) -> Self;
    fn add_summand(&mut self, summand: &Self::Summand);
    fn double(&mut self, count: usize);

    /// Both steps, which some formulas can overlap.
    #[inline(always)]
    fn double_and_add(&mut self, doublings: usize, summand: &Self::Summand) {
        if doublings > 0 {
            self.double(doublings);
        }
        self.add_summand(summand);
    }

    /// Σ summand(i, pass)·2^(width·pass), over each i below `count` and each pass.
    #[inline(always)]
    fn sum(count: usize, comb: Comb, summand: impl Fn(usize, usize) -> Self::Summand) -> Self {
        let top = comb.passes - 1;
        let mut sum = Self::from_summand(&summand(0, top));
        for pass in (0..=top).rev() {
            for i in usize::from(pass == top)..count {
                sum.double_and_add(if i == 0 { comb.width } else { 0 }, &summand(i, pass));
            }
        }
        sum
    }
}

/// Most multiples in a table that is built at run time.
pub const MAX_ENTRIES: usize = 16;

/// An array of entries, whose length differs between accumulators.
pub trait Table<E>: Copy + AsRef<[E]> + AsMut<[E]> {
    fn filled(entry: E) -> Self;
}

impl<E: Copy, const N: usize> Table<E> for [E; N] {
    #[inline(always)]
    fn filled(entry: E) -> Self {
        [entry; N]
    }
}

/// An accumulator for points that are known only at run time.
pub trait VariableBase<C: Curve>: Accumulator {
    type Entry: Copy;
    /// Room for 16 multiples, and for 8.
    type Table: Table<Self::Entry>;
    type OddTable: Table<Self::Entry>;

    fn identity() -> Self;
    /// Any value, to fill a table until its entries are known.
    fn blank() -> Self::Entry;

    /// Fills `table` with P, 2P, 3P, …, or with P, 3P, 5P, … if `odd`.
    ///
    /// If P is the identity, the table may be used with zero digits only.
    fn fill<K: Kernel>(point: &Point<C, K>, odd: bool, table: &mut [Self::Entry]);

    /// digit·P, where `table` holds P, 2P, … up to the largest digit. Reads the whole table.
    fn lookup(table: &[Self::Entry], digit: i64) -> Self::Summand;

    /// Doubles, then adds digit·P, where `table` holds P, 3P, … Right for every pair of points.
    fn double_and_add_vartime(&mut self, doublings: usize, table: &[Self::Entry], digit: i64);

    fn finish<K: Kernel>(self) -> Point<C, K>;
}

/// A Jacobian sum. `DISTINCT` requires the windows of one scalar, whose sums are never equal points:
/// see [`recoding`](super::recoding). Otherwise each addition also computes the tangent, and selects.
#[derive(Clone, Copy)]
pub struct JacobianSum<F, const DISTINCT: bool>(pub Jacobian<F>);

impl<F: Field, const DISTINCT: bool> Accumulator for JacobianSum<F, DISTINCT> {
    type Summand = Multiple<F>;

    #[inline(always)]
    fn from_summand(summand: &Multiple<F>) -> Self {
        Self(
            summand
                .point
                .with_z(F::select(summand.zero, F::zero(), F::one())),
        )
    }

    #[inline(always)]
    fn add_summand(&mut self, summand: &Multiple<F>) {
        self.0.add_affine::<DISTINCT>(&summand.point, summand.zero);
    }

    #[inline(always)]
    fn double(&mut self, count: usize) {
        self.0.double_in_place(count);
    }
}

impl<F, const DISTINCT: bool> From<JacobianSum<F, DISTINCT>> for Jacobian<F> {
    fn from(sum: JacobianSum<F, DISTINCT>) -> Self {
        sum.0
    }
}

impl<F: Field> From<Xyzz<F>> for Jacobian<F> {
    fn from(sum: Xyzz<F>) -> Self {
        sum.to_jacobian()
    }
}

/// For the windows of one scalar, with few doublings.
impl<F: Field> Accumulator for Xyzz<F> {
    type Summand = Multiple<F>;

    #[inline(always)]
    fn from_summand(summand: &Multiple<F>) -> Self {
        let z = F::select(summand.zero, F::zero(), F::one());
        Self {
            xy: summand.point,
            zz: z,
            zzz: z,
        }
    }

    #[inline(always)]
    fn add_summand(&mut self, summand: &Multiple<F>) {
        self.add_affine(&summand.point, summand.zero);
    }

    #[inline(always)]
    fn double(&mut self, count: usize) {
        *self = Self::from_jacobian(&self.to_jacobian().double(count));
    }
}

impl<C: Curve, K: Kernel, const DISTINCT: bool> VariableBase<C>
    for JacobianSum<Single<Base<C>, K>, DISTINCT>
{
    type Entry = Affine<Coordinate<C>>;
    type Table = [Self::Entry; MAX_ENTRIES];
    type OddTable = [Self::Entry; MAX_ENTRIES / 2];

    fn identity() -> Self {
        Self(Jacobian::identity())
    }

    fn blank() -> Self::Entry {
        Jacobian::identity().xy()
    }

    fn fill<Other: Kernel>(point: &Point<C, Other>, odd: bool, table: &mut [Self::Entry]) {
        let ratios = &mut [Single::zero(); MAX_ENTRIES];
        point::multiples::<C, K>(&point.on(), odd, table, ratios);
    }

    #[inline(always)]
    fn lookup(table: &[Self::Entry], digit: i64) -> Self::Summand {
        lookup::in_table(table, digit)
    }

    #[inline(always)]
    fn double_and_add_vartime(&mut self, doublings: usize, table: &[Self::Entry], digit: i64) {
        if doublings > 0 {
            self.double(doublings);
        }
        let entry = table[digit.unsigned_abs() as usize / 2].on::<K>();
        self.0 = (self.0).add_affine_vartime(&if digit < 0 { entry.neg() } else { entry });
    }

    fn finish<Other: Kernel>(self) -> Point<C, Other> {
        self.0.on()
    }
}
