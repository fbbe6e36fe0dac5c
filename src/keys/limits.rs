//! The limits on input, which the loader enforces and the errors quote.

use pkcs8::pkcs5::pbes2;

/// The most bytes that a key file may have.
pub const MAX_FILE_SIZE: usize = 1 << 20;

/// How many layers of JSON, base64 and hex are searched for a key.
pub const MAX_WRAPPINGS: usize = 8;

/// The most PBKDF2 iterations that a file may ask for.
pub const MAX_PBKDF2_ITERATIONS: u64 = 10_000_000;

/// The largest N·r·p that a file may ask of scrypt, which then takes about 256 MiB.
pub const MAX_SCRYPT_COST: u64 = 1 << 21;

/// The longest salt that the `pkcs5` crate can hold, in bytes.
pub const MAX_SALT_SIZE: usize = pbes2::Salt::MAX_LEN;

/// The most keys that [`KeySet::prepare`](super::KeySet::prepare) takes.
///
/// Their tables need up to 60 MB.
pub const MAX_PREPARED_KEYS: usize = 256;
