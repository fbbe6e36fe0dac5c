//! An issuer's JWK set, for verifying what it signs.

use super::{Curve, Error, MAX_PREPARED_KEYS, PreparedPublicKey, PublicKey, Result, load};
use alloc::{string::String, vec::Vec};

/// The keys of a JWK set that may verify signatures, by their `kid`.
///
/// A key of another type, on another curve, or marked for another use or algorithm is passed over,
/// and so is a damaged one. Asking for it gives the reason.
///
/// ```
/// use tautochrone::keys::{KeySet, Signature};
/// # use tautochrone::keys::{Curve, PrivateKey};
/// # let key = PrivateKey::from_secret_bytes(Curve::P256, &[7; 32])?;
/// # let jwk = key.public_key().to_jwk().replace('}', r#","kid":"2027-01"}"#);
/// # let published = format!(r#"{{"keys": [{{"kty": "RSA"}}, {jwk}]}}"#);
/// # let (signed, raw) = (b"header.claims", key.sign(b"header.claims").as_raw().to_vec());
///
/// let set = KeySet::load(published)?.prepare()?;
///
/// let key = set.select(Some("2027-01"), "ES256")?;
/// key.verify(signed, &Signature::from_raw(key.curve(), &raw)?)?;
/// # Ok::<(), tautochrone::keys::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct KeySet<K = PublicKey> {
    /// Sorted by `kid`. A key that is listed twice with one `kid` appears once.
    entries: Vec<Entry<K>>,
}

#[derive(Clone, Debug)]
struct Entry<K> {
    kid: Option<String>,
    /// None if the JWK names no supported curve.
    curve: Option<Curve>,
    key: Result<K>,
}

impl KeySet {
    /// Loads a set as issuers publish it. A lone JWK is a set too.
    ///
    /// # Errors
    ///
    /// [`Error::NotKeySet`], or another [`Error`] that names a fault in the JSON.
    pub fn load(file: impl AsRef<[u8]>) -> Result<Self> {
        let jwks = load::verifying_jwks(file.as_ref())?.into_iter();
        let mut entries: Vec<_> = jwks
            .map(|(kid, curve, key)| Entry { kid, curve, key })
            .collect();
        let point = |entry: &Entry<PublicKey>| entry.key.ok().map(|key| key.to_sec1_bytes(true));
        entries.sort_by_cached_key(|entry| (entry.kid.clone(), point(entry)));
        entries.dedup_by(|a, b| a.key.is_ok() && (&a.kid, a.key) == (&b.kid, b.key));
        Ok(Self { entries })
    }

    /// Builds each key's table, after which it verifies several times faster.
    ///
    /// # Errors
    ///
    /// [`Error::TooManyKeys`] for more than [`MAX_PREPARED_KEYS`].
    pub fn prepare(&self) -> Result<KeySet<PreparedPublicKey>> {
        (self.iter().count() <= MAX_PREPARED_KEYS).ok_or(Error::TooManyKeys)?;
        let prepare = |entry: &Entry<PublicKey>| Entry {
            kid: entry.kid.clone(),
            curve: entry.curve,
            key: entry.key.map(|key| key.prepare()),
        };
        let entries = self.entries.iter().map(prepare).collect();
        Ok(KeySet { entries })
    }
}

impl<K> KeySet<K> {
    /// The key that has this `kid`.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownKid`], [`Error::RepeatedKid`], or the reason that the key was passed over.
    pub fn get(&self, kid: &str) -> Result<&K> {
        only(self.with_kid(kid), None)
    }

    /// The key for a JWS whose header has this `kid` and `alg`.
    ///
    /// Without a `kid`, it is the set's only key for that algorithm.
    ///
    /// # Errors
    ///
    /// As for [`get`](Self::get). [`Error::UnknownAlgorithm`] unless `alg` is `ES256`, `ES384` or
    /// `ES512`, and [`Error::CurveMismatch`] if it is not the key's.
    pub fn select(&self, kid: Option<&str>, alg: &str) -> Result<&K> {
        let curve = Curve::ALL.into_iter().find(|it| it.jws_algorithm() == alg);
        let curve = Some(curve.ok_or(Error::UnknownAlgorithm)?);
        only(kid.map_or(&self.entries, |kid| self.with_kid(kid)), curve)
    }

    /// Each key that was not passed over, with its `kid`.
    pub fn iter(&self) -> impl Iterator<Item = (Option<&str>, &K)> {
        let entries = self.entries.iter();
        entries.filter_map(|entry| Some((entry.kid.as_deref(), entry.key.as_ref().ok()?)))
    }

    fn with_kid(&self, kid: &str) -> &[Entry<K>] {
        let start = self
            .entries
            .partition_point(|it| it.kid.as_deref() < Some(kid));
        let end = self
            .entries
            .partition_point(|it| it.kid.as_deref() <= Some(kid));
        &self.entries[start..end]
    }
}

/// The one key among `entries` that can verify, on the `wanted` curve if there is one.
fn only<K>(entries: &[Entry<K>], wanted: Option<Curve>) -> Result<&K> {
    use Error::{OtherAlgorithm, OtherCurve, OtherUse};
    let (mut chosen, mut reason) = (None, Error::UnknownKid);
    for entry in entries {
        match (&entry.key, wanted.zip(entry.curve)) {
            (_, Some((expected, found))) if expected != found => {
                reason = Error::CurveMismatch { expected, found };
            }
            (Err(other @ (OtherAlgorithm(_) | OtherCurve(_) | OtherUse(_))), _) => reason = *other,
            // A damaged key counts as a match, since it may be the one that was meant.
            _ if chosen.is_some() => return Err(Error::RepeatedKid),
            (key, _) => chosen = Some(key.as_ref().map_err(|fault| *fault)),
        }
    }
    chosen.unwrap_or(Err(reason))
}
