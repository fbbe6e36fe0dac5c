//! What can go wrong, and what to do about it.

use super::limits::{
    MAX_FILE_SIZE, MAX_PBKDF2_ITERATIONS, MAX_PREPARED_KEYS, MAX_SALT_SIZE, MAX_SCRYPT_COST,
    MAX_WRAPPINGS,
};
use super::{Curve, Hash};
use core::fmt;

pub type Result<T> = core::result::Result<T, Error>;

/// Why a key could not be loaded or used.
///
/// No variant holds anything that was copied from the input, so an error is safe to log or print.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// The file is empty or blank.
    Empty,
    /// The file is longer than [`MAX_FILE_SIZE`].
    TooLarge,
    /// The file ends in the middle of a key.
    Truncated,
    /// The file is in a known format, but has the fault named here.
    Malformed(&'static str),
    /// The file is not PEM, DER or JSON, nor any of those in base64 or hex.
    UnknownFormat,
    /// The file is in no known format, and is not a bare secret or point on this curve either.
    NotBare(Curve),
    /// The file has more than [`MAX_WRAPPINGS`] layers, and no key within that many.
    TooDeep,
    /// The file is valid in the format named here, which is not supported.
    Foreign(&'static str),
    /// The file holds the unsupported content named here, and has since been encoded or saved in
    /// another way, so that the usual command cannot convert it.
    Wrapped(&'static str),
    /// The file holds the content named here, and no key.
    NoKey(&'static str),
    /// A private key was asked for, and the file has only a public key or a certificate.
    NotPrivate,
    /// The file holds two different private keys.
    SeveralPrivateKeys,
    /// The file holds two different public keys.
    SeveralPublicKeys,
    /// The key is for another algorithm, named if it is a common one.
    OtherAlgorithm(Option<&'static str>),
    /// The key is on another curve, named if it is a common one.
    OtherCurve(Option<&'static str>),
    /// The key names no curve.
    NoCurve,
    /// The key's explicit parameters differ from every supported curve's, first in this field.
    ExplicitParameters(&'static str),
    /// The secret is too long, zero, or not below this curve's order.
    InvalidSecret(Curve),
    /// The secret is over five bytes short for this curve, and no public half confirms it.
    ShortSecret(Curve),
    /// The public key is not a compressed or uncompressed point on this curve.
    InvalidPoint(Curve),
    /// The file's public key does not belong to its secret.
    PublicHalfMismatch,
    /// The key is encrypted, and no password was given.
    PasswordRequired,
    /// The password does not decrypt the key.
    WrongPassword,
    /// The password hash would pass [`MAX_PBKDF2_ITERATIONS`] or [`MAX_SCRYPT_COST`].
    PasswordCost,
    /// The key is PKCS#8 under an unsupported cipher or password hash.
    UnsupportedEncryption,
    /// The key is PKCS#8 with a salt of over 32 bytes.
    LongSalt,
    /// The key is encrypted in OpenSSL's legacy way, with a `Proc-Type` header.
    LegacyEncryption,
    /// The file is an OpenSSH private key.
    OpenSshPrivateKey,
    /// The file is an OpenSSH public key.
    OpenSshPublicKey,
    /// The file is a PKCS#12 archive.
    Pkcs12,
    /// The file is not a JWK set.
    NotKeySet,
    /// The set has more than [`MAX_PREPARED_KEYS`] to prepare.
    TooManyKeys,
    /// No JWK has the `kid` that was asked for.
    UnknownKid,
    /// Two different keys match: both have the `kid` that was asked for, or none was asked for.
    RepeatedKid,
    /// This member of the key's JWK marks it for another use or algorithm.
    OtherUse(&'static str),
    /// Two things that must share a curve do not.
    CurveMismatch {
        /// The curve of the key in use, or of the type asked for.
        expected: Curve,
        /// The other curve.
        found: Curve,
    },
    /// The bytes are not a signature for this curve.
    MalformedSignature(Curve),
    /// The signature does not verify under this hash.
    WrongSignature(Hash),
    /// A digest does not have this hash's length.
    DigestLength(Hash),
    /// The text names no supported curve.
    UnknownCurveName,
    /// The text names none of the three hashes.
    UnknownHashName,
    /// The text names none of JWS's algorithms for the supported curves.
    UnknownAlgorithm,
    /// HKDF cannot give so long a key with this hash.
    DerivedLength(Hash),
    /// The source of randomness failed.
    Randomness,
}

/// Fails with [`Error::CurveMismatch`] unless the curves are the same.
pub fn require_curve(expected: Curve, found: Curve) -> Result<()> {
    (expected == found).ok_or(Error::CurveMismatch { expected, found })
}

/// Lists the `name` of each curve, as in "P-256, P-384 or P-521".
fn any_curve(name: fn(Curve) -> &'static str) -> impl fmt::Display {
    let [first, others @ .., last] = Curve::ALL.map(name);
    fmt::from_fn(move |f| {
        f.write_str(first)?;
        others.iter().try_for_each(|other| write!(f, ", {other}"))?;
        write!(f, " or {last}")
    })
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let curves = any_curve(|curve| curve.names()[0]);
        // OpenSSL 3 needs its legacy provider for RC2 and DES, which older files use.
        const FILES: &str = "-provider default -provider legacy -in FILE -out NEW";
        let reencrypt = format_args!("convert it with `openssl pkcs8 -topk8 {FILES}`");
        match *self {
            Self::Empty => write!(f, "the file is empty"),
            Self::TooLarge => write!(
                f,
                "the file is larger than the limit of {} MiB for a key",
                MAX_FILE_SIZE >> 20
            ),
            Self::Truncated => write!(f, "the file is truncated"),
            Self::Malformed(fault) => write!(f, "the key is damaged: {fault}"),
            Self::UnknownFormat => write!(
                f,
                "the file is not a key in PEM, DER or JWK format \
                 (a bare secret or point is not read, as it names no curve)"
            ),
            Self::NotBare(curve) => write!(
                f,
                "the file is not a key in PEM, DER or JWK format, nor a bare {curve} secret \
                 ({} bytes) or point in hex or base64",
                curve.size()
            ),
            Self::TooDeep => write!(
                f,
                "the file has no key within the limit of {MAX_WRAPPINGS} layers of JSON, base64 or hex"
            ),
            Self::Foreign(format) => write!(f, "the format is unsupported: the file is {format}"),
            Self::Wrapped(content) => write!(
                f,
                "the file holds {content}, encoded or saved in another way; \
                 restore it as its program wrote it, and try that file"
            ),
            Self::NoKey(content) => write!(f, "the file holds {content}, but no key"),
            Self::NotPrivate => write!(
                f,
                "the file holds only a public key or a certificate, and a private key is needed"
            ),
            Self::SeveralPrivateKeys => write!(
                f,
                "the file holds two different private keys; put each in a file of its own"
            ),
            Self::SeveralPublicKeys => write!(
                f,
                "the file holds two different public keys; put each in a file of its own"
            ),
            Self::OtherAlgorithm(name) => write!(
                f,
                "the key's algorithm is {}, not EC on {curves}",
                name.unwrap_or("an unknown one")
            ),
            Self::OtherCurve(name) => write!(
                f,
                "the key's curve is {}, not {curves}",
                name.unwrap_or("an unknown one")
            ),
            Self::NoCurve => write!(f, "the key names no curve"),
            Self::ExplicitParameters(field) => write!(
                f,
                "the key's explicit curve parameters are not those of {curves}: the {field} differs"
            ),
            Self::InvalidSecret(curve) => {
                write!(f, "the secret is zero or too large for {curve}")
            }
            Self::ShortSecret(curve) => write!(
                f,
                "the secret is too short for {curve}, which takes {} bytes; \
                 it may be truncated, or for another curve",
                curve.size()
            ),
            Self::InvalidPoint(curve) => write!(
                f,
                "the public key is not a compressed or uncompressed point on {curve}"
            ),
            Self::PublicHalfMismatch => {
                write!(f, "the file's public key does not match its private key")
            }
            Self::PasswordRequired => write!(f, "the key is encrypted and needs a password"),
            Self::WrongPassword => write!(f, "wrong password, or the encrypted key is damaged"),
            Self::PasswordCost => write!(
                f,
                "the password-hashing cost is over the limit for one file of \
                 {MAX_PBKDF2_ITERATIONS} PBKDF2 iterations, or N*r*p = {MAX_SCRYPT_COST} for scrypt"
            ),
            Self::UnsupportedEncryption => write!(
                f,
                "the key's cipher or password hash is unsupported; {reencrypt}"
            ),
            Self::LongSalt => write!(
                f,
                "the password's salt is over the limit of {MAX_SALT_SIZE} bytes; {reencrypt}"
            ),
            Self::LegacyEncryption => write!(
                f,
                "the key has OpenSSL's legacy Proc-Type encryption; {reencrypt}"
            ),
            Self::OpenSshPrivateKey => write!(
                f,
                "the file is an OpenSSH private key; copy it, and convert the copy in place with \
                 `ssh-keygen -p -m PKCS8 -f COPY`"
            ),
            Self::OpenSshPublicKey => write!(
                f,
                "the file is an OpenSSH public key; convert it with \
                 `ssh-keygen -e -m PKCS8 -f FILE > NEW`"
            ),
            Self::Pkcs12 => write!(
                f,
                "the file is a PKCS#12 archive; convert it with `openssl pkcs12 {FILES}`"
            ),
            Self::NotKeySet => write!(f, "the file is not a JWK set"),
            Self::TooManyKeys => write!(
                f,
                "the set is over the limit of {MAX_PREPARED_KEYS} keys to prepare"
            ),
            Self::UnknownKid => write!(f, "no JWK has that `kid`"),
            Self::RepeatedKid => {
                write!(f, "two different keys match, and no `kid` tells them apart")
            }
            Self::OtherUse(member) => write!(
                f,
                "the JWK's `{member}` marks the key for another use or algorithm"
            ),
            Self::CurveMismatch { expected, found } => {
                write!(f, "the curves differ: expected {expected}, found {found}")
            }
            Self::MalformedSignature(curve) => {
                write!(f, "the signature is not well formed for {curve}")
            }
            Self::WrongSignature(hash) => write!(f, "the signature does not verify with {hash}"),
            Self::DigestLength(hash) => write!(f, "a {hash} digest has {} bytes", hash.size()),
            Self::UnknownCurveName => write!(f, "the curve must be {curves}"),
            Self::UnknownHashName => write!(f, "the hash must be SHA-256, SHA-384 or SHA-512"),
            Self::UnknownAlgorithm => write!(
                f,
                "the algorithm must be {}",
                any_curve(Curve::jws_algorithm)
            ),
            Self::DerivedLength(hash) => write!(
                f,
                "HKDF with {hash} gives at most {} bytes",
                255 * hash.size()
            ),
            Self::Randomness => write!(f, "the source of randomness failed"),
        }
    }
}

impl core::error::Error for Error {}
