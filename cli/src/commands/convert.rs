//! `tautochrone convert`.

use super::key_format::KeyFormat;
use crate::files::{Access, Input, KeyOptions, NewPassword, Output, Password};
use crate::problem::{Problem, Result};
use clap::ValueHint::FilePath;
use std::iter;
use tautochrone::keys::{JwkParameters, Key, KeyFile, PrivateKey, Zeroizing};

const EXAMPLES: &str = "\
A private key stays private, and a public key or a certificate gives a public key. An encrypted
key keeps its password.

Examples:
  tautochrone convert key.pem --format jwk --out key.json
  tautochrone convert key.json --format sec1-pem --out key.pem
  tautochrone convert key.pem --encrypt --out key.pem --force   # set or change the password
  tautochrone convert key.pem --decrypt --out plain.pem
  tautochrone convert vapid.txt --curve p256 --out key.pem";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A private key, a public key or a certificate
    #[arg(value_hint = FilePath)]
    key: Input,
    /// The form to write
    #[arg(long, default_value = "pem", ignore_case = true)]
    format: KeyFormat,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    keys: KeyOptions,
    #[command(flatten)]
    new_password: NewPassword,
    /// Write an encrypted key without a password
    #[arg(long, conflicts_with_all = ["encrypt", "new_password_file"])]
    decrypt: bool,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let others = iter::once(&self.key).chain(&self.new_password.new_password_file);
        let inputs = self.keys.inputs(others)?;
        // --force may replace the key's own file, as the output holds the same key.
        let passwords = inputs.into_iter().filter(|input| **input != self.key);
        let destination = self.output.prepare(self.format.encoding(), passwords)?;
        let (file, old_password) = self.keys.reader()?.open(&self.key)?;
        if destination.overwrites(&self.key) {
            self.check_nothing_is_lost(&file)?;
        }
        match &file.key {
            Key::Private(key) => {
                let content = self.private(key, &file.parameters, old_password)?;
                destination.write(&content, Access::Owner)
            }
            Key::Public(_) if self.new_password.is_wanted() => Err(Problem::at(
                &self.key,
                "a public key cannot have a password",
            )),
            Key::Public(key) => {
                destination.write(&self.format.public(key, &file.parameters)?, Access::Anyone)
            }
        }
    }

    fn check_nothing_is_lost(&self, file: &KeyFile) -> Result<()> {
        let lost = if file.holds_more {
            "more than its key, such as a certificate, text or other JSON"
        } else if self.format != KeyFormat::Jwk && file.parameters != JwkParameters::default() {
            "a JWK's `kid`, `alg`, `use` or `key_ops`"
        } else {
            return Ok(());
        };
        let cause = format!("holds {lost}, which replacing it would lose; write to another file");
        Err(Problem::at(&self.key, cause))
    }

    /// Encodes a private key: under a new password if that was asked for, and otherwise under the
    /// one that it had, unless `--decrypt` was given.
    fn private(
        &self,
        key: &PrivateKey,
        parameters: &JwkParameters,
        old_password: Option<Password>,
    ) -> Result<Zeroizing<Vec<u8>>> {
        if self.new_password.is_wanted() {
            let format = self.format.encrypted().map_err(Problem::new)?;
            format.private(key, &self.new_password.read()?)
        } else if let Some(password) = old_password.filter(|_| !self.decrypt) {
            let format = self.format.encrypted().map_err(|cause| {
                let advice = "add --decrypt to write it without one";
                Problem::at(&self.key, format!("is encrypted, and {cause}; {advice}"))
            })?;
            format.private(key, &password)
        } else {
            Ok(self.format.private(key, parameters))
        }
    }
}
