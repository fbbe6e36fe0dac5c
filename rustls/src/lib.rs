#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod cache;
pub mod key_exchange;
mod names;
mod signing;
mod stock;
pub mod verification;

pub use signing::{certified_key, key_provider};

use cache::Cache;
use rustls::NamedGroup;
use rustls::crypto::{CryptoProvider, WebPkiSupportedAlgorithms};
use std::ptr;

/// Returns `base` with tautochrone doing its ECDHE and ECDSA on P-256, P-384 and P-521.
///
/// Each group and verification algorithm on those curves takes the place of the base's own, so the
/// order of preference is kept. Hybrid post-quantum groups stay the base's.
///
/// A base with every group and signature scheme of a stock provider also gains, last, P-521's group
/// and any pair of curve and hash that it lacks. Any other base gains none of them, and you can add
/// them from [`key_exchange`] and [`verification`]:
///
/// ```
/// use rustls::NamedGroup::X25519;
///
/// let mut base = rustls::crypto::aws_lc_rs::default_provider();
/// base.kx_groups.retain(|group| group.name() == X25519);
///
/// let mut provider = tautochrone_rustls::provider(base);
/// assert_eq!(provider.kx_groups.len(), 1);
/// provider.kx_groups.push(tautochrone_rustls::key_exchange::SECP521R1);
/// ```
#[must_use]
pub fn provider(base: CryptoProvider) -> CryptoProvider {
    let extend = !stock::is_restricted(&base);
    let mut kx_groups = Vec::from_iter(base.kx_groups.into_iter().map(key_exchange::replace));
    if extend
        && !kx_groups
            .iter()
            .any(|kx| kx.name() == NamedGroup::secp521r1)
    {
        kx_groups.push(key_exchange::SECP521R1);
    }
    CryptoProvider {
        kx_groups,
        signature_verification_algorithms: algorithms(
            base.signature_verification_algorithms,
            extend,
        ),
        key_provider: key_provider(base.key_provider),
        ..base
    }
}

fn algorithms(base: WebPkiSupportedAlgorithms, extend: bool) -> WebPkiSupportedAlgorithms {
    static MADE: Cache<(WebPkiSupportedAlgorithms, bool), WebPkiSupportedAlgorithms> = Cache::new();
    let same = |(earlier, extended): &(WebPkiSupportedAlgorithms, bool)| {
        ptr::eq(earlier.all, base.all)
            && ptr::eq(earlier.mapping, base.mapping)
            && *extended == extend
    };
    MADE.get((base, extend), same, || verification::replace(base, extend))
}
