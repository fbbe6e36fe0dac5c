//! A base that its user has narrowed gains nothing.

use crate::setup::stock_providers;
use rustls::NamedGroup::{self, X25519, secp256r1, secp384r1};
use rustls::SignatureScheme;
use rustls::crypto::{CryptoProvider, aws_lc_rs};
use rustls::pki_types::{AlgorithmIdentifier, SignatureVerificationAlgorithm, alg_id};
use std::ptr;
use tautochrone_rustls::provider;

type Algorithm = &'static dyn SignatureVerificationAlgorithm;
type Ids = [AlgorithmIdentifier; 2];

fn ids(algorithm: &Algorithm) -> Ids {
    [algorithm.public_key_alg_id(), algorithm.signature_alg_id()]
}

/// Everything that a provider offers or accepts, in order.
#[derive(Debug, PartialEq)]
struct Policy {
    groups: Vec<NamedGroup>,
    certificates: Vec<Ids>,
    handshakes: Vec<(SignatureScheme, Vec<Ids>)>,
}

impl Policy {
    fn of(provider: &CryptoProvider) -> Self {
        let algorithms = provider.signature_verification_algorithms;
        let named = |list: &[Algorithm]| list.iter().map(ids).collect();
        let mapping = algorithms.mapping.iter();
        Self {
            groups: provider.kx_groups.iter().map(|kx| kx.name()).collect(),
            certificates: named(algorithms.all),
            handshakes: mapping.map(|(name, list)| (*name, named(list))).collect(),
        }
    }
}

#[track_caller]
fn assert_policy_is_kept(stock: &CryptoProvider, restrict: impl FnOnce(&mut CryptoProvider)) {
    let mut base = stock.clone();
    restrict(&mut base);
    assert_eq!(Policy::of(&provider(base.clone())), Policy::of(&base));
}

fn without<T: Copy>(list: &[T], index: usize) -> &'static [T] {
    [&list[..index], &list[index + 1..]].concat().leak()
}

#[test]
fn chosen_groups() {
    for stock in stock_providers() {
        for kept in [&[][..], &[X25519], &[secp384r1], &[secp256r1, secp384r1]] {
            assert_policy_is_kept(&stock, |base| {
                base.kx_groups.retain(|kx| kept.contains(&kx.name()));
            });
        }
        for index in 0..stock.kx_groups.len() {
            assert_policy_is_kept(&stock, |base| _ = base.kx_groups.remove(index));
        }
    }
}

#[test]
fn any_one_scheme_or_pair_removed() {
    for stock in stock_providers() {
        let whole = stock.signature_verification_algorithms;
        for (index, (_, list)) in whole.mapping.iter().enumerate() {
            assert_policy_is_kept(&stock, |base| {
                base.signature_verification_algorithms.mapping = without(whole.mapping, index);
            });
            for (place, algorithm) in list.iter().enumerate() {
                assert_policy_is_kept(&stock, |base| {
                    let mapping = whole.mapping.to_vec().leak();
                    mapping[index].1 = without(list, place);
                    base.signature_verification_algorithms.mapping = mapping;
                });
                assert_policy_is_kept(&stock, |base| {
                    let others = whole.all.iter().filter(|it| ids(it) != ids(algorithm));
                    base.signature_verification_algorithms.all =
                        Vec::from_iter(others.copied()).leak();
                });
            }
        }
    }
}

/// This leaves the four pairs that ring has.
#[test]
fn aws_lc_rs_without_p521_and_sha512() {
    let kept = |list: &[Algorithm]| -> &'static [Algorithm] {
        let allowed = |it: &&Algorithm| {
            it.public_key_alg_id() != alg_id::ECDSA_P521
                && it.signature_alg_id() != alg_id::ECDSA_SHA512
        };
        Vec::from_iter(list.iter().filter(allowed).copied()).leak()
    };
    assert_policy_is_kept(&aws_lc_rs::default_provider(), |base| {
        let algorithms = &mut base.signature_verification_algorithms;
        let mapping = algorithms.mapping.iter().map(|it| (it.0, kept(it.1)));
        algorithms.mapping = Vec::from_iter(mapping.filter(|it| !it.1.is_empty())).leak();
        algorithms.all = kept(algorithms.all);
    });
}

#[test]
fn what_is_left_is_still_replaced() {
    for mut base in stock_providers() {
        base.kx_groups.retain(|kx| kx.name() == secp256r1);
        let ours = provider(base.clone());
        assert!(!ptr::addr_eq(ours.kx_groups[0], base.kx_groups[0]));
        let [before, after] = [base, ours].map(|it| it.signature_verification_algorithms);
        assert!(!ptr::addr_eq(before.all[0], after.all[0]));
        assert!(!ptr::addr_eq(before.mapping[0].1[0], after.mapping[0].1[0]));
    }
}
