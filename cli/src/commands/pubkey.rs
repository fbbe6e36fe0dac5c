//! `tautochrone pubkey`.

use super::{key_format::KeyFormat, text_encoding::line};
use crate::files::{Access, Encoding, Input, KeyOptions, Output};
use crate::problem::Result;
use clap::ValueHint::FilePath;

const EXAMPLES: &str = "\
Examples:
  tautochrone pubkey key.pem --out public.pem
  tautochrone pubkey certificate.crt --format jwk";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A private key, a public key or a certificate
    #[arg(value_hint = FilePath)]
    key: Input,
    /// What to write
    #[arg(long, default_value = "pem", ignore_case = true)]
    format: Format,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    keys: KeyOptions,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Format {
    /// SubjectPublicKeyInfo, as text
    Pem,
    /// The same in binary
    Der,
    /// JSON Web Key
    Jwk,
    /// The bare uncompressed point, in hex
    Hex,
    /// The same in base64
    Base64,
    /// The same in unpadded base64url, as VAPID has it
    Base64url,
    /// The JWK's thumbprint (RFC 7638, SHA-256)
    Thumbprint,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let format = match self.format {
            Format::Pem => Some(KeyFormat::Pem),
            Format::Der => Some(KeyFormat::Der),
            Format::Jwk => Some(KeyFormat::Jwk),
            Format::Hex => Some(KeyFormat::Hex),
            Format::Base64 => Some(KeyFormat::Base64),
            Format::Base64url => Some(KeyFormat::Base64url),
            Format::Thumbprint => None,
        };
        let inputs = self.keys.inputs([&self.key])?;
        let encoding = format.map_or(Encoding::Text, KeyFormat::encoding);
        let destination = self.output.prepare(encoding, inputs)?;
        let (key, parameters) = self.keys.reader()?.key_file(&self.key)?.public_half();
        let content = match format {
            Some(format) => format.public(&key, &parameters)?,
            None => line(&key.thumbprint()),
        };
        destination.write(&content, Access::Anyone)
    }
}
