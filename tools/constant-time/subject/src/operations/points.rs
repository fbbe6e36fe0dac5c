//! Arithmetic on secret points.

use crate::secrets::secret;
use crate::{Job, Secrets, job};
use std::hint::black_box;
use tautochrone::NistCurve;
use tautochrone::elliptic_curve::group::GroupEncoding;
use tautochrone::elliptic_curve::ops::LinearCombination;
use tautochrone::elliptic_curve::subtle::{ConditionallySelectable, ConstantTimeEq};
use tautochrone::elliptic_curve::{BatchNormalize, Group, point::AffineCoordinates};
use tautochrone::{AffinePoint, ProjectivePoint};

pub fn point_addition<C: NistCurve>(secrets: &mut Secrets) -> Job {
    let (p, q) = (secrets.point::<C>(), secrets.point::<C>());
    let affine = secret(q.to_affine());
    job(move || {
        black_box([p - q, p + affine, p - affine, p.double(), -p, affine.into()]);
        (p + q).to_affine().x()
    })
}

pub fn point_comparison<C: NistCurve>(secrets: &mut Secrets) -> Job {
    let (p, q) = (secrets.point::<C>(), secrets.point::<C>());
    let (a, b) = (secret(p.to_affine()), secret(q.to_affine()));
    job(move || {
        black_box(ProjectivePoint::conditional_select(&p, &q, a.y_is_odd()));
        black_box(AffinePoint::conditional_select(&a, &b, a.y_is_odd()));
        [p.ct_eq(&q), p.is_identity(), a.ct_eq(&b), a.is_identity()].map(|c| c.unwrap_u8())
    })
}

pub fn to_affine<C: NistCurve>(secrets: &mut Secrets) -> Job {
    let points = [secrets.point::<C>(), secrets.point::<C>()];
    job(move || {
        black_box(ProjectivePoint::<C>::batch_normalize(&points));
        points[0].to_affine().y()
    })
}

/// Compression and decompression.
pub fn point_encoding<C: NistCurve>(secrets: &mut Secrets) -> Job {
    let point = secret(secrets.point::<C>().to_affine());
    job(move || {
        let decoded = AffinePoint::<C>::from_bytes(black_box(&point.to_bytes()));
        decoded.unwrap_or(AffinePoint::GENERATOR).y()
    })
}

pub fn mul_generator<C: NistCurve>(secrets: &mut Secrets) -> Job {
    let k = secrets.scalar::<C>();
    job(move || ProjectivePoint::<C>::mul_by_generator(&k).to_affine().x())
}

pub fn mul_point<C: NistCurve>(secrets: &mut Secrets) -> Job {
    let (k, p) = (secrets.scalar::<C>(), secrets.point::<C>());
    job(move || (p * k).to_affine().x())
}

pub fn lincomb<C: NistCurve>(secrets: &mut Secrets) -> Job {
    let points = [secrets.point::<C>(), secrets.point::<C>()];
    let short = points.map(|p| (p, secrets.scalar::<C>()));
    let long = super::batch::items(|| (secrets.point::<C>(), secrets.scalar::<C>()));
    job(move || {
        // A vector back end has two paths: one term per lane for a long sum, and another for two terms.
        if long.len() > short.len() {
            black_box(ProjectivePoint::lincomb(&long[..]));
        }
        ProjectivePoint::lincomb(&short[..]).to_affine().x()
    })
}
