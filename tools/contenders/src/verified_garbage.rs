//! verified-garbage, which has no key generation on these curves, so we draw its secrets.

use std::marker::PhantomData;

use verified_garbage::ec::{self, P256, P384, P521, PrivateKey, PublicKey, SignatureHash};
use verified_garbage::hashes::{sha256::Sha256, sha384::Sha384, sha512::Sha512};

use crate::job::{Call, Contender, Curve, Input};

/// The curve `C`, whose order has `BITS` bits, with the hash `H`.
struct Generic<C, H, const BITS: usize>(PhantomData<(C, H)>);

pub fn contender(curve: Curve) -> Box<dyn Contender> {
    match curve {
        Curve::P256 => Box::new(Generic::<P256, Sha256, 256>(PhantomData)),
        Curve::P384 => Box::new(Generic::<P384, Sha384, 384>(PhantomData)),
        Curve::P521 => Box::new(Generic::<P521, Sha512, 521>(PhantomData)),
    }
}

/// Views bytes as the array that a call takes. Panics if the length is wrong.
pub fn array<const N: usize>(bytes: &[u8]) -> &[u8; N] {
    bytes.try_into().unwrap()
}

impl<C, H, const BITS: usize, const SCALAR: usize, const POINT: usize> Generic<C, H, BITS>
where
    C: ec::Curve<PrivateKey = [u8; SCALAR], PublicKey = [u8; POINT]>,
{
    /// Rejection sampling, as in FIPS 186-5 A.2.2. `public_key` refuses a secret out of range.
    fn generate(encoded_public: &mut Vec<u8>) -> PrivateKey<C> {
        let mut bytes = [0; SCALAR];
        loop {
            getrandom::fill(&mut bytes).unwrap();
            bytes[0] >>= 8 * SCALAR - BITS;
            let secret = PrivateKey::<C>::from_bytes(&bytes);
            if let Ok(public) = secret.public_key() {
                encoded_public.extend_from_slice(public.as_bytes());
                return secret;
            }
        }
    }
}

impl<C, H, const BITS: usize, const SCALAR: usize, const POINT: usize, const SIGNATURE: usize>
    Contender for Generic<C, H, BITS>
where
    C: ec::Curve<
            PrivateKey = [u8; SCALAR],
            PublicKey = [u8; POINT],
            SharedSecret = [u8; SCALAR],
            Signature = [u8; SIGNATURE],
        >,
    H: SignatureHash<C>,
{
    fn keygen(&self) -> Call<'_> {
        Box::new(|output| {
            Self::generate(output);
        })
    }

    fn ecdh<'a>(&'a self, peer: &'a [u8]) -> (Vec<u8>, Call<'a>) {
        let mut public = Vec::new();
        let secret = Self::generate(&mut public);
        let call = move |output: &mut Vec<u8>| {
            let peer = PublicKey::from_bytes(array(peer));
            output.extend_from_slice(&secret.exchange(&peer).unwrap());
        };
        (public, Box::new(call))
    }

    fn sign<'a>(&'a self, input: &'a Input) -> Call<'a> {
        let key = PrivateKey::<C>::from_bytes(array(&input.secret));
        Box::new(move |output| output.extend_from_slice(&key.sign::<H>(&input.message).unwrap()))
    }

    fn verify<'a>(&'a self, input: &'a Input) -> Call<'a> {
        Box::new(|output| {
            let key = PublicKey::<C>::from_bytes(array(&input.public));
            let verdict = key.verify::<H>(&input.message, array(&input.signature));
            output.push(verdict.is_ok().into());
        })
    }
}
