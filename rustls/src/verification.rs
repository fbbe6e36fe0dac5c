//! ECDSA verification, of certificates and of handshakes.

use crate::names::Names;
use rustls::crypto::WebPkiSupportedAlgorithms;
use rustls::pki_types::{
    AlgorithmIdentifier, InvalidSignature, SignatureVerificationAlgorithm, alg_id,
};
use tautochrone::keys::{Curve, Hash, PublicKey, Signature};

pub(crate) type Algorithm = &'static dyn SignatureVerificationAlgorithm;

macro_rules! algorithms {
    ($($name:ident: $curve:ident, $hash:ident, $id:ident;)*) => {$(
        #[doc = concat!("ECDSA on [`Curve::", stringify!($curve), "`] with [`Hash::", stringify!($hash), "`].")]
        pub static $name: &dyn SignatureVerificationAlgorithm = &Ecdsa {
            curve: Curve::$curve,
            hash: Hash::$hash,
            id: alg_id::$id,
        };
    )*};
}

algorithms! {
    ECDSA_P256_SHA256: P256, Sha256, ECDSA_SHA256;
    ECDSA_P256_SHA384: P256, Sha384, ECDSA_SHA384;
    ECDSA_P256_SHA512: P256, Sha512, ECDSA_SHA512;
    ECDSA_P384_SHA256: P384, Sha256, ECDSA_SHA256;
    ECDSA_P384_SHA384: P384, Sha384, ECDSA_SHA384;
    ECDSA_P384_SHA512: P384, Sha512, ECDSA_SHA512;
    ECDSA_P521_SHA256: P521, Sha256, ECDSA_SHA256;
    ECDSA_P521_SHA384: P521, Sha384, ECDSA_SHA384;
    ECDSA_P521_SHA512: P521, Sha512, ECDSA_SHA512;
}

/// Every pair of curve and hash, and the three ECDSA schemes.
///
/// In TLS 1.2 a scheme fixes only the hash. In TLS 1.3 it fixes the curve too, which rustls
/// enforces by trying only the scheme's first algorithm.
pub static ALGORITHMS: WebPkiSupportedAlgorithms = WebPkiSupportedAlgorithms {
    all: &[
        ECDSA_P256_SHA256,
        ECDSA_P256_SHA384,
        ECDSA_P256_SHA512,
        ECDSA_P384_SHA256,
        ECDSA_P384_SHA384,
        ECDSA_P384_SHA512,
        ECDSA_P521_SHA256,
        ECDSA_P521_SHA384,
        ECDSA_P521_SHA512,
    ],
    mapping: &[
        (
            Names::of(Curve::P256).scheme,
            &[ECDSA_P256_SHA256, ECDSA_P384_SHA256, ECDSA_P521_SHA256],
        ),
        (
            Names::of(Curve::P384).scheme,
            &[ECDSA_P384_SHA384, ECDSA_P256_SHA384, ECDSA_P521_SHA384],
        ),
        (
            Names::of(Curve::P521).scheme,
            &[ECDSA_P521_SHA512, ECDSA_P256_SHA512, ECDSA_P384_SHA512],
        ),
    ],
};

/// The algorithm in `list` for the same keys and signatures as `wanted`.
pub(crate) fn find(list: &[Algorithm], wanted: Algorithm) -> Option<Algorithm> {
    let ids = |it: Algorithm| (it.public_key_alg_id(), it.signature_alg_id());
    list.iter().copied().find(|it| ids(*it) == ids(wanted))
}

/// Puts our algorithms in the places of the base's. With `extend`, those that it lacks follow.
///
/// Leaks the lists that it makes.
pub(crate) fn replace(base: WebPkiSupportedAlgorithms, extend: bool) -> WebPkiSupportedAlgorithms {
    let (all, schemes) = if extend {
        (ALGORITHMS.all, ALGORITHMS.mapping)
    } else {
        Default::default()
    };
    let replaced = base.mapping.iter().map(|&(scheme, list)| {
        let ours = schemes.iter().find(|ours| ours.0 == scheme);
        (scheme, merge(list, ours.map_or(&[], |ours| ours.1)))
    });
    let present = base.supported_schemes();
    let added = schemes.iter().filter(|ours| !present.contains(&ours.0));
    WebPkiSupportedAlgorithms {
        all: merge(base.all, all),
        mapping: Vec::from_iter(replaced.chain(added.copied())).leak(),
    }
}

/// `base` with ours in place of its own, and then whatever it lacks of `extra`.
fn merge(base: &[Algorithm], extra: &[Algorithm]) -> &'static [Algorithm] {
    let replaced = base
        .iter()
        .map(|&it| find(ALGORITHMS.all, it).unwrap_or(it));
    let added = extra.iter().filter(|&&it| find(base, it).is_none());
    Vec::from_iter(replaced.chain(added.copied())).leak()
}

#[derive(Debug)]
struct Ecdsa {
    curve: Curve,
    hash: Hash,
    /// X.509's name for ECDSA with that hash.
    id: AlgorithmIdentifier,
}

impl SignatureVerificationAlgorithm for Ecdsa {
    fn verify_signature(
        &self,
        public_key: &[u8],
        message: &[u8],
        signature: &[u8],
    ) -> Result<(), InvalidSignature> {
        let verify = || {
            let key = PublicKey::from_sec1_bytes(self.curve, public_key)?;
            let signature = Signature::from_der(self.curve, signature)?;
            key.verify_digest(&self.hash.digest(message), &signature)
        };
        verify().map_err(|_| InvalidSignature)
    }

    fn public_key_alg_id(&self) -> AlgorithmIdentifier {
        Names::of(self.curve).public_key
    }

    fn signature_alg_id(&self) -> AlgorithmIdentifier {
        self.id
    }
}
