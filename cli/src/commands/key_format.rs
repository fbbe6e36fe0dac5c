//! The forms in which `keygen`, `pubkey` and `convert` write a key.

use super::text_encoding::{TextEncoding, line};
use crate::files::{Encoding, Password};
use crate::problem::{Problem, Result};
use tautochrone::keys::{JwkParameters, PrivateKey, PublicKey, Zeroizing};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum KeyFormat {
    /// PKCS#8, or SubjectPublicKeyInfo for a public key, as text
    #[value(aliases = ["pkcs8", "pkcs8-pem"])]
    Pem,
    /// The same in binary
    #[value(alias = "pkcs8-der")]
    Der,
    /// SEC1's EC PRIVATE KEY, as text
    #[value(alias = "sec1")]
    Sec1Pem,
    /// The same in binary
    Sec1Der,
    /// JSON Web Key
    Jwk,
    /// The bare secret or uncompressed point, in hex
    Hex,
    /// The same in base64
    Base64,
    /// The same in unpadded base64url, as VAPID has it
    Base64url,
}

/// Why a key cannot be written with a password.
pub const ONLY_PKCS8: &str = "only --format pem or der can have a password";

impl KeyFormat {
    pub fn encoding(self) -> Encoding {
        match self {
            Self::Der | Self::Sec1Der => Encoding::Binary,
            _ => Encoding::Text,
        }
    }

    pub fn takes_password(self) -> bool {
        matches!(self, Self::Pem | Self::Der)
    }

    pub fn private(
        self,
        key: &PrivateKey,
        parameters: &JwkParameters,
        password: Option<Password>,
    ) -> Result<Zeroizing<Vec<u8>>> {
        if let Some(password) = password {
            return self.encrypted(key, &password).map(Zeroizing::new);
        }
        Ok(match self {
            Self::Pem => key.to_pkcs8_pem().as_bytes().to_vec().into(),
            Self::Der => key.to_pkcs8_der(),
            Self::Sec1Pem => key.to_sec1_pem().as_bytes().to_vec().into(),
            Self::Sec1Der => key.to_sec1_der(),
            Self::Jwk => line(&key.to_jwk_with(parameters)),
            Self::Hex => TextEncoding::Hex.line(&key.to_secret_bytes()),
            Self::Base64 => TextEncoding::Base64.line(&key.to_secret_bytes()),
            Self::Base64url => TextEncoding::Base64Url.line(&key.to_secret_bytes()),
        })
    }

    fn encrypted(self, key: &PrivateKey, password: &[u8]) -> Result<Vec<u8>> {
        match self {
            Self::Pem => key.to_encrypted_pkcs8_pem(password).map(String::into_bytes),
            Self::Der => key.to_encrypted_pkcs8_der(password),
            _ => return Err(Problem::new(ONLY_PKCS8)),
        }
        .map_err(Problem::new)
    }

    pub fn public(self, key: &PublicKey, parameters: &JwkParameters) -> Result<Zeroizing<Vec<u8>>> {
        Ok(match self {
            Self::Pem => key.to_pem().into_bytes().into(),
            Self::Der => key.to_der().into(),
            Self::Jwk => line(&key.to_jwk_with(parameters)),
            Self::Hex => TextEncoding::Hex.line(&key.to_sec1_bytes(false)),
            Self::Base64 => TextEncoding::Base64.line(&key.to_sec1_bytes(false)),
            Self::Base64url => TextEncoding::Base64Url.line(&key.to_sec1_bytes(false)),
            Self::Sec1Pem | Self::Sec1Der => {
                return Err(Problem::new(
                    "SEC1 is for private keys; a public key takes any other --format",
                ));
            }
        })
    }
}
