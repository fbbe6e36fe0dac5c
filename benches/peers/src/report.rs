//! The results as Markdown tables.

use std::fmt::Display;

use tabled::{
    builder::Builder,
    settings::{Alignment, Style, object::Columns},
};

use crate::libraries::Library;
use contenders::job::Curve;

/// The cell of a library that did not run.
pub const ABSENT: &str = "–";

pub const RATIOS: &str = "A ratio above 1 is in our favour.";

/// A set of libraries. A ratio compares ours with the fastest of them.
pub struct Baseline {
    heading: &'static str,
    ours: Library,
    pub libraries: &'static [Library],
}

impl Baseline {
    /// The libraries that are built on assembly.
    pub const FOUR_PEERS: Self = Self {
        heading: "vs fastest of four",
        ours: Library::Tautochrone,
        libraries: &[
            Library::AwsLc,
            Library::Graviola,
            Library::Ring,
            Library::VerifiedGarbage,
        ],
    };
    pub const THREE_PEERS: Self = Self {
        heading: "vs fastest of three",
        ours: Library::Tautochrone,
        libraries: &[Library::AwsLc, Library::Graviola, Library::Ring],
    };
    pub const RUSTCRYPTO: Self = Self {
        heading: "vs RustCrypto",
        ours: Library::Tautochrone,
        libraries: &[Library::RustCrypto],
    };
    /// Every library but ours, for suites in which RustCrypto can be the fastest or the only one.
    pub const ANY_PEER: Self = Self {
        heading: "vs fastest peer",
        ours: Library::Tautochrone,
        libraries: Library::ALL.split_at(2).1,
    };
    pub const KEYS_TO_FOUR_PEERS: Self = Self {
        heading: "keys vs fastest of four",
        ours: Library::Keys,
        ..Self::FOUR_PEERS
    };
    pub const KEYS_TO_TYPED: Self = Self {
        heading: "keys vs typed",
        ours: Library::Keys,
        libraries: &[Library::Tautochrone],
    };

    pub fn names(&self) -> String {
        let names: Vec<_> = self
            .libraries
            .iter()
            .map(|library| library.name())
            .collect();
        names.join(", ")
    }
}

/// One operation in several libraries.
pub struct Row {
    pub label: String,
    /// Microseconds. Has tautochrone and RustCrypto at least.
    times: Vec<(Library, f64)>,
}

impl Row {
    pub fn new(
        curve: Curve,
        operation: impl Display,
        times: impl IntoIterator<Item = (Library, f64)>,
    ) -> Self {
        Self {
            label: format!("{curve} {operation}"),
            times: times.into_iter().collect(),
        }
    }

    pub fn time(&self, library: Library) -> Option<f64> {
        self.times
            .iter()
            .find(|(entrant, _)| *entrant == library)
            .map(|&(_, time)| time)
    }

    /// The best time among `libraries`. Requires that one of them ran.
    pub fn best_of(&self, libraries: &[Library]) -> f64 {
        let times = self.times.iter().copied();
        fastest(times.filter(|(library, _)| libraries.contains(library))).1
    }

    /// How many times as long as ours the baseline takes.
    pub fn ratio_to(&self, baseline: &Baseline) -> f64 {
        self.best_of(baseline.libraries) / self.best_of(&[baseline.ours])
    }
}

/// Requires at least one time.
pub fn fastest(times: impl Iterator<Item = (Library, f64)>) -> (Library, f64) {
    times
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .expect("a library ran")
}

/// Requires at least one value.
pub fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}

/// Three significant digits, and every digit before the point.
pub fn figure(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 4.0) as usize;
    format!("{value:.decimals$}")
}

pub fn ratio(value: f64) -> String {
    format!("{value:.2}×")
}

/// A column of labels, and columns of figures.
pub struct Table(Builder);

impl Table {
    pub fn new<'a>(headings: impl IntoIterator<Item = &'a str>) -> Self {
        let mut builder = Builder::new();
        builder.push_record(headings);
        Self(builder)
    }

    pub fn push(&mut self, label: impl Display, cells: impl IntoIterator<Item = String>) {
        self.0
            .push_record([label.to_string()].into_iter().chain(cells));
    }

    pub fn markdown(self) -> String {
        let mut table = self.0.build();
        table
            .with(Style::markdown())
            .modify(Columns::new(1..), Alignment::right());
        table.to_string()
    }
}

/// A column for each library that ran, then our ratio to each baseline. Requires at least one row.
pub fn comparison(rows: &[Row], baselines: &[Baseline]) -> String {
    let mut libraries = Library::ALL.to_vec();
    libraries.retain(|&library| rows.iter().any(|row| row.time(library).is_some()));
    let names = libraries.iter().map(|library| library.name());
    let mut table = Table::new(
        ["Operation"]
            .into_iter()
            .chain(names)
            .chain(baselines.iter().map(|baseline| baseline.heading)),
    );
    for row in rows {
        let times = libraries
            .iter()
            .map(|&library| row.time(library).map_or(ABSENT.to_owned(), figure));
        let ratios = baselines.iter().map(|baseline| row.ratio_to(baseline));
        table.push(&row.label, times.chain(ratios.map(ratio)));
    }
    let means = baselines
        .iter()
        .map(|baseline| geometric_mean(rows.iter().map(|row| row.ratio_to(baseline))));
    let blanks = libraries.iter().map(|_| String::new());
    table.push("Geometric mean", blanks.chain(means.map(ratio)));
    table.markdown()
}

#[cfg(test)]
mod tests {
    use super::*;
    use contenders::job::Operation;

    #[test]
    fn ratios_are_to_the_fastest_of_each_baseline() {
        let row = |operation, ours, ring, verified_garbage, rustcrypto| {
            Row::new(
                Curve::P256,
                operation,
                [
                    (Library::Ring, ring),
                    (Library::VerifiedGarbage, verified_garbage),
                    (Library::Tautochrone, ours),
                    (Library::RustCrypto, rustcrypto),
                ],
            )
        };
        let rows = [
            row(Operation::Sign, 1.0, 8.0, 2.0, 18.0),
            row(Operation::Verify, 4.0, 8.0, 32.0, 2.0),
        ];
        let baselines = [
            Baseline::FOUR_PEERS,
            Baseline::THREE_PEERS,
            Baseline::ANY_PEER,
            Baseline::RUSTCRYPTO,
        ];
        let text = comparison(&rows, &baselines);
        let rows: Vec<_> = text
            .lines()
            .skip(2)
            .map(|line| line.replace(' ', ""))
            .collect();
        assert_eq!(
            rows,
            [
                "|P-256sign|1.00|8.00|2.00|18.0|2.00×|8.00×|2.00×|18.00×|",
                "|P-256verify|4.00|8.00|32.0|2.00|2.00×|2.00×|0.50×|0.50×|",
                "|Geometricmean|||||2.00×|4.00×|1.00×|3.00×|",
            ]
        );
    }
}
