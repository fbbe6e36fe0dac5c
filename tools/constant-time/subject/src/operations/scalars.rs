//! Arithmetic on secret scalars.

use crate::{Job, Secrets, job};
use std::hint::black_box;
use std::iter::zip;
use tautochrone::elliptic_curve::ops::{Reduce, ReduceNonZero};
use tautochrone::elliptic_curve::subtle::{
    ConditionallyNegatable, ConditionallySelectable, ConstantTimeEq, ConstantTimeGreater,
};
use tautochrone::elliptic_curve::{Field, PrimeField, array::Array, consts::U96, scalar::IsHigh};
use tautochrone::{FieldElement, NistCurve, Scalar};

pub fn scalar_arithmetic<C: NistCurve>(secrets: &mut Secrets) -> Job {
    let (a, b) = (secrets.scalar::<C>(), secrets.scalar::<C>());
    job(move || {
        let mut selected = Scalar::<C>::conditional_select(&a, &b, a.is_odd());
        selected.conditional_negate(b.is_odd());
        let operators = [a + b, a - b, a * b, -a, Field::square(&a), a >> 7, selected];
        let const_fns = [a.double(), a.multiply(&b), a.square(), a.shr_vartime(7)];
        let product: Scalar<C> = const_fns.iter().product();
        (product + operators.iter().sum::<Scalar<C>>()).to_bytes()
    })
}

pub fn scalar_comparison<C: NistCurve>(secrets: &mut Secrets) -> Job {
    let (a, b) = (secrets.scalar::<C>(), secrets.scalar::<C>());
    job(move || {
        // These comparisons return a public result, but must not leak anything else.
        black_box(a == b);
        black_box(a.cmp(&b));
        [a.ct_eq(&b), a.ct_gt(&b), a.is_zero(), a.is_high()].map(|choice| choice.unwrap_u8())
    })
}

/// Even whether the bytes are in range stays secret. They are a scalar's bitwise complement, which is
/// out of range when the scalar is small, so both cases run.
pub fn scalar_decoding<C: NistCurve>(secrets: &mut Secrets) -> Job {
    let mut bytes = secrets.scalar::<C>().to_bytes();
    bytes.iter_mut().for_each(|byte| *byte = !*byte);
    bytes[0] >>= Scalar::<C>::NUM_BITS.wrapping_neg() % 8;
    job(move || {
        Scalar::<C>::from_bytes(&bytes)
            .unwrap_or(Scalar::<C>::ONE)
            .to_bytes()
    })
}

pub fn scalar_reduction<C: NistCurve>(secrets: &mut Secrets) -> Job {
    let bytes = secrets.scalar::<C>().to_bytes();
    let wide = Array::<u8, U96>::from_fn(|i| bytes[i % bytes.len()]);
    job(move || (Scalar::<C>::reduce(&wide) + Scalar::<C>::reduce_nonzero(&wide)).to_bytes())
}

pub fn scalar_inversion<C: NistCurve>(secrets: &mut Secrets) -> Job {
    let a = secrets.scalar::<C>();
    job(move || a.invert().unwrap_or(a).to_bytes())
}

/// Modulo both primes. Each order is below its curve's p, so a scalar is also a field element.
pub fn chain_inversion<C: NistCurve>(secrets: &mut Secrets) -> Job {
    let a = secrets.scalar::<C>();
    let x = FieldElement::<C>::from_bytes(&secrets.scalar::<C>().to_bytes());
    let x = x.unwrap_or(FieldElement::<C>::ONE);
    job(move || {
        let mut bytes = a.invert_by_chain().unwrap_or(a).to_bytes();
        let others = x.invert_by_chain().unwrap_or(x).to_bytes();
        zip(&mut bytes, others).for_each(|(byte, other)| *byte ^= other);
        bytes
    })
}

pub fn scalar_sqrt<C: NistCurve>(secrets: &mut Secrets) -> Job {
    let a = secrets.scalar::<C>();
    job(move || a.sqrt().unwrap_or(a).to_bytes())
}
