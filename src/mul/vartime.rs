//! Multiplication of public points by public scalars: Straus's method on non-adjacent forms.

use super::accumulator::{MAX_ENTRIES, Row};
use super::fixed_base::Tables;
use super::{JacobianSum, Multiplier, Term, VariableBase};
use crate::arch::{Kernel, MAX_WORDS, Modulus, WORD_BITS};
use crate::field::Field;
use crate::point::{Coordinate, Curve, Order, Point};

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
    fn recode_vartime<C: Curve>(&mut self, k: &Multiplier<C>, width: usize) {
        let (mut position, mut carry) = (0, 0);
        while position <= Order::<C>::BITS {
            // With the carry, a run of bits equal to it comes out as zeros.
            let ahead = k.limbs().bits(position, 32) + carry;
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

/// Σ kᵢ·Pᵢ, given each point's odd multiples and each scalar's digits.
#[inline(always)]
fn straus_vartime<C: Curve, A: VariableBase<C>>(rows: &[&[A::Entry]], digits: &[Naf]) -> A {
    let mut sum = A::identity();
    // The place value of `sum`, once it has one.
    let mut place = None;
    for position in (0..=Order::<C>::BITS).rev() {
        for (row, naf) in rows.iter().zip(digits) {
            let digit = naf.0[position];
            if digit != 0 {
                let gap = place.replace(position).map_or(0, |last| last - position);
                sum.double_and_add_vartime(gap, row, digit.into());
            }
        }
    }
    sum.double(place.unwrap_or(0));
    sum
}

/// Builds a term's row and digits. The identity keeps zero digits.
#[inline(always)]
fn prepare_vartime<C: Curve, K: Kernel, A: VariableBase<C>>(
    (point, k): &Term<C>,
    row: &mut A::OddRow,
    digits: &mut Naf,
) {
    if !point.is_identity().to_bool_vartime() {
        A::fill(&point.on::<K>(), true, row.as_mut());
        digits.recode_vartime::<C>(k, WIDTH);
    }
}

/// Σ kᵢ·Pᵢ. Requires at most `CAPACITY` terms.
#[inline(always)]
pub fn sum_vartime<C: Curve, K: Kernel, A: VariableBase<C>, const CAPACITY: usize>(
    terms: &[Term<C>],
) -> Point<C> {
    let mut table = [A::OddRow::filled(A::blank()); CAPACITY];
    let mut digits = [Naf::ZERO; CAPACITY];
    for (i, term) in terms.iter().enumerate() {
        prepare_vartime::<C, K, A>(term, &mut table[i], &mut digits[i]);
    }
    let rows = table.each_ref().map(AsRef::as_ref);
    straus_vartime::<C, A>(&rows[..terms.len()], &digits)
        .finish::<K>()
        .on()
}

/// g·G + k·P on a kernel. The generator's digits ride on P's doublings.
pub fn add_generator_multiple_vartime<C: Tables, K: Kernel>(
    g: &Multiplier<C>,
    term: &Term<C>,
) -> Point<C> {
    type Sum<C, K> = JacobianSum<Coordinate<C, K>, false>;
    let mut row = [Sum::<C, K>::blank(); MAX_ENTRIES / 2];
    let (point, k) = term;
    let is_finite = !point.is_identity().to_bool_vartime();
    // In separate frames, the row's scratch space and the digits share their stack.
    if is_finite {
        Coordinate::<C, K>::outlined(|| Sum::<C, K>::fill(&point.on::<K>(), true, &mut row));
    }
    Coordinate::<C, K>::outlined(|| {
        let mut digits = [Naf::ZERO; 2];
        if is_finite {
            digits[0].recode_vartime::<C>(k, WIDTH);
        }
        digits[1].recode_vartime::<C>(g, C::NAF_WIDTH);
        straus_vartime::<C, Sum<C, K>>(&[&row, C::ODD_MULTIPLES], &digits)
            .0
            .on()
    })
}
