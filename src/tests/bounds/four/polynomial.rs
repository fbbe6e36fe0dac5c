//! Integers that stand for all inputs at once, as quadratic polynomials in bounded unknowns.
//!
//! Plain intervals would not see that Karatsuba's products cancel. A polynomial is exact until a
//! shift or a mask, whose result is a new unknown.

use std::cell::RefCell;
use std::vec::Vec;

/// The least and the greatest value.
pub type Range = [i128; 2];

/// The coefficients of products of two unknowns, in order. Unknown 0 is the number one.
#[derive(Clone, Default)]
pub struct Polynomial(Vec<([u32; 2], i128)>);

std::thread_local! {
    static UNKNOWNS: RefCell<Vec<Range>> = RefCell::new(std::vec![[1, 1]]);
}

impl Polynomial {
    pub fn constant(value: i128) -> Self {
        Self::collect(std::vec![([0, 0], value)])
    }

    /// Any integer in the range. Its unknown is centred on zero, which keeps products' ranges tight.
    pub fn between([least, greatest]: Range) -> Self {
        let middle = (least + greatest + 1) >> 1;
        if least == greatest {
            return Self::constant(middle);
        }
        UNKNOWNS.with_borrow_mut(|unknowns| {
            unknowns.push([least - middle, greatest - middle]);
            Self::collect(std::vec![
                ([0, 0], middle),
                ([0, unknowns.len() as u32 - 1], 1)
            ])
        })
    }

    pub fn range(&self) -> Range {
        UNKNOWNS.with_borrow(|unknowns| {
            self.0
                .iter()
                .fold([0, 0], |[least, greatest], &([i, j], coefficient)| {
                    let ([a, b], [c, d]) = (unknowns[i as usize], unknowns[j as usize]);
                    let mut corners =
                        [a * c, a * d, b * c, b * d].map(|corner| corner * coefficient);
                    corners.sort_unstable();
                    [least + corners[0], greatest + corners[3]]
                })
        })
    }

    /// self + factor·other.
    pub fn plus(&self, factor: i128, other: &Self) -> Self {
        let scaled = other
            .0
            .iter()
            .map(|&(term, coefficient)| (term, factor * coefficient));
        Self::collect(self.0.iter().copied().chain(scaled).collect())
    }

    /// Requires linear polynomials.
    pub fn times(&self, other: &Self) -> Self {
        let pairs = self
            .0
            .iter()
            .flat_map(|a| other.0.iter().map(move |b| (a, b)));
        let terms = pairs.map(|(&([one, i], a), &([other_one, j], b))| {
            assert_eq!([one, other_one], [0, 0]);
            ([i.min(j), i.max(j)], a * b)
        });
        Self::collect(terms.collect())
    }

    /// The value over 2^bits, rounded down.
    pub fn high(&self, bits: u32) -> Self {
        Self::between(self.range().map(|end| end >> bits))
    }

    /// The value mod 2^bits.
    pub fn low(&self, bits: u32) -> Self {
        self.wrapped(0, bits)
            .unwrap_or_else(|| Self::between([0, (1 << bits) - 1]))
    }

    /// The value mod 2^bits, from `least` up, if that takes off the same amount for every input.
    pub fn wrapped(&self, least: i128, bits: u32) -> Option<Self> {
        let [first, last] = self.range().map(|end| (end - least) >> bits);
        (first == last).then(|| self.plus(-first, &Self::constant(1 << bits)))
    }

    fn collect(mut terms: Vec<([u32; 2], i128)>) -> Self {
        terms.sort_by_key(|&(term, _)| term);
        let runs = terms.chunk_by(|a, b| a.0 == b.0);
        let sums = runs.map(|run| (run[0].0, run.iter().map(|term| term.1).sum()));
        Self(sums.filter(|term| term.1 != 0).collect())
    }
}
