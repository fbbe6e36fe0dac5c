//! Multiplication of public points by public scalars: Straus's method on non-adjacent forms.

use super::accumulator::{MAX_ENTRIES, Table};
use super::fixed_base::Tables;
use super::{JacobianSum, MulLanes, PlainScalar, Term, VariableBase};
use crate::arch::Kernel;
use crate::bigint::{MAX_WORDS, Modulus, WORD_BITS};
use crate::field::Field;
use crate::point::{Coordinate, Curve, Order, Point};
use core::marker::PhantomData;

/// For points whose tables are built on the spot.
const WIDTH: usize = 5;

/// Only the generator's large table has digits that outgrow a byte.
type Digit = core::cfg_select! {
    feature = "precomputed-tables" => { i16 }
    _ => { i8 }
};

/// Odd digits below 2^(width − 1) in magnitude, at least `width` places apart, lowest first.
#[derive(Clone, Copy)]
struct Naf([Digit; MAX_WORDS * WORD_BITS]);

impl Naf {
    const ZERO: Self = Self([0; _]);

    /// Requires that `self` is zero, and that a [`Digit`] has `width` bits.
    fn recode_vartime<C: Curve>(&mut self, k: &PlainScalar<C>, width: usize) {
        let (mut position, mut carry) = (0, 0);
        while position <= Order::<C>::BITS {
            // Adding the carry turns a run of ones into zeros, so one count skips either kind of run.
            let ahead = k.as_int().bits(position, 32) + carry;
            let zeros = (ahead | 1 << 16).trailing_zeros() as usize;
            position += zeros;
            if zeros < 16 {
                let window = (ahead >> zeros) & ((1 << width) - 1);
                carry = window >> (width - 1);
                self.0[position] = window.wrapping_sub(carry << width) as Digit;
                position += width;
            }
        }
    }
}

/// Horner's rule, for digits that come highest first.
pub struct Horner<C, A> {
    sum: A,
    /// The place value of `sum`, once it has one.
    place: Option<usize>,
    curve: PhantomData<C>,
}

impl<C: Curve, A: VariableBase<C>> Horner<C, A> {
    /// Adds digit·2^position·P, where `table` holds P, 3P, …
    #[inline(always)]
    pub fn add_vartime(&mut self, position: usize, table: &[A::Entry], digit: i64) {
        let last = self.place.replace(position).unwrap_or(position);
        self.sum
            .double_and_add_vartime(last - position, table, digit);
    }
}

/// Σ kᵢ·Pᵢ, given each point's odd multiples and each scalar's digits. At each position, `more` may
/// add further digits.
#[inline(always)]
fn straus_vartime<C: Curve, A: VariableBase<C>>(
    tables: &[&[A::Entry]],
    digits: &[Naf],
    more: impl Fn(usize, &mut Horner<C, A>),
) -> A {
    let mut horner = Horner {
        sum: A::identity(),
        place: None,
        curve: PhantomData,
    };
    for position in (0..=Order::<C>::BITS).rev() {
        for (table, naf) in tables.iter().zip(digits) {
            let digit = naf.0[position];
            if digit != 0 {
                horner.add_vartime(position, table, digit.into());
            }
        }
        more(position, &mut horner);
    }
    horner.sum.double(horner.place.unwrap_or(0));
    horner.sum
}

/// Builds a term's table and digits. The identity keeps zero digits.
#[inline(always)]
fn prepare_vartime<C: Curve, K: Kernel, A: VariableBase<C>>(
    (point, k): &Term<C>,
    table: &mut A::OddTable,
    digits: &mut Naf,
) {
    if !point.is_identity().to_bool_vartime() {
        A::fill(&point.on::<K>(), true, table.as_mut());
        digits.recode_vartime::<C>(k, WIDTH);
    }
}

/// Σ kᵢ·Pᵢ. Requires at most `CAPACITY` terms.
#[inline(always)]
pub fn sum_vartime<C: Curve, K: Kernel, A: VariableBase<C>, const CAPACITY: usize>(
    terms: &[Term<C>],
) -> Point<C> {
    sum_with_vartime::<C, K, A, CAPACITY>(terms, |_, _| {})
}

/// The same, plus the digits that `more` adds at each position.
#[inline(always)]
pub fn sum_with_vartime<C: Curve, K: Kernel, A: VariableBase<C>, const CAPACITY: usize>(
    terms: &[Term<C>],
    more: impl Fn(usize, &mut Horner<C, A>),
) -> Point<C> {
    let mut storage = [A::OddTable::filled(A::blank()); CAPACITY];
    let mut digits = [Naf::ZERO; CAPACITY];
    for (i, term) in terms.iter().enumerate() {
        prepare_vartime::<C, K, A>(term, &mut storage[i], &mut digits[i]);
    }
    let tables = storage.each_ref().map(AsRef::as_ref);
    straus_vartime::<C, A>(&tables[..terms.len()], &digits, more)
        .finish::<K>()
        .on()
}

/// k·P, with the point across the lanes.
#[inline(never)]
pub fn mul_in_lanes_vartime<C: Tables, K: Kernel, F: MulLanes<C>>(term: &Term<C>) -> Point<C> {
    F::outlined(
        #[inline(always)]
        || sum_vartime::<C, K, F::Packed, 1>(core::slice::from_ref(term)),
    )
}

/// g·G + k·P on a kernel. The generator's digits are added between P's doublings.
pub fn add_generator_multiple_vartime<C: Tables, K: Kernel>(
    g: &PlainScalar<C>,
    term: &Term<C>,
) -> Point<C> {
    type Sum<C, K> = JacobianSum<Coordinate<C, K>, false>;
    let mut table = [Sum::<C, K>::blank(); MAX_ENTRIES / 2];
    let (point, k) = term;
    let is_finite = !point.is_identity().to_bool_vartime();
    // In separate frames, the table's scratch space and the digits share their stack.
    if is_finite {
        Coordinate::<C, K>::outlined(|| Sum::<C, K>::fill(&point.on::<K>(), true, &mut table));
    }
    Coordinate::<C, K>::outlined(|| {
        let mut digits = [Naf::ZERO; 2];
        if is_finite {
            digits[0].recode_vartime::<C>(k, WIDTH);
        }
        digits[1].recode_vartime::<C>(g, C::NAF_WIDTH);
        straus_vartime::<C, Sum<C, K>>(&[&table, C::ODD_MULTIPLES], &digits, |_, _| {})
            .0
            .on()
    })
}
