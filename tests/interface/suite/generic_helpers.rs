//! The generic code of `group` and `elliptic-curve` that our trait impls unlock, beside big integers.

use std::marker::PhantomData;

use elliptic_curve::group::{WnafBase, WnafGroup, WnafScalar};
use elliptic_curve::{BatchNormalize, field, ops::Double, scalar::IsHigh, sec1::ValidatePublicKey};

use super::*;

/// The encoding of k·G.
fn multiple(k: BigUint) -> Vec<u8> {
    PointInput::multiple(&(k % order())).sec1
}

fn nonzero(k: &BigUint) -> NonZeroScalar {
    NonZeroScalar::from_uint(uint(k)).unwrap()
}

/// `group::Wnaf` reads scalars as little-endian, so it must not compile with our points.
#[test]
fn wnaf_is_not_offered() {
    struct Probe<T>(PhantomData<T>);

    trait Fallback {
        fn is_wnaf_group(&self) -> bool {
            false
        }
    }

    impl<T> Fallback for Probe<T> {}

    #[expect(dead_code, reason = "it shadows the fallback only for a `WnafGroup`")]
    impl<T: WnafGroup> Probe<T> {
        fn is_wnaf_group(&self) -> bool {
            true
        }
    }

    assert!(!agree!(
        Probe::<ProjectivePoint>(PhantomData).is_wnaf_group()
    ));
}

/// `WnafBase` takes any `Group`. When this fails, drop the warnings about it from the docs.
#[test]
fn wnaf_base_reverses_the_scalars_bytes() {
    let product = agree!(encoded(
        &WnafBase::<_, 4>::new(ProjectivePoint::GENERATOR) * &WnafScalar::new(&Scalar::ONE)
    ));
    assert_eq!(
        product,
        multiple(power_of_two(8 * (FIELD_BYTES as u64 - 1)))
    );
}

#[test]
fn scalar_values() {
    let n = order();
    let plain = |a: &BigUint| ScalarValue::<Curve>::from_bytes(&array(a)).unwrap();
    let read = |x: ScalarValue<Curve>| value(Scalar::from(x));
    check(SOME, (scalars(), scalars()), |(a, b)| {
        let (x, y) = (plain(&a), plain(&b));
        assert_eq!(read(x + y), (&a + &b) % &n);
        assert_eq!(read(x - y), (&a + &n - &b) % &n);
        assert_eq!(read(-x), (&n - &a) % &n);
        assert_eq!(x.cmp(&y), a.cmp(&b));
        assert_eq!(bool::from(x.is_odd()), a.bit(0));
        assert_eq!(bool::from(x.is_high()), a > &n / 2u32);
        let mut shifted = x;
        shifted >>= 67;
        assert_eq!(read(shifted), &a >> 67);
        assert_eq!(x.to_string().parse(), Ok(x));
    });
}

#[test]
fn field_bytes_and_integers() {
    check(SOME, integers_of(FIELD_BYTES), |a| {
        assert_eq!(uint_value(field::bytes_to_uint::<Curve>(&array(&a))), a);
        assert_eq!(bytes_value(field::uint_to_bytes::<Curve>(&uint(&a))), a);
    });
}

#[test]
fn nonzero_scalars_and_non_identity_points() {
    check(FEW, (nonzero_scalars(), nonzero_scalars()), |(a, b)| {
        let (j, k) = (nonzero(&a), nonzero(&b));
        assert_eq!(value(*(j * k)), &a * &b % order());

        let p = NonIdentity::<ProjectivePoint>::mul_by_generator(&j);
        let observe = |point: NonIdentity<ProjectivePoint>| encoded(*point);
        assert_forms!(observe, multiple(&a * &b), [p * k, k * p, &k * &p]);
        assert_forms!(
            observe,
            multiple(a.clone()),
            [
                p.to_affine().to_curve(),
                NonIdentity::from_repr(&p.to_bytes()).unwrap()
            ]
        );

        let points = [p, p * k];
        assert_forms!(
            |batch: Vec<NonIdentity<AffinePoint>>| Vec::from_iter(
                batch.iter().map(|point| encoded(**point))
            ),
            [multiple(a.clone()), multiple(a * b)],
            [
                NonIdentity::batch_normalize(&points).to_vec(),
                NonIdentity::batch_normalize(&points[..])
            ]
        );
    });
}

#[test]
fn provided_methods_of_points() {
    check(FEW, nonzero_scalars(), |k| {
        let input = PointInput::multiple(&k).with_detours(1);
        let (mut p, sec1) = (projective(&input), &input.sec1);
        let tag = 2 | sec1[2 * FIELD_BYTES] & 1;
        let compressed = [&[tag], &sec1[1..=FIELD_BYTES]].concat();
        assert_eq!(p.to_compressed_point()[..], compressed);
        assert_eq!(p.to_uncompressed_point()[..], *sec1);
        assert_eq!(*p.to_sec1_bytes(), *sec1);
        assert_eq!(ProjectivePoint::from_sec1_bytes(&compressed), Ok(p));
        p.double_in_place();
        assert_eq!(encoded(p), multiple(2u32 * k));
    });
}

#[test]
fn only_a_secrets_own_point_validates() {
    check(FEW, (nonzero_scalars(), any::<bool>()), |(d, compress)| {
        let (key, point) = (secret_key(&d), affine(&PointInput::multiple(&d)));
        let verdicts = [point, -point]
            .map(|point| Curve::validate_public_key(&key, &point.to_sec1_point(compress)).is_ok());
        assert_eq!(verdicts, [true, false]);
    });
}
