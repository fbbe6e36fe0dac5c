//! Tests of the layers below the public interface, against big integers and their portable twins.

/// Makes a test for each curve from each generic function `fn name<C, const N: usize>()`. `N` is the
/// number of vectors in an element of eight lanes or, after `four:`, of four.
macro_rules! for_each_curve {
    ($($test:ident),* $(,)?) => {
        for_each_curve!(@tests eight limbs_for, $($test),*);
    };
    (four: $($test:ident),* $(,)?) => {
        for_each_curve!(@tests four vectors_for, $($test),*);
    };
    (@tests $lanes:ident $count:ident, $($test:ident),*) => {$(
        mod $test {
            for_each_curve!(@curves $lanes $count $test, p256 NistP256, p384 NistP384, p521 NistP521);
        }
    )*};
    (@curves $lanes:ident $count:ident $test:ident, $($module:ident $curve:ident),*) => {$(
        #[test]
        fn $module() {
            type C = crate::$module::$curve;
            super::$test::<C, { crate::field::lanes::$lanes::$count::<crate::point::Base<C>>() }>();
        }
    )*};
}

/// Runs `$body::<C, K, V, N>()` with `V` as the model, then as the real vector type if there is one.
#[cfg(target_arch = "x86_64")]
macro_rules! on_each_vector_type {
    ($method:ident, $vector:ident, $model:ident, $body:ident::<$count:ident>) => {{
        struct Real<C, const N: usize>(core::marker::PhantomData<C>);

        impl<C: crate::mul::fixed_base::Tables, const N: usize> crate::arch::Job for Real<C, N> {
            type Output = ();

            fn run<K: crate::arch::Kernel>(self) {}

            fn $method<K: crate::arch::Kernel, V: crate::arch::$vector>(self) {
                $body::<C, K, V, N>();
            }
        }
        $body::<C, crate::arch::Portable, crate::arch::model::$model, $count>();
        crate::arch::dispatch(Real::<C, $count>(core::marker::PhantomData));
    }};
}

mod backend;
// Only x86-64 has lanes. Elsewhere their model would take minutes under emulation.
#[cfg(target_arch = "x86_64")]
mod bounds;
#[cfg(target_arch = "x86_64")]
mod eight_lanes;
mod field;
#[cfg(target_arch = "x86_64")]
mod four_lanes;
mod kernel;
#[cfg(target_arch = "x86_64")]
mod lane_mul;
mod mul;

use crate::arch::{Int, Modulus, Word, Words};
use crate::field::{Residue, Single};
use num_bigint::BigUint;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::vec;

/// The share of a costly property's cases that `TAUTOCHRONE_TEST_DIVISOR` leaves on a slow CPU.
fn share_of(cases: u32) -> u32 {
    let setting = std::env::var("TAUTOCHRONE_TEST_DIVISOR");
    cases.div_ceil(setting.map_or(1, |text| text.parse().unwrap()))
}

/// Runs a property on `cases` inputs from a fixed seed.
fn check<S: Strategy>(cases: u32, inputs: S, property: impl Fn(S::Value)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&inputs, |input| {
        property(input);
        Ok(())
    });
    outcome.unwrap();
}

fn big<W: Words>(int: &Int<W>) -> BigUint {
    let mut bytes = vec![0; size_of::<W>()];
    int.write_be_bytes(&mut bytes);
    BigUint::from_bytes_be(&bytes)
}

fn int<W: Words>(value: &BigUint) -> Int<W> {
    assert!(value.bits() <= 8 * size_of::<W>() as u64);
    Int::from_be_bytes(&value.to_bytes_be())
}

fn modulus<M: Modulus>() -> BigUint {
    big(&M::VALUE)
}

/// The Montgomery radix R.
fn radix<M: Modulus>() -> BigUint {
    BigUint::from(1u8) << (M::LEN * Word::BITS as usize)
}

fn residue<M: Modulus>(value: &BigUint) -> Residue<M> {
    Residue::from_montgomery_limbs(int(&(value * radix::<M>() % modulus::<M>())))
}

fn value_of<M: Modulus>(single: Single<M>) -> BigUint {
    big(single.to_plain().limbs())
}

/// Integers below `bound`: at either end, in the middle, random, or with limbs at carry boundaries.
fn below(bound: BigUint) -> impl Strategy<Value = BigUint> + Clone {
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
