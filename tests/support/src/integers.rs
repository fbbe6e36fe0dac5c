//! Integers that reach the carries of a modular routine.

use crate::check;
use num_bigint::BigUint;
use proptest::prelude::*;

/// Runs a property of a kernel on two integers below the modulus, then two below the radix. The
/// prover's mutation run replays these operands.
pub fn check_kernel(modulus: &BigUint, radix: &BigUint, property: impl Fn([BigUint; 4])) {
    let [reduced, wide] = [modulus, radix].map(|bound| below(bound.clone()));
    let inputs = (reduced.clone(), reduced, wide.clone(), wide);
    check(3000, inputs, |operands| property(operands.into()));
}

/// Integers below `bound`: at either end, in the middle, random, or with limbs at carry boundaries.
pub fn below(bound: BigUint) -> impl Strategy<Value = BigUint> + Clone + 'static {
    // `prop_oneof` would seed a new generator for each of its arms, at every limb.
    let limb = (0..6usize, any::<u64>())
        .prop_map(|(kind, random)| [0, 1, u64::MAX, u64::MAX - 1, 1 << 31, random][kind]);
    let random = proptest::collection::vec(any::<u64>(), 19).prop_map(|limbs| (32, limbs));
    let edges = (
        prop_oneof![Just(30usize), Just(32), Just(52), Just(60), Just(64)],
        proptest::collection::vec(limb, 19),
    );
    (prop_oneof![random, edges], 0..10u8, 0..40u8).prop_map(
        move |((width, limbs), shape, small)| {
            let join = |sum, limb| (sum << width) + (limb & (u64::MAX >> (64 - width)));
            let joined =
                limbs.into_iter().fold(BigUint::ZERO, join) % (BigUint::from(1u8) << bound.bits());
            match shape {
                0 => small.into(),
                1 => &bound - 1u8 - small,
                2 => &bound / 2u8 + small - 20u8,
                _ => joined % &bound,
            }
        },
    )
}
