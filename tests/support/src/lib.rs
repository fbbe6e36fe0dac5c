//! The seeded property runner and inputs that every package's tests share.

mod curves;
mod integers;
pub mod saving;

pub use integers::{below, check_kernel};
use proptest::strategy::{BoxedStrategy, Strategy};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::{any::Any, env, fmt::Debug, num::NonZeroU32};

/// A slow CPU sets `TAUTOCHRONE_TEST_DIVISOR` to run only one costly case in this many.
pub fn divisor() -> u32 {
    let setting = env::var("TAUTOCHRONE_TEST_DIVISOR");
    setting.map_or(1, |text| text.parse::<NonZeroU32>().unwrap().get())
}

/// The share of a costly property's cases that the [`divisor`] leaves: at least one.
pub fn share_of(cases: u32) -> u32 {
    cases.div_ceil(divisor())
}

/// Runs `property` on the same `cases` inputs every time, and shrinks an input that makes it panic.
#[track_caller]
pub fn check<S: Strategy + 'static>(cases: u32, inputs: S, property: impl Fn(S::Value)) {
    let inputs = inputs.prop_map(|input| Box::new(input) as Box<dyn Input>);
    run(cases, inputs.boxed(), &|input| {
        property(*input.downcast().unwrap())
    });
}

/// Hides an input's type, so that proptest's runner is compiled once and not for each property.
trait Input: Any + Debug {}

impl<T: Any + Debug> Input for T {}

#[track_caller]
fn run(cases: u32, inputs: BoxedStrategy<Box<dyn Input>>, property: &dyn Fn(Box<dyn Any>)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1659),
        failure_persistence: None,
        max_shrink_iters: 64,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&inputs, |input| {
        property(input);
        Ok(())
    });
    if let Err(failure) = outcome {
        panic!("{failure}");
    }
}
