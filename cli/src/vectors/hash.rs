//! The hash functions that vector files name.

use sha2::digest::{Digest, ExtendableOutput};

/// A hash with a fixed output length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hash {
    Sha1,
    Sha224,
    Sha256,
    Sha384,
    Sha512,
    Sha512_224,
    Sha512_256,
    Sha3_224,
    Sha3_256,
    Sha3_384,
    Sha3_512,
}

/// Evaluates `$body` with `$D` as the type of `$hash`.
macro_rules! with_hash {
    ($hash:expr, $D:ident => $body:expr) => {
        with_hash!(@arms $hash, $D, $body,
            sha1::Sha1, sha2::Sha224, sha2::Sha256, sha2::Sha384, sha2::Sha512,
            sha2::Sha512_224, sha2::Sha512_256,
            sha3::Sha3_224, sha3::Sha3_256, sha3::Sha3_384, sha3::Sha3_512)
    };
    (@arms $hash:expr, $D:ident, $body:expr, $($family:ident::$name:ident),*) => {
        match $hash {
            $($crate::vectors::hash::Hash::$name => {
                type $D = $family::$name;
                $body
            })*
        }
    };
}
pub(super) use with_hash;

/// Any function that NIST hashes a message with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MessageHash {
    Fixed(Hash),
    /// Read to 32 bytes, as FIPS 186-5 has it.
    Shake128,
    /// Read to 64 bytes.
    Shake256,
}

impl MessageHash {
    /// Takes each source's spelling: `SHA-256`, `SHA2-256`, `SHA256` or `sha256`.
    pub fn from_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_uppercase().replace("SHA2-", "SHA");
        Some(Self::Fixed(match name.replace(['-', '/'], "").as_str() {
            "SHA1" => Hash::Sha1,
            "SHA224" => Hash::Sha224,
            "SHA256" => Hash::Sha256,
            "SHA384" => Hash::Sha384,
            "SHA512" => Hash::Sha512,
            "SHA512224" => Hash::Sha512_224,
            "SHA512256" => Hash::Sha512_256,
            "SHA3224" => Hash::Sha3_224,
            "SHA3256" => Hash::Sha3_256,
            "SHA3384" => Hash::Sha3_384,
            "SHA3512" => Hash::Sha3_512,
            "SHAKE128" => return Some(Self::Shake128),
            "SHAKE256" => return Some(Self::Shake256),
            _ => return None,
        }))
    }

    pub fn digest(self, message: &[u8]) -> Vec<u8> {
        match self {
            Self::Fixed(hash) => with_hash!(hash, D => D::digest(message).to_vec()),
            Self::Shake128 => squeeze::<shake::Shake128>(message, 32),
            Self::Shake256 => squeeze::<shake::Shake256>(message, 64),
        }
    }
}

fn squeeze<X: ExtendableOutput + Default>(message: &[u8], length: usize) -> Vec<u8> {
    let mut digest = vec![0; length];
    X::digest_xof(message, &mut digest);
    digest
}

#[cfg(test)]
mod tests {
    use super::MessageHash;

    #[test]
    fn hash_names_choose_the_right_function() {
        // The first bytes and the length of each digest of "tick", by Python's hashlib.
        for (name, start, length) in [
            ("SHA-1", "38321681", 20),
            ("SHA-224", "f5312845", 28),
            ("sha256", "55a4bc5b", 32),
            ("SHA2-384", "b4bf9696", 48),
            ("SHA512", "557fe1f3", 64),
            ("SHA2-512/224", "27963f28", 28),
            ("SHA-512256", "7d6d213b", 32),
            ("SHA3-224", "fc903b50", 28),
            ("SHA3-256", "2336bfac", 32),
            ("SHA3-384", "26cafc10", 48),
            ("SHA3-512", "b6217faa", 64),
            ("SHAKE-128", "eeda0ec8", 32),
            ("SHAKE-256", "01fe5958", 64),
        ] {
            let digest = MessageHash::from_name(name).unwrap().digest(b"tick");
            assert_eq!(
                (hex::encode(&digest[..4]).as_str(), digest.len()),
                (start, length),
                "{name}"
            );
        }
    }
}
