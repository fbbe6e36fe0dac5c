//! The running sums that multiplications add table entries to.

use super::Comb;
use super::lookup::{self, Multiple};
use crate::arch::Kernel;
use crate::field::{Field, Single};
use crate::point::{self, Affine, Base, Coordinate, Curve, Jacobian, Point, Xyzz};

/// A point that can be doubled, and added to in constant time.
pub trait Accumulator: Copy {
    /// What a lookup gives.
    type Term;

    fn from_term(term: &Self::Term) -> Self;
    fn add_term(&mut self, term: &Self::Term);
    fn double(&mut self, times: usize);

    /// Both steps, which some formulas can overlap.
    #[inline(always)]
    fn double_and_add(&mut self, doublings: usize, term: &Self::Term) {
        if doublings > 0 {
            self.double(doublings);
        }
        self.add_term(term);
    }

    /// Σ term(row, pass)·2^(width·pass).
    #[inline(always)]
    fn sum(rows: usize, comb: Comb, term: impl Fn(usize, usize) -> Self::Term) -> Self {
        let top = comb.passes - 1;
        let mut sum = Self::from_term(&term(0, top));
        for pass in (0..=top).rev() {
            for row in usize::from(pass == top)..rows {
                sum.double_and_add(if row == 0 { comb.width } else { 0 }, &term(row, pass));
            }
        }
        sum
    }
}

/// Most multiples in a row that is built at run time.
pub const MAX_ENTRIES: usize = 16;

/// An array of entries.
pub trait Row<E>: Copy + AsRef<[E]> + AsMut<[E]> {
    fn filled(entry: E) -> Self;
}

impl<E: Copy, const N: usize> Row<E> for [E; N] {
    #[inline(always)]
    fn filled(entry: E) -> Self {
        [entry; N]
    }
}

/// An accumulator for points that are known only at run time.
pub trait VariableBase<C: Curve>: Accumulator {
    type Entry: Copy;
    /// Room for 16 multiples, and for 8.
    type Row: Row<Self::Entry>;
    type OddRow: Row<Self::Entry>;

    fn identity() -> Self;
    /// Any value, to fill a table until its entries are known.
    fn blank() -> Self::Entry;

    /// Fills `row` with P, 2P, 3P, …, or with P, 3P, 5P, … if `odd`.
    ///
    /// If P is the identity, the row may be used with zero digits only.
    fn fill<K: Kernel>(point: &Point<C, K>, odd: bool, row: &mut [Self::Entry]);

    /// digit·P, where `row` holds P, 2P, … up to the largest digit. Reads the whole row.
    fn lookup(row: &[Self::Entry], digit: i64) -> Self::Term;

    /// Doubles, then adds digit·P, where `row` holds P, 3P, … Right for every pair of points.
    fn double_and_add_vartime(&mut self, doublings: usize, row: &[Self::Entry], digit: i64);

    fn finish<K: Kernel>(self) -> Point<C, K>;
}

/// A Jacobian sum. `DISTINCT` promises that it holds windows of one scalar, which never meet equal
/// points (see [`digits`](super::digits)); otherwise each addition also prepares a tangent.
#[derive(Clone, Copy)]
pub struct JacobianSum<F, const DISTINCT: bool>(pub Jacobian<F>);

impl<F: Field, const DISTINCT: bool> Accumulator for JacobianSum<F, DISTINCT> {
    type Term = Multiple<F>;

    #[inline(always)]
    fn from_term(term: &Multiple<F>) -> Self {
        Self(term.point.with_z(F::select(term.zero, F::zero(), F::one())))
    }

    #[inline(always)]
    fn add_term(&mut self, term: &Multiple<F>) {
        self.0.add_affine::<DISTINCT>(&term.point, term.zero);
    }

    #[inline(always)]
    fn double(&mut self, times: usize) {
        self.0.double_in_place(times);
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
    type Term = Multiple<F>;

    #[inline(always)]
    fn from_term(term: &Multiple<F>) -> Self {
        let z = F::select(term.zero, F::zero(), F::one());
        Self {
            xy: term.point,
            zz: z,
            zzz: z,
        }
    }

    #[inline(always)]
    fn add_term(&mut self, term: &Multiple<F>) {
        self.add_affine(&term.point, term.zero);
    }

    #[inline(always)]
    fn double(&mut self, times: usize) {
        *self = Self::from_jacobian(&self.to_jacobian().double(times));
    }
}

impl<C: Curve, K: Kernel, const DISTINCT: bool> VariableBase<C>
    for JacobianSum<Single<Base<C>, K>, DISTINCT>
{
    type Entry = Affine<Coordinate<C>>;
    type Row = [Self::Entry; MAX_ENTRIES];
    type OddRow = [Self::Entry; MAX_ENTRIES / 2];

    fn identity() -> Self {
        Self(Jacobian::identity())
    }

    fn blank() -> Self::Entry {
        Jacobian::identity().xy()
    }

    fn fill<Other: Kernel>(point: &Point<C, Other>, odd: bool, row: &mut [Self::Entry]) {
        let ratios = &mut [Single::zero(); MAX_ENTRIES];
        point::multiples::<C, K>(&point.on(), odd, row, ratios);
    }

    #[inline(always)]
    fn lookup(row: &[Self::Entry], digit: i64) -> Self::Term {
        lookup::in_words(row, digit)
    }

    #[inline(always)]
    fn double_and_add_vartime(&mut self, doublings: usize, row: &[Self::Entry], digit: i64) {
        if doublings > 0 {
            self.double(doublings);
        }
        let entry = row[digit.unsigned_abs() as usize / 2].on::<K>();
        self.0 = (self.0).add_affine_vartime(&if digit < 0 { entry.neg() } else { entry });
    }

    fn finish<Other: Kernel>(self) -> Point<C, Other> {
        self.0.on()
    }
}
