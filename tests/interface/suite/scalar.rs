//! What a scalar offers beyond being a field element.

use std::any::TypeId;

use elliptic_curve::scalar::{BlindedScalar, FromUintUnchecked, IsHigh};

use super::*;

/// Otherwise `agree!` would compare our code with itself, as it would under `[patch.crates-io]`.
#[test]
fn theirs_is_another_implementation() {
    assert_ne!(TypeId::of::<Scalar>(), theirs!(TypeId::of::<Scalar>()));
}

#[test]
fn curve_parameters() {
    use elliptic_curve::{pkcs8::AssociatedOid, point::PointCompression};

    agree!(Curve::ORDER);
    agree!(Curve::FIELD_ENDIANNESS);
    agree!(Curve::OID);
    agree!(Curve::COMPRESS_POINTS);
    agree!(format!("{:?}", <Curve as Default>::default()));
}

#[test]
fn reduction_of_integers_and_field_bytes() {
    let n = order();
    check(MANY, integers_of(Uint::BYTES), |a| {
        assert_eq!(
            agree!(value(<Scalar as Reduce<Uint>>::reduce(&uint(&a)))),
            a % &n
        );
    });
    check(MANY, integers_of(FIELD_BYTES), |a| {
        let bytes: FieldBytes = array(&a);
        assert_eq!(agree!(value(Scalar::reduce(&bytes))), a % &n);
    });
}

#[test]
fn high_half() {
    let half = order() / 2u32;
    let assert_side = |k: BigUint| assert_eq!(agree!(bool::from(scalar(&k).is_high())), k > half);
    assert_side(half.clone());
    assert_side(&half + 1u32);
    check(MANY, scalars(), assert_side);
}

#[test]
fn conversions() {
    check(MANY, scalars(), |a| {
        let k = scalar(&a);
        let plain = ScalarValue::<Curve>::new(uint(&a)).unwrap();
        assert_forms!(
            value,
            a.clone(),
            [
                Scalar::from(plain),
                Scalar::from(&plain),
                *AsRef::<Scalar>::as_ref(&k),
                <Scalar as FromUintUnchecked>::from_uint_unchecked(uint(&a)),
            ]
        );
        assert_forms!(ScalarValue::<Curve>::from, plain, [k, &k]);
        assert_eq!(NonZeroScalar::try_from(k).is_ok(), a != BigUint::ZERO);
    });
}

#[test]
fn nonzero_and_blinded_scalars() {
    let n = order();
    check(SOME, (nonzero_scalars(), any::<u64>()), |(a, seed)| {
        let k = NonZeroScalar::try_from(scalar(&a)).unwrap();
        let blinded = BlindedScalar::<Curve>::new_from_rng(*k, &mut ScriptedRng::new(&[], seed));
        assert_forms!(
            value,
            a.clone(),
            [
                Scalar::from(k),
                Scalar::from(&k),
                Scalar::from(&secret_key(&a))
            ]
        );
        assert_eq!(value(*-k), &n - &a);
        assert_forms!(
            value,
            a.modinv(&n).unwrap(),
            [
                *Invert::invert(&k),
                *Invert::invert_vartime(&k),
                blinded.invert().unwrap()
            ]
        );
        let text = agree!(secret_key(&a).to_nonzero_scalar().to_string());
        assert_eq!(value(*text.parse::<NonZeroScalar>().unwrap()), a);
    });
}
