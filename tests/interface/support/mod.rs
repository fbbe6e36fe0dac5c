//! What the tests of every curve share.

#[macro_use]
mod assertions;
pub mod convert;
pub mod rng;
pub mod strategies;

use proptest::strategy::Strategy;
pub use test_support::divisor;

/// Cases for a property that costs a few field operations.
pub const MANY: u32 = 512;
/// Cases for a property that costs inversions, square roots or a point multiplication.
pub const SOME: u32 = 96;
/// Cases for a property that costs dozens of point multiplications.
pub const FEW: u32 = 24;

/// Runs `property` on this CPU's share of `cases` seeded inputs.
#[track_caller]
pub fn check<S: Strategy + 'static>(cases: u32, inputs: S, property: impl Fn(S::Value)) {
    test_support::check(test_support::share_of(cases), inputs, property);
}
