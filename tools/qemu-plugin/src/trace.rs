//! Traces the constant-time subject, and prints findings among the subject's own output.
//!
//! The environment gives the address of each [marker], in a variable of the marker's name, and the
//! beginnings of the target's division mnemonics in `divisions`.

use events::{Comparison, Event, Kind, marker};
use std::{cell::RefCell, env, sync::LazyLock};

struct Settings {
    reset: u32,
    start: u32,
    stop: u32,
    divisions: Vec<String>,
}

static SETTINGS: LazyLock<Settings> = LazyLock::new(|| {
    let variable = |name| env::var(name).expect("the checker sets the plugin's variables");
    let address = |name| variable(name).parse().expect("a decimal address");
    Settings {
        reset: address(marker::RESET),
        start: address(marker::START),
        stop: address(marker::STOP),
        divisions: variable("divisions").split(',').map(Into::into).collect(),
    }
});

#[derive(Default)]
struct Tracer {
    comparison: Comparison,
    on: bool,
    /// The last instruction of the block that is running.
    exit: u32,
}

thread_local! {
    static TRACER: RefCell<Tracer> = RefCell::default();
}

pub fn is_division(assembly: &str) -> bool {
    let mut prefixes = SETTINGS.divisions.iter();
    prefixes.any(|prefix| assembly.trim_start().starts_with(prefix))
}

#[inline]
pub fn record(kind: Kind, site: u32, value: u64) {
    TRACER.with_borrow_mut(|tracer| {
        if tracer.on {
            tracer.comparison.push(Event { value, site, kind });
        }
    });
}

/// Execution has reached the straight-line code from `first` to `last`.
pub fn enter_block(first: u32, last: u32) {
    let settings = &*SETTINGS;
    TRACER.with_borrow_mut(|tracer| {
        if tracer.on {
            tracer.comparison.push(Event {
                value: first.into(),
                site: tracer.exit,
                kind: Kind::Branch,
            });
        }
        tracer.exit = last;
        if first == settings.reset {
            tracer.comparison.reset();
        } else if first == settings.start {
            tracer.on = true;
        } else if first == settings.stop {
            tracer.on = false;
            for finding in tracer.comparison.finish() {
                println!("{finding}");
            }
        }
    });
}
