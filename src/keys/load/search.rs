//! Picks a file's key from among everything in the file.

use super::item::{Item, NO_JWK};
use super::{Key, KeyFile, asn1, candidate::Candidate, json::Members, jwk::Jwk};
use crate::keys::{Error, JwkParameters, PrivateKey, PublicKey, Result, encryption::Encrypted};
use alloc::vec::Vec;

#[derive(Default)]
pub struct Search<'a> {
    /// If this is given, only a JWK with this `kid` can be the key.
    kid: Option<&'a str>,
    private: Option<Result<PrivateKey>>,
    /// Whether any copy of the private key was confirmed.
    confirmed: bool,
    encrypted: Vec<Encrypted>,
    public: Option<Result<PublicKey>>,
    certificate: Option<Result<PublicKey>>,
    /// Why there is no key, if there proves to be none.
    reason: Option<Error>,
    parameters: Option<JwkParameters>,
    holds_more: bool,
}

impl<'a> Search<'a> {
    pub fn new(kid: Option<&'a str>) -> Self {
        let reason = kid.and(Some(Error::UnknownKid));
        Self {
            kid,
            reason,
            ..Self::default()
        }
    }

    pub fn add(&mut self, item: Item<'_>) {
        match item {
            Item::Jwk(members, is_listed) => self.add_jwk(members, is_listed),
            _ if self.kid.is_some() => self.holds_more = true,
            item => self.record(item),
        }
    }

    fn add_jwk(&mut self, members: &Members<'_>, is_listed: bool) {
        let jwk = Jwk(members);
        let parameters = jwk.parameters();
        self.holds_more |= jwk.has_other_members() || parameters.unreadable.is_some();
        if self.kid.is_some() && self.kid != parameters.kid.as_deref() {
            self.holds_more = true;
            return;
        }
        match jwk.curve() {
            // A set's keys of other types are to be ignored: RFC 7517, section 5.
            Err(foreign) if is_listed && is_foreign(&foreign) => self.record(Item::Other(foreign)),
            _ => {
                let first = self.parameters.get_or_insert_with(|| parameters.clone());
                self.holds_more |= *first != parameters;
                self.record(jwk.item());
            }
        }
    }

    fn record(&mut self, item: Item<'_>) {
        self.holds_more |= matches!(item, Item::Certificate(_) | Item::Other(_) | Item::Extra);
        match item {
            Item::Private(candidate) => {
                self.confirmed |= candidate.as_ref().is_ok_and(|it| it.confirmed);
                self.holds_more |= candidate.as_ref().is_ok_and(|it| it.has_attributes);
                let key = candidate.map(|it| it.key);
                merge(&mut self.private, key, Error::SeveralPrivateKeys);
            }
            Item::Encrypted(key) => self.encrypted.push(key),
            Item::Public(key) => merge(&mut self.public, key, Error::SeveralPublicKeys),
            Item::Certificate(key) => merge(&mut self.certificate, key, Error::SeveralPublicKeys),
            Item::Parameters => self.explain(Error::NoKey("curve parameters")),
            Item::Other(reason) => self.explain(reason),
            Item::Jwk(..) | Item::Extra => {}
        }
    }

    /// Keeps the first specific reason. `NO_JWK` and `UnknownKid` are only defaults.
    fn explain(&mut self, reason: Error) {
        if matches!(self.reason, None | Some(NO_JWK | Error::UnknownKid)) {
            self.reason = Some(reason);
        }
    }

    pub fn finish(mut self, password: Option<&[u8]>, is_bare: bool) -> Result<KeyFile> {
        self.decrypt(password)?;
        let (parameters, holds_more) = (self.parameters.take(), self.holds_more);
        let has_kid = self.kid.is_some();
        let key = self.key().map_err(|cause| match cause {
            Error::SeveralPrivateKeys | Error::SeveralPublicKeys if has_kid => Error::RepeatedKid,
            cause => cause,
        })?;
        Ok(KeyFile {
            key,
            parameters: parameters.unwrap_or_default(),
            is_bare,
            holds_more,
        })
    }

    fn key(self) -> Result<Key> {
        if let Some(private) = self.private {
            let candidate = Candidate {
                key: private?,
                confirmed: self.confirmed,
                has_attributes: false,
            };
            let candidate = candidate.matching(self.public.transpose()?)?;
            return candidate.accept().map(Key::Private);
        }
        let no_key = Err(self.reason.unwrap_or(Error::UnknownFormat));
        let public = self.public.or(self.certificate);
        public.unwrap_or(no_key).map(Key::Public)
    }

    /// The keys share one limit on cost, which is checked before a password is asked for.
    fn decrypt(&mut self, password: Option<&[u8]>) -> Result<()> {
        let keys = core::mem::take(&mut self.encrypted);
        keys.iter().try_for_each(|key| key.check_cost(keys.len()))?;
        for key in keys {
            let der = key.decrypt(password.ok_or(Error::PasswordRequired)?)?;
            self.record(Item::Private(asn1::pkcs8(&der)));
        }
        Ok(())
    }
}

/// Whether this is the error for a valid key of another algorithm or curve.
fn is_foreign(error: &Error) -> bool {
    matches!(error, Error::OtherAlgorithm(_) | Error::OtherCurve(_))
}

/// Adds `next` to `slot`, which holds the first fault, or else `several` once two keys have differed,
/// or else the only key.
fn merge<K: PartialEq>(slot: &mut Option<Result<K>>, next: Result<K>, several: Error) {
    // A key of another algorithm or curve is not a fault here: it counts as a different key.
    let is_fault = |key: &Result<K>| key.as_ref().is_err_and(|error| !is_foreign(error));
    match slot {
        Some(earlier) if is_fault(earlier) || *earlier == next => {}
        Some(_) if !is_fault(&next) => *slot = Some(Err(several)),
        _ => *slot = Some(next),
    }
}
