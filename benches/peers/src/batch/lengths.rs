//! How a batch's cost depends on its length and on the number of threads.

use std::num::NonZeroUsize;

use clap::Args;
use rayon::ThreadPool;

use super::workload::{Outcome, Route, Workload};
use super::{ITEMS, label};
use crate::race::{self, Lap, Race};
use crate::report::{Table, figure, ratio};
use contenders::job::Operation;

/// Two full sets of eight lanes, and one more item.
const LONGEST_SHORT: usize = 17;

/// A short batch is over quickly, so it can have more rounds, and its timing needs them.
const SHORT_ROUNDS_PER_ROUND: usize = 5;

#[derive(Args)]
#[group(skip)]
pub struct Options {
    #[command(flatten)]
    common: crate::options::Options<Operation, 3>,

    /// The length of the long batch, which takes most of the suite's time
    #[arg(long, value_name = "ITEMS", default_value = "100000")]
    long: NonZeroUsize,
}

/// The time of a batch divided by that of a loop of single calls, on the same items.
fn batch_over_loop(workload: &Workload, operation: Operation, length: usize, rounds: usize) -> f64 {
    let mut race = Race::new([Route::Batch, Route::Loop]);
    for round in 0..rounds {
        let items = round * length..(round + 1) * length;
        let outcomes = race.round(|route| workload.calls.lap(operation, route, items.clone()));
        assert!(
            outcomes[0].results == outcomes[1].results,
            "a batch of {length} differs from a loop in {operation}"
        );
    }
    let times: Vec<_> = race.best(length).map(|(_, time)| time).collect();
    times[0] / times[1]
}

fn short_cells(workload: &Workload, operation: Operation, rounds: usize) -> [String; 4] {
    let ratios: Vec<_> = (1..=LONGEST_SHORT)
        .map(|length| batch_over_loop(workload, operation, length, rounds))
        .collect();
    let (length, &worst) = (1..)
        .zip(&ratios)
        .max_by(|a: &(usize, &f64), b| a.1.total_cmp(b.1))
        .expect("there are lengths");
    [
        ratio(ratios[0]),
        ratio(ratios[LONGEST_SHORT - 1]),
        ratio(worst),
        length.to_string(),
    ]
}

/// Times a batch and checks its results. Also gives its working memory in KiB.
fn batch_in(
    pool: &ThreadPool,
    workload: &Workload,
    operation: Operation,
    length: usize,
) -> Lap<f64> {
    let lap = pool.install(|| workload.calls.lap(operation, Route::Batch, 0..length));
    lap.map(
        |Outcome {
             results,
             working_bytes,
         }| {
            workload.check(operation, length, &results);
            working_bytes as f64 / 1024.0
        },
    )
}

fn long_cells(
    pools: &[ThreadPool; 2],
    workload: &Workload,
    operation: Operation,
    options: &Options,
) -> [String; 6] {
    let mut race = Race::new(pools);
    let mut memory = 0.0;
    for _ in 0..options.common.rounds() {
        memory = race.round(|pool| batch_in(pool, workload, operation, ITEMS))[0];
    }
    let times: Vec<_> = race.best(ITEMS).map(|(_, time)| time).collect();
    let long = batch_in(&pools[0], workload, operation, options.long.get());
    [
        figure(times[0]),
        figure(race::microseconds(long.time) / options.long.get() as f64),
        format!("{memory:.1}"),
        format!("{:.1}", long.output),
        figure(times[1]),
        ratio(times[0] / times[1]),
    ]
}

pub fn run(options: &Options) {
    let (rounds, long) = (options.common.rounds(), options.long);
    let short_rounds = SHORT_ROUNDS_PER_ROUND * rounds;
    let pools = [1, 2].map(race::threads);
    let mut short_table = Table::new([
        "Operation",
        "At 1",
        &format!("At {LONGEST_SHORT}"),
        "Worst",
        "Its length",
    ]);
    let mut long_table = Table::new([
        "Operation",
        &format!("µs at {ITEMS}"),
        &format!("µs at {long}"),
        &format!("KiB at {ITEMS}"),
        &format!("KiB at {long}"),
        "µs on two threads",
        "Speed-up",
    ]);
    for &curve in options.common.curves() {
        let workload = Workload::draw(curve, ITEMS);
        for &operation in options.common.operations() {
            let short = pools[0].install(|| short_cells(&workload, operation, short_rounds));
            short_table.push(label(curve, operation), short);
            long_table.push(
                label(curve, operation),
                long_cells(&pools, &workload, operation, options),
            );
        }
    }
    println!(
        "A batch's time over that of a loop of our single calls, at lengths 1 to {LONGEST_SHORT}, \
         best of {short_rounds} rounds. Below 1, the batch is faster.\n\n{}\n",
        short_table.markdown()
    );
    println!(
        "Time an item and peak heap, inputs and results aside, on one thread; then {ITEMS} items on \
         two. Best of {rounds} rounds, but the long batch, which repeats those items, runs once.\n\n{}",
        long_table.markdown()
    );
}
