//! Arithmetic modulo p and modulo n.

use std::iter::zip;

use criterion::Criterion;
use tautochrone::elliptic_curve::ops::{BatchInvert, Invert};
use tautochrone::elliptic_curve::{Field, Generate, PrimeField, hazmat::FieldArithmetic};
use tautochrone::{Element, FieldElement, Scalar};

use crate::harness::{Layer, TimedCurve};

const BATCH: usize = 32;

fn time_arithmetic<F: PrimeField + Generate + Invert>(layer: &mut Layer) {
    let (xs, ys) = (layer.random::<F>(), layer.random::<F>());
    let squares: Vec<_> = xs.iter().map(F::square).collect();
    let encodings: Vec<_> = xs.iter().map(F::to_repr).collect();

    layer.time("add", zip(&xs, &ys), |(x, y)| *x + y);
    layer.time("sub", zip(&xs, &ys), |(x, y)| *x - y);
    layer.time("mul", zip(&xs, &ys), |(x, y)| *x * y);
    layer.time("square", &xs, F::square);
    layer.time("invert", &xs, Field::invert);
    layer.time("invert_vartime", &xs, Invert::invert_vartime);
    layer.time("sqrt", &squares, F::sqrt);
    layer.time("decode", &encodings, |repr| F::from_repr(*repr));
    layer.time("encode", &xs, F::to_repr);
}

pub fn time_base_field<C: TimedCurve>(mut layer: Layer) {
    time_arithmetic::<<C as FieldArithmetic>::FieldElement>(&mut layer);

    let elements = layer.random::<<C as FieldArithmetic>::FieldElement>();
    let (batches, _) = elements.as_chunks::<BATCH>();
    layer.time(&format!("batch_invert_{BATCH}"), batches, |batch| {
        let (mut inverses, mut scratch) = (*batch, *batch);
        BatchInvert::batch_invert_in_place(&mut inverses, &mut scratch);
        inverses
    });
}

/// Beside `invert`, which runs divsteps on 64-bit targets.
pub fn time_chains<C: tautochrone::NistCurve>(criterion: &mut Criterion, curve: &str) {
    let mut layer = Layer::new(criterion, curve, "field");
    let elements = layer.random::<FieldElement<C>>();
    layer.time("invert_by_chain", &elements, Element::invert_by_chain);
    drop(layer);

    let mut layer = Layer::new(criterion, curve, "scalar");
    let scalars = layer.random::<Scalar<C>>();
    layer.time("invert_by_chain", &scalars, Element::invert_by_chain);
}

pub fn time_scalar_field<C: TimedCurve>(mut layer: Layer) {
    time_arithmetic::<C::Scalar>(&mut layer);
}
