//! A signature on any of the curves.

use super::{Curve, Error, Result};
use crate::NistCurve;
use alloc::vec::Vec;

/// An ECDSA signature whose r and s are both in range for its curve.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub struct Signature {
    pub(super) curve: Curve,
    /// r ‖ s, each at full width.
    pub(super) raw: Vec<u8>,
}

impl Signature {
    /// Reads the ASN.1 form that OpenSSL, X.509 and TLS use.
    ///
    /// # Errors
    ///
    /// [`Error::MalformedSignature`] for anything but strict DER with 0 < r, s < n.
    pub fn from_der(curve: Curve, der: &[u8]) -> Result<Self> {
        let raw = with_curve!(curve, C => ecdsa::Signature::<C>::from_der(der).map(|s| s.to_vec()));
        let raw = raw.map_err(|_| Error::MalformedSignature(curve))?;
        Ok(Self { curve, raw })
    }

    /// Reads r ‖ s, the form that JWS and WebCrypto use.
    ///
    /// # Errors
    ///
    /// [`Error::MalformedSignature`] unless both are at full width, with 0 < r, s < n.
    pub fn from_raw(curve: Curve, raw: &[u8]) -> Result<Self> {
        if with_curve!(curve, C => ecdsa::Signature::<C>::from_slice(raw).is_err()) {
            return Err(Error::MalformedSignature(curve));
        }
        let raw = raw.to_vec();
        Ok(Self { curve, raw })
    }

    /// The curve that it belongs to.
    #[must_use]
    pub fn curve(&self) -> Curve {
        self.curve
    }

    /// The ASN.1 form.
    #[must_use]
    pub fn to_der(&self) -> Vec<u8> {
        with_curve!(self.curve, C => self.typed::<C>().to_der().as_bytes().to_vec())
    }

    /// The same signature with the lower of s and n − s, which some protocols require.
    #[must_use]
    pub fn normalize_s(&self) -> Self {
        with_curve!(self.curve, C => self.typed::<C>().normalize_s().into())
    }

    fn typed<C: NistCurve>(&self) -> ecdsa::Signature<C> {
        self.try_into().expect("the curve is its own")
    }

    /// r ‖ s, each at full width.
    #[must_use]
    pub fn as_raw(&self) -> &[u8] {
        &self.raw
    }
}
