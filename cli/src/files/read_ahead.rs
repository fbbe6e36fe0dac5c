//! Reads on a second thread, so that hashing never waits for the system to copy.

use std::io::{self, ErrorKind, Read};
use std::{sync::mpsc, thread};

/// Large enough to hide the cost of waking the other thread.
const CHUNK: usize = 1 << 20;
const CHUNKS: usize = 3;
const PAGE: usize = 4096;

/// Passes all that `reader` has to `consume`, in order.
pub fn each_chunk(mut reader: impl Read + Send, mut consume: impl FnMut(&[u8])) -> io::Result<()> {
    // Zen 3 copies five times slower to just past a page boundary, where large allocations start.
    let mut memory = vec![0; CHUNKS * CHUNK + PAGE];
    let start = memory.as_ptr().addr().wrapping_neg() % PAGE;
    let fresh = memory[start..].as_chunks_mut::<CHUNK>().0.iter_mut();
    thread::scope(|scope| {
        let ((fill, filled), (recycle, recycled)) = (mpsc::channel(), mpsc::channel());
        let reading = thread::Builder::new().spawn_scoped(scope, move || {
            for chunk in fresh.chain(recycled) {
                let length = read_some(&mut reader, chunk)?;
                if length == 0 || fill.send((chunk, length)).is_err() {
                    break;
                }
            }
            Ok(())
        })?;
        for (chunk, length) in filled {
            consume(&chunk[..length]);
            // This fails once the reader has finished.
            let _ = recycle.send(chunk);
        }
        reading.join().expect("reading does not panic")
    })
}

fn read_some(reader: &mut impl Read, chunk: &mut [u8]) -> io::Result<usize> {
    loop {
        match reader.read(chunk) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            outcome => return outcome,
        }
    }
}
