//! The libraries that are compared.

use clap::ValueEnum;

use contenders::job::{Contender, Curve};
use contenders::{aws_lc, graviola, keys, ring, typed, verified_garbage};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Library {
    Tautochrone,
    Keys,
    AwsLc,
    Graviola,
    Ring,
    VerifiedGarbage,
    RustCrypto,
}

impl Library {
    /// Our two come first.
    pub const ALL: [Self; 7] = [
        Self::Tautochrone,
        Self::Keys,
        Self::AwsLc,
        Self::Graviola,
        Self::Ring,
        Self::VerifiedGarbage,
        Self::RustCrypto,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Tautochrone => "tautochrone",
            Self::Keys => "tautochrone::keys",
            Self::AwsLc => "aws-lc-rs",
            Self::Graviola => "graviola",
            Self::Ring => "ring",
            Self::VerifiedGarbage => "verified-garbage",
            Self::RustCrypto => "RustCrypto",
        }
    }

    pub fn having(curve: Curve) -> impl Iterator<Item = Self> {
        let has_curve = move |library: &Self| library.contender(curve).is_some();
        Self::ALL.into_iter().filter(has_curve)
    }

    /// `None` if the library lacks the curve.
    pub fn contender(self, curve: Curve) -> Option<Box<dyn Contender>> {
        match self {
            Self::Tautochrone => Some(typed::tautochrone(curve)),
            Self::Keys => Some(Box::new(keys::Keys::new(curve))),
            Self::AwsLc => Some(Box::new(aws_lc::AwsLc::new(curve))),
            Self::Graviola => graviola::contender(curve),
            Self::Ring => ring::contender(curve),
            Self::VerifiedGarbage => Some(verified_garbage::contender(curve)),
            Self::RustCrypto => Some(typed::rustcrypto(curve)),
        }
    }
}
