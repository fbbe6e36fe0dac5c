//! The four ordinary calls, one at a time, in every library.
//! [`contenders::job`] says what each includes.

use std::hint::black_box;

use crate::libraries::Library;
use crate::race::{Lap, Race};
use crate::report::{self, Baseline, Row};
use contenders::job::{Curve, Input, OUTPUT_CAPACITY, Operation};
use contenders::referee::Referee;

pub type Options = crate::options::Options<Operation, 15>;

pub const INPUTS_PER_ROUND: usize = 64;

pub fn run(options: &Options) -> Vec<Row> {
    println!(
        "Microseconds a call, best of {} rounds of {INPUTS_PER_ROUND} inputs. {}\n\
         The four peers are {}. The three are {}.\n",
        options.rounds(),
        report::RATIOS,
        Baseline::FOUR_PEERS.names(),
        Baseline::THREE_PEERS.names(),
    );
    let mut rows = Vec::new();
    for &curve in options.curves() {
        for &operation in options.operations() {
            let mut race = Race::new(Library::having(curve));
            for _ in 0..options.rounds() {
                let inputs = draw_inputs(curve, INPUTS_PER_ROUND);
                race.round(|library| turn(library, curve, operation, &inputs));
            }
            rows.push(Row::new(curve, operation, race.best(INPUTS_PER_ROUND)));
        }
    }
    let baselines = [
        Baseline::FOUR_PEERS,
        Baseline::THREE_PEERS,
        Baseline::RUSTCRYPTO,
        Baseline::KEYS_TO_FOUR_PEERS,
        Baseline::KEYS_TO_TYPED,
    ];
    println!("{}", report::comparison(&rows, &baselines));
    rows
}

pub fn draw_inputs(curve: Curve, count: usize) -> Vec<Input> {
    let referee = Referee::new(curve);
    (0..count).map(|_| referee.draw_input()).collect()
}

/// Times one call on each input. Panics if an output is wrong.
pub fn turn(library: Library, curve: Curve, operation: Operation, inputs: &[Input]) -> Lap<()> {
    turn_after(&mut || (), library, curve, operation, inputs)
}

/// A [`turn`] with `prelude` run between the loading of the keys and the timing.
pub fn turn_after(
    prelude: &mut dyn FnMut(),
    library: Library,
    curve: Curve,
    operation: Operation,
    inputs: &[Input],
) -> Lap<()> {
    let referee = Referee::new(curve);
    let contender = library.contender(curve).expect("it has the curve");
    let contender = contender.as_ref();
    let (mut calls, checks): (Vec<_>, Vec<_>) = inputs
        .iter()
        .map(|input| referee.prepare(contender, operation, input))
        .unzip();
    let mut outputs: Vec<_> = inputs
        .iter()
        .map(|_| Vec::with_capacity(OUTPUT_CAPACITY))
        .collect();

    prelude();
    let lap = Lap::time(|| {
        for (call, output) in calls.iter_mut().zip(&mut outputs) {
            call(black_box(output));
        }
    });

    let all_right = checks
        .iter()
        .zip(&outputs)
        .all(|(check, output)| check(output));
    let refuses_forgery =
        operation != Operation::Verify || Referee::refuses_forgery(contender, &inputs[0]);
    assert!(
        all_right && refuses_forgery,
        "{} gave a wrong answer in {curve} {operation}",
        library.name()
    );
    lap
}
