//! What a watched program and its watcher share: markers, events and the comparison of traces.

use std::collections::HashSet;
use std::fmt;

/// A program asks the QEMU plugin how many instructions have run by seeking to this offset in a file.
/// The plugin then writes the count at the start of that file, as eight big-endian bytes.
pub const COUNT_REQUEST: u64 = 0x7a07_c407;

/// How the names of the subject's operations begin. The taint check makes one run for each.
pub const CURVE_PREFIXES: &[&str] = &["p256/", "p384/", "p521/"];

/// The subject's functions that a tracer watches for.
pub mod marker {
    /// The next trace is of another operation.
    pub const RESET: &str = "trace_reset";
    pub const START: &str = "trace_start";
    pub const STOP: &str = "trace_stop";
}

/// What an instruction may leak.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[repr(u32)]
pub enum Kind {
    /// Where execution goes next.
    Branch,
    /// The address of a load or store.
    Address,
    /// The bytes that a vector load or store touches.
    Mask,
    /// A division, whose time depends on its operands. Never allowed.
    Division,
    /// A vector load or store whose addresses come from a vector. Never allowed.
    Gather,
}

impl Kind {
    /// In the order of their discriminants.
    pub const ALL: [Self; 5] = [
        Self::Branch,
        Self::Address,
        Self::Mask,
        Self::Division,
        Self::Gather,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Branch => "branch",
            Self::Address => "address",
            Self::Mask => "mask",
            Self::Division => "division",
            Self::Gather => "gather",
        }
    }
}

/// One thing that the instruction at `site` did. The subject is linked below 2 GiB.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[repr(C)]
pub struct Event {
    pub value: u64,
    pub site: u32,
    pub kind: Kind,
}

/// An instruction that leaked. Displays as the line that the checker reads.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub struct Finding {
    pub kind: Kind,
    pub site: u32,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "finding {} {:#x}", self.kind.name(), self.site)
    }
}

/// Compares each trace of an operation with its first, event by event.
#[derive(Default)]
pub struct Comparison {
    first: Vec<Event>,
    state: State,
    findings: HashSet<Finding>,
}

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Recording,
    /// In step with the first trace, at this index.
    Following(usize),
    /// Took another branch than the first trace, so nothing more can be compared.
    Diverged,
}

impl Comparison {
    /// Forgets the first trace.
    pub fn reset(&mut self) {
        self.first.clear();
        self.state = State::Recording;
    }

    #[inline]
    pub fn push(&mut self, event: Event) {
        if matches!(event.kind, Kind::Division | Kind::Gather) {
            self.report(event.kind, event.site);
        }
        match self.state {
            State::Recording => self.first.push(event),
            State::Following(i) => {
                self.state = State::Following(i + 1);
                if self.first.get(i) != Some(&event) {
                    self.differ(self.first.get(i).copied(), event);
                }
            }
            State::Diverged => {}
        }
    }

    #[cold]
    fn differ(&mut self, expected: Option<Event>, event: Event) {
        let in_step = expected.is_some_and(|e| (e.site, e.kind) == (event.site, event.kind));
        // Events also fall out of step where a predicated load or store is skipped.
        let kind = if in_step { event.kind } else { Kind::Branch };
        self.report(kind, event.site);
        if kind == Kind::Branch {
            self.state = State::Diverged;
        }
    }

    #[cold]
    fn report(&mut self, kind: Kind, site: u32) {
        self.findings.insert(Finding { kind, site });
    }

    /// Ends a trace, and gives what it showed.
    pub fn finish(&mut self) -> Vec<Finding> {
        if let State::Following(i) = self.state
            && let Some(missing) = self.first.get(i)
        {
            self.report(Kind::Branch, missing.site);
        }
        self.state = State::Following(0);
        let mut findings: Vec<_> = self.findings.drain().collect();
        findings.sort_by_key(|finding| finding.site);
        findings
    }
}

#[cfg(test)]
mod tests {
    use super::Kind::{Address, Branch, Division};
    use super::*;

    type Trace<'a> = &'a [(Kind, u32, u64)];

    const FIRST: Trace = &[(Address, 1, 80), (Branch, 2, 0), (Address, 3, 96)];

    fn findings(second: Trace) -> Vec<(Kind, u32)> {
        let mut comparison = Comparison::default();
        let mut run = |trace: Trace| {
            for &(kind, site, value) in trace {
                comparison.push(Event { value, site, kind });
            }
            comparison.finish()
        };
        assert_eq!(run(FIRST), []);
        run(second).iter().map(|f| (f.kind, f.site)).collect()
    }

    #[test]
    fn equal_traces_show_nothing() {
        assert_eq!(findings(FIRST), []);
    }

    #[test]
    fn every_differing_address_is_reported() {
        let second = [(Address, 1, 88), (Branch, 2, 0), (Address, 3, 97)];
        assert_eq!(findings(&second), [(Address, 1), (Address, 3)]);
    }

    #[test]
    fn after_a_branch_only_forbidden_instructions_are_reported() {
        let second = [FIRST[0], (Branch, 2, 1), (Address, 7, 0), (Division, 8, 0)];
        assert_eq!(findings(&second), [(Branch, 2), (Division, 8)]);
    }

    #[test]
    fn a_shorter_or_longer_trace_differs() {
        assert_eq!(findings(&FIRST[..2]), [(Branch, 3)]);
        assert_eq!(
            findings(&[FIRST, &[(Address, 4, 0)]].concat()),
            [(Branch, 4)]
        );
    }
}
