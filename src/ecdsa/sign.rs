//! Deterministic signing: FIPS 186-5, section 6.4.1, with the nonces of RFC 6979.

use super::nonce::Nonces;
use crate::ops::FieldOps;
use crate::point::Order;
use crate::{AffinePoint, Element, NistCurve, Scalar};
use alloc::{vec, vec::Vec};
use ecdsa::Signature;
use hmac::EagerHash;
use zeroize::Zeroizing;

/// Signs digests under one key, with nonces from the hash `D`.
///
/// It wipes what it puts on the heap. Its caller must [scrub](crate::ops::scrub) the stack.
pub struct Signer<'a, C: NistCurve, D: EagerHash> {
    secret: &'a Scalar<C>,
    nonces: Nonces<C, D>,
}

impl<'a, C: NistCurve, D: EagerHash> Signer<'a, C, D> {
    pub fn new(secret: &'a Scalar<C>) -> Self {
        let nonces = Nonces::new(secret);
        Self { secret, nonces }
    }

    #[cfg(any(test, feature = "keys"))]
    pub fn sign(&self, z: &Scalar<C>) -> Signature<C> {
        self.sign_after(0, z)
    }

    /// The signature of each digest, with the inversions shared.
    pub fn sign_each(&self, digests: &[Scalar<C>]) -> Vec<Signature<C>> {
        let nonces = digests.iter().map(|z| self.nonces.candidate(z, 0));
        let nonces = Zeroizing::new(nonces.collect::<Vec<_>>());
        let mut points = vec![AffinePoint::IDENTITY; nonces.len()];
        C::mul_generator_each(&nonces, &mut points);
        let mut inverses = Zeroizing::new(vec![Scalar::<C>::ZERO; nonces.len()]);
        <C as FieldOps<Order<C>, _>>::invert_each(&nonces, &mut inverses);

        let items = digests.iter().zip(&points).zip(inverses.iter());
        let signatures = items.map(|((z, point), inverse)| {
            self.finish(z, point, inverse)
                .unwrap_or_else(|| self.sign_after(1, z))
        });
        signatures.collect()
    }

    /// Passes over the first `refused` candidates for the nonce.
    fn sign_after(&self, mut refused: usize, z: &Scalar<C>) -> Signature<C> {
        loop {
            let nonce = self.nonces.candidate(z, refused);
            let point = AffinePoint::unscrubbed_mul_by_generator(&nonce);
            let inverse = Element(<C as FieldOps<Order<C>, _>>::invert(&nonce.0));
            if let Some(signature) = self.finish(z, &point, &inverse) {
                return signature;
            }
            refused += 1;
        }
    }

    /// Takes k·G and k⁻¹. A candidate out of range, about one in 2³² on P-256, comes as zero and
    /// gives no signature.
    fn finish(
        &self,
        z: &Scalar<C>,
        point: &AffinePoint<C>,
        inverse: &Scalar<C>,
    ) -> Option<Signature<C>> {
        let r = Scalar::<C>::from_int(Element(point.0.xy.x).to_plain().as_int()).0;
        Signature::from_scalars(r, inverse * (z + r * self.secret)).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::super::digest::of_message;
    use super::*;
    use crate::p256::{NistP256, Scalar, ecdsa::SigningKey};
    use ecdsa::signature::Signer as _;
    use sha2::Sha256;

    /// RFC 6979's key for P-256, and a message whose first candidate is refused. The message was
    /// found by others, and is published in C2SP's CCTV.
    #[test]
    fn a_refused_nonce_gets_the_next_and_spoils_no_other() {
        let secret = Scalar::from_hex_vartime(
            "c9afa9d845ba75166b5c215767b1d6934e50c3db36e89b127b8a622b120f6721",
        );
        let key = SigningKey::from_bytes(&secret.to_bytes()).unwrap();
        let signer = Signer::<NistP256, Sha256>::new(&secret);
        let typed = |message: &[u8]| -> Signature<NistP256> { key.sign(message) };
        let unlucky = *b"wv[vnX";
        let z = of_message::<NistP256>(&unlucky);
        assert_eq!(signer.nonces.candidate(&z, 0), Scalar::ZERO);
        assert_eq!(signer.sign(&z), typed(&unlucky));

        for place in 0..9 {
            let messages = (0..9).map(|i| if i == place { unlucky } else { [i; 6] });
            let (digests, expected): (Vec<_>, Vec<_>) = messages
                .map(|message| (of_message::<NistP256>(&message), typed(&message)))
                .unzip();
            assert_eq!(signer.sign_each(&digests), expected);
        }
    }
}
