//! Addition chains: fixed powers in few multiplications.

use super::{Field, Prime};
use crate::bigint::{Int, Words};
use crate::erase::wipe;

/// An addition chain, held as the lengths of the runs of ones that it builds.
///
/// Write x⟨k⟩ for x to the power 2ᵏ − 1. Then x⟨a + b⟩ is x⟨a⟩ squared b times and multiplied by
/// x⟨b⟩, so each length is the one before it plus an earlier one. The exponent starts with the
/// longest run, and the rest of its ones are covered, left to right, by the longest runs that fit.
#[derive(Clone, Copy)]
pub struct AdditionChain(&'static [usize]);

const MAX_RUNS: usize = 14;

impl AdditionChain {
    /// Panics unless `runs` starts at 1 and each length follows from those before it.
    pub const fn of_runs(runs: &'static [usize]) -> Self {
        assert!(runs[0] == 1 && runs.len() <= MAX_RUNS);
        let chain = Self(runs);
        for_range!(i in 1, runs.len(), {
            let step = runs[i] - runs[i - 1];
            assert!(step <= runs[i - 1] && runs[chain.longest_within(step)] == step);
        });
        chain
    }

    /// The index of the longest run of at most `length` ones.
    const fn longest_within(self, length: usize) -> usize {
        let mut index = 0;
        while index + 1 < self.0.len() && self.0[index + 1] <= length {
            index += 1;
        }
        index
    }

    /// Raises `base` to the public `exponent`, given `step(a, n, b)` = a^(2ⁿ)·b, or a^(2ⁿ) for no b.
    /// Erases the intermediate powers, with `blank`.
    #[inline(always)]
    pub fn follow<T: Copy, W: Words>(
        self,
        base: T,
        blank: T,
        exponent: &Int<W>,
        mut step: impl FnMut(&T, usize, Option<&T>) -> T,
    ) -> T {
        let mut runs = [base; MAX_RUNS];
        for i in 1..self.0.len() {
            let added = self.0[i] - self.0[i - 1];
            runs[i] = step(&runs[i - 1], added, Some(&runs[self.longest_within(added)]));
        }

        // How many of the bits below `end` are `bit`, counting down.
        let count = |bit, end| {
            (0..end)
                .rev()
                .take_while(|&i| exponent.bits(i, 1) == bit)
                .count()
        };
        let mut remaining = exponent.bit_length_vartime();
        let first = self.longest_within(count(1, remaining));
        let mut power = runs[first];
        remaining -= self.0[first];
        while remaining > 0 {
            let zeros = count(0, remaining);
            let ones = count(1, remaining - zeros);
            let run = (ones > 0).then(|| self.longest_within(ones));
            let shift = zeros + run.map_or(0, |run| self.0[run]);
            power = step(&power, shift, run.map(|run| &runs[run]));
            remaining -= shift;
        }
        wipe(&mut runs, blank);
        power
    }
}

/// a^(2ⁿ)·b, or a^(2ⁿ) for no b.
#[inline(always)]
fn square_then_multiply<F: Field>(a: &F, n: usize, b: Option<&F>) -> F {
    F::outlined(
        #[inline(always)]
        || {
            let power = a.square_repeatedly(n);
            match b {
                Some(b) => power.mul(b),
                None => power,
            }
        },
    )
}

/// x^((t − 1)/2), where m − 1 = 2ˢ·t. For m ≡ 3 mod 4, that is x^((m − 3)/4).
///
/// Requires a weakly reduced value. Ensures a product.
pub fn root_power<M: Prime, F: Field>(x: F) -> F {
    let exponent = const { M::VALUE.shr(M::TWO_ADICITY + 1) };
    M::SPEC
        .chain
        .follow(x, F::zero(), &exponent, square_then_multiply)
}

/// x^(m − 2): the inverse, or zero for zero. The bits of m − 2 are (t − 1)/2, a zero, and s ones.
///
/// Requires a weakly reduced value. Ensures a product.
pub fn invert<M: Prime, F: Field>(x: F) -> F {
    let mut power = square_then_multiply(&root_power::<M, F>(x), 2, Some(&x));
    for _ in 1..M::TWO_ADICITY {
        power = square_then_multiply(&power, 1, Some(&x));
    }
    power
}
