//! Each product of eight lanes is congruent to the right value, for any limbs of 52 bits.
//!
//! The high part of a split is exactly the rest, so result·R′ − a·b is a linear form in the limbs'
//! products and the low parts. It is a multiple of p if each of its coefficients is.

use super::intervals::Intervals;
use super::symbolic::Value;
use super::{Element, Sample};
use crate::arch::vector52::{LANES, LIMB_BITS, LIMB_MASK};
use crate::field::{Field, Lanes8};
use crate::point::{Base, Curve};
use crate::tests::modulus;
use core::array::from_fn;
use num_bigint::BigInt;

fn any_limbs<C: Curve, const L: usize>() -> Element<C, L> {
    Lanes8::from_fn(|_| Intervals::each(&|_| Value::between(0.into(), LIMB_MASK.into())))
}

/// Asserts that result·R′ ≡ the sum of the pairs' products mod p, in every lane.
#[track_caller]
fn assert_congruent<C: Curve, const L: usize>(result: Element<C, L>, pairs: &[[Element<C, L>; 2]]) {
    let weight = |limbs: usize| BigInt::from(1) << (limbs * LIMB_BITS);
    for lane in 0..LANES {
        let mut difference = Value::constant(0);
        for [a, b] in pairs {
            for (i, j) in (0..L).flat_map(|i| (0..L).map(move |j| (i, j))) {
                let product = a.limb(i).operand(lane).mul(b.limb(j).operand(lane));
                difference = difference.plus(-weight(i + j), product);
            }
        }
        for i in 0..L {
            difference = difference.plus(weight(L + i), result.limb(i).lane(lane));
        }
        let is_congruent = difference.is_multiple_of(&modulus::<Base<C>>().into());
        assert!(is_congruent, "lane {lane} can have the wrong residue");
    }
}

for_each_curve!(eight: products, sums_of_products);

fn products<C: Curve, const L: usize>() {
    let [a, b] = from_fn(|_| any_limbs::<C, L>());
    assert_congruent(a.mul(&b), &[[a, b]]);
    assert_congruent(a.mul_lazy(&b), &[[a, b]]);
    assert_congruent(a.square(), &[[a, a]]);
    assert_congruent(a.square_lazy(), &[[a, a]]);
}

fn sums_of_products<C: Curve, const L: usize>() {
    let [a, b, c, d] = from_fn(|_| any_limbs::<C, L>());
    let [w, x, y, z] = [a, b, c, d].map(Lanes8::to_operand);
    let sum = Lanes8::sum_of_products([[&w, &x], [&y, &z]]);
    assert_congruent(sum, &[[a, b], [c, d]]);
}

#[test]
#[should_panic = "can have the wrong residue"]
fn another_product_is_refused() {
    let [a, b] = from_fn(|_| any_limbs::<Sample, 8>());
    assert_congruent(a.mul(&b), &[[a, a]]);
}

#[test]
#[should_panic = "can have the wrong residue"]
fn a_dropped_carry_is_refused() {
    let a = any_limbs::<Sample, 8>();
    let square = a.square_lazy();
    let cut = |i| Intervals::each(&|lane| square.limb(i).lane(lane).low(LIMB_BITS));
    assert_congruent(Lanes8::from_fn(cut), &[[a, a]]);
}
