//! Point and scalar arithmetic.

use super::{
    Checked, TestedCurve, keys,
    values::{self, IDENTITY, same, same_or_refused, same_points, scalar},
};
use crate::vectors::case::Scalars;
use tautochrone::elliptic_curve::{
    ff::{Field, PrimeField},
    group::Group,
    ops::{Invert, LinearCombination, MulByGeneratorVartime, MulVartime},
};

type Point<C> = tautochrone::elliptic_curve::ProjectivePoint<C>;

/// The same point, as arithmetic leaves it: with a Z other than the 1 that decoding gives.
fn rescaled<C: TestedCurve>(point: Point<C>) -> Point<C> {
    point.double() - point
}

pub fn sum<C: TestedCurve>(p: &[u8], q: &[u8], sum: &[u8]) -> Checked {
    let (affine_p, affine_q) = (values::point::<C>(p)?, values::point::<C>(q)?);
    let (p, q) = (Point::<C>::from(affine_p), Point::<C>::from(affine_q));
    let mut routes = vec![
        ("P + Q", p + q),
        ("Q + P", q + p),
        ("P - (-Q)", p - (-q)),
        ("P + affine Q", p + affine_q),
        ("Q + affine P", q + affine_p),
        ("rescaled P + Q", rescaled::<C>(p) + q),
        ("rescaled P + affine Q", rescaled::<C>(p) + affine_q),
    ];
    if p == q {
        routes.push(("double", p.double()));
    }
    same_points::<C>(&routes, sum)
}

pub fn base_product<C: TestedCurve>(k: &[u8], product: &[u8]) -> Checked {
    let (k, g) = (scalar::<C>(k)?, Point::<C>::generator());
    let mul_add = Point::<C>::mul_by_generator_and_mul_add_vartime;
    let routes = [
        ("mul_by_generator", Point::<C>::mul_by_generator(&k)),
        (
            "mul_by_generator_vartime",
            Point::<C>::mul_by_generator_vartime(&k),
        ),
        ("G * k", g * k),
        ("G.mul_vartime(k)", g.mul_vartime(&k)),
        ("kG + 0G", mul_add(&k, &C::Scalar::ZERO, &g)),
    ];
    same_points::<C>(&routes, product)
}

pub fn product<C: TestedCurve>(k: &[u8], point: &[u8], product: &[u8]) -> Checked {
    let (factor, p) = (
        scalar::<C>(k)?,
        Point::<C>::from(values::point::<C>(point)?),
    );
    let mul_add = Point::<C>::mul_by_generator_and_mul_add_vartime;
    let routes = [
        ("P * k", rescaled::<C>(p) * factor),
        ("P.mul_vartime(k)", rescaled::<C>(p).mul_vartime(&factor)),
        ("0G + kP", mul_add(&C::Scalar::ZERO, &factor, &p)),
    ];
    same_points::<C>(&routes, product)?;
    if product == IDENTITY {
        return Ok(());
    }
    // Having matched, the product is a tag, x and y.
    keys::shared_secret::<C>(k, point, None, &product[1..=product.len() / 2])
}

pub fn double_product<C: TestedCurve>(a: &[u8], b: &[u8], point: &[u8], sum: &[u8]) -> Checked {
    let (a, b) = (scalar::<C>(a)?, scalar::<C>(b)?);
    let p = Point::<C>::from(values::point::<C>(point)?);
    let terms = [(Point::<C>::generator(), a), (p, b)];
    let routes = [
        (
            "aG + bP",
            Point::<C>::mul_by_generator_and_mul_add_vartime(&a, &b, &p),
        ),
        ("lincomb", Point::<C>::lincomb(&terms)),
        ("lincomb_vartime", Point::<C>::lincomb_vartime(&terms)),
    ];
    same_points::<C>(&routes, sum)
}

pub fn scalars<C: TestedCurve>(claim: &Scalars) -> Checked {
    let (a, b) = (scalar::<C>(&claim.a)?, scalar::<C>(&claim.b)?);
    same("a + b", (a + b).to_repr(), &claim.sum)?;
    same("a - b", (a - b).to_repr(), &claim.difference)?;
    same("a + (-b)", (a + -b).to_repr(), &claim.difference)?;
    same("a * b", (a * b).to_repr(), &claim.product)?;
    if claim.a == claim.b {
        same("double", a.double().to_repr(), &claim.sum)?;
        same("square", a.square().to_repr(), &claim.product)?;
    }
    for (route, inverse) in [
        ("invert", Invert::invert(&a)),
        ("invert_vartime", a.invert_vartime()),
    ] {
        let inverse = inverse.into_option().map(|inverse| inverse.to_repr());
        same_or_refused(route, inverse, claim.inverse.as_deref())?;
    }
    Ok(())
}
