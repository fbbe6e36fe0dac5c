//! What the provider keeps of its base, and what it replaces.

use crate::pki::Pki;
use crate::setup::{ours, stock_providers};
use rustls::crypto::{CryptoProvider, KeyProvider, aws_lc_rs};
use rustls::pki_types::{PrivateKeyDer, PrivatePkcs8KeyDer, PrivateSec1KeyDer, alg_id};
use rustls::sign::{CertifiedKey, SigningKey};
use rustls::{Error, InconsistentKeys, NamedGroup, SignatureAlgorithm, SignatureScheme};
use std::{ptr, sync::Arc};
use tautochrone::keys::{Curve, PrivateKey};
use tautochrone_rustls::{key_provider, provider};

fn group_names(provider: &CryptoProvider) -> Vec<NamedGroup> {
    provider.kx_groups.iter().map(|kx| kx.name()).collect()
}

#[test]
fn groups_keep_their_order_and_p521_comes_last() {
    for base in stock_providers() {
        let ours = provider(base.clone());
        let expected = [group_names(&base), vec![NamedGroup::secp521r1]].concat();
        assert_eq!(group_names(&ours), expected);
        for (before, after) in base.kx_groups.iter().zip(&ours.kx_groups) {
            let nist = matches!(before.name(), NamedGroup::secp256r1 | NamedGroup::secp384r1);
            assert_eq!(ptr::addr_eq(*before, *after), !nist, "{before:?}");
        }
        assert_eq!(group_names(&provider(ours)), expected);
    }
}

#[test]
fn only_ecdsa_verification_is_replaced() {
    let curves = [alg_id::ECDSA_P256, alg_id::ECDSA_P384, alg_id::ECDSA_P521];
    for base in stock_providers() {
        let before = base.signature_verification_algorithms;
        let after = provider(base).signature_verification_algorithms;
        let schemes = after.supported_schemes();
        assert!(schemes.starts_with(&before.supported_schemes()));
        assert!(schemes.contains(&SignatureScheme::ECDSA_NISTP521_SHA512));

        let mapped = before.mapping.iter().zip(after.mapping);
        let lists = mapped.map(|(old, new)| (old.1, new.1));
        for (old, new) in lists.chain([(before.all, after.all)]) {
            for algorithm in old {
                let kept = new.iter().any(|other| ptr::addr_eq(*algorithm, *other));
                let nist = curves.contains(&algorithm.public_key_alg_id());
                assert_eq!(kept, !nist, "{algorithm:?}");
            }
        }
    }
}

#[test]
fn a_stock_base_gains_every_pair_once() {
    let nine = tautochrone_rustls::verification::ALGORITHMS;
    for base in stock_providers() {
        let after = provider(base).signature_verification_algorithms;
        let mut lists = vec![(nine.all, after.all)];
        for (scheme, ours) in nine.mapping {
            let (_, list) = after.mapping.iter().find(|it| it.0 == *scheme).unwrap();
            assert!(ptr::addr_eq(list[0], ours[0]), "{scheme:?}");
            lists.push((ours, list));
        }
        for (ours, list) in lists {
            for pair in ours {
                let copies = list.iter().filter(|it| ptr::addr_eq(**it, *pair));
                assert_eq!(copies.count(), 1, "{pair:?}");
            }
        }
    }
}

#[test]
fn suites_and_randomness_stay() {
    for base in stock_providers() {
        let ours = provider(base.clone());
        assert_eq!(ours.cipher_suites, base.cipher_suites);
        assert!(ptr::eq(ours.secure_random, base.secure_random));
    }
}

/// A provider's `fips()` needs every part's, and the stock providers here are not validated.
#[test]
fn a_validated_key_provider_stops_claiming_fips() {
    let validated = CryptoProvider {
        key_provider: &Hardware,
        ..aws_lc_rs::default_provider()
    };
    assert!(!provider(validated).key_provider.fips());
}

#[test]
fn a_second_call_leaks_nothing() {
    for base in stock_providers() {
        let [first, second] = [base.clone(), base].map(provider);
        assert!(ptr::addr_eq(first.key_provider, second.key_provider));
        let [first, second] = [first, second].map(|p| p.signature_verification_algorithms);
        assert!(ptr::eq(first.all, second.all) && ptr::eq(first.mapping, second.mapping));
    }
}

