//! Long linear combinations, of points whose logarithms are known.

use super::{THOROUGH, secrets};
use tautochrone::elliptic_curve::Group;
use tautochrone::elliptic_curve::ops::LinearCombination;
use tautochrone::{NistCurve, ProjectivePoint, Scalar};

test_support::test_each_curve!(unrelated_terms, terms_that_meet_in_buckets);

/// Checks Σ k·(log·G) over pairs (log, k).
#[track_caller]
fn check<C: NistCurve>(pairs: &[(Scalar<C>, Scalar<C>)]) {
    let point = ProjectivePoint::<C>::mul_by_generator;
    let terms: Vec<_> = pairs.iter().map(|(log, k)| (point(log), *k)).collect();
    let expected = point(&pairs.iter().map(|(log, k)| log * k).sum());
    assert_eq!(ProjectivePoint::lincomb_vartime(&terms[..]), expected);
    if terms.len() <= 200 {
        assert_eq!(ProjectivePoint::lincomb(&terms[..]), expected);
    }
}

fn unrelated_terms<C: NistCurve>() {
    let lengths: &[_] = if THOROUGH {
        &[
            0, 1, 2, 3, 4, 6, 7, 8, 9, 10, 11, 15, 16, 17, 27, 28, 64, 65, 129, 1024,
        ]
    } else {
        &[28]
    };
    for &length in lengths {
        let pairs = secrets::<C>(8, length)
            .into_iter()
            .zip(secrets::<C>(9, length));
        check::<C>(&pairs.map(|(log, k)| (*log, *k)).collect::<Vec<_>>());
    }
}

/// Few points and few scalars, so that sums meet equal points, opposite points and the identity.
fn terms_that_meet_in_buckets<C: NistCurve>() {
    let (any, one, zero) = (*secrets::<C>(10, 1)[0], Scalar::<C>::ONE, Scalar::<C>::ZERO);
    let half = -one.double().invert().unwrap();
    // On one chain, one a lane, and in buckets.
    let lengths: &[_] = if THOROUGH { &[2, 6, 200, 1024] } else { &[28] };
    let repeat = |logs: &[Scalar<C>], scalars: &[Scalar<C>]| {
        let pairs = logs
            .iter()
            .copied()
            .cycle()
            .zip(scalars.iter().copied().cycle());
        for &length in lengths {
            check::<C>(&pairs.clone().take(length).collect::<Vec<_>>());
        }
    };
    repeat(&[one], &[any]);
    repeat(&[one, -one], &[any]);
    repeat(&[one, one, -one.double()], &[any]);
    repeat(&[zero], &[any]);
    repeat(&[any], &[zero]);
    repeat(
        &[one, zero, any, -one, one.double()],
        &[one, -one, any, zero, half, -half, -any],
    );
}

#[test]
#[cfg(target_arch = "x86_64")]
fn a_window_that_outgrows_a_group() {
    type C = tautochrone::p256::NistP256;
    let pairs = secrets::<C>(11, 9000)
        .into_iter()
        .zip(secrets::<C>(12, 9000));
    check::<C>(&pairs.map(|(log, k)| (*log, *k)).collect::<Vec<_>>());
}
