//! `tautochrone sign`.

use super::signature_format::SignatureFormat;
use crate::files::{Access, Input, KeyOptions, Message, Output};
use crate::problem::Result;
use clap::ValueHint::FilePath;

const EXAMPLES: &str = "\
Examples:
  tautochrone sign --key key.pem --out file.sig file
  tar c folder | tautochrone sign --key key.pem --hash sha256 --out folder.sig -";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The private key
    #[arg(short, long, value_name = "FILE", value_hint = FilePath)]
    key: Input,
    #[command(flatten)]
    message: Message,
    /// The form of the signature
    #[arg(long, default_value = "der", ignore_case = true)]
    format: SignatureFormat,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    keys: KeyOptions,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let inputs = self.keys.inputs([&self.key, &self.message.file])?;
        let destination = self.output.prepare(self.format.encoding(), inputs)?;
        let key = self.keys.reader()?.private_key(&self.key)?;
        let signature = key.sign_digest(&self.message.digest(key.curve())?);
        destination.write(&self.format.write(&signature), Access::Anyone)
    }
}
