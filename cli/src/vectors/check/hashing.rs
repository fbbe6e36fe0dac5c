//! Hashing to curves (RFC 9380).

use super::{
    Checked, TestedCurve,
    values::{refused, same, same_points},
};
use crate::vectors::case::{Bytes, Expansion, ExpansionHash, HashToCurve};
use hash2curve::{ExpandMsg, ExpandMsgXmd, Expander};
use sha2::{Digest, Sha256, Sha384, Sha512, digest::block_api::BlockSizeUser};
use std::num::NonZeroU16;
use tautochrone::elliptic_curve::{
    array::{Array, typenum::Unsigned},
    consts::U16,
    ff::PrimeField,
    ops::Reduce,
};

pub fn hash_to_curve<C: TestedCurve>(claim: &HashToCurve) -> Checked {
    let HashToCurve {
        message,
        domain,
        mappings,
        point,
    } = claim;
    let length = u16::try_from(mappings.len() * C::Length::USIZE)
        .ok()
        .and_then(NonZeroU16::new);
    let uniform = length
        .and_then(|length| expand::<C::ExpandMsg, C::SecurityLevel>(message, domain, length))
        .ok_or_else(|| refused("to expand the message"))?;
    let (chunks, _) = Array::<u8, C::Length>::slice_as_chunks(&uniform);
    for (index, (mapping, chunk)) in mappings.iter().zip(chunks).enumerate() {
        let u = C::FieldElement::reduce(chunk);
        same(&format!("u[{index}]"), u.to_repr(), &mapping.u)?;
        same_points::<C>(
            &[(&format!("Q{index}"), C::map_to_curve(u))],
            &mapping.point,
        )?;
    }
    let hash = if mappings.len() == 1 {
        C::encode_from_bytes
    } else {
        C::hash_from_bytes
    };
    let hashed = hash(&[message], &[domain]).map_err(|_| refused("to hash the message"))?;
    same_points::<C>(&[("P", hashed)], point)
}

pub fn expansion(claim: &Expansion) -> Checked {
    match claim.hash {
        ExpansionHash::Sha256 => expansion_with::<ExpandMsgXmd<Sha256>>(claim),
        ExpansionHash::Sha384 => expansion_with::<ExpandMsgXmd<Sha384>>(claim),
        ExpansionHash::Sha512 => expansion_with::<ExpandMsgXmd<Sha512>>(claim),
    }
}

/// The security level, here 16 bytes, only limits the choice of hash.
fn expansion_with<X: ExpandMsg<U16, Hash: Digest + BlockSizeUser>>(claim: &Expansion) -> Checked {
    let output = expand::<X, U16>(&claim.message, &claim.domain, claim.length);
    same(
        "uniform_bytes",
        output.ok_or_else(|| refused("to expand the message"))?,
        &claim.output,
    )?;

    // The expander does not expose DST_prime and msg_prime, so they are rebuilt here, by sections
    // 5.3.1 and 5.3.3.
    let mut domain = claim.domain.clone();
    if domain.len() > 255 {
        domain = X::Hash::new_with_prefix("H2C-OVERSIZE-DST-")
            .chain_update(domain)
            .finalize()
            .to_vec();
    }
    domain.push(domain.len() as u8);
    same("DST_prime", &domain, &claim.domain_prime)?;
    let (padding, length) = (
        vec![0; X::Hash::block_size()],
        claim.length.get().to_be_bytes(),
    );
    let message = [&padding[..], &claim.message, &length, &[0], &domain].concat();
    same("msg_prime", message, &claim.message_prime)
}

fn expand<X: ExpandMsg<K>, K>(message: &[u8], domain: &[u8], length: NonZeroU16) -> Option<Bytes> {
    let mut output = vec![0; length.get().into()];
    X::expand_message(&[message], &[domain], length)
        .ok()?
        .fill_bytes(&mut output)
        .ok()?;
    Some(output)
}
