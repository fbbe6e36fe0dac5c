//! Batches, prepared keys and long linear combinations, against the single calls and the vectors.

mod combinations;
mod edge_cases;
mod lengths;

use rand::SeedableRng;
use rand::rngs::StdRng;
use tautochrone::NistCurve;
use tautochrone::elliptic_curve::{Generate, NonZeroScalar};

/// Other CPUs are tested under emulation, and have no lanes.
const THOROUGH: bool = cfg!(target_arch = "x86_64");

fn secrets<C: NistCurve>(seed: u64, count: usize) -> Vec<NonZeroScalar<C>> {
    let mut rng = StdRng::seed_from_u64(seed);
    (0..count)
        .map(|_| NonZeroScalar::generate_from_rng(&mut rng))
        .collect()
}
