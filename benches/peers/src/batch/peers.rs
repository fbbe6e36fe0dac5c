//! Batches and prepared keys, beside the fastest peer's single call.

use super::workload::{Route, Workload};
use super::{ITEMS, label};
use crate::libraries::Library;
use crate::race::{Lap, Race};
use crate::report::{self, Baseline, Table, figure, ratio};
use crate::single::{self, INPUTS_PER_ROUND};
use contenders::job::{Curve, Operation};

pub type Options = crate::options::Options<Operation, 7>;

const KEYS_PREPARED: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Entrant {
    Batch,
    Peer(Library),
    /// These three run in verification only.
    Prepared,
    Unprepared,
    Preparation,
}

impl Entrant {
    fn all(curve: Curve, operation: Operation) -> Vec<Self> {
        let peers = Library::having(curve)
            .filter(|library| Baseline::FOUR_PEERS.libraries.contains(library));
        let mut all: Vec<_> = peers.map(Self::Peer).chain([Self::Batch]).collect();
        if operation == Operation::Verify {
            all.extend([Self::Prepared, Self::Unprepared, Self::Preparation]);
        }
        all
    }

    fn items(self) -> usize {
        match self {
            Self::Batch | Self::Prepared => ITEMS,
            Self::Peer(_) | Self::Unprepared => INPUTS_PER_ROUND,
            Self::Preparation => KEYS_PREPARED,
        }
    }

    fn turn(self, curve: Curve, operation: Operation, workload: &Workload) -> Lap<()> {
        let (items, calls) = (self.items(), &workload.calls);
        let by = |route| {
            calls
                .lap(operation, route, 0..items)
                .map(|outcome| outcome.results)
        };
        let lap = match self {
            Self::Peer(library) => {
                return single::turn(library, curve, operation, &workload.inputs[..items]);
            }
            Self::Batch => by(Route::Batch),
            Self::Unprepared => by(Route::Loop),
            Self::Prepared => calls.verify_prepared(),
            Self::Preparation => calls.prepare(items),
        };
        lap.map(|results| workload.check(operation, items, &results))
    }
}

/// Each entrant's best time for one item, in microseconds.
struct Times(Vec<(Entrant, f64)>);

impl Times {
    fn new(race: &Race<Entrant>) -> Self {
        Self(
            race.best(1)
                .map(|(entrant, time)| (entrant, time / entrant.items() as f64))
                .collect(),
        )
    }

    fn of(&self, wanted: Entrant) -> f64 {
        let entry = self.0.iter().find(|(entrant, _)| *entrant == wanted);
        entry.expect("it ran").1
    }

    fn fastest_peer(&self) -> (Library, f64) {
        let peers = self.0.iter().filter_map(|&(entrant, time)| match entrant {
            Entrant::Peer(library) => Some((library, time)),
            _ => None,
        });
        report::fastest(peers)
    }

    /// How many times as long as `ours` the fastest peer takes.
    fn ratio(&self, ours: Entrant) -> f64 {
        self.fastest_peer().1 / self.of(ours)
    }

    fn beside_fastest_peer(&self, ours: Entrant) -> [String; 4] {
        let (peer, theirs) = self.fastest_peer();
        [
            figure(self.of(ours)),
            peer.name().to_owned(),
            figure(theirs),
            ratio(self.ratio(ours)),
        ]
    }

    fn break_even(&self) -> [String; 4] {
        let [new, plain, prepared] = [Entrant::Preparation, Entrant::Unprepared, Entrant::Prepared]
            .map(|entrant| self.of(entrant));
        let signatures = if prepared < plain {
            (new / (plain - prepared)).ceil().to_string()
        } else {
            "never".to_owned()
        };
        [figure(new), figure(plain), figure(prepared), signatures]
    }
}

pub fn run(options: &Options) {
    println!(
        "Microseconds an item on one thread, best of {} rounds. {}\n\
         We take {ITEMS} items from loaded values to typed results. A peer makes {INPUTS_PER_ROUND} \
         single calls, which also parse, encode and, in key generation, draw the secret.\n\
         The peers are {}.\n",
        options.rounds(),
        report::RATIOS,
        Baseline::FOUR_PEERS.names(),
    );
    let mut batches = Table::new([
        "Operation",
        "tautochrone",
        "Fastest peer",
        "Its single call",
        "Ratio",
    ]);
    let mut preparation = Table::new([
        "Curve",
        "PreparedVerifyingKey::new",
        "Plain verify",
        "Prepared verify",
        "Signatures to break even",
    ]);
    let mut batch_ratios = Vec::new();
    for &curve in options.curves() {
        let mut races: Vec<_> = (options.operations().iter())
            .map(|&operation| (operation, Race::new(Entrant::all(curve, operation))))
            .collect();
        for _ in 0..options.rounds() {
            let workload = Workload::draw(curve, ITEMS);
            for (operation, race) in &mut races {
                race.round(|entrant| entrant.turn(curve, *operation, &workload));
            }
        }
        for (operation, race) in races {
            let times = Times::new(&race);
            batch_ratios.push(times.ratio(Entrant::Batch));
            batches.push(
                label(curve, operation),
                times.beside_fastest_peer(Entrant::Batch),
            );
            if operation == Operation::Verify {
                batches.push(
                    format!("{curve} prepared verify, one at a time"),
                    times.beside_fastest_peer(Entrant::Prepared),
                );
                preparation.push(curve, times.break_even());
            }
        }
    }
    let mean = ratio(report::geometric_mean(batch_ratios.into_iter()));
    batches.push(
        "Geometric mean, without prepared verify",
        ["", "", "", &mean].map(str::to_owned),
    );
    println!("{}", batches.markdown());
    if options.operations().contains(&Operation::Verify) {
        println!("\n{}", preparation.markdown());
    }
}
