//! Opens key files, and asks for a password when one needs it and none was given.

use super::prompt::{self, Password};
use super::{Input, password::FirstLine};
use crate::problem::{Problem, Result};
use crate::terminal;
use clap::ValueHint::FilePath;
use tautochrone::keys::{Curve, Error, KeyFile, Loader, MAX_FILE_SIZE, PrivateKey};

#[derive(Debug, clap::Args)]
pub struct KeyOptions {
    /// Require this curve, and so also take a bare secret or point, in hex or base64
    #[arg(long)]
    curve: Option<Curve>,
    /// Take the key with this `kid` from a JWK set
    #[arg(long, allow_hyphen_values = true)]
    kid: Option<String>,
    /// Read an encrypted key's password from this file's first line [default: ask]
    #[arg(long, value_name = "FILE", value_hint = FilePath)]
    password_file: Option<Input>,
}

impl KeyOptions {
    /// All that a command reads: `others` and the password file.
    ///
    /// Fails if standard input is there twice, as the second reader would find it empty.
    pub fn inputs<'a>(
        &'a self,
        others: impl IntoIterator<Item = &'a Input>,
    ) -> Result<Vec<&'a Input>> {
        let inputs: Vec<_> = others.into_iter().chain(&self.password_file).collect();
        if inputs.iter().filter(|input| input.path().is_none()).count() > 1 {
            return Err(Problem::new("only one argument can be `-`, standard input"));
        }
        Ok(inputs)
    }

    pub fn reader(&self) -> Result<KeyReader<'_>> {
        let given = self.password_file.as_ref().map(FirstLine::read);
        Ok(KeyReader {
            options: self,
            given: given.transpose()?,
        })
    }
}

pub struct KeyReader<'a> {
    options: &'a KeyOptions,
    given: Option<FirstLine>,
}

impl KeyReader<'_> {
    pub fn key_file(&self, input: &Input) -> Result<KeyFile> {
        Ok(self.open(input)?.0)
    }

    pub fn private_key(&self, input: &Input) -> Result<PrivateKey> {
        let key = self.key_file(input)?.key.into_private_key();
        key.map_err(|cause| Problem::at(input, cause))
    }

    /// The key, and its password if it has one.
    pub fn open(&self, input: &Input) -> Result<(KeyFile, Option<Password>)> {
        self.open_by_kid(input, self.options.kid.as_deref(), "--kid")
    }

    /// The same, with the `kid` that came from `kid_option`, which an error may suggest.
    pub fn open_by_kid(
        &self,
        input: &Input,
        kid: Option<&str>,
        kid_option: &str,
    ) -> Result<(KeyFile, Option<Password>)> {
        let file = input.read(MAX_FILE_SIZE)?;
        let loader = kid.into_iter().fold(Loader::new(), Loader::kid);
        let loader = self.options.curve.into_iter().fold(loader, Loader::curve);
        let (outcome, password) = match (loader.load(&file), &self.given) {
            (Err(Error::PasswordRequired), Some(FirstLine { password, .. })) => (
                loader.password(password).load(&file),
                Some(password.clone()),
            ),
            (Err(missing @ Error::PasswordRequired), None) => {
                let typed = prompt::ask(&format!("Password for {input}: ")).map_err(|cause| {
                    Problem::at(input, format!("{missing}; give --password-file ({cause})"))
                })?;
                (open_as_typed(loader, &file, &typed), Some(typed))
            }
            (outcome, _) => (outcome, None),
        };
        let explain = |cause| {
            Problem::at(
                input,
                format!("{cause}{}", self.advice(cause, &file, kid_option)),
            )
        };
        Ok((outcome.map_err(explain)?, password))
    }

    fn advice(&self, cause: Error, file: &[u8], kid_option: &str) -> String {
        let has_kids = || file.windows(5).any(|it| it == br#""kid""#);
        match (cause, self.given.as_ref().and_then(|it| it.dropped)) {
            (Error::WrongPassword, Some(dropped)) => format!(
                ". The likely cause is that the password file has {dropped}: OpenSSL takes that \
                 for part of the password, and this tool does not"
            ),
            (Error::UnknownFormat, _) => "; for one of those in hex or base64, give --curve".into(),
            (Error::SeveralPrivateKeys | Error::SeveralPublicKeys, _) if has_kids() => {
                format!(", or choose one with {kid_option}")
            }
            _ => String::new(),
        }
    }
}

/// Tries the typed password, and then its [garbled](prompt::garbled) form, which earns a warning.
fn open_as_typed(
    loader: Loader<'_>,
    file: &[u8],
    typed: &[u8],
) -> std::result::Result<KeyFile, Error> {
    let outcome = loader.password(typed).load(file);
    let is_wrong = matches!(outcome, Err(Error::WrongPassword));
    let Some(garbled) = is_wrong.then(|| prompt::garbled(typed)).flatten() else {
        return outcome;
    };
    loader.password(&garbled).load(file).inspect(|_| {
        terminal::tell(
            "warning: this key's password lacks some of what you typed, so others open it too; \
             `tautochrone convert` writes it again under the whole password",
        );
    })
}
