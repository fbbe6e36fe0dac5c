//! `lincomb_vartime` at many sizes, beside RustCrypto.
//!
//! The points have known logarithms, so RustCrypto can check a sum of any size with one
//! multiplication.

use std::iter::successors;

use clap::ValueEnum;
use tautochrone::elliptic_curve::group::GroupEncoding;
use tautochrone::elliptic_curve::ops::LinearCombination;
use tautochrone::elliptic_curve::{CurveArithmetic, CurveGroup, Field, Group, SecretKey};

use crate::libraries::Library;
use crate::race::{Encoded, Lap, Race};
use crate::report::{self, ABSENT, Table, figure, ratio};
use crate::single::draw_inputs;
use contenders::job::{Curve, Input};

pub type Options = crate::options::Options<Size, 7>;

/// A number of points.
#[derive(Clone, Copy, PartialEq, PartialOrd, ValueEnum)]
pub enum Size {
    #[value(name = "2")]
    Pair = 2,
    #[value(name = "64")]
    Small = 64,
    #[value(name = "1024")]
    Medium = 1 << 10,
    #[value(name = "65536")]
    Large = 1 << 16,
    #[value(name = "1048576")]
    Huge = 1 << 20,
}

/// Sums of the terms kᵢ·Pᵢ, where Pᵢ = (a + i·b)·G, k₀ = b² + a and kᵢ₊₁ = kᵢ² + a.
struct Sums {
    /// Two inputs, whose secret keys are a and b.
    seeds: Vec<Input>,
    count: usize,
    points_each: usize,
}

impl Sums {
    fn seeds<C: CurveArithmetic>(&self) -> [C::Scalar; 2] {
        [0, 1].map(|i| {
            *SecretKey::<C>::from_slice(&self.seeds[i].secret)
                .unwrap()
                .to_nonzero_scalar()
        })
    }

    /// The pairs (Pᵢ, kᵢ). `lift` multiplies by G, or returns its scalar to give each Pᵢ's logarithm.
    fn terms<C: CurveArithmetic, P: Copy + std::ops::Add<Output = P>>(
        &self,
        lift: fn(&C::Scalar) -> P,
    ) -> Vec<(P, C::Scalar)> {
        let [a, b] = self.seeds::<C>();
        let step = lift(&b);
        let next = |&(point, k): &(P, C::Scalar)| Some((point + step, k.square() + a));
        successors(Some((lift(&a), b.square() + a)), next)
            .take(self.count * self.points_each)
            .collect()
    }

    fn lap<C: CurveArithmetic>(&self) -> Lap {
        let terms = self.terms::<C, _>(C::ProjectivePoint::mul_by_generator);
        let sums = terms
            .chunks(self.points_each)
            .map(C::ProjectivePoint::lincomb_vartime);
        Lap::time(|| sums.collect::<Vec<_>>()).encode(encode::<C>)
    }

    fn expected<C: CurveArithmetic>(&self) -> Encoded {
        let sum = |terms: &[(C::Scalar, C::Scalar)]| {
            let logarithm = terms.iter().map(|&(logarithm, k)| logarithm * k).sum();
            encode::<C>(&C::ProjectivePoint::mul_by_generator(&logarithm))
        };
        self.terms::<C, _>(|&scalar| scalar)
            .chunks(self.points_each)
            .map(sum)
            .collect()
    }
}

fn encode<C: CurveArithmetic>(point: &C::ProjectivePoint) -> Vec<u8> {
    point.to_affine().to_bytes().as_ref().to_vec()
}

/// Microseconds a sum: ours, then RustCrypto's if it ran.
fn times<Ours: CurveArithmetic, Theirs: CurveArithmetic>(
    curve: Curve,
    size: Size,
    rounds: usize,
) -> Vec<f64> {
    let points_each = size as usize;
    let count = (Size::Small as usize).div_ceil(points_each);
    let theirs = (size < Size::Huge).then_some(Library::RustCrypto);
    let mut race = Race::new([Library::Tautochrone].into_iter().chain(theirs));
    for _ in 0..if size < Size::Large { rounds } else { 1 } {
        let sums = Sums {
            seeds: draw_inputs(curve, 2),
            count,
            points_each,
        };
        let outputs = race.round(|library| match library {
            Library::Tautochrone => sums.lap::<Ours>(),
            _ => sums.lap::<Theirs>(),
        });
        let expected = sums.expected::<Theirs>();
        assert!(
            outputs.iter().all(|output| *output == expected),
            "a wrong sum of {points_each} points on {curve}"
        );
    }
    race.best(count).map(|(_, time)| time).collect()
}

pub fn run(options: &Options) {
    println!(
        "Microseconds a point on one thread, best of {} rounds, or of one from {} points. {}\n",
        options.rounds(),
        Size::Large as usize,
        report::RATIOS,
    );
    let mut table = Table::new(["Curve", "Points", "tautochrone", "RustCrypto", "Ratio"]);
    for &curve in options.curves() {
        let times = match curve {
            Curve::P256 => times::<tautochrone::p256::NistP256, p256::NistP256>,
            Curve::P384 => times::<tautochrone::p384::NistP384, p384::NistP384>,
            Curve::P521 => times::<tautochrone::p521::NistP521, p521::NistP521>,
        };
        for &size in options.operations() {
            let times = times(curve, size, options.rounds());
            let points = size as usize;
            let each = |time: f64| figure(time / points as f64);
            let [theirs, ratio] = match times.get(1) {
                Some(&theirs) => [each(theirs), ratio(theirs / times[0])],
                None => [ABSENT; 2].map(str::to_owned),
            };
            table.push(curve, [points.to_string(), each(times[0]), theirs, ratio]);
        }
    }
    println!("{}", table.markdown());
}
