//! Computations in which every result reaches a digest.

use ecdsa::SigningKey;
use sha2::{Digest, Sha256};
use std::iter;
use tautochrone::elliptic_curve::ops::{LinearCombination, MulByGeneratorVartime, MulVartime};
use tautochrone::elliptic_curve::point::AffineCoordinates;
use tautochrone::elliptic_curve::{CurveArithmetic, CurveGroup, Group, NonZeroScalar, PrimeField};

use crate::batches::{Batches, Curve};
use crate::operands::Operands;

/// At least `count` operations, in short chains from fresh operands.
pub fn field<F: PrimeField>(seed: u64, count: u64) -> [u8; 32] {
    const ROUNDS: u64 = 16;
    const OPERATIONS_PER_ROUND: u64 = 8;
    const CHAINS_PER_INVERSION: u64 = 32;

    let (mut operands, mut hash) = (Operands::<F>::new(seed), Sha256::new());
    for chain in 0..count.div_ceil(ROUNDS * OPERATIONS_PER_ROUND) {
        let (mut a, mut b) = (operands.draw(), operands.draw());
        if chain.is_multiple_of(CHAINS_PER_INVERSION) {
            hash.update(a.invert().unwrap_or(F::ZERO).to_repr());
        }
        for _ in 0..ROUNDS {
            (a, b) = (a * b + (a - b), (a + b).square() - (-a).double());
        }
        hash.update(a.to_repr());
        hash.update(b.to_repr());
    }
    hash.finalize().into()
}

/// `count` multiplications, taking turns between the kinds.
pub fn points<C: CurveArithmetic>(seed: u64, count: u64) -> [u8; 32] {
    let (mut scalars, mut hash) = (Operands::<C::Scalar>::new(seed), Sha256::new());
    let mut point = C::ProjectivePoint::generator();
    for turn in 0..count {
        let k = scalars.draw();
        point = match turn % 5 {
            0 => C::ProjectivePoint::mul_by_generator(&k),
            1 => point * k,
            2 => C::ProjectivePoint::mul_by_generator_and_mul_add_vartime(
                &scalars.draw(),
                &k,
                &point,
            ),
            3 => point.mul_vartime(&k),
            _ => C::ProjectivePoint::mul_by_generator_vartime(&k),
        };
        absorb(&mut hash, &point.to_affine());
    }
    hash.finalize().into()
}

/// At least `count` terms. Each sum is made both in constant time and in variable time.
pub fn sums<C: CurveArithmetic>(seed: u64, count: u64) -> [u8; 32] {
    let (mut scalars, mut hash) = (Operands::<C::Scalar>::new(seed), Sha256::new());
    let mut fresh = C::ProjectivePoint::mul_by_generator(&scalars.draw());
    let mut term = (fresh, scalars.draw());
    // 11 is coprime to the 637 terms in a cycle of `lengths`, so each kind meets every position.
    let mut kinds = (0..11).cycle();
    for length in lengths(count.div_ceil(2)) {
        let next = |kind| {
            fresh = fresh.double() + C::ProjectivePoint::generator();
            // Neighbours that are equal or opposite make the exceptional additions.
            term = match kind {
                1 => term,
                4 => (-term.0, term.1),
                7 => (C::ProjectivePoint::identity(), scalars.draw()),
                _ => (fresh, scalars.draw()),
            };
            term
        };
        let terms: Vec<_> = kinds.by_ref().take(length).map(next).collect();
        for sum in [
            C::ProjectivePoint::lincomb,
            C::ProjectivePoint::lincomb_vartime,
        ] {
            absorb(&mut hash, &sum(&terms[..]).to_affine());
        }
    }
    hash.finalize().into()
}

/// At least `count` items, shared between the batch operations and a prepared key.
pub fn batches<C: Curve, B: Batches<C>>(seed: u64, count: u64) -> [u8; 32] {
    const OPERATIONS: u64 = 5;

    let (mut scalars, mut hash) = (Operands::<C::Scalar>::new(seed), Sha256::new());
    for length in lengths(count.div_ceil(OPERATIONS)) {
        let draws = iter::repeat_with(|| NonZeroScalar::<C>::new(scalars.draw()).into_option());
        let secrets: Vec<_> = draws.flatten().take(length).collect();
        let keys = B::public_keys(&secrets);
        keys.iter()
            .for_each(|key| absorb(&mut hash, key.as_affine()));

        let shared = B::diffie_hellman(&secrets.iter().rev().zip(&keys).collect::<Vec<_>>());
        let mut messages: Vec<_> = shared.iter().map(|z| &z.raw_secret_bytes()[..]).collect();
        messages.iter().for_each(|message| hash.update(message));

        let signer = SigningKey::from(secrets[0]);
        let signatures = B::sign(&signer, &messages);
        signatures.iter().for_each(|s| hash.update(s.to_bytes()));

        // Alters some messages, so that their signatures must be refused.
        messages
            .iter_mut()
            .skip(2)
            .step_by(7)
            .for_each(|message| *message = b"altered");
        let key = signer.verifying_key();
        let signed = messages.into_iter().zip(&signatures);
        let items: Vec<_> = signed.map(|(message, s)| (key, message, s)).collect();
        let prepared = B::prepare(key);
        let verdicts = items
            .iter()
            .map(|&(_, message, s)| prepared.verify(message, s));
        for verdict in verdicts.chain(B::verify(&items)) {
            hash.update([u8::from(verdict.is_ok())]);
        }
    }
    hash.finalize().into()
}

/// Lengths that add up to `total` or more. They cycle through every short length, and those
/// just past where a back end changes its method or starts a new chunk.
fn lengths(mut total: u64) -> impl Iterator<Item = usize> {
    let round = (1..=17).chain([33, 65, 129, 257]);
    round.cycle().take_while(move |&length| {
        let left = total;
        total = left.saturating_sub(length as u64);
        left > 0
    })
}

fn absorb(hash: &mut Sha256, point: &impl AffineCoordinates) {
    hash.update(point.x());
    hash.update(point.y());
}
