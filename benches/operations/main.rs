//! Times field, scalar, point and protocol operations on each curve.
//!
//! Benchmarks are named `curve/layer/operation`, so `cargo bench -- p384/point` runs one table.

mod fields;
mod harness;
mod points;
mod protocols;

use std::time::Duration;

use criterion::Criterion;
use tautochrone::{p256::NistP256, p384::NistP384, p521::NistP521};

use harness::{Layer, TimedCurve};

fn time_curve<C: TimedCurve + tautochrone::NistCurve>(criterion: &mut Criterion, curve: &str) {
    fields::time_base_field::<C>(Layer::new(criterion, curve, "field"));
    fields::time_scalar_field::<C>(Layer::new(criterion, curve, "scalar"));
    fields::time_chains::<C>(criterion, curve);
    points::time::<C>(Layer::new(criterion, curve, "point"));
    protocols::time::<C>(Layer::new(criterion, curve, "protocol"));
}

fn main() {
    eprintln!("Back end: {}", tautochrone::backend());
    // Criterion's defaults would take a quarter of an hour; its options override these.
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(800))
        .sample_size(30)
        .nresamples(10_000)
        .configure_from_args();
    time_curve::<NistP256>(&mut criterion, "p256");
    time_curve::<NistP384>(&mut criterion, "p384");
    time_curve::<NistP521>(&mut criterion, "p521");
    criterion.final_summary();
}
