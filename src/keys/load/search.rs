//! Picks a file's key from among everything in the file.

use super::{Key, asn1, candidate::Candidate};
use crate::keys::{Error, PrivateKey, PublicKey, Result, encryption::Encrypted};
use alloc::vec::Vec;

/// One thing in a file. A fault in it matters only if it is the kind of thing that gets picked, so
/// that an RSA certificate beside an EC key does no harm.
pub enum Item {
    Private(Result<Candidate>),
    Encrypted(Encrypted),
    Public(Result<PublicKey>),
    Certificate(Result<PublicKey>),
    /// No key, for this reason.
    Other(Error),
}

#[derive(Default)]
pub struct Search {
    private: Option<Result<PrivateKey>>,
    /// Whether any copy of the private key was confirmed.
    confirmed: bool,
    encrypted: Vec<Encrypted>,
    public: Option<Result<PublicKey>>,
    first_certificate: Option<Result<PublicKey>>,
    first_other: Option<Error>,
}

impl Search {
    pub fn add(&mut self, item: Item) {
        match item {
            Item::Private(candidate) => {
                self.confirmed |= candidate.as_ref().is_ok_and(|it| it.confirmed);
                let key = candidate.map(|it| it.key);
                merge(&mut self.private, key, Error::SeveralPrivateKeys);
            }
            Item::Encrypted(key) => self.encrypted.push(key),
            Item::Public(key) => merge(&mut self.public, key, Error::SeveralPublicKeys),
            Item::Certificate(key) => _ = self.first_certificate.get_or_insert(key),
            Item::Other(reason) => _ = self.first_other.get_or_insert(reason),
        }
    }

    pub fn finish(mut self, password: Option<&[u8]>) -> Result<Key> {
        self.decrypt(password)?;
        if let Some(private) = self.private {
            let (key, confirmed) = (private?, self.confirmed);
            let candidate = Candidate { key, confirmed }.matching(self.public.transpose()?)?;
            return candidate.accept().map(Key::Private);
        }
        let no_key = Err(self.first_other.unwrap_or(Error::UnknownFormat));
        let public = self.public.or(self.first_certificate);
        public.unwrap_or(no_key).map(Key::Public)
    }

    /// The keys share one limit on cost, which is checked before a password is asked for.
    fn decrypt(&mut self, password: Option<&[u8]>) -> Result<()> {
        let keys = core::mem::take(&mut self.encrypted);
        keys.iter().try_for_each(|key| key.check_cost(keys.len()))?;
        for key in keys {
            let der = key.decrypt(password.ok_or(Error::PasswordRequired)?)?;
            self.add(Item::Private(asn1::pkcs8(&der)));
        }
        Ok(())
    }
}

/// Leaves in `slot` the one key seen so far, or the first fault, or `several`.
fn merge<K: PartialEq>(slot: &mut Option<Result<K>>, next: Result<K>, several: Error) {
    // A key of another algorithm or curve is still a key, and still a different one.
    let is_fault = |key: &Result<K>| {
        !matches!(
            key,
            Ok(_) | Err(Error::OtherAlgorithm(_) | Error::OtherCurve(_))
        )
    };
    match slot {
        Some(earlier) if is_fault(earlier) || *earlier == next => {}
        Some(_) if !is_fault(&next) => *slot = Some(Err(several)),
        _ => *slot = Some(next),
    }
}
