//! Pairing a key with its own certificate.

use crate::loopback::exchange;
use crate::pki::Pki;
use crate::setup::{Case, End, VERSIONS, group, ours};
use rustls::pki_types::PrivateSec1KeyDer;
use rustls::sign::CertifiedKey;
use rustls::version::TLS13;
use rustls::{Error, InconsistentKeys, SignatureAlgorithm};
use tautochrone::keys::{Curve, Hash, PrivateKey};
use tautochrone_rustls::certified_key;

impl Pki {
    /// Rewrites `leaf.key` with its point in this form: `compressed` or `uncompressed`.
    fn convert_key(&self, form: &str) {
        self.run(&format!("ec -in leaf.key -conv_form {form} -out new.key"));
        self.run("pkey -in new.key -out leaf.key");
    }

    /// Certifies `leaf.key` again, with its point in the form that the file has.
    fn reissue(&self) {
        self.run(
            "req -x509 -config /dev/null -key leaf.key -out leaf.pem -subj /CN=localhost \
             -CA ca.pem -CAkey ca.key -addext subjectAltName=DNS:localhost",
        );
    }
}

/// The certificate and the key's file both have a compressed point.
fn compressed(curve: Curve) -> Pki {
    let pki = Pki::on(curve);
    pki.convert_key("compressed");
    pki.reissue();
    let key = PrivateKey::load(pki.key().secret_der()).unwrap();
    let point = key.public_key().to_sec1_bytes(true);
    assert!(pki.chain()[0].windows(point.len()).any(|it| it == point));
    pki
}

#[test]
fn a_compressed_key_serves_its_compressed_certificate() {
    for curve in Curve::ALL {
        let pki = &compressed(curve);
        let sec1 = PrivateSec1KeyDer::from(pki.run("ec -in leaf.key -outform DER"));
        let identity = CertifiedKey::from_der(pki.chain(), sec1.into(), &ours());
        assert_eq!(identity.err(), None);
        for version in VERSIONS {
            let case = Case {
                pki,
                group: group(curve),
                version,
                mutual: true,
            };
            let results = exchange(case, case.end(ours()), case.end(ours()));
            std::assert_matches!(results, (Ok(()), Ok(())));
        }
    }
}

#[test]
fn a_compressed_key_suits_an_uncompressed_certificate() {
    let pki = Pki::on(Curve::P256);
    pki.convert_key("compressed");
    let identity = CertifiedKey::from_der(pki.chain(), pki.key(), &ours());
    assert_eq!(identity.err(), None);
}

#[test]
fn certified_key_takes_either_form_of_each() {
    for curve in Curve::ALL {
        for pki in [&Pki::on(curve), &compressed(curve)] {
            for form in ["compressed", "uncompressed"] {
                pki.convert_key(form);
                let mut provider = ours();
                provider.kx_groups.retain(|kx| kx.name() == group(curve));
                let identity = certified_key(pki.chain(), pki.key(), &provider).unwrap();
                assert_eq!(identity.keys_match(), Ok(()));
                let case = Case {
                    pki,
                    group: group(curve),
                    version: &TLS13,
                    mutual: true,
                };
                let end = End { provider, identity };
                let results = exchange(case, end.clone(), end);
                std::assert_matches!(results, (Ok(()), Ok(())));
            }
        }
    }
}

#[test]
fn certified_key_checks_the_certificate() {
    let ed25519 = Pki::new(Curve::P256, Hash::Sha256, "ed25519");
    let foreign = certified_key(ed25519.chain(), ed25519.key(), &ours()).unwrap();
    assert_eq!(foreign.key.algorithm(), SignatureAlgorithm::ED25519);

    let pki = compressed(Curve::P256);
    let error = |chain, key| certified_key(chain, key, &ours()).err();
    let mismatch = Some(InconsistentKeys::KeyMismatch.into());
    for other in [compressed(Curve::P256), Pki::on(Curve::P384), ed25519] {
        assert_eq!(error(other.chain(), pki.key()), mismatch);
        assert_eq!(error(pki.chain(), other.key()), mismatch);
    }
    assert_eq!(
        error(vec![], pki.key()),
        Some(Error::NoCertificatesPresented)
    );
    let damaged = error(vec![vec![0x30, 0].into()], pki.key());
    assert!(
        matches!(damaged, Some(Error::InvalidCertificate(_))),
        "{damaged:?}"
    );
}
