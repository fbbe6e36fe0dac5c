//! Hashes a message of any size in constant memory.

use super::Input;
use crate::problem::Result;
use clap::ValueHint::FilePath;
use std::io::{self, Read};
use tautochrone::keys::{Curve, Digest, Hash, Hasher};

#[derive(Debug, clap::Args)]
pub struct Message {
    /// The message, of any size
    #[arg(value_hint = FilePath)]
    pub file: Input,
    /// sha256, sha384 or sha512 [default: sha256 on P-256, sha384 on P-384, sha512 on P-521]
    #[arg(long)]
    pub hash: Option<Hash>,
}

impl Message {
    pub fn hash(&self, curve: Curve) -> Hash {
        self.hash.unwrap_or(curve.default_hash())
    }

    pub fn digest(&self, curve: Curve) -> Result<Digest> {
        let mut hasher = self.hash(curve).hasher();
        self.feed(self.file.open()?, &mut hasher)
            .map_err(|error| self.file.unreadable(&error))?;
        Ok(hasher.finish())
    }

    #[cfg(not(target_family = "wasm"))]
    fn feed(&self, reader: impl Read + Send, hasher: &mut Hasher) -> io::Result<()> {
        let mut progress = super::progress::Progress::start(&self.file);
        super::read_ahead::each_chunk(reader, |chunk| {
            hasher.update(chunk);
            progress.advance(chunk.len());
        })
    }

    /// WebAssembly has no threads.
    #[cfg(target_family = "wasm")]
    fn feed(&self, mut reader: impl Read, hasher: &mut Hasher) -> io::Result<()> {
        io::copy(&mut reader, hasher).map(drop)
    }
}
