//! The one bound that generic code needs.

use super::{AffinePoint, FieldElement, ProjectivePoint, Scalar};
use crate::ops::{FieldOps, PointOps};
use crate::point::{Base, Order};
use elliptic_curve::array::ArraySize;
use elliptic_curve::{CurveArithmetic, point::PointCompression, sec1::ModulusSize};

/// One of this crate's curves: the bound for code that is generic over them.
///
/// Given the features, it is enough for arithmetic, ECDH, ECDSA, DER, PEM and PKCS#8, batches, and
/// conversions to and from `keys`. The generic types are in [`elliptic_curve`] and in this crate's
/// `ecdsa`. Other crates cannot implement it.
///
#[cfg_attr(all(feature = "keys", feature = "getrandom"), doc = "```")]
#[cfg_attr(not(all(feature = "keys", feature = "getrandom")), doc = "```ignore")]
/// use tautochrone::ecdsa::{Signature, SigningKey, signature::Signer};
/// use tautochrone::elliptic_curve::{Generate, pkcs8::EncodePublicKey};
/// use tautochrone::{NistCurve, p384::NistP384};
///
/// /// A new key's public half as PEM, and its signature as DER.
/// fn sign_once<C: NistCurve>(message: &[u8]) -> (String, Vec<u8>) {
///     let key = SigningKey::<C>::generate();
///     let signature: Signature<C> = key.sign(message);
///     let pem = key.verifying_key().to_public_key_pem(Default::default());
///     (pem.unwrap(), signature.to_der().as_bytes().to_vec())
/// }
///
/// let (pem, _) = sign_once::<NistP384>(b"message");
/// assert!(pem.starts_with("-----BEGIN PUBLIC KEY-----"));
/// ```
pub trait NistCurve:
    CurveArithmetic<
        AffinePoint = AffinePoint<Self>,
        ProjectivePoint = ProjectivePoint<Self>,
        Scalar = Scalar<Self>,
    > + Sealed
{
}

/// Makes `$name` stand for `$bounds`: always, or only with a feature.
macro_rules! alias {
    ($name:ident: $($bounds:tt)*) => {
        pub trait $name: Sized + $($bounds)* {}
        impl<C> $name for C where Self: $($bounds)* {}
    };
    ($feature:literal, $name:ident: $($bounds:tt)*) => {
        #[cfg(feature = $feature)]
        alias!($name: $($bounds)*);
        #[cfg(not(feature = $feature))]
        alias!($name: Sized);
    };
}

// Every bound is on `Self` or on its associated types, as only those pass to users of the trait.
alias!(Sealed: Arithmetic + Encodes + Batches + Signs + HasOid + HasRunTimeKeys);
alias!(Arithmetic: crate::point::Curve
    + FieldOps<Base<Self>, FieldElement<Self>>
    + FieldOps<Order<Self>, Scalar<Self>>
    + PointOps<ProjectivePoint<Self>, AffinePoint<Self>, Scalar<Self>>);
alias!(Encodes: PointCompression
    + elliptic_curve::Curve<FieldBytesSize: ModulusSize<UncompressedPointSize: ArraySize<ArrayType<u8>: Copy>>>);
alias!("alloc", Batches: crate::point::Curve + crate::ops::BatchOps<AffinePoint<Self>, Scalar<Self>>);
alias!("ecdsa", Signs: ecdsa::DigestAlgorithm<
    Digest: hmac::EagerHash<Core: Sync> + HasOid,
    FieldBytesSize: core::ops::Add<Output: core::ops::Add<ecdsa::der::MaxOverhead, Output: ArraySize>>,
>);
alias!("pkcs8", HasOid: elliptic_curve::pkcs8::AssociatedOid);
alias!("keys", HasRunTimeKeys: crate::keys::TypedCurve);
