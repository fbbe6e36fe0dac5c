//! The forms in which a secret could lie in memory, and the search for them.

use crate::arch::{PAINT, Residue};
use base64ct::{Base64Unpadded, Base64UrlUnpadded, Encoding};
use num_bigint::BigUint;
use std::collections::HashMap;
use tautochrone::elliptic_curve::PrimeField;

/// The bytes that must match: too many to match by chance, but no more than one word of a secret.
const PIECE: usize = 8;

/// Every piece of every form of some secrets, with its description.
#[derive(Clone, Default)]
pub struct Secrets(HashMap<[u8; PIECE], String>);

impl Secrets {
    /// Adds a value and its negative, plain and in Montgomery form, in each byte order and as base64.
    pub fn with<F: PrimeField>(mut self, name: &str, value: &F) -> Self {
        let modulus = BigUint::parse_bytes(F::MODULUS.as_bytes(), 16).expect("it is hexadecimal");
        let plain = BigUint::from_bytes_be(value.to_repr().as_ref());
        let radix_bits = F::NUM_BITS.next_multiple_of(usize::BITS);
        for (sign, value) in [("", plain.clone()), ("negated ", &modulus - plain)] {
            let montgomery = (&value << radix_bits) % &modulus;
            for (form, value) in [("plain", value), ("Montgomery", montgomery)] {
                let (big, little) = (value.to_bytes_be(), value.to_bytes_le());
                let mut add = |order: &str, bytes: &[u8]| {
                    let description = format!("{sign}{name} ({form}, {order})");
                    // Skip runs of one byte, which a negated small value has by chance.
                    let pieces = bytes
                        .array_windows()
                        .filter(|piece| piece[1..] != piece[..PIECE - 1]);
                    self.0
                        .extend(pieces.map(|piece| (*piece, description.clone())));
                };
                add("big-endian", &big);
                add("little-endian", &little);
                for skipped in 0..4 {
                    // As SHA-256 holds a message, and as a big-endian CPU holds our words.
                    let halves = big[skipped..]
                        .as_chunks::<4>()
                        .0
                        .iter()
                        .flat_map(|word| word.iter().rev());
                    add("swapped words", &halves.copied().collect::<Vec<_>>());
                    add(
                        "base64",
                        Base64Unpadded::encode_string(&big[skipped..]).as_bytes(),
                    );
                    add(
                        "base64",
                        Base64UrlUnpadded::encode_string(&big[skipped..]).as_bytes(),
                    );
                }
            }
        }
        self
    }

    /// Describes each thing that is wrong with what a call left.
    pub fn faults(&self, residue: &Residue) -> Vec<String> {
        let mut faults = Vec::new();
        for (place, bytes) in residue.places() {
            let mut pieces = bytes.array_windows().filter(|piece| **piece != [0; PIECE]);
            if let Some(found) = pieces.find_map(|piece| self.0.get(piece)) {
                faults.push(format!("the {found} is {place}"));
            }
        }
        faults.extend(unerased(residue.used_stack()));
        faults
    }
}

/// Digits, limbs and partial sums give a secret away too, in more forms than can be listed. So no
/// frame may go deeper than the erasing did: the lower half of the stack used must be blank, except
/// for the eraser's own return addresses.
fn unerased(stack: &[u8]) -> Option<String> {
    const STRAY: usize = 96;
    let lower_half = stack[..stack.len() / 2].iter();
    let written = lower_half
        .filter(|&&byte| byte != 0 && byte != PAINT)
        .count();
    (written > STRAY).then(|| format!("{written} bytes are not erased, of {} used", stack.len()))
}
