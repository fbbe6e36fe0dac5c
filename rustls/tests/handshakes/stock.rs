//! Handshakes with rustls on its own providers.

use crate::loopback::exchange;
use crate::pki::Pki;
use crate::setup::{Case, VERSIONS, each_case, ours, stock_providers};
use rustls::NamedGroup;
use rustls::crypto::{CryptoProvider, aws_lc_rs};
use rustls::version::TLS13;
use tautochrone::keys::{Curve, Hash};
use tautochrone_rustls::provider;

fn succeeds_both_ways(case: Case, one: &CryptoProvider, other: &CryptoProvider) {
    for (client, server) in [(one, other), (other, one)] {
        let results = exchange(case, case.end(client.clone()), case.end(server.clone()));
        std::assert_matches!(results, (Ok(()), Ok(())));
    }
}

#[test]
fn p256_and_p384() {
    each_case(&[Curve::P256, Curve::P384], |case| {
        for stock in stock_providers() {
            succeeds_both_ways(case, &ours(), &stock);
            succeeds_both_ways(case, &provider(stock.clone()), &stock);
        }
    });
}

#[test]
fn p521_certificates_with_post_quantum_key_exchange() {
    let (pki, group) = (&Pki::on(Curve::P521), NamedGroup::X25519MLKEM768);
    let case = Case {
        pki,
        group,
        version: &TLS13,
        mutual: true,
    };
    let stock = aws_lc_rs::default_provider();
    succeeds_both_ways(case, &provider(stock.clone()), &stock);
}

#[test]
fn other_keys_and_groups_still_work() {
    for leaf_key in ["rsa:2048", "ed25519"] {
        let pki = &Pki::new(Curve::P256, Hash::Sha256, leaf_key);
        for stock in stock_providers() {
            for version in VERSIONS {
                let case = Case {
                    pki,
                    group: NamedGroup::X25519,
                    version,
                    mutual: true,
                };
                succeeds_both_ways(case, &provider(stock.clone()), &stock);
            }
        }
    }
}
