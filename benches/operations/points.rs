//! The group law, scalar multiplication and point encodings.

use std::iter::zip;

use tautochrone::elliptic_curve::ops::{LinearCombination, MulByGeneratorVartime, MulVartime};
use tautochrone::elliptic_curve::sec1::{FromSec1Point, ToSec1Point};
use tautochrone::elliptic_curve::{CurveGroup, Group};

use crate::harness::{Layer, TimedCurve};

const BATCH: usize = 32;

pub fn time<C: TimedCurve>(mut layer: Layer) {
    let (js, ks) = (layer.random::<C::Scalar>(), layer.random::<C::Scalar>());
    // Products have Z ≠ 1, as the points in a real computation do.
    let [ps, qs]: [Vec<_>; 2] = [&js, &ks].map(|scalars| {
        scalars
            .iter()
            .map(C::ProjectivePoint::mul_by_generator)
            .collect()
    });
    let affine: Vec<_> = qs.iter().map(CurveGroup::to_affine).collect();

    layer.time("double", &ps, Group::double);
    layer.time("add", zip(&ps, &qs), |(p, q)| *p + q);
    layer.time("add_affine", zip(&ps, &affine), |(p, q)| *p + q);
    layer.time("to_affine", &ps, CurveGroup::to_affine);
    layer.time(
        &format!("batch_normalize_{BATCH}"),
        ps.chunks(BATCH),
        |batch| {
            let mut normalized = [C::AffinePoint::default(); BATCH];
            CurveGroup::batch_normalize(batch, &mut normalized);
            normalized
        },
    );

    layer.time("mul", zip(&ps, &ks), |(p, k)| *p * k);
    layer.time("mul_vartime", zip(&ps, &ks), |(p, k)| p.mul_vartime(k));
    layer.time(
        "mul_by_generator",
        &ks,
        C::ProjectivePoint::mul_by_generator,
    );
    layer.time(
        "mul_by_generator_vartime",
        &ks,
        C::ProjectivePoint::mul_by_generator_vartime,
    );
    layer.time(
        "mul_by_generator_and_mul_add_vartime",
        zip(zip(&js, &ks), &ps),
        |((j, k), p)| C::ProjectivePoint::mul_by_generator_and_mul_add_vartime(j, k, p),
    );

    let terms: Vec<_> = zip(ps, ks).collect();
    for length in [2, 8] {
        let sums = terms.chunks(length);
        layer.time(
            &format!("lincomb_{length}"),
            sums.clone(),
            C::ProjectivePoint::lincomb,
        );
        layer.time(
            &format!("lincomb_vartime_{length}"),
            sums,
            C::ProjectivePoint::lincomb_vartime,
        );
    }

    for (name, compress) in [("decode", false), ("decompress", true)] {
        let encodings: Vec<_> = affine.iter().map(|p| p.to_sec1_point(compress)).collect();
        layer.time(name, &encodings, C::AffinePoint::from_sec1_point);
    }
}
