//! ECDHE, with a new secret for every handshake.

use crate::names::Names;
use rustls::crypto::{ActiveKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::{Error, NamedGroup, PeerMisbehaved};
use tautochrone::keys::{Curve, PrivateKey, PublicKey};
use tautochrone::scrub_after;

/// SEC 1's tag for the only form of point that TLS allows (RFC 8446 §4.2.8.2, RFC 8422 §5.1.2).
const UNCOMPRESSED: u8 = 4;

/// ECDHE on P-256.
pub static SECP256R1: &dyn SupportedKxGroup = &Group(Curve::P256);
/// ECDHE on P-384.
pub static SECP384R1: &dyn SupportedKxGroup = &Group(Curve::P384);
/// ECDHE on P-521.
pub static SECP521R1: &dyn SupportedKxGroup = &Group(Curve::P521);

/// Our group of the same name, or else `group` itself.
pub(crate) fn replace(group: &'static dyn SupportedKxGroup) -> &'static dyn SupportedKxGroup {
    let mut ours = [SECP256R1, SECP384R1, SECP521R1].into_iter();
    ours.find(|ours| ours.name() == group.name())
        .unwrap_or(group)
}

#[derive(Debug)]
struct Group(Curve);

impl SupportedKxGroup for Group {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        let secret = scrub_after(|| PrivateKey::generate(self.0).map(Box::new));
        let secret = secret.map_err(|_| Error::FailedToGetRandomBytes)?;
        let share = secret.public_key().to_sec1_bytes(false);
        Ok(Box::new(Exchange { secret, share }))
    }

    fn name(&self) -> NamedGroup {
        Names::of(self.0).group
    }
}

struct Exchange {
    /// Boxed, so that no move copies it.
    secret: Box<PrivateKey>,
    share: Vec<u8>,
}

impl ActiveKeyExchange for Exchange {
    fn complete(self: Box<Self>, peer_share: &[u8]) -> Result<SharedSecret, Error> {
        if peer_share.first() != Some(&UNCOMPRESSED) {
            return Err(PeerMisbehaved::InvalidKeyShare.into());
        }
        let shared = PublicKey::from_sec1_bytes(self.secret.curve(), peer_share)
            .and_then(|peer| self.secret.diffie_hellman(&peer))
            .map_err(|_| PeerMisbehaved::InvalidKeyShare)?;
        // Copying the secret leaves it in vector registers, which `scrub_after` clears.
        Ok(scrub_after(|| shared.raw_secret_bytes().into()))
    }

    fn pub_key(&self) -> &[u8] {
        &self.share
    }

    fn group(&self) -> NamedGroup {
        Names::of(self.secret.curve()).group
    }
}
