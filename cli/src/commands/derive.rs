//! `tautochrone derive`.

use super::text_encoding::TextEncoding;
use crate::files::{Access, Encoding, Input, KeyOptions, Output};
use crate::problem::{Problem, Result};
use clap::ValueHint::FilePath;
use tautochrone::keys::Key;

const EXAMPLES: &str = "\
The secret is the shared point's x, in lower-case hex. Derive keys from it with a KDF.

Example:
  tautochrone derive --key key.pem --peer public.pem";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Your private key
    #[arg(short, long, value_name = "FILE", value_hint = FilePath)]
    key: Input,
    /// The other side's public key or certificate
    #[arg(long, value_name = "FILE", value_hint = FilePath)]
    peer: Input,
    /// As --kid, for the other side's JWK set
    #[arg(long, value_name = "KID", allow_hyphen_values = true)]
    peer_kid: Option<String>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    keys: KeyOptions,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let inputs = self.keys.inputs([&self.key, &self.peer])?;
        let destination = self.output.prepare(Encoding::Text, inputs)?;
        let reader = self.keys.reader()?;
        let key = reader.private_key(&self.key)?;
        let (peer, _) = reader.open_by_kid(&self.peer, self.peer_kid.as_deref(), "--peer-kid")?;
        if peer.is_bare && matches!(peer.key, Key::Private(_)) {
            let cause = "is a bare secret or an x alone, and a whole point is needed";
            return Err(Problem::at(&self.peer, cause));
        }
        let secret = key
            .diffie_hellman(&peer.key.public_key())
            .map_err(|cause| Problem::at(&self.peer, cause))?;
        destination.write(
            &TextEncoding::Hex.line(secret.raw_secret_bytes()),
            Access::Owner,
        )
    }
}
