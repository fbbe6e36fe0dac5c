//! Tells a stock provider from one that its user has restricted.

use crate::verification::{self, Algorithm, find};
use rustls::NamedGroup::{X25519, X25519MLKEM768, secp256r1, secp384r1};
use rustls::SignatureScheme as Scheme;
use rustls::crypto::CryptoProvider;

/// What rustls's ring provider offers. Its aws-lc-rs provider offers these too.
static RING: Offers = Offers {
    groups: &[X25519, secp256r1, secp384r1],
    schemes: &[
        Scheme::ECDSA_NISTP256_SHA256,
        Scheme::ECDSA_NISTP384_SHA384,
        Scheme::ED25519,
        Scheme::RSA_PKCS1_SHA256,
        Scheme::RSA_PKCS1_SHA384,
        Scheme::RSA_PKCS1_SHA512,
        Scheme::RSA_PSS_SHA256,
        Scheme::RSA_PSS_SHA384,
        Scheme::RSA_PSS_SHA512,
    ],
    pairs: &[
        verification::ECDSA_P256_SHA256,
        verification::ECDSA_P256_SHA384,
        verification::ECDSA_P384_SHA256,
        verification::ECDSA_P384_SHA384,
    ],
};

/// What the aws-lc-rs provider offers beyond that.
static AWS_LC_RS: Offers = Offers {
    groups: &[X25519MLKEM768],
    schemes: &[
        Scheme::ECDSA_NISTP521_SHA512,
        Scheme::ML_DSA_44,
        Scheme::ML_DSA_65,
        Scheme::ML_DSA_87,
    ],
    pairs: &[
        verification::ECDSA_P256_SHA512,
        verification::ECDSA_P384_SHA512,
        verification::ECDSA_P521_SHA256,
        verification::ECDSA_P521_SHA384,
        verification::ECDSA_P521_SHA512,
    ],
};

/// Whether `base` lacks something that a stock provider has, as far as its lists show.
pub fn is_restricted(base: &CryptoProvider) -> bool {
    let algorithms = base.signature_verification_algorithms;
    let mut for_handshakes = algorithms.mapping.iter().flat_map(|(_, list)| *list);
    // A stock provider has all that ring offers, all or none of what aws-lc-rs adds, and no
    // algorithm for handshakes that it lacks for certificates.
    let further = AWS_LC_RS.found_in(base);

    RING.found_in(base).contains(&false)
        || (further.contains(&true) && further.contains(&false))
        || for_handshakes.any(|&it| find(algorithms.all, it).is_none())
}

struct Offers {
    groups: &'static [rustls::NamedGroup],
    schemes: &'static [Scheme],
    /// ECDSA's pairs of curve and hash.
    pairs: &'static [Algorithm],
}

impl Offers {
    /// Whether `base` has each offer. A pair counts twice: for certificates and for handshakes.
    fn found_in(&self, base: &CryptoProvider) -> Vec<bool> {
        let algorithms = base.signature_verification_algorithms;
        let (all, mapping) = (algorithms.all, algorithms.mapping);
        let mut found = Vec::new();
        for group in self.groups {
            found.push(base.kx_groups.iter().any(|kx| kx.name() == *group));
        }
        for scheme in self.schemes {
            found.push(
                mapping
                    .iter()
                    .any(|(name, list)| name == scheme && !list.is_empty()),
            );
        }
        for &pair in self.pairs {
            found.push(find(all, pair).is_some());
            found.push(mapping.iter().any(|(_, list)| find(list, pair).is_some()));
        }
        found
    }
}
