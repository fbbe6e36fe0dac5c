//! The choice of curve, as a value.

use super::Hash;
use core::fmt;
use elliptic_curve::{FieldBytesSize, array::typenum::Unsigned};
use pkcs8::{AssociatedOid, ObjectIdentifier};

/// What key files and protocols need to know of a curve, beyond its arithmetic. Each curve's
/// file states them, in `interface!`.
pub struct Facts {
    /// NIST's name, then the others.
    pub names: &'static [&'static str],
    pub default_hash: Hash,
    pub jws_algorithm: &'static str,
    /// The SHA-1 input from which the coefficient b was derived, in hex.
    pub seed: &'static str,
}

/// Defines [`Curve`], and the macros that need an arm or a variant for each curve.
///
/// `$d` must be a dollar sign, which the inner macros need for repetitions of their own.
macro_rules! define_curves {
    ($d:tt [$($module:ident $type:ident $variant:ident,)*]) => {
        /// One of the supported curves. Displays as NIST and JWK name it: `P-256`.
        #[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
        pub enum Curve {
            $(
                #[doc = concat!("The curve of [`", stringify!($module), "`](crate::", stringify!($module), ").")]
                $variant,
            )*
        }

        impl Curve {
            /// Every curve, smallest first.
            pub const ALL: [Self; [$(Curve::$variant),*].len()] = [$(Self::$variant),*];

            const fn facts(self) -> Facts {
                match self {
                    $(Self::$variant => crate::$module::FACTS,)*
                }
            }
        }

        /// Defines an enum with a variant for each curve `C`, which holds a `$typed<C>`.
        macro_rules! key_enum {
            ($d(#[$attribute:meta])* pub enum $name:ident($typed:ident);) => {
                $d(#[$attribute])*
                pub enum $name {$(
                    #[doc = concat!("A key on [`", stringify!($module), "`](crate::", stringify!($module), ").")]
                    $variant($typed<$crate::$module::$type>),
                )*}

                impl $name {
                    /// The key's curve.
                    #[must_use]
                    pub fn curve(&self) -> $crate::keys::Curve {
                        match self {
                            $(Self::$variant(_) => $crate::keys::Curve::$variant,)*
                        }
                    }
                }
            };
        }

        /// Evaluates `$body` with `$C` as the type of the [`Curve`] `$curve`.
        macro_rules! with_curve {
            ($curve:expr, $C:ident => $body:expr) => {
                match $curve {
                    $($crate::keys::Curve::$variant => {
                        type $C = $crate::$module::$type;
                        $body
                    })*
                }
            };
        }

        /// Evaluates `$body` with `$typed` as the typed key in `$key`, whose enum must be `Self`.
        macro_rules! with_typed {
            ($key:expr, $typed:ident => $body:expr) => {
                match $key {
                    $(Self::$variant($typed) => $body,)*
                }
            };
        }

        /// Calls the macro `$then` once for each curve, with its variant and its type.
        macro_rules! for_each_variant {
            ($then:ident) => {
                $($then!($variant, $crate::$module::$type);)*
            };
        }
    };
}

with_curves!(define_curves, $);

impl Curve {
    /// The most bytes in a secret or in half a signature, on any curve, with a zero added in front.
    pub(super) const MAX_INTEGER_SIZE: usize = Self::ALL[Self::ALL.len() - 1].size() + 1;

    /// The bytes in a secret, a coordinate, or half a raw signature.
    #[must_use]
    pub const fn size(self) -> usize {
        with_curve!(self, C => FieldBytesSize::<C>::USIZE)
    }

    /// The hash that JWS and TLS pair with this curve, and that signatures use by default.
    #[must_use]
    pub const fn default_hash(self) -> Hash {
        self.facts().default_hash
    }

    /// JWS's name for ECDSA on this curve with its default hash: `ES256`, `ES384` or `ES512`.
    #[must_use]
    pub const fn jws_algorithm(self) -> &'static str {
        self.facts().jws_algorithm
    }

    /// NIST's name, then the others.
    pub(super) const fn names(self) -> &'static [&'static str] {
        self.facts().names
    }

    /// The seed that explicit parameters may state, in hex.
    pub(super) const fn seed(self) -> &'static str {
        self.facts().seed
    }

    pub(super) fn oid(self) -> ObjectIdentifier {
        with_curve!(self, C => C::OID)
    }

    /// Fits a big-endian secret or coordinate into [`size`](Self::size) bytes or fewer.
    ///
    /// Programs that write it as a signed integer may put one zero before the full width, which this
    /// removes. None for anything else that is too long.
    pub(super) fn without_sign_byte(self, number: &[u8]) -> Option<&[u8]> {
        let (excess, digits) = number.split_at(number.len().saturating_sub(self.size()));
        matches!(excess, [] | [0]).then_some(digits)
    }
}

impl fmt::Display for Curve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.names()[0])
    }
}
