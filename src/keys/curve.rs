//! The choice of curve, as a value.

use super::{Error, Hash, Result};
use core::{fmt, str::FromStr};
use pkcs8::{AssociatedOid, ObjectIdentifier};

/// Evaluates `$body` with `$C` as the type of the [`Curve`] `$curve`.
macro_rules! with_curve {
    ($curve:expr, $C:ident => $body:expr) => {
        with_curve!(@arms $curve, $C, $body,
            P256 p256::NistP256, P384 p384::NistP384, P521 p521::NistP521)
    };
    (@arms $curve:expr, $C:ident, $body:expr, $($variant:ident $module:ident::$name:ident),*) => {
        match $curve {
            $($crate::keys::Curve::$variant => {
                type $C = $crate::$module::$name;
                $body
            })*
        }
    };
}

/// Evaluates `$body` with `$typed` as the typed key inside `self`.
macro_rules! with_typed {
    ($key:expr, $typed:ident => $body:expr) => {
        match $key {
            Self::P256($typed) => $body,
            Self::P384($typed) => $body,
            Self::P521($typed) => $body,
        }
    };
}

/// One of the three curves. Displays as NIST and JWK name it: `P-256`.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum Curve {
    /// P-256, secp256r1 or prime256v1.
    P256,
    /// P-384 or secp384r1.
    P384,
    /// P-521 or secp521r1.
    P521,
}

impl Curve {
    /// Every curve, smallest first.
    pub const ALL: [Self; 3] = [Self::P256, Self::P384, Self::P521];

    /// The bytes in a secret, a coordinate, or half a raw signature.
    #[must_use]
    pub const fn size(self) -> usize {
        match self {
            Self::P256 => 32,
            Self::P384 => 48,
            Self::P521 => 66,
        }
    }

    /// The hash that JWS and TLS pair with this curve, and that signatures use by default.
    #[must_use]
    pub const fn default_hash(self) -> Hash {
        match self {
            Self::P256 => Hash::Sha256,
            Self::P384 => Hash::Sha384,
            Self::P521 => Hash::Sha512,
        }
    }

    /// JWS's name for ECDSA on this curve with its default hash: `ES256`, `ES384` or `ES512`.
    #[must_use]
    pub const fn jws_algorithm(self) -> &'static str {
        match self {
            Self::P256 => "ES256",
            Self::P384 => "ES384",
            Self::P521 => "ES512",
        }
    }

    /// NIST's name, then the others.
    const fn names(self) -> &'static [&'static str] {
        match self {
            Self::P256 => &["P-256", "p256", "nistp256", "secp256r1", "prime256v1"],
            Self::P384 => &["P-384", "p384", "nistp384", "secp384r1"],
            Self::P521 => &["P-521", "p521", "nistp521", "secp521r1"],
        }
    }

    pub(super) fn oid(self) -> ObjectIdentifier {
        with_curve!(self, C => C::OID)
    }

    /// Fails unless `found` is this curve.
    pub(super) fn require(self, found: Self) -> Result<()> {
        let expected = self;
        (expected == found).ok_or(Error::CurveMismatch { expected, found })
    }
}

impl fmt::Display for Curve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.names()[0])
    }
}

/// Takes `P-256`, `p256`, `nistp256`, `secp256r1` or `prime256v1` and their like, in any case.
impl FromStr for Curve {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let matches = |known: &&str| known.eq_ignore_ascii_case(name);
        Self::ALL
            .into_iter()
            .find(|curve| curve.names().iter().any(matches))
            .ok_or(Error::UnknownCurveName)
    }
}
