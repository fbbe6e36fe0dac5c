//! Handshakes with a peer that is honest but for one fault.

use crate::loopback::exchange;
use crate::setup::{Case, End, each_case, ours};
use rustls::crypto::{ActiveKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::sign::{Signer, SigningKey};
use rustls::version::TLS13;
use rustls::{
    CertificateError, Error, NamedGroup, PeerMisbehaved, SignatureAlgorithm, SignatureScheme,
};
use std::sync::Arc;
use tautochrone::keys::{Curve, Hash, PrivateKey};

type Edit = fn(&mut Vec<u8>);

fn flip_last_bit(bytes: &mut Vec<u8>) {
    let last = bytes.pop().unwrap();
    bytes.push(last ^ 1);
}

/// The errors of an honest client and of an honest server, each facing an end with `fault`.
fn verdicts(case: Case, fault: impl Fn(&mut End)) -> [Option<Error>; 2] {
    let honest = case.end(ours());
    let mut faulty = honest.clone();
    fault(&mut faulty);
    let (client, _) = exchange(case, honest.clone(), faulty.clone());
    let (_, server) = exchange(case, faulty, honest);
    [client, server].map(|result| Some(result.err()?.downcast().expect("an error of TLS")))
}

/// A group whose shares are edited before they are signed and sent.
#[derive(Debug)]
struct EditedGroup(&'static dyn SupportedKxGroup, Edit);

struct EditedExchange(Box<dyn ActiveKeyExchange>, Vec<u8>);

impl SupportedKxGroup for EditedGroup {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        let exchange = self.0.start()?;
        let mut share = exchange.pub_key().to_vec();
        self.1(&mut share);
        Ok(Box::new(EditedExchange(exchange, share)))
    }

    fn name(&self) -> NamedGroup {
        self.0.name()
    }
}

impl ActiveKeyExchange for EditedExchange {
    fn complete(self: Box<Self>, peer_share: &[u8]) -> Result<SharedSecret, Error> {
        self.0.complete(peer_share)
    }

    fn pub_key(&self) -> &[u8] {
        &self.1
    }

    fn group(&self) -> NamedGroup {
        self.0.group()
    }
}

fn assert_shares_get(verdict: Option<Error>, edit: Edit) {
    each_case(&Curve::ALL, |case| {
        let found = verdicts(case, |end| {
            let groups = &mut end.provider.kx_groups;
            groups[0] = Box::leak(Box::new(EditedGroup(groups[0], edit)));
        });
        assert_eq!(found, [verdict.clone(), verdict.clone()]);
    });
}

fn assert_shares_are_refused(edit: Edit) {
    assert_shares_get(Some(PeerMisbehaved::InvalidKeyShare.into()), edit);
}

#[test]
fn an_unedited_share_passes() {
    assert_shares_get(None, |_| {});
}

#[test]
fn a_share_off_the_curve() {
    assert_shares_are_refused(flip_last_bit);
}

#[test]
fn a_compressed_share() {
    assert_shares_are_refused(|share| {
        share[0] = 2 | share.last().unwrap() & 1;
        share.truncate(1 + share.len() / 2);
    });
}

#[test]
fn a_share_in_hybrid_form() {
    assert_shares_are_refused(|share| share[0] = 6 | share.last().unwrap() & 1);
}

#[test]
fn the_identity_as_a_share() {
    assert_shares_are_refused(|share| *share = vec![0]);
    assert_shares_are_refused(|share| share[1..].fill(0));
}

#[test]
fn a_share_of_the_wrong_length() {
    assert_shares_are_refused(|share| share.push(0));
    assert_shares_are_refused(|share| share.truncate(share.len() - 1));
}

/// A key that signs under any scheme, and edits its signatures.
#[derive(Clone, Debug)]
struct EditedKey {
    key: PrivateKey,
    scheme: (SignatureScheme, Hash),
    edit: Edit,
}

impl EditedKey {
    /// Gives `end` such a key, which claims the scheme of the curve that `claim` picks for its own.
    fn install(case: Case, end: &mut End, claim: fn(Curve) -> Curve, edit: Edit) {
        let key = PrivateKey::load(case.pki.key().secret_der()).unwrap();
        let scheme = match claim(key.curve()) {
            Curve::P256 => (SignatureScheme::ECDSA_NISTP256_SHA256, Hash::Sha256),
            Curve::P384 => (SignatureScheme::ECDSA_NISTP384_SHA384, Hash::Sha384),
            Curve::P521 => (SignatureScheme::ECDSA_NISTP521_SHA512, Hash::Sha512),
        };
        end.identity.key = Arc::new(Self { key, scheme, edit });
    }
}

impl SigningKey for EditedKey {
    fn choose_scheme(&self, _offered: &[SignatureScheme]) -> Option<Box<dyn Signer>> {
        Some(Box::new(self.clone()))
    }

    fn algorithm(&self) -> SignatureAlgorithm {
        SignatureAlgorithm::ECDSA
    }
}

impl Signer for EditedKey {
    fn sign(&self, message: &[u8]) -> Result<Vec<u8>, Error> {
        let digest = self.scheme.1.digest(message);
        let mut signature = self.key.sign_digest(&digest).to_der();
        (self.edit)(&mut signature);
        Ok(signature)
    }

    fn scheme(&self) -> SignatureScheme {
        self.scheme.0
    }
}

/// A server sees the client's signatures only if it asks for a certificate.
fn assert_bad_signature(fault: impl Fn(Case, &mut End)) {
    each_case(&Curve::ALL, |case| {
        let bad = || Error::from(CertificateError::BadSignature);
        let found = verdicts(case, |end| fault(case, end));
        assert_eq!(found, [Some(bad()), case.mutual.then(bad)]);
    });
}

#[test]
fn a_wrong_handshake_signature() {
    assert_bad_signature(|case, end| EditedKey::install(case, end, |own| own, flip_last_bit));
}

#[test]
fn a_handshake_signature_with_a_byte_after_it() {
    assert_bad_signature(|case, end| EditedKey::install(case, end, |own| own, |der| der.push(0)));
}

#[test]
fn a_wrong_certificate_signature() {
    assert_bad_signature(|_, end| {
        let mut certificate = end.identity.cert[0].to_vec();
        flip_last_bit(&mut certificate);
        end.identity.cert[0] = certificate.into();
    });
}

#[test]
fn another_curves_scheme_passes_only_in_tls12() {
    let another = |own| {
        if own == Curve::P384 {
            Curve::P521
        } else {
            Curve::P384
        }
    };
    each_case(&Curve::ALL, |case| {
        let found = verdicts(case, |end| EditedKey::install(case, end, another, |_| {}));
        let refused = found.map(|verdict| match verdict {
            None => false,
            Some(Error::InvalidCertificate(
                CertificateError::UnsupportedSignatureAlgorithmForPublicKeyContext { .. },
            )) => true,
            Some(other) => panic!("refused for another reason: {other:?}"),
        });
        let strict = case.version == &TLS13;
        assert_eq!(refused, [strict, strict && case.mutual]);
    });
}
