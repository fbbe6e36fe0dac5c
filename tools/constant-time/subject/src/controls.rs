//! Planted leaks, each named after the finding that it must cause.

use crate::{Job, Operation, Secrets, job};
use std::hint::black_box;
use tautochrone::p256::NistP256;

pub fn all() -> Vec<Operation> {
    let control = |name, prepare| Operation {
        name,
        follows_taint: true,
        prepare,
    };
    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_mut))]
    let mut controls = vec![
        control("control/branch", |s| planted(s, branch)),
        control("control/address", |s| planted(s, index)),
        control("control/division", |s| planted(s, divide)),
    ];
    #[cfg(target_arch = "x86_64")]
    {
        use {crate::arch::vector::*, tautochrone::Backend};
        // In the back end's own instructions alone, so that catching another's does not count.
        match tautochrone::backend() {
            Backend::Avx2 => controls.extend([
                control("control/mask", |s| planted(s, avx2_masked_load)),
                control("control/gather", |s| planted(s, avx2_gather)),
            ]),
            Backend::Ifma => controls.extend([
                control("control/mask", |s| planted(s, avx512_masked_load)),
                control("control/gather", |s| planted(s, avx512_gather)),
            ]),
            _ => {}
        }
    }
    controls
}

/// Runs `leak` on a byte that has come through the library's arithmetic, as a real leak's would.
fn planted(secrets: &mut Secrets, leak: fn(u8) -> u8) -> Job {
    let k = secrets.scalar::<NistP256>();
    job(move || {
        let byte = (k * k).to_bytes()[31];
        [byte, leak(byte)]
    })
}

fn branch(secret: u8) -> u8 {
    #[inline(never)]
    fn detour() -> u8 {
        (0..black_box(100)).fold(0, |sum, term| black_box(sum ^ term))
    }
    if secret == 1 { detour() } else { 0 }
}

fn index(secret: u8) -> u8 {
    static TABLE: [u8; 256] = [0; 256];
    black_box(&TABLE)[usize::from(secret)]
}

fn divide(secret: u8) -> u8 {
    if cfg!(target_arch = "arm") {
        // This target's baseline has no integer division.
        (f32::from(secret) / black_box(3.0)).to_bits() as u8
    } else {
        (u32::from(secret) / black_box(3)) as u8
    }
}
