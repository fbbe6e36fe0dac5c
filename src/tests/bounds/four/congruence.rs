//! Each product of four lanes is congruent to the right value, at the heaviest weights allowed.
//!
//! result·R′ − a·b is a polynomial in the operands' limbs and the parts of each split. Once the
//! splits' equations have removed the low parts, each coefficient must be a multiple of p.

use super::polynomial::{Polynomial, Split};
use super::{Bound, Element, PRODUCT, any};
use crate::arch::vector32::LANES;
use crate::field::lanes::four::Radix;
use crate::field::{Field, Lanes4};
use crate::p384::NistP384;
use crate::point::{Base, Curve};
use crate::tests::modulus;
use num_bigint::BigInt;
use std::collections::BTreeMap;

/// Weights are below 8.
const MAX_WEIGHT: usize = 7;

/// A polynomial whose coefficients are too long for [`Polynomial`].
#[derive(Default)]
struct Sum(BTreeMap<[u32; 2], BigInt>);

impl Sum {
    fn add(&mut self, factor: &BigInt, polynomial: &Polynomial) {
        for &(term, coefficient) in polynomial.terms() {
            *self.0.entry(term).or_default() += factor * coefficient;
        }
    }

    /// Adds the multiple of value − low − 2^bits·high, which is zero, that removes the low part.
    fn eliminate(&mut self, split: &Split) {
        let unknown = split.low.terms().last().unwrap().0;
        if let Some(factor) = self.0.get(&unknown).cloned() {
            self.add(&factor, &split.value);
            self.add(&-&factor, &split.low);
            self.add(&(-factor << split.bits), &split.high);
        }
    }
}

/// Asserts that operation()·R′ ≡ the sum of sign·a·b mod p, in every lane.
#[track_caller]
fn assert_congruent<C: Curve, const H: usize>(
    operation: impl FnOnce() -> Element<C, H>,
    products: &[(i32, &Element<C, H>, &Element<C, H>)],
) {
    let (result, splits) = Polynomial::with_splits(operation);
    let weight = |limbs: usize| BigInt::from(1) << (limbs * Radix::<Base<C>>::BITS as usize);
    let p = BigInt::from(modulus::<Base<C>>());
    for lane in 0..LANES {
        let limb = |element: &Element<C, H>, i: usize| element.vector(i % H).limb(lane, i / H);
        let mut difference = Sum::default();
        for i in 0..2 * H {
            let factor = weight(i) << Radix::<Base<C>>::MONTGOMERY_BITS;
            difference.add(&factor, &limb(&result, i));
            for (j, &(sign, a, b)) in (0..2 * H).flat_map(|j| products.iter().map(move |p| (j, p)))
            {
                difference.add(&(weight(i + j) * -sign), &limb(a, i).mul(&limb(b, j)));
            }
        }
        splits
            .iter()
            .rev()
            .for_each(|split| difference.eliminate(split));
        let is_congruent = difference.0.values().all(|c| c % &p == BigInt::ZERO);
        assert!(is_congruent, "lane {lane} can have the wrong residue");
    }
}

/// Any value of this weight, between −16p and 16p.
fn of_weight<C: Curve, const H: usize>(weight: usize) -> Element<C, H> {
    any(Bound(weight as i128, 256))
}

/// For each first weight, the heaviest second one that keeps their product within `room`.
fn heaviest_pairs<C: Curve>(room: usize) -> impl Iterator<Item = [usize; 2]> {
    let first = match Radix::<Base<C>>::WRAPS {
        true => 1,
        false => MAX_WEIGHT.min(room),
    };
    (1..=first).map(move |weight| [weight, MAX_WEIGHT.min(room / weight)])
}

for_each_curve!(four: products, squares, differences_of_products);

fn products<C: Curve, const H: usize>() {
    for weights in heaviest_pairs::<C>(Radix::<Base<C>>::HEADROOM) {
        let [a, b] = weights.map(of_weight::<C, H>);
        assert_congruent(|| a.mul(&b), &[(1, &a, &b)]);
    }
}

fn squares<C: Curve, const H: usize>() {
    let a = of_weight::<C, H>(Radix::<Base<C>>::HEADROOM.isqrt());
    assert_congruent(|| a.square(), &[(1, &a, &a)]);
}

/// Where this takes one reduction, the two products share the headroom in every way.
fn differences_of_products<C: Curve, const H: usize>() {
    let headroom = Radix::<Base<C>>::HEADROOM;
    let shares = match H > 5 {
        true => std::vec![[1, 1]],
        false => (1..headroom).map(|room| [room, headroom - room]).collect(),
    };
    for [first, second] in shares {
        for weights in heaviest_pairs::<C>(first) {
            for others in heaviest_pairs::<C>(second) {
                let [[a, b], [c, d]] = [weights, others].map(|pair| pair.map(of_weight::<C, H>));
                let products = [(1, &a, &b), (-1, &c, &d)];
                assert_congruent(|| a.mul_sub_product(&b, [&c, &d]), &products);
            }
        }
    }
}

#[test]
#[should_panic = "can have the wrong residue"]
fn another_product_is_refused() {
    let [a, b] = [PRODUCT; 2].map(any::<NistP384, 7>);
    assert_congruent(|| a.mul(&b), &[(1, &a, &a)]);
}

#[test]
#[should_panic = "can have the wrong residue"]
fn a_dropped_carry_is_refused() {
    use crate::arch::Vector32;

    let a = any::<NistP384, 7>(PRODUCT);
    let cut =
        |square: Element<NistP384, 7>| Lanes4::from_fn(|i| square.vector(i).low_bits([28; 2]));
    assert_congruent(|| cut(a.square()), &[(1, &a, &a)]);
}
