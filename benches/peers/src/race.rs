//! Interleaved timing. Within a round the calls being compared, the entrants, take turns on the
//! same inputs, so that a change in the CPU's speed affects them all. The suites give every round
//! new inputs, so that no branch predictor or cache can learn them.

use std::hint::black_box;
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// A timed turn and what it computed.
pub struct Lap<T = Encoded> {
    pub time: Duration,
    pub output: T,
}

/// Results in a form that two libraries can compare.
pub type Encoded = Vec<Vec<u8>>;

impl<T> Lap<T> {
    pub fn time(work: impl FnOnce() -> T) -> Self {
        let start = Instant::now();
        let output = black_box(work());
        let time = start.elapsed();
        Self { time, output }
    }

    /// Converts the output, outside the timing.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Lap<U> {
        Lap {
            time: self.time,
            output: convert(self.output),
        }
    }
}

impl<T> Lap<Vec<T>> {
    pub fn encode(self, encode: fn(&T) -> Vec<u8>) -> Lap {
        self.map(|results| results.iter().map(encode).collect())
    }
}

/// Keeps each entrant's times.
pub struct Race<E> {
    entrants: Vec<(E, Vec<Duration>)>,
    rounds: usize,
}

impl<E: Copy> Race<E> {
    /// Requires at least one entrant.
    pub fn new(entrants: impl IntoIterator<Item = E>) -> Self {
        let entrants = entrants.into_iter().map(|e| (e, Vec::new())).collect();
        Self {
            entrants,
            rounds: 0,
        }
    }

    /// Runs each entrant once. The outputs are in the order that `new` was given.
    pub fn round<T>(&mut self, mut turn: impl FnMut(E) -> Lap<T>) -> Vec<T> {
        let first = self.rounds % self.entrants.len();
        let (late, early) = self.entrants.split_at_mut(first);
        let turns = early.iter_mut().chain(late).map(|(entrant, times)| {
            let lap = turn(*entrant);
            times.push(lap.time);
            lap.output
        });
        let mut outputs: Vec<_> = turns.collect();
        outputs.rotate_right(first);
        self.rounds += 1;
        outputs
    }

    /// Each entrant's best time for one item of a turn, in microseconds. Requires a round.
    pub fn best(&self, items: usize) -> impl Iterator<Item = (E, f64)> {
        self.ranked(0)
            .map(move |(entrant, time)| (entrant, time / items as f64))
    }

    /// Each entrant's median time for a turn, in microseconds. Requires a round.
    pub fn median(&self) -> impl Iterator<Item = (E, f64)> {
        self.ranked(self.rounds / 2)
    }

    fn ranked(&self, rank: usize) -> impl Iterator<Item = (E, f64)> {
        self.entrants.iter().map(move |(entrant, times)| {
            (
                *entrant,
                microseconds(*times.clone().select_nth_unstable(rank).1),
            )
        })
    }
}

/// A pool that limits the library's `rayon` feature to this many threads.
pub fn threads(count: usize) -> ThreadPool {
    let pool = ThreadPoolBuilder::new().num_threads(count).build();
    pool.expect("the system can start threads")
}

pub fn microseconds(time: Duration) -> f64 {
    1e6 * time.as_secs_f64()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_rotates_and_every_time_counts() {
        let mut race = Race::new([1, 2, 3]);
        let mut order = Vec::new();
        for seconds in [4, 2, 6] {
            let outputs = race.round(|output| {
                order.push(output);
                let time = Duration::from_secs(seconds * output);
                Lap { time, output }
            });
            assert_eq!(outputs, [1, 2, 3]);
        }
        assert_eq!(order, [1, 2, 3, 2, 3, 1, 3, 1, 2]);
        assert!(race.best(2).eq([(1, 1e6), (2, 2e6), (3, 3e6)]));
        assert!(race.median().eq([(1, 4e6), (2, 8e6), (3, 12e6)]));
    }
}
