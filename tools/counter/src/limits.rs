//! Holds our ECDH to a limit, with no other library's help.

use anyhow::{Result, ensure};
use contenders::job::{Curve, OUTPUT_CAPACITY};
use contenders::typed;

use crate::{median, meter::Meter};

/// Prints the count, and says whether it is within `limit`.
pub fn check_ecdh(meter: &Meter, curve: Curve, limit: u64) -> Result<bool> {
    let ours = typed::tautochrone(curve);
    let mut peer = Vec::new();
    ours.keygen()(&mut peer);
    let count = median(|_| {
        let (_, mut agree) = ours.ecdh(&peer);
        let mut shared = Vec::with_capacity(OUTPUT_CAPACITY);
        let count = meter.count(&mut || agree(&mut shared))?;
        // A public key is a tag and two coordinates, and a shared secret is one coordinate.
        ensure!(shared.len() == peer.len() / 2, "ECDH gave no shared secret");
        Ok(count)
    })?;
    let verdict = if count <= limit { "within" } else { "OVER" };
    println!("{curve} ECDH takes {count} instructions, {verdict} its limit of {limit}.");
    Ok(count <= limit)
}
