//! The bounds of s390x's vector limbs. The kernel's tests also check each operand
//! of the multiplier as it runs.

use crate::arch::limbs56::{LIMB_BITS, Permutation, Plan, ZERO};
use crate::bigint::Modulus;
use crate::point::{Base, Curve, Order};

for_each_curve!(limbs_and_columns_fit);

fn limbs_and_columns_fit<C: Curve>() {
    check::<Base<C>>();
    check::<Order<C>>();
}

/// The greatest limb that a permutation can give, if the top byte of its second source is zero.
fn greatest_limb(permutation: Permutation) -> u64 {
    let bytes = permutation.map(|index| if index == ZERO { 0 } else { u8::MAX });
    let limbs = bytes.as_chunks().0.iter().copied().map(u64::from_be_bytes);
    limbs.max().unwrap()
}

fn check<M: Modulus>() {
    let (constants, limbs, steps) = (Plan::<M>::CONSTANTS, Plan::<M>::LIMBS, Plan::<M>::STEPS);
    let operand = greatest_limb(constants.rising).max(greatest_limb(constants.falling));
    let quotient = greatest_limb(constants.quotient).max(greatest_limb(constants.last_quotient));
    let modulus = [
        &constants.lowest_limb[..1],
        constants.modulus.as_flattened(),
    ]
    .concat();
    for limb in [&modulus[..], &constants.neg_inverse, &[operand, quotient]].concat() {
        assert!(limb < 1 << LIMB_BITS);
    }
    assert!(M::OPERAND_BITS <= limbs * LIMB_BITS && Plan::<M>::REGISTERS <= 32);
    assert!(modulus[limbs..].iter().all(|&limb| limb == 0));
    assert_eq!(Plan::<M>::NONZERO_PAIRS >> limbs.div_ceil(2), 0);

    assert!(columns_fit([operand, quotient], &modulus, limbs, steps));
    assert!(!columns_fit([u64::MAX, quotient], &modulus, limbs, steps));
}

/// Whether every column's total fits 128 bits. A square's doubled terms stand for two of these.
fn columns_fit([operand, quotient]: [u64; 2], modulus: &[u64], limbs: usize, steps: usize) -> bool {
    let product = |a: u64, b: u64| u128::from(a) * u128::from(b);
    let last_total = (0..steps + limbs).try_fold(0, |below: u128, column: usize| {
        let within = |i: usize, count| column.checked_sub(i).is_some_and(|j| j < count);
        let operands = (0..limbs)
            .filter(|&i| within(i, limbs))
            .map(|_| product(operand, operand));
        let multiples = (0..limbs)
            .filter(|&i| within(i, steps))
            .map(|i| product(quotient, modulus[i]));
        operands
            .chain(multiples)
            .try_fold(below >> LIMB_BITS, u128::checked_add)
    });
    last_total.is_some()
}
