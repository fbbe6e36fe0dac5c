//! `tautochrone keygen`.

use super::key_format::{KeyFormat, ONLY_PKCS8};
use crate::files::{Access, Lock, Output};
use crate::problem::{Problem, Result};
use tautochrone::keys::{Curve, JwkParameters, PrivateKey};

const EXAMPLES: &str = "\
Examples:
  tautochrone keygen --curve p256 --out key.pem
  tautochrone keygen --curve secp384r1 --encrypt --out key.pem
  tautochrone keygen --curve P-521 --format jwk --out key.json";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("new_password_file", |it| it.alias("password-file")))]
pub struct Arguments {
    /// p256, p384 or p521; also P-256, prime256v1, secp256r1 and so on, in any case
    #[arg(long, default_value = "p256")]
    curve: Curve,
    /// The form of the key
    #[arg(long, default_value = "pem", ignore_case = true)]
    format: KeyFormat,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    lock: Lock,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        if self.lock.is_wanted() && !self.format.takes_password() {
            return Err(Problem::new(ONLY_PKCS8));
        }
        let inputs = &self.lock.new_password_file;
        let destination = self.output.prepare(self.format.encoding(), inputs)?;
        let key = PrivateKey::generate(self.curve).map_err(Problem::new)?;
        let (parameters, password) = (JwkParameters::default(), self.lock.new_password()?);
        destination.write(
            &self.format.private(&key, &parameters, password)?,
            Access::Owner,
        )
    }
}
