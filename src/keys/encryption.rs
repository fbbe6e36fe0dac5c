//! Password-protected PKCS#8, under PBES2 (RFC 8018).

use super::limits::{MAX_PBKDF2_ITERATIONS, MAX_SALT_SIZE, MAX_SCRYPT_COST};
use super::{Error, Result};
use alloc::vec::Vec;
use pkcs8::der::asn1::{AnyRef, OctetStringRef};
use pkcs8::der::{self, Decode, Encode, ErrorKind, Tag};
use pkcs8::pkcs5::pbes2::{self, Kdf, Parameters};
use pkcs8::{AlgorithmIdentifierRef, EncryptedPrivateKeyInfoRef};
use rand_core::TryCryptoRng;
use zeroize::Zeroizing;

/// OWASP's recommendation for PBKDF2-HMAC-SHA-256, which more programs can read than scrypt.
const WRITTEN_ITERATIONS: u32 = 600_000;

pub fn encrypt(pkcs8: &[u8], password: &[u8], rng: &mut impl TryCryptoRng) -> Result<Vec<u8>> {
    const VALID: &str = "the parameters are fixed and the key is short";
    let (mut salt, mut iv) = ([0; 16], [0; 16]);
    rng.try_fill_bytes(&mut salt)
        .and_then(|()| rng.try_fill_bytes(&mut iv))
        .map_err(|_| Error::Randomness)?;
    let parameters =
        Parameters::generate_pbkdf2_sha256_aes256cbc(WRITTEN_ITERATIONS, &salt, iv).expect(VALID);
    let ciphertext = parameters.encrypt(password, pkcs8).expect(VALID);
    let info = EncryptedPrivateKeyInfoRef {
        encryption_algorithm: parameters.into(),
        encrypted_data: OctetStringRef::new(&ciphertext).expect(VALID),
    };
    Ok(info.to_der().expect(VALID))
}

/// A private key that has not been decrypted yet.
pub struct Encrypted {
    parameters: Parameters,
    ciphertext: Vec<u8>,
}

impl Encrypted {
    /// Takes the two fields of an `EncryptedPrivateKeyInfo`.
    pub fn new(scheme: AnyRef<'_>, ciphertext: &[u8]) -> Result<Self> {
        if salt(scheme).is_some_and(|salt| salt.len() > MAX_SALT_SIZE) {
            return Err(Error::LongSalt);
        }
        Ok(Self {
            parameters: pbes2_parameters(scheme).map_err(|error| match error.kind() {
                // A count too large for the library's types.
                ErrorKind::Length { tag: Tag::Integer }
                | ErrorKind::Noncanonical { tag: Tag::Integer } => Error::PasswordCost,
                _ => Error::UnsupportedEncryption,
            })?,
            ciphertext: ciphertext.to_vec(),
        })
    }

    /// Fails if hashing the password for `count` keys like this one would pass a file's limit.
    pub fn check_cost(&self, count: usize) -> Result<()> {
        let (cost, limit) = match self.parameters.kdf {
            Kdf::Pbkdf2(kdf) => (kdf.iteration_count.into(), MAX_PBKDF2_ITERATIONS),
            Kdf::Scrypt(kdf) => {
                let blocks = u64::from(kdf.block_size) * u64::from(kdf.parallelization);
                (kdf.cost_parameter.saturating_mul(blocks), MAX_SCRYPT_COST)
            }
            _ => return Err(Error::UnsupportedEncryption),
        };
        match cost.saturating_mul(count as u64) {
            // `pkcs5` 0.8.1 panics on scrypt with N = 0.
            0 => Err(Error::Malformed("the password hash has a cost of zero")),
            total if total > limit => Err(Error::PasswordCost),
            _ => Ok(()),
        }
    }

    /// Decrypts to one whole DER value. Requires that [`check_cost`](Self::check_cost) has passed.
    pub fn decrypt(self, password: &[u8]) -> Result<Zeroizing<Vec<u8>>> {
        let mut buffer = Zeroizing::new(self.ciphertext);
        let length = match self.parameters.decrypt_in_place(password, &mut buffer) {
            // One wrong password in 256 leaves valid padding, so the content has to parse too.
            Ok(plain) if Vec::<AnyRef<'_>>::from_der(plain).is_ok() => plain.len(),
            Ok(_) | Err(pkcs8::pkcs5::Error::DecryptFailed) => return Err(Error::WrongPassword),
            Err(_) => return Err(Error::UnsupportedEncryption),
        };
        buffer.truncate(length);
        Ok(buffer)
    }
}

/// The salt of PBES2, which is the first parameter of its password hash.
fn salt(scheme: AnyRef<'_>) -> Option<&[u8]> {
    let mut value = scheme;
    // The scheme's parameters, the hash, the hash's parameters, and the salt.
    for index in [1, 0, 1, 0] {
        value = *value.decode_as::<Vec<AnyRef<'_>>>().ok()?.get(index)?;
    }
    Some(value.value())
}

fn pbes2_parameters(scheme: AnyRef<'_>) -> der::Result<Parameters> {
    let AlgorithmIdentifierRef {
        oid: pbes2::PBES2_OID,
        parameters: Some(parameters),
    } = scheme.decode_as()?
    else {
        return Err(Tag::ObjectIdentifier.value_error().into());
    };
    let algorithms: Vec<AlgorithmIdentifierRef<'_>> = parameters.decode_as()?;
    // `pkcs5` 0.8.1 panics on an IV that is shorter than a DES block.
    match algorithms.get(1).and_then(|cipher| cipher.parameters) {
        Some(iv) if iv.value().len() >= 8 => parameters.try_into(),
        _ => Err(Tag::OctetString.length_error().into()),
    }
}
