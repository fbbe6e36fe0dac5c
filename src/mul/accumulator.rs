//! The running sums that multiplications add table entries to.

use super::Comb;
use super::lookup::{self, Multiple};
use crate::arch::{Kernel, Vector};
use crate::field::{Field, Single};
use crate::point::packed::{Addend, Packed};
use crate::point::{self, Affine, Base, Coordinate, Curve, Jacobian, Point, Xyzz};

/// A point that can be doubled, and added to in constant time.
pub trait Accumulator: Copy {
    /// What a lookup gives.
    type Term;

    fn from_term(term: &Self::Term) -> Self;
    fn add_term(&mut self, term: &Self::Term);
    fn doubled(&self, times: usize) -> Self;

    /// Σ term(row, pass)·2^(width·pass).
    #[inline(always)]
    fn sum(rows: usize, comb: Comb, term: impl Fn(usize, usize) -> Self::Term) -> Self {
        let top = comb.passes - 1;
        let mut sum = Self::from_term(&term(0, top));
        for pass in (0..=top).rev() {
            if pass < top {
                sum = sum.doubled(comb.width);
            }
            for row in usize::from(pass == top)..rows {
                sum.add_term(&term(row, pass));
            }
        }
        sum
    }
}

/// Most entries in a row that is built at run time.
const MAX_ENTRIES: usize = 16;

/// An accumulator for points that are known only at run time.
pub trait VariableBase<C: Curve>: Accumulator {
    type Entry: Copy;

    fn identity() -> Self;
    /// Any value, to fill a table until its entries are known.
    fn blank() -> Self::Entry;

    /// Fills `row` with P, 2P, 3P, …, or with P, 3P, 5P, … if `odd`.
    ///
    /// If P is the identity, the row may be used with zero digits only.
    fn fill<K: Kernel>(point: &Point<C, K>, odd: bool, row: &mut [Self::Entry]);

    /// digit·P, where `row` holds P, 2P, … up to the largest digit. Reads the whole row.
    fn lookup(row: &[Self::Entry], digit: i64) -> Self::Term;

    /// Adds or subtracts a public entry. Right for every pair of points.
    fn plus_entry_vartime(&self, entry: &Self::Entry, subtract: bool) -> Self;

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
        self.0 = self.0.add_affine::<DISTINCT>(&term.point, term.zero);
    }

    #[inline(always)]
    fn doubled(&self, times: usize) -> Self {
        Self(self.0.double(times))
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
    fn doubled(&self, times: usize) -> Self {
        Self::from_jacobian(&self.to_jacobian().double(times))
    }
}

impl<C: Curve, K: Kernel, const DISTINCT: bool> VariableBase<C>
    for JacobianSum<Single<Base<C>, K>, DISTINCT>
{
    type Entry = Affine<Coordinate<C>>;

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
    fn plus_entry_vartime(&self, entry: &Self::Entry, subtract: bool) -> Self {
        let entry = entry.on::<K>();
        Self(
            self.0
                .add_affine_vartime(&if subtract { entry.neg() } else { entry }),
        )
    }

    fn finish<Other: Kernel>(self) -> Point<C, Other> {
        self.0.on()
    }
}

impl<C: Curve, V: Vector, const L: usize> Accumulator for Packed<C, V, L> {
    type Term = Addend<C, V, L>;

    #[inline(always)]
    fn from_term(term: &Self::Term) -> Self {
        term.to_packed()
    }

    #[inline(always)]
    fn add_term(&mut self, term: &Self::Term) {
        *self = self.add(term);
    }

    #[inline(always)]
    fn doubled(&self, times: usize) -> Self {
        self.double(times)
    }
}

impl<C: Curve, V: Vector, const L: usize> VariableBase<C> for Packed<C, V, L> {
    type Entry = Addend<C, V, L>;

    #[inline(always)]
    fn lookup(row: &[Self::Entry], digit: i64) -> Self::Term {
        lookup::packed(row, digit)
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
            let (step, mut multiple) = (single.double(1).to_addend(), single);
            for entry in &mut row[1..] {
                multiple = multiple.add(&step);
                *entry = multiple.to_addend();
            }
        } else {
            // Doublings are cheaper than additions, and these steps can overlap.
            let mut multiples = [single; MAX_ENTRIES];
            for i in 1..row.len() {
                multiples[i] = if i % 2 == 1 {
                    multiples[i / 2].double(1)
                } else {
                    multiples[i - 1].add(&row[0])
                };
                row[i] = multiples[i].to_addend();
            }
        }
    }

    #[inline(always)]
    fn plus_entry_vartime(&self, entry: &Self::Entry, subtract: bool) -> Self {
        if subtract {
            self.add(&entry.neg())
        } else {
            self.add(entry)
        }
    }

    #[inline(always)]
    fn finish<K: Kernel>(self) -> Point<C, K> {
        self.to_point()
    }
}
