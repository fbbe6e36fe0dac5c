//! The public items of a curve's module: those of the RustCrypto crate of the same name.

macro_rules! interface {
    (
        curve: $curve:ident,
        module: $module:literal,
        uint: $uint:ty,
        field_bytes: $field_bytes:ident,
        oid: $oid:literal,
        digest: $digest:ident,
        hash_to_curve: { suite: $suite:literal, oprf: $oprf:literal, security: $security:ident, length: $length:ident },
        names: $names:tt,
        jws_algorithm: $jws_algorithm:literal,
        seed: $seed:literal,
        reexports: [$($reexport:tt)*],
    ) => {
        pub use elliptic_curve::{self, $($reexport)*};
        #[cfg(feature = "pkcs8")]
        pub use elliptic_curve::pkcs8;
        #[cfg(feature = "map-to-curve")]
        pub use hash2curve;

        /// A point in affine coordinates: the form for encoding.
        pub type AffinePoint = $crate::AffinePoint<$curve>;
        /// A point in the form for arithmetic.
        pub type ProjectivePoint = $crate::ProjectivePoint<$curve>;
        /// An integer modulo the curve's order.
        pub type Scalar = $crate::Scalar<$curve>;
        /// A scalar other than zero.
        pub type NonZeroScalar = elliptic_curve::NonZeroScalar<$curve>;
        /// A scalar with a random mask for its inversion.
        pub type BlindedScalar = elliptic_curve::scalar::BlindedScalar<$curve>;
        /// A secret key, wiped when dropped.
        pub type SecretKey = elliptic_curve::SecretKey<$curve>;
        /// A public key: a point other than the identity.
        pub type PublicKey = elliptic_curve::PublicKey<$curve>;
        /// A scalar or a coordinate as big-endian bytes.
        pub type FieldBytes = elliptic_curve::FieldBytes<$curve>;
        /// A point in any SEC 1 encoding, not yet checked against the curve.
        pub type Sec1Point = elliptic_curve::sec1::Sec1Point<$curve>;
        /// The bytes of a compressed point.
        pub type CompressedPoint = elliptic_curve::sec1::CompressedPoint<$curve>;

        #[cfg(feature = "ecdh")]
        pub mod ecdh {
            //! Diffie–Hellman key agreement.
            //!
            #![cfg_attr(feature = "getrandom", doc = "```")]
            #![cfg_attr(not(feature = "getrandom"), doc = "```ignore")]
            #![doc = concat!("use tautochrone::", $module, "::{ecdh::EphemeralSecret, elliptic_curve::Generate};")]
            //!
            //! let (alice, bob) = (EphemeralSecret::generate(), EphemeralSecret::generate());
            //! let shared = alice.diffie_hellman(&bob.public_key());
            //! let same = bob.diffie_hellman(&alice.public_key());
            //! assert_eq!(shared.raw_secret_bytes(), same.raw_secret_bytes());
            //! ```

            pub use elliptic_curve::ecdh::diffie_hellman;

            /// A secret for one exchange, which cannot be exported.
            pub type EphemeralSecret = elliptic_curve::ecdh::EphemeralSecret<super::$curve>;
            /// The result of an exchange. Derive keys from it with its `extract` method.
            pub type SharedSecret = elliptic_curve::ecdh::SharedSecret<super::$curve>;
        }

        #[cfg(feature = "ecdsa-core")]
        pub mod ecdsa {
            //! ECDSA signatures, with nonces from RFC 6979.
            //!
            #![cfg_attr(all(feature = "ecdsa", feature = "getrandom"), doc = "```")]
            #![cfg_attr(not(all(feature = "ecdsa", feature = "getrandom")), doc = "```ignore")]
            #![doc = concat!("use tautochrone::", $module, "::ecdsa::signature::{Signer, Verifier};")]
            #![doc = concat!("use tautochrone::", $module, "::ecdsa::{Signature, SigningKey};")]
            #![doc = concat!("use tautochrone::", $module, "::elliptic_curve::Generate;")]
            //!
            //! let key = SigningKey::generate();
            //! let signature: Signature = key.sign(b"message");
            //! assert!(key.verifying_key().verify(b"message", &signature).is_ok());
            //! ```
            //!
            //! Prefer these calls, which hash the message, to the `hazmat` prehash traits. Those take
            //! any bytes as a digest, even none, and a signature on a digest that the sender chose
            //! proves nothing.

            use super::$curve;
            pub use ::ecdsa::{RecoveryId, signature::{self, Error}};

            /// A signature as the pair (r, s), each at full width.
            pub type Signature = ::ecdsa::Signature<$curve>;
            /// A signature in ASN.1 DER.
            pub type DerSignature = ::ecdsa::der::Signature<$curve>;
            /// A key that signs.
            #[cfg(feature = "ecdsa")]
            pub type SigningKey = ::ecdsa::SigningKey<$curve>;
            /// A key that verifies.
            #[cfg(feature = "ecdsa")]
            pub type VerifyingKey = ::ecdsa::VerifyingKey<$curve>;
            /// A key with a table, for verifying many signatures.
            #[cfg(all(feature = "alloc", feature = "ecdsa"))]
            pub type PreparedVerifyingKey = $crate::batch::PreparedVerifyingKey<$curve>;

            impl ::ecdsa::EcdsaCurve for $curve {
                const NORMALIZE_S: bool = false;
            }

            #[cfg(all(feature = "ecdsa-digest", feature = "sha2"))]
            impl ::ecdsa::DigestAlgorithm for $curve {
                type Digest = sha2::$digest;
            }
        }

        impl elliptic_curve::Curve for $curve {
            type FieldBytesSize = elliptic_curve::consts::$field_bytes;
            type Uint = $uint;
            const ORDER: elliptic_curve::bigint::Odd<$uint> = $crate::group::order::<Self, _>();
        }

        impl elliptic_curve::PrimeCurve for $curve {}

        impl elliptic_curve::CurveArithmetic for $curve {
            type AffinePoint = AffinePoint;
            type ProjectivePoint = ProjectivePoint;
            type Scalar = Scalar;
        }

        impl elliptic_curve::PrimeCurveArithmetic for $curve {
            type CurveGroup = ProjectivePoint;
        }

        impl elliptic_curve::hazmat::FieldArithmetic for $curve {
            type FieldElement = $crate::FieldElement<Self>;
        }

        impl elliptic_curve::point::PointCompression for $curve {
            const COMPRESS_POINTS: bool = false;
        }

        #[cfg(feature = "pkcs8")]
        impl pkcs8::AssociatedOid for $curve {
            const OID: pkcs8::ObjectIdentifier = pkcs8::ObjectIdentifier::new_unwrap($oid);
        }

        #[cfg(feature = "map-to-curve")]
        impl hash2curve::MapToCurve for $curve {
            type SecurityLevel = elliptic_curve::consts::$security;
            type FieldElement = $crate::FieldElement<Self>;
            type Length = elliptic_curve::consts::$length;

            fn map_to_curve(element: Self::FieldElement) -> ProjectivePoint {
                ProjectivePoint::map_to_curve(&element)
            }
        }

        #[cfg(feature = "hash2curve")]
        impl hash2curve::GroupDigest for $curve {
            const HASH_TO_CURVE_ID: &[u8] = concat!($suite, "_SSWU_RO_").as_bytes();
            const ENCODE_TO_CURVE_ID: &[u8] = concat!($suite, "_SSWU_NU_").as_bytes();
            type ExpandMsg = hash2curve::ExpandMsgXmd<sha2::$digest>;
        }

        #[cfg(feature = "hash2curve")]
        impl hash2curve::OprfParameters for $curve {
            const ID: &'static [u8] = $oprf.as_bytes();
        }

        #[cfg(feature = "keys")]
        pub(crate) const FACTS: $crate::keys::Facts = $crate::keys::Facts {
            names: &$names,
            default_hash: $crate::keys::Hash::$digest,
            jws_algorithm: $jws_algorithm,
            seed: $seed,
        };

        impl $crate::NistCurve for $curve {}
        $crate::ops::implement::implement!($curve, ProjectivePoint, AffinePoint, Scalar, $crate::FieldElement<$curve>);

        mod tables {
            use $crate::mul::fixed_base::{Aligned, Tables, entry};
            type C = super::$curve;
            include!(concat!(env!("OUT_DIR"), "/", $module, ".rs"));
        }
    };
}
