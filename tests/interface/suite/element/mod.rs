//! What scalars and base-field elements have in common. Compiled for each of the two fields.

mod arithmetic;
mod conversions;
mod field_traits;
mod generic_helpers;
mod inherent;

use super::*;

fn modulus() -> BigUint {
    modulus_of::<TheirElement>()
}

fn values() -> BoxedStrategy<BigUint> {
    residues(&modulus(), &[order(), prime()])
}

/// Pairs that are unrelated, equal or opposite.
fn pairs() -> impl Strategy<Value = (BigUint, BigUint)> {
    prop_oneof![
        6 => (values(), values()),
        1 => values().prop_map(|a| (a.clone(), a)),
        1 => values().prop_map(|a| ((modulus() - &a) % modulus(), a)),
    ]
}

fn our(value: &BigUint) -> Element {
    element(value)
}

fn their(value: &BigUint) -> TheirElement {
    element(value)
}
