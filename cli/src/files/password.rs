//! Passwords from a file, and the choice of a new one.

use super::Input;
use super::prompt::{self, Password};
use crate::problem::{Problem, Result};
use clap::ValueHint::FilePath;
use tautochrone::keys::Zeroizing;

/// The longest password. OpenSSL would silently cut a longer one, and then fail to decrypt.
const MAX_PASSWORD_SIZE: usize = 1023;

#[derive(Debug, clap::Args)]
pub struct NewPassword {
    /// Protect the new file with a password, and ask for it
    #[arg(long)]
    encrypt: bool,
    /// Protect the new file with the password on this file's first line
    #[arg(long, value_name = "FILE", value_hint = FilePath)]
    pub new_password_file: Option<Input>,
}

impl NewPassword {
    pub fn is_wanted(&self) -> bool {
        self.encrypt || self.new_password_file.is_some()
    }

    /// Reads the password from its file, or else asks for it.
    pub fn read(&self) -> Result<Password> {
        let password = match &self.new_password_file {
            Some(file) => FirstLine::read(file)?.password,
            None => ask_twice()?,
        };
        if !(1..=MAX_PASSWORD_SIZE).contains(&password.len()) {
            return Err(Problem::new(format!(
                "the new password must have 1 to {MAX_PASSWORD_SIZE} bytes"
            )));
        }
        Ok(password)
    }
}

/// What a password file gives.
pub struct FirstLine {
    pub password: Password,
    /// Describes any bytes that were dropped here, but that OpenSSL would keep in the password.
    pub dropped: Option<&'static str>,
}

impl FirstLine {
    /// Bytes are kept as they are, as OpenSSL keeps them, unless a byte-order mark makes them text.
    pub fn read(input: &Input) -> Result<Self> {
        const LIMIT: usize = 64 << 10;
        let mut bytes = input.read(LIMIT)?;
        if bytes.len() > LIMIT {
            return Err(Problem::at(input, "is too large for a password file"));
        }
        let mark = encoding_rs::Encoding::for_bom(&bytes);
        if let Some((encoding, _)) = mark {
            bytes = Zeroizing::new(encoding.decode(&bytes).0.into_owned().into_bytes());
        }
        let line = bytes.split(|&byte| byte == b'\n').next().unwrap_or(&[]);
        let without_return = line.strip_suffix(b"\r");
        Ok(Self {
            password: without_return.unwrap_or(line).to_vec().into(),
            dropped: match (mark, without_return) {
                (None, None) => None,
                (None, Some(_)) => Some("the CR of a CRLF line end"),
                (Some(_), None) => Some("a byte-order mark"),
                (Some(_), Some(_)) => Some("a byte-order mark and the CR of a CRLF line end"),
            },
        })
    }
}

fn ask_twice() -> Result<Password> {
    let ask = |question| {
        prompt::ask(question).map_err(|cause| {
            Problem::new(format!(
                "no new password; give --new-password-file ({cause})"
            ))
        })
    };
    let password = ask("New password: ")?;
    if password != ask("The same again: ")? {
        return Err(Problem::new("the two passwords differ"));
    }
    Ok(password)
}
