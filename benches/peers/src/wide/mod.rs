//! Every other public operation. The libraries' results must be equal, or, for random signatures,
//! valid.

mod aws_lc;
mod generic;
mod operation;
mod verified_garbage;

use std::hint::black_box;

use crate::libraries::Library;
use crate::options::name;
use crate::race::{Lap, Race};
use crate::report::{self, Baseline, Row};
use crate::single::{INPUTS_PER_ROUND, draw_inputs};
use contenders::job::{Curve, Input};
use contenders::referee::Referee;
use operation::Operation;

pub type Options = crate::options::Options<Operation, 10>;

/// An input with its keys in every format.
struct Sample {
    input: Input,
    compressed: Vec<u8>,
    spki: Vec<u8>,
    sec1: Vec<u8>,
    pkcs8: Vec<u8>,
}

/// One operation over one round's samples.
#[derive(Clone, Copy)]
struct Turn<'a> {
    operation: Operation,
    samples: &'a [Sample],
}

impl<'a> Turn<'a> {
    /// Times `call` on what `load` makes of each sample.
    fn each<I, O>(self, load: impl Fn(&'a Sample) -> I, call: impl Fn(&I) -> O) -> Lap<Vec<O>> {
        let inputs: Vec<_> = self.samples.iter().map(load).collect();
        self.over(&inputs, call)
    }

    /// Times `call` on what `load` makes of each group of samples, of the operation's width.
    fn groups<I, O>(self, load: impl Fn(&Sample) -> I, call: impl Fn(&[I]) -> O) -> Lap<Vec<O>> {
        let inputs: Vec<_> = self.samples.iter().map(load).collect();
        let groups: Vec<_> = inputs.chunks_exact(self.operation.width()).collect();
        self.over(&groups, |group| call(group))
    }

    fn over<I, O>(self, inputs: &[I], call: impl Fn(&I) -> O) -> Lap<Vec<O>> {
        let mut outputs = Vec::with_capacity(inputs.len());
        Lap::time(|| {
            for _ in 0..self.operation.passes() {
                black_box(&mut outputs).clear();
                outputs.extend(inputs.iter().map(|input| call(black_box(input))));
            }
            outputs
        })
    }

    /// `None` if the library lacks the operation.
    fn take(self, library: Library, curve: Curve) -> Option<Lap> {
        Some(match (library, curve) {
            (Library::Tautochrone, Curve::P256) => {
                generic::lap::<tautochrone::p256::NistP256>(self)
            }
            (Library::Tautochrone, Curve::P384) => {
                generic::lap::<tautochrone::p384::NistP384>(self)
            }
            (Library::Tautochrone, Curve::P521) => {
                generic::lap::<tautochrone::p521::NistP521>(self)
            }
            (Library::RustCrypto, Curve::P256) => generic::lap::<p256::NistP256>(self),
            (Library::RustCrypto, Curve::P384) => generic::lap::<p384::NistP384>(self),
            (Library::RustCrypto, Curve::P521) => generic::lap::<p521::NistP521>(self),
            (Library::AwsLc, _) => aws_lc::lap(self, curve)?,
            (Library::VerifiedGarbage, _) => verified_garbage::lap(self, curve)?,
            (Library::Keys | Library::Graviola | Library::Ring, _) => return None,
        })
    }
}

fn row(curve: Curve, operation: Operation, samples: &[Sample]) -> Row {
    let turn = |samples| Turn { operation, samples };
    let has_operation = |&library: &Library| turn(&[]).take(library, curve).is_some();
    let mut race = Race::new(Library::ALL.into_iter().filter(has_operation));
    let referee = Referee::new(curve);
    for samples in samples.chunks(INPUTS_PER_ROUND) {
        let outputs = race.round(|library| turn(samples).take(library, curve).unwrap());
        let all_right = outputs.iter().all(|output| match operation {
            Operation::SignHedged => (samples.iter().zip(output))
                .all(|(sample, signature)| referee.is_signature(&sample.input, signature)),
            _ => *output == outputs[0],
        });
        assert!(all_right, "a wrong answer in {curve} {}", name(&operation));
    }
    let calls = INPUTS_PER_ROUND / operation.width() * operation.passes();
    Row::new(curve, name(&operation), race.best(calls))
}

pub fn run(options: &Options) {
    println!(
        "Microseconds a call, best of {} rounds of {INPUTS_PER_ROUND} inputs. {}",
        options.rounds(),
        report::RATIOS,
    );
    for &curve in options.curves() {
        let inputs = draw_inputs(curve, options.rounds() * INPUTS_PER_ROUND);
        let samples: Vec<_> = inputs
            .into_iter()
            .map(|input| aws_lc::sample(curve, input))
            .collect();
        let rows: Vec<_> = options
            .operations()
            .iter()
            .map(|&operation| row(curve, operation, &samples))
            .collect();
        println!(
            "\n{}",
            report::comparison(&rows, &[Baseline::ANY_PEER, Baseline::RUSTCRYPTO])
        );
    }
}
