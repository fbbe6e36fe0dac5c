//! Methods and traits that only some of RustCrypto's six field types have, and all of ours do.

use elliptic_curve::bigint::{U64, U192};
use elliptic_curve::subtle::{ConditionallyNegatable, ConstantTimeGreater, ConstantTimeLess};

use super::*;

#[test]
fn arithmetic_methods() {
    let m = modulus();
    check(MANY, pairs(), |(a, b)| {
        let (x, y) = (our(&a), our(&b));
        assert_eq!(value(Element::add(&x, &y)), (&a + &b) % &m);
        assert_eq!(value(Element::sub(&x, &y)), (&a + &m - &b) % &m);
        assert_eq!(value(x.multiply(&y)), &a * &b % &m);
        assert_eq!(value(Element::double(&x)), &a * 2u32 % &m);
        assert_eq!(value(Element::square(&x)), a.pow(2) % &m);
        assert_eq!(bool::from(Element::is_zero(&x)), a == BigUint::ZERO);

        let mut negated = x;
        negated.conditional_negate(Choice::from(1));
        assert_forms!(value, (&m - &a) % &m, [Element::neg(&x), -&x, negated]);
    });
}

#[test]
fn power_methods() {
    let m = modulus();
    check(
        SOME,
        (values(), integers_of(24), 0..70usize),
        |(a, exponent, squarings)| {
            let x = our(&a);
            let limbs: U192 = uint(&exponent);
            assert_eq!(value(x.pow_vartime(&limbs)), a.modpow(&exponent, &m));
            assert_eq!(
                value(x.sqn_vartime(squarings)),
                a.modpow(&power_of_two(squarings as u64), &m)
            );
            if let Some(inverse) = a.modinv(&m) {
                assert_eq!(value(x.const_invert()), inverse);
            }
        },
    );
}

#[test]
fn methods_run_at_compile_time() {
    const SEVEN: Element = Element::from_u64(7);
    const SQUARE: Element = SEVEN.multiply(&SEVEN);
    const MINUS_NINETY: Element = SQUARE.add(&SQUARE).sub(&SEVEN.add(&Element::ONE)).neg();
    const POWER: Element = MINUS_NINETY.pow_vartime(&U64::from_u8(3)).sqn_vartime(5);
    const PRODUCT: Uint = POWER.multiply(&SEVEN).to_canonical();

    let m = modulus();
    assert_eq!(value(MINUS_NINETY), &m - 90u32);
    assert_eq!(
        uint_value(PRODUCT),
        BigUint::from(90u32).pow(96) * 7u32 % &m
    );
}

#[test]
fn checked_constructors() {
    let m = modulus();
    check(MANY, integers_of(FIELD_BYTES), |a| {
        let (bytes, limbs): (FieldBytes, Uint) = (array(&a), uint(&a));
        assert_forms!(
            optional_value::<Element>,
            (a < m).then(|| a.clone()),
            [
                Element::from_bytes(&bytes),
                Element::from_slice(&bytes),
                Element::from_uint(&limbs),
                Element::try_from(limbs).ok(),
                Element::try_from(&limbs).ok(),
            ]
        );
    });
    for length in [0, FIELD_BYTES - 1, FIELD_BYTES + 1] {
        assert_eq!(
            optional_value::<Element>(Element::from_slice(&vec![0; length])),
            None
        );
    }
}

#[test]
fn conversions_to_bytes_and_integers() {
    check(MANY, values(), |a| {
        let x = our(&a);
        assert_forms!(
            bytes_value,
            a.clone(),
            [FieldBytes::from(x), FieldBytes::from(&x)]
        );
        assert_forms!(
            uint_value,
            a,
            [x.to_canonical(), Uint::from(x), Uint::from(&x)]
        );
    });
}

fn from_hex(value: &BigUint) -> Element {
    // Being a `const fn` is part of the interface.
    const fn parse(hex: &str) -> Element {
        Element::from_hex_vartime(hex)
    }
    parse(&hex::encode(padded(value, FIELD_BYTES)))
}

#[test]
fn hex_constructor() {
    check(SOME, values(), |a| assert_eq!(value(from_hex(&a)), a));
}

#[test]
#[should_panic = "not below the modulus"]
fn hex_constructor_refuses_the_modulus() {
    from_hex(&modulus());
}

#[test]
fn comparison_and_selection() {
    check(MANY, pairs(), |(a, b)| {
        let (x, y) = (our(&a), our(&b));
        assert_eq!(x.cmp(&y), a.cmp(&b));
        assert_eq!(x.partial_cmp(&y), a.partial_cmp(&b));
        assert_forms!(
            bool::from,
            a < b,
            [
                ConstantTimeLess::ct_lt(&x, &y),
                ConstantTimeGreater::ct_gt(&y, &x),
                ctutils::CtLt::ct_lt(&x, &y),
                ctutils::CtGt::ct_gt(&y, &x),
            ]
        );
        assert_equality!(x, y, a == b);
        assert_selection!(value, x, y);
    });
}

/// RustCrypto prints the value, which for a scalar may be a key.
#[test]
fn debug_shows_no_value() {
    let debug = |x: Element| format!("{x:?} {x:#?} {x:x?}");
    check(FEW, values(), |a| {
        assert_eq!(debug(our(&a)), debug(Element::ZERO))
    });
}
