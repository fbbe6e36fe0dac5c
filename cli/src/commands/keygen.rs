//! `tautochrone keygen`.

use super::key_format::KeyFormat;
use crate::files::{Access, NewPassword, Output};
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
    new_password: NewPassword,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let encrypted = self
            .new_password
            .is_wanted()
            .then(|| self.format.encrypted());
        let encrypted = encrypted.transpose().map_err(Problem::new)?;
        let inputs = &self.new_password.new_password_file;
        let destination = self.output.prepare(self.format.encoding(), inputs)?;
        let key = PrivateKey::generate(self.curve).map_err(Problem::new)?;
        let content = match encrypted {
            Some(format) => format.private(&key, &self.new_password.read()?)?,
            None => self.format.private(&key, &JwkParameters::default()),
        };
        destination.write(&content, Access::Owner)
    }
}
