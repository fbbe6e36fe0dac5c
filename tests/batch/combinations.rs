//! Long linear combinations, of points whose logarithms are known.

use super::{THOROUGH, secrets};
use tautochrone::elliptic_curve::Group;
use tautochrone::elliptic_curve::ops::LinearCombination;
use tautochrone::{NistCurve, ProjectivePoint, Scalar};

test_support::test_each_curve!(unrelated_terms, terms_that_meet_in_buckets);

/// The most terms that the constant-time call is given. Its method does not change beyond this.
const LONGEST_SECRET: usize = 200;

/// Enough terms for Pippenger's method on each curve and back end that uses it: see `docs/batch.md`.
const PIPPENGER: usize = 1280;

/// Checks Σ kᵢ·(logᵢ·G) over `length` terms, for which `logs` and `scalars` each repeat.
#[track_caller]
fn check<C: NistCurve>(logs: &[Scalar<C>], scalars: &[Scalar<C>], length: usize) {
    let point = ProjectivePoint::<C>::mul_by_generator;
    let points: Vec<_> = logs.iter().map(point).collect();
    let ks = || scalars.iter().copied().cycle().take(length);
    let terms: Vec<_> = points.iter().copied().cycle().zip(ks()).collect();
    assert_eq!(terms.len(), length);
    let expected = point(&logs.iter().cycle().zip(ks()).map(|(log, k)| *log * k).sum());
    assert_eq!(ProjectivePoint::lincomb_vartime(&terms[..]), expected);
    if length <= LONGEST_SECRET {
        assert_eq!(ProjectivePoint::lincomb(&terms[..]), expected);
    }
}

#[track_caller]
fn check_unrelated<C: NistCurve>(length: usize) {
    let scalars = |seed| Vec::from_iter(secrets::<C>(seed, length).into_iter().map(|k| *k));
    check::<C>(&scalars(8), &scalars(9), length);
}

fn unrelated_terms<C: NistCurve>() {
    let lengths: &[_] = if THOROUGH {
        &[
            0, 1, 2, 3, 4, 6, 7, 8, 9, 10, 11, 15, 16, 17, 27, 28, 64, 65, 129, PIPPENGER,
        ]
    } else {
        &[28]
    };
    for &length in lengths {
        check_unrelated::<C>(length);
    }
}

/// Few points and few scalars, so that sums meet equal points, opposite points and the identity.
fn terms_that_meet_in_buckets<C: NistCurve>() {
    let (any, one, zero) = (*secrets::<C>(10, 1)[0], Scalar::<C>::ONE, Scalar::<C>::ZERO);
    let half = -one.double().invert().unwrap();
    // With lanes, these reach shared doublings, one term in each lane, and Pippenger's method.
    let lengths: &[_] = if THOROUGH {
        &[2, 6, LONGEST_SECRET, PIPPENGER]
    } else {
        &[28]
    };
    let repeat = |logs: &[Scalar<C>], scalars: &[Scalar<C>]| {
        for &length in lengths {
            check::<C>(logs, scalars, length);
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

/// Pippenger's method sums 4,096 points at a time, and here one window has more than twice as many.
#[test]
#[cfg(target_arch = "x86_64")]
fn more_terms_than_are_summed_at_once() {
    check_unrelated::<tautochrone::p256::NistP256>(9000);
}
