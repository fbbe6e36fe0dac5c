//! The symbols that a tracer or the loader finds.

use events::Event;
use std::hint::black_box;
use std::sync::atomic::{AtomicPtr, Ordering::SeqCst};

/// Silences memcheck before `main`. It wrongly reports a static program's first heap pages as
/// undefined.
#[used]
#[unsafe(link_section = ".init_array")]
static SILENCE: extern "C" fn() = {
    extern "C" fn silence() {
        crabgrind::valgrind::disable_error_reporting();
    }
    silence
};

// The bodies differ so that the functions are not merged.

#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn trace_reset() {
    black_box(0x11111111);
}

#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn trace_start() {
    black_box(0x22222222);
}

#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn trace_stop() {
    black_box(0x33333333);
}

/// Where the probes in a rewritten x86-64 subject put their next event.
#[unsafe(no_mangle)]
static trace_cursor: AtomicPtr<Event> = AtomicPtr::new(std::ptr::null_mut());

/// The events from those probes. It stays empty in a subject that has none.
pub struct Log(Vec<Event>);

impl Default for Log {
    fn default() -> Self {
        // Many times the longest trace. Only the pages that are written take memory.
        Self(Vec::with_capacity(if cfg!(target_arch = "x86_64") {
            1 << 26
        } else {
            0
        }))
    }
}

impl Log {
    /// Runs `body` between the markers.
    #[inline(never)]
    pub fn record(&mut self, body: &mut dyn FnMut()) -> &[Event] {
        self.0.clear();
        let first = self.0.as_mut_ptr();
        black_box(&trace_cursor).store(first, SeqCst);
        trace_start();
        black_box(body)();
        trace_stop();
        let end = black_box(&trace_cursor).load(SeqCst);
        let length = (end.addr() - first.addr()) / size_of::<Event>();
        assert!(length <= self.0.capacity(), "the trace overran its log");
        // SAFETY: a probe writes a whole, valid event for each place that it advances the cursor.
        unsafe { self.0.set_len(length) };
        &self.0
    }
}
