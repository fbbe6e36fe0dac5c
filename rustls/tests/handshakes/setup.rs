//! The handshakes to try, and each end's configuration for one.

use crate::pki::Pki;
use rustls::crypto::{CryptoProvider, aws_lc_rs, ring};
use rustls::server::WebPkiClientVerifier;
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::version::{TLS12, TLS13};
use rustls::{ClientConfig, CommonState, NamedGroup, ServerConfig, SupportedProtocolVersion};
use std::sync::Arc;
use tautochrone::keys::Curve;
use tautochrone_rustls::key_exchange::{SECP256R1, SECP384R1, SECP521R1};
use tautochrone_rustls::{key_provider, verification};

pub const VERSIONS: [&SupportedProtocolVersion; 2] = [&TLS12, &TLS13];

#[expect(deprecated, reason = "many programs still use ring")]
pub fn stock_providers() -> [CryptoProvider; 2] {
    [ring::default_provider(), aws_lc_rs::default_provider()]
}

/// Only our groups and verification, so that neither can fall back to the base's.
pub fn ours() -> CryptoProvider {
    let base = aws_lc_rs::default_provider();
    CryptoProvider {
        kx_groups: vec![SECP256R1, SECP384R1, SECP521R1],
        signature_verification_algorithms: verification::ALGORITHMS,
        key_provider: key_provider(base.key_provider),
        ..base
    }
}

pub fn group(curve: Curve) -> NamedGroup {
    match curve {
        Curve::P256 => NamedGroup::secp256r1,
        Curve::P384 => NamedGroup::secp384r1,
        Curve::P521 => NamedGroup::secp521r1,
    }
}

/// Calls `test` with each version, with and without a client certificate, on each of `curves`.
pub fn each_case(curves: &[Curve], test: impl Fn(Case)) {
    for &curve in curves {
        let pki = &Pki::on(curve);
        for version in VERSIONS {
            for mutual in [false, true] {
                println!("{curve}, {:?}, mutual: {mutual}", version.version);
                test(Case {
                    pki,
                    group: group(curve),
                    version,
                    mutual,
                });
            }
        }
    }
}

#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub pki: &'a Pki,
    /// The only group that either end offers.
    pub group: NamedGroup,
    pub version: &'static SupportedProtocolVersion,
    /// Whether the server demands a certificate.
    pub mutual: bool,
}

/// What one end brings to a handshake.
#[derive(Clone)]
pub struct End {
    pub provider: CryptoProvider,
    pub identity: CertifiedKey,
}

impl Case<'_> {
    pub fn end(&self, mut provider: CryptoProvider) -> End {
        provider.kx_groups.retain(|kx| kx.name() == self.group);
        let identity = CertifiedKey::from_der(self.pki.chain(), self.pki.key(), &provider).unwrap();
        End { provider, identity }
    }

    pub fn client(&self, end: End) -> ClientConfig {
        ClientConfig::builder_with_provider(end.provider.into())
            .with_protocol_versions(&[self.version])
            .unwrap()
            .with_root_certificates(self.pki.roots())
            .with_client_cert_resolver(Arc::new(SingleCertAndKey::from(end.identity)))
    }

    pub fn server(&self, end: End) -> ServerConfig {
        let provider = Arc::new(end.provider);
        let verifier = if self.mutual {
            WebPkiClientVerifier::builder_with_provider(self.pki.roots(), provider.clone())
                .build()
                .unwrap()
        } else {
            WebPkiClientVerifier::no_client_auth()
        };
        ServerConfig::builder_with_provider(provider)
            .with_protocol_versions(&[self.version])
            .unwrap()
            .with_client_cert_verifier(verifier)
            .with_cert_resolver(Arc::new(SingleCertAndKey::from(end.identity)))
    }

    /// Asserts that a finished handshake was this one.
    pub fn assert_negotiated(&self, state: &CommonState, peer_has_certificate: bool) {
        assert_eq!(state.protocol_version(), Some(self.version.version));
        let group = state.negotiated_key_exchange_group().unwrap();
        assert_eq!(group.name(), self.group);
        let leaf = state.peer_certificates().map(|chain| &chain[..1]);
        assert_eq!(leaf, peer_has_certificate.then_some(&self.pki.chain()[..]));
    }
}
