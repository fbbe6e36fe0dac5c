//! Inputs and timing loops for any curve.

use std::hint::black_box;

use criterion::{BenchmarkGroup, Criterion, measurement::WallTime};
use ecdsa::{DigestAlgorithm, EcdsaCurve};
use rand::{SeedableRng, rngs::StdRng};
use tautochrone::elliptic_curve::{
    Curve, CurveArithmetic, Generate,
    hazmat::FieldArithmetic,
    point::DecompressPoint,
    sec1::{FromSec1Point, ModulusSize, ToSec1Point},
};
use tautochrone::p256::hash2curve::GroupDigest;

/// Enough that a branch predictor cannot learn the variable-time operations' inputs.
const INPUTS: usize = 256;

/// The traits that the benchmarks need, under one name. Unlike `NistCurve`, it hides the concrete
/// types, so that each call goes through the ecosystem's traits.
pub trait TimedCurve:
    Curve<FieldBytesSize: ModulusSize>
    + CurveArithmetic<AffinePoint: DecompressPoint<Self> + FromSec1Point<Self> + ToSec1Point<Self>>
    + DigestAlgorithm
    + EcdsaCurve
    + FieldArithmetic
    + GroupDigest
{
}

impl TimedCurve for tautochrone::p256::NistP256 {}
impl TimedCurve for tautochrone::p384::NistP384 {}
impl TimedCurve for tautochrone::p521::NistP521 {}

/// The benchmarks of one layer of one curve.
pub struct Layer<'a> {
    group: BenchmarkGroup<'a, WallTime>,
    rng: StdRng,
}

impl<'a> Layer<'a> {
    pub fn new(criterion: &'a mut Criterion, curve: &str, layer: &str) -> Self {
        Self {
            group: criterion.benchmark_group(format!("{curve}/{layer}")),
            rng: StdRng::seed_from_u64(0),
        }
    }

    /// Many results of `draw`, the same on every run.
    pub fn draw<T>(&mut self, mut draw: impl FnMut(&mut StdRng) -> T) -> Vec<T> {
        (0..INPUTS).map(|_| draw(&mut self.rng)).collect()
    }

    pub fn random<T: Generate>(&mut self) -> Vec<T> {
        self.draw(T::generate_from_rng)
    }

    /// Times one call of `operation`, giving it each of `inputs` in turn.
    pub fn time<I: IntoIterator<Item: Copy>, O>(
        &mut self,
        name: &str,
        inputs: I,
        mut operation: impl FnMut(I::Item) -> O,
    ) {
        let inputs: Vec<_> = inputs.into_iter().collect();
        let mut inputs = inputs.iter().cycle();
        self.group.bench_function(name, |bencher| {
            bencher.iter(|| operation(black_box(*inputs.next().expect("there are inputs"))));
        });
    }
}
