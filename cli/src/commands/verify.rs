//! `tautochrone verify`.

use super::signature_format::SignatureFormat;
use crate::files::{Input, KeyOptions, Message};
use crate::problem::{Problem, Result};
use clap::ValueHint::FilePath;
use std::io::{self, Write};
use tautochrone::keys::{Curve, Error, Hash};

const EXAMPLES: &str = "\
Exit status: 0 if the signature verifies; 1 if it does not, or is no signature; 2 for anything else.

Examples:
  tautochrone verify --key public.pem --signature file.sig file
  tautochrone verify --key public.pem --hash sha256 --signature from-openssl.sig file
  tautochrone verify --key jwks.json --kid 2027-01 --format base64 --signature file.txt file";

/// More than any signature takes, even as spaced hex in UTF-16.
const MAX_SIGNATURE_SIZE: usize = 4096;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A public key, a certificate or a private key
    #[arg(short, long, value_name = "FILE", value_hint = FilePath)]
    key: Input,
    /// The signature
    #[arg(short, long, value_name = "FILE", value_hint = FilePath)]
    signature: Input,
    #[command(flatten)]
    message: Message,
    /// Accept only this form of signature [default: der or raw]
    #[arg(long, ignore_case = true)]
    format: Option<SignatureFormat>,
    #[command(flatten)]
    keys: KeyOptions,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        self.keys
            .inputs([&self.key, &self.signature, &self.message.file])?;
        let (key, parameters) = self.keys.reader()?.key_file(&self.key)?.public_half();
        let curve = key.curve();
        let hash = self.message.hash(curve);
        (parameters.permit_verifying(curve, hash))
            .map_err(|cause| Problem::at(&self.key, cause))?;

        let file = self.signature.read(MAX_SIGNATURE_SIZE)?;
        let file = if file.len() > MAX_SIGNATURE_SIZE {
            &[]
        } else {
            &file[..]
        };
        // This comes before the signature is parsed, so that an unreadable message is status 2.
        let digest = self.message.digest(curve)?;
        let read = |format: &SignatureFormat| format.read(curve, file);
        let signatures: Vec<_> = self.formats().iter().flat_map(read).collect();
        if (signatures.iter()).any(|it| key.verify_digest(&digest, it).is_ok()) {
            return Ok(writeln!(io::stdout(), "verified: {curve} with {hash}")?);
        }
        let (name, cause) = (&self.signature, Error::WrongSignature(hash));
        let advice = self.advice(curve, file, !signatures.is_empty());
        Err(Problem::Rejected(format!("{name}: {cause}{advice}")))
    }

    fn formats(&self) -> &[SignatureFormat] {
        match self.format {
            Some(_) => self.format.as_slice(),
            None => &[SignatureFormat::Der, SignatureFormat::Raw],
        }
    }

    fn advice(&self, curve: Curve, file: &[u8], is_well_formed: bool) -> String {
        let texts = [
            (SignatureFormat::Hex, "hex"),
            (SignatureFormat::Base64, "base64"),
        ];
        let fits = |(format, _): &&(SignatureFormat, _)| !format.read(curve, file).is_empty();
        match texts.iter().find(fits) {
            Some((_, name)) if !is_well_formed => {
                format!(": it looks like {name}; give --format {name}")
            }
            _ if !is_well_formed => {
                let forms: Vec<_> = self.formats().iter().map(|it| it.describe(curve)).collect();
                format!(": it is not a {curve} signature in {}", forms.join(" or "))
            }
            _ if self.message.hash.is_none() && curve.default_hash() != Hash::Sha256 => {
                format!(", the default on {curve}; if OpenSSL made it, try --hash sha256")
            }
            _ => String::new(),
        }
    }
}
