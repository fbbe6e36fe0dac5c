//! Reads the count that `tools/qemu-plugin` keeps.

use std::fs::File;
use std::io::{self, Seek, SeekFrom};
use std::os::unix::fs::FileExt;
use std::path::Path;

use events::COUNT_REQUEST;

pub struct Meter {
    file: File,
    /// What the two readings themselves cost.
    overhead: u64,
}

impl Meter {
    /// The plugin answers in `scratch`, a file that this empties. Fails if there is no plugin.
    pub fn new(scratch: &Path) -> io::Result<Self> {
        let mut meter = Self {
            file: File::options().read(true).write(true).open(scratch)?,
            overhead: 0,
        };
        meter.file.set_len(0)?;
        // The first reading also binds the C library's symbols.
        meter
            .reading()
            .map_err(|_| io::Error::other("no plugin answers; run tools/count"))?;
        meter.overhead = meter.count(&mut || ())?;
        Ok(meter)
    }

    /// The instructions that `work` executes, without the operating system's.
    #[inline(never)]
    pub fn count(&self, work: &mut dyn FnMut()) -> io::Result<u64> {
        let start = self.reading()?;
        work();
        Ok(self.reading()? - start - self.overhead)
    }

    fn reading(&self) -> io::Result<u64> {
        let mut bytes = [0; 8];
        (&self.file).seek(SeekFrom::Start(COUNT_REQUEST))?;
        self.file.read_exact_at(&mut bytes, 0)?;
        Ok(u64::from_be_bytes(bytes))
    }
}
