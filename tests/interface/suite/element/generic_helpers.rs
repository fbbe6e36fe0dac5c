//! The generic algorithms of `ff`, run on our elements beside big integers.

use elliptic_curve::ff::{self, BatchInverter, helpers};

use super::*;

fn values_and_zeros() -> impl Strategy<Value = BigUint> + Clone {
    prop_oneof![5 => values(), 1 => Just(BigUint::ZERO)]
}

/// Euler's criterion. Zero is a square.
fn is_square(a: &BigUint) -> bool {
    let m = modulus();
    a.modpow(&(&m / 2u32), &m) != m - 1u32
}

#[test]
fn batch_inversions_skip_zeros() {
    let inversions: [fn(&mut [Element]) -> Element; 4] = [
        |xs| ff::BatchInvert::batch_invert(xs),
        |xs| BatchInverter::invert_with_external_scratch(xs, &mut xs.to_vec()),
        |xs| elliptic_curve::ops::BatchInvert::batch_invert_in_place(xs, &mut xs.to_vec()),
        |xs| {
            let mut items: Vec<_> = xs.iter_mut().map(|x| (x, Element::ZERO)).collect();
            BatchInverter::invert_with_internal_scratch(&mut items, |it| it.0, |it| &mut it.1)
        },
    ];
    let m = modulus();
    check(FEW, vec(values_and_zeros(), 0..10), |batch| {
        let inverses = batch.iter().map(|a| a.modinv(&m));
        let product = inverses.clone().flatten().product::<BigUint>() % &m;
        let inverses: Vec<_> = inverses.map(Option::unwrap_or_default).collect();
        for invert in inversions {
            let mut xs: Vec<_> = batch.iter().map(our).collect();
            assert_eq!(value(invert(&mut xs)), product);
            assert_eq!(Vec::from_iter(xs.into_iter().map(value)), inverses);
        }
    });
}

#[test]
fn tonelli_shanks() {
    let m = modulus();
    // (t − 1)/2, where m − 1 = 2^S·t.
    let exponent = (&m >> (Element::S + 1)).to_u64_digits();
    check(FEW, values_and_zeros(), |a| {
        let root = optional_value::<Element>(helpers::sqrt_tonelli_shanks(&our(&a), &exponent));
        let square = root.map(|root| root.pow(2) % &m);
        assert_eq!(square, is_square(&a).then_some(a));
    });
}

#[test]
fn roots_of_ratios() {
    let m = modulus();
    check(FEW, (values_and_zeros(), values_and_zeros()), |(a, b)| {
        let ratio = &a * b.modinv(&m).unwrap_or_default() % &m;
        let expected = if is_square(&ratio) {
            (a == BigUint::ZERO || b != BigUint::ZERO, ratio)
        } else {
            (false, ratio * value(Element::ROOT_OF_UNITY) % &m)
        };
        let (exists, root) = helpers::sqrt_ratio_generic(&our(&a), &our(&b));
        assert_eq!((exists.into(), value(root).pow(2) % &m), expected);
    });
}
