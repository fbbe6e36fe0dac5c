//! The forms in which `keygen`, `pubkey` and `convert` write a key.

use super::text_encoding::{TextEncoding, line};
use crate::files::Encoding;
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

impl KeyFormat {
    pub fn encoding(self) -> Encoding {
        match self {
            Self::Der | Self::Sec1Der => Encoding::Binary,
            _ => Encoding::Text,
        }
    }

    /// This format under a password, or the reason that there is none.
    pub fn encrypted(self) -> std::result::Result<EncryptedFormat, &'static str> {
        match self {
            Self::Pem => Ok(EncryptedFormat::Pem),
            Self::Der => Ok(EncryptedFormat::Der),
            _ => Err("only --format pem or der can have a password"),
        }
    }

    pub fn private(self, key: &PrivateKey, parameters: &JwkParameters) -> Zeroizing<Vec<u8>> {
        match self {
            Self::Pem => key.to_pkcs8_pem().as_bytes().to_vec().into(),
            Self::Der => key.to_pkcs8_der(),
            Self::Sec1Pem => key.to_sec1_pem().as_bytes().to_vec().into(),
            Self::Sec1Der => key.to_sec1_der(),
            Self::Jwk => line(&key.to_jwk_with(parameters)),
            Self::Hex => TextEncoding::Hex.line(&key.to_secret_bytes()),
            Self::Base64 => TextEncoding::Base64.line(&key.to_secret_bytes()),
            Self::Base64url => TextEncoding::Base64Url.line(&key.to_secret_bytes()),
        }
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

/// Encrypted PKCS#8.
#[derive(Clone, Copy, Debug)]
pub enum EncryptedFormat {
    Pem,
    Der,
}

impl EncryptedFormat {
    pub fn private(self, key: &PrivateKey, password: &[u8]) -> Result<Zeroizing<Vec<u8>>> {
        let file = match self {
            Self::Pem => key.to_encrypted_pkcs8_pem(password).map(String::into_bytes),
            Self::Der => key.to_encrypted_pkcs8_der(password),
        };
        file.map(Zeroizing::new).map_err(Problem::new)
    }
}
