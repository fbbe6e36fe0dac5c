//! Integers that stand for all inputs at once, as quadratic polynomials in bounded unknowns.
//!
//! Plain intervals would not see that Karatsuba's products cancel. A polynomial is exact until a
//! shift or a mask, whose result is a new unknown.

use std::cell::RefCell;
use std::vec::Vec;

/// The least and the greatest value.
pub type Range = [i128; 2];

/// The coefficients of products of two unknowns, in order. Unknown 0 is the number one.
#[derive(Clone, Default, PartialEq)]
pub struct Polynomial(Vec<([u32; 2], i128)>);

/// The equation value = low + 2^bits·high, where each part is a constant plus a new unknown.
pub struct Split {
    pub value: Polynomial,
    pub bits: u32,
    pub low: Polynomial,
    pub high: Polynomial,
}

std::thread_local! {
    static UNKNOWNS: RefCell<Vec<Range>> = RefCell::new(std::vec![[1, 1]]);
    /// Kept only inside [`Polynomial::with_splits`], as whole formulas make very many.
    static SPLITS: RefCell<Option<Vec<Split>>> = const { RefCell::new(None) };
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
    pub fn mul(&self, other: &Self) -> Self {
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
        match self.recorded_split(bits) {
            Some([_, high]) => high,
            None => Self::between(self.range().map(|end| end >> bits)),
        }
    }

    /// The value mod 2^bits.
    pub fn low(&self, bits: u32) -> Self {
        (self.wrapped(0, bits))
            .or_else(|| self.recorded_split(bits).map(|[low, _]| low))
            .unwrap_or_else(|| Self::between([0, (1 << bits) - 1]))
    }

    /// Runs `body`, and also returns the equations of its shifts and masks, in order.
    pub fn with_splits<R>(body: impl FnOnce() -> R) -> (R, Vec<Split>) {
        SPLITS.set(Some(Vec::new()));
        (body(), SPLITS.take().unwrap())
    }

    /// The low and the high part, if splits are being kept and the high part is not constant.
    /// Values that differ by a constant multiple of 2^bits share their unknowns.
    fn recorded_split(&self, bits: u32) -> Option<[Self; 2]> {
        SPLITS.with_borrow_mut(|splits| {
            let splits = (splits.as_mut()).filter(|_| self.wrapped(0, bits).is_none())?;
            let constant = self.0.iter().find(|term| term.0 == [0, 0]);
            let multiple = Self::constant(constant.map_or(0, |term| term.1 >> bits));
            let value = self.plus(-1 << bits, &multiple);
            let known =
                (splits.iter()).position(|split| split.bits == bits && split.value == value);
            let index = known.unwrap_or_else(|| {
                splits.push(Split {
                    low: Self::between([0, (1 << bits) - 1]),
                    high: Self::between(value.range().map(|end| end >> bits)),
                    value,
                    bits,
                });
                splits.len() - 1
            });
            let Split { low, high, .. } = &splits[index];
            Some([low.clone(), high.plus(1, &multiple)])
        })
    }

    /// Each pair of unknowns, with its coefficient.
    pub fn terms(&self) -> &[([u32; 2], i128)] {
        &self.0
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
