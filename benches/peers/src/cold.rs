//! Calls in a new process, or with empty caches. These report medians, as the best time would be
//! that of the warmest call.

use std::hint::black_box;
use std::num::NonZeroU16;
use std::process::{Command, Stdio};
use std::time::Duration;

use clap::Args;

use crate::libraries::Library;
use crate::options::name;
use crate::race::{Lap, Race};
use crate::report::{self, Baseline, Row};
use crate::single;
use contenders::job::{Curve, Input, OUTPUT_CAPACITY, Operation};
use contenders::referee::Referee;

const CACHE_LINE: usize = 64;

#[derive(Args)]
#[group(skip)]
pub struct Options {
    #[command(flatten)]
    common: crate::options::Options<Operation, 41>,

    /// Empty the caches by writing this many MiB, which should be well over the last level's size
    #[arg(long, value_name = "MIB", default_value = "128")]
    evict: NonZeroU16,
}

/// What a new process is to do. The input is in hexadecimal.
#[derive(Args)]
pub struct FirstCall {
    library: Library,
    curve: Curve,
    operation: Operation,
    secret: String,
    public: String,
    message: String,
    signature: String,
}

impl FirstCall {
    /// Prints the nanoseconds taken. Loading the key is timed too, since it would warm the library.
    pub fn run(&self) {
        let bytes = |text| hex::decode(text).expect("the input is hexadecimal");
        let input = Input {
            secret: bytes(&self.secret),
            public: bytes(&self.public),
            message: bytes(&self.message).try_into().expect("the message fits"),
            signature: bytes(&self.signature),
        };
        let referee = Referee::new(self.curve);
        let contender = self
            .library
            .contender(self.curve)
            .expect("it has the curve");
        let mut output = Vec::with_capacity(OUTPUT_CAPACITY);
        let lap = Lap::time(|| {
            let (mut call, is_right) = referee.prepare(contender.as_ref(), self.operation, &input);
            call(&mut output);
            is_right
        });
        assert!(
            (lap.output)(&output),
            "{} gave a wrong answer",
            self.library.name()
        );
        println!("{}", lap.time.as_nanos());
    }
}

fn in_new_process(library: Library, curve: Curve, operation: Operation, input: &Input) -> Lap<()> {
    let child = Command::new(std::env::current_exe().expect("the program has a path"))
        .args([
            "first-call",
            &name(&library),
            &name(&curve),
            &name(&operation),
        ])
        .args(
            [
                &input.secret[..],
                &input.public,
                &input.message,
                &input.signature,
            ]
            .map(hex::encode),
        )
        .stderr(Stdio::inherit())
        .output()
        .expect("the program can start itself");
    assert!(
        child.status.success(),
        "the first call of {curve} {operation} failed"
    );
    let nanoseconds = String::from_utf8_lossy(&child.stdout).trim().parse();
    Lap {
        time: Duration::from_nanos(nanoseconds.expect("it prints a time")),
        output: (),
    }
}

/// The medians of `turn`, with a new input in each round.
fn table(
    options: &Options,
    operations: &[Operation],
    turn: &mut dyn FnMut(Library, Curve, Operation, &Input) -> Lap<()>,
) -> String {
    let mut rows = Vec::new();
    for &curve in options.common.curves() {
        for &operation in operations {
            let mut race = Race::new(Library::having(curve));
            for input in single::draw_inputs(curve, options.common.rounds()) {
                race.round(|library| turn(library, curve, operation, &input));
            }
            rows.push(Row::new(curve, operation, race.median()));
        }
    }
    report::comparison(&rows, &[Baseline::ANY_PEER, Baseline::RUSTCRYPTO])
}

pub fn run(options: &Options) {
    let (rounds, operations) = (options.common.rounds(), options.common.operations());
    println!(
        "Microseconds for the first call in a new process, median of {rounds}. Signing includes \
         loading the key, ECDH generating one, and any call seeding the generator it draws on. {}\n",
        report::RATIOS,
    );
    println!("{}", table(options, operations, &mut in_new_process));
    if !operations.contains(&Operation::Sign) {
        return;
    }

    println!(
        "\nMicroseconds to sign with a loaded key after writing {} MiB, median of {rounds}.\n",
        options.evict
    );
    let mut ballast = vec![0u8; usize::from(options.evict.get()) << 20];
    let mut evict = || {
        for line in black_box(&mut ballast).chunks_mut(CACHE_LINE) {
            line[0] = line[0].wrapping_add(1);
        }
    };
    let mut with_cold_caches = |library, curve, operation, input: &Input| {
        single::turn_after(
            &mut evict,
            library,
            curve,
            operation,
            std::slice::from_ref(input),
        )
    };
    println!(
        "{}",
        table(options, &[Operation::Sign], &mut with_cold_caches)
    );
}