#[test]
fn every_exchange_has_a_new_secret() {
    for group in ours().kx_groups {
        let [first, second] = [(); 2].map(|()| group.start().unwrap());
        assert_ne!(first.pub_key(), second.pub_key());
    }
}

/// The stock providers' nonces are random, so an RFC 6979 signature shows that the key is ours.
#[test]
fn pkcs8_and_sec1_keys_sign_with_tautochrone_and_hide_their_secret() {
    for curve in Curve::ALL {
        let pki = Pki::on(curve);
        let secret = PrivateKey::load(pki.key().secret_der()).unwrap();
        let sec1 = PrivateSec1KeyDer::from(pki.run("ec -in leaf.key -outform DER"));
        for base in stock_providers() {
            let ours = provider(base);
            let schemes = ours.signature_verification_algorithms.supported_schemes();
            for der in [pki.key(), sec1.clone_key().into()] {
                let key = ours.key_provider.load_private_key(der).unwrap();
                let signer = key.choose_scheme(&schemes).unwrap();
                assert_eq!(signer.sign(b"text").unwrap(), secret.sign(b"text").to_der());
                assert!(key.choose_scheme(&[SignatureScheme::ED25519]).is_none());

                let other = load(&ours, &PrivateKey::generate(curve).unwrap().to_pkcs8_der());
                assert_eq!(format!("{key:?}"), format!("{:?}", other.unwrap()));
            }
        }
    }
}

fn load(provider: &CryptoProvider, der: &[u8]) -> Result<Arc<dyn SigningKey>, Error> {
    let der = PrivatePkcs8KeyDer::from(der.to_vec());
    provider.key_provider.load_private_key(der.into())
}

#[test]
fn a_key_must_match_its_certificate() {
    let [pki, other] = [Curve::P521; 2].map(Pki::on);
    let result = CertifiedKey::from_der(pki.chain(), other.key(), &ours());
    assert_eq!(result.err(), Some(InconsistentKeys::KeyMismatch.into()));
}

#[test]
fn a_damaged_key_is_explained() {
    let der = PrivateKey::generate(Curve::P256).unwrap().to_pkcs8_der();
    let error = load(&ours(), &der[..der.len() - 1]).unwrap_err();
    assert!(error.to_string().contains("truncated"), "{error}");
}

#[test]
fn a_short_secret_is_not_offered_to_the_base() {
    // SEC 1: version 1, a secret of one byte, and the name of P-256.
    let der = b"\x30\x12\x02\x01\x01\x04\x01\x07\xa0\x0a\x06\x08\x2a\x86\x48\xce\x3d\x03\x01\x07";
    let der = PrivateSec1KeyDer::from(&der[..]).into();
    // This base panics if it is offered the key.
    let error = key_provider(&Hardware).load_private_key(der).unwrap_err();
    assert!(error.to_string().contains("too short"), "{error}");
}

/// A validated base whose keys are handles.
#[derive(Debug)]
struct Hardware;

impl KeyProvider for Hardware {
    fn load_private_key(&self, der: PrivateKeyDer<'static>) -> Result<Arc<dyn SigningKey>, Error> {
        assert_eq!(der.secret_der(), b"slot 1");
        Ok(Arc::new(Self))
    }

    fn fips(&self) -> bool {
        true
    }
}

impl SigningKey for Hardware {
    fn choose_scheme(&self, _: &[SignatureScheme]) -> Option<Box<dyn rustls::sign::Signer>> {
        None
    }

    fn algorithm(&self) -> SignatureAlgorithm {
        SignatureAlgorithm::RSA
    }
}

#[test]
fn a_key_in_the_bases_own_format_goes_to_the_base() {
    let base = CryptoProvider {
        key_provider: &Hardware,
        ..aws_lc_rs::default_provider()
    };
    let key = load(&provider(base), b"slot 1").unwrap();
    assert_eq!(key.algorithm(), SignatureAlgorithm::RSA);
}
