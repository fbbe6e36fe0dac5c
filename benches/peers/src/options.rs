//! The options that the suites share.

use clap::{Args, ValueEnum};

use contenders::job::Curve;

/// The values that were asked for, or all of them if none was.
fn or_all<T: ValueEnum>(asked: &[T]) -> &[T] {
    match asked {
        [] => T::value_variants(),
        _ => asked,
    }
}

/// For a suite whose operations are `O`, with a default number of rounds.
#[derive(Args)]
pub struct Options<O: ValueEnum + Send + Sync + 'static, const ROUNDS: usize> {
    /// Time only these curves
    #[arg(short, long, value_enum, value_delimiter = ',')]
    curve: Vec<Curve>,

    /// Time only these operations
    #[arg(short, long, value_enum, value_delimiter = ',')]
    operation: Vec<O>,

    #[arg(short, long, help = format!("Run this many rounds [default: {ROUNDS}]"))]
    rounds: Option<std::num::NonZeroUsize>,
}

impl<O: ValueEnum + Send + Sync, const ROUNDS: usize> Options<O, ROUNDS> {
    pub fn curves(&self) -> &[Curve] {
        or_all(&self.curve)
    }

    pub fn operations(&self) -> &[O] {
        or_all(&self.operation)
    }

    pub fn rounds(&self) -> usize {
        self.rounds.map_or(ROUNDS, Into::into)
    }
}

/// What the command line calls a value.
pub fn name(value: &impl ValueEnum) -> String {
    let value = value.to_possible_value().expect("no value is skipped");
    value.get_name().to_owned()
}
