//! How deep each kind of secret work goes on the stack, and so how much to erase after it.
//!
//! The depths are the most that was measured at any optimisation level, and a tenth to a fifth more.
//! `tests/residue` fails if a call goes deeper.

use crate::arch::{Backend, backend};
use crate::bigint::Modulus;
use crate::erase::StackEraser;
use crate::point::{Base, Curve};

/// Bytes of stack: a fixed part, and a part for each 64 bits of the modulus.
pub struct Depth(usize, usize);

pub trait Work {
    /// On a kernel, on four lanes, and on eight.
    const DEPTHS: [Depth; 3];
}

macro_rules! work {
    ($($(#[$attribute:meta])* $name:ident: $narrow:tt, $($depth:tt),*;)*) => {$(
        $(#[$attribute])*
        #[allow(dead_code, reason = "some need a feature")]
        pub struct $name;

        impl Work for $name {
            const DEPTHS: [Depth; 3] = if cfg!(target_pointer_width = "64") {
                [$(Depth $depth),*]
            } else {
                [const { Depth $narrow }; 3]
            };
        }
    )*};
}

// On a 32-bit target; on a 64-bit kernel; on four lanes; on eight.
work! {
    /// Inversions, and conversions to affine form.
    Inversion: (500, 350), (2700, 280), (2700, 330), (2700, 330);
    /// k·G.
    FixedBase: (0, 600), (2200, 500), (2400, 1370), (0, 3420);
    /// k·G, and its conversion to affine form.
    Derivation: (1200, 650), (2200, 500), (2400, 1370), (0, 3420);
    /// k·P, and its conversion.
    VariableBase: (2000, 1150), (2400, 1560), (5200, 1850), (0, 4640);
    /// A linear combination.
    Sum: (3000, 6600), (3000, 12_900), (0, 11_700), (0, 17_000);
    /// One signature.
    Signing: (5000, 500), (4800, 420), (5200, 1280), (0, 3840);
    /// A batch of k·G. The signer in it is compiled by the dependent, perhaps unoptimised.
    FixedBaseBatch: (8000, 1000), (16_000, 1000), (8000, 2800), (0, 6000);
    /// A batch of k·P.
    VariableBaseBatch: (2000, 1150), (4400, 1600), (13_600, 5250), (0, 16_500);
    /// Cloning a key.
    Cloning: (700, 0), (700, 0), (700, 0), (700, 0);
    /// Drawing a key, or converting it to or from bytes.
    Converting: (2200, 0), (2200, 0), (2200, 0), (2200, 0);
    /// Encoding, decoding or hashing. Any k·G or inversion inside is scrubbed on its own.
    Coding: (7900, 0), (7900, 0), (7900, 0), (7900, 0);
    /// The same, within the search of a key file.
    Loading: (9800, 0), (9800, 0), (9800, 0), (9800, 0);
    /// The same, with a password's hash and a cipher.
    Encrypting: (18_400, 0), (18_400, 0), (18_400, 0), (18_400, 0);
}

const fn eraser(&Depth(fixed, per_word): &Depth, modulus_bits: usize) -> StackEraser {
    let bytes = fixed + per_word * modulus_bits.div_ceil(64);
    StackEraser::covering(match (cfg!(small_frames), bytes) {
        (true, _) => bytes,
        // Unoptimised code, ours or a dependency's, has far larger frames. So have lanes at level z.
        (false, ..32_768) => 2 * bytes + 16_384,
        (false, _) => bytes + 24_576,
    })
}

/// Runs `body`, which does the work `W` on the curve `C`, and erases the stack and registers that it used.
#[inline(always)]
pub fn scrubbed<C: Curve, W: Work, R>(body: impl FnOnce() -> R) -> R {
    let eraser = match backend() {
        Backend::Ifma if cfg!(ifma) => const { eraser(&W::DEPTHS[2], Base::<C>::BITS) },
        Backend::Avx2 if cfg!(avx2) => const { eraser(&W::DEPTHS[1], Base::<C>::BITS) },
        _ => const { eraser(&W::DEPTHS[0], Base::<C>::BITS) },
    };
    eraser.after(body)
}

/// The same for work whose depth depends on neither the curve nor the back end.
#[inline(always)]
pub fn scrubbed_on_any_curve<W: Work, R>(body: impl FnOnce() -> R) -> R {
    const { assert!(W::DEPTHS[0].1 == 0) };
    const { eraser(&W::DEPTHS[0], 0) }.after(body)
}

/// Runs `body`, and then erases the vector registers and at least 8 KB of the stack below the caller.
///
/// The library's own calls do this already. Use it around what they cannot reach: a call on a typed
/// key, whose nonce is in the `ecdsa` crate's frames, or a move of a key to the heap. The result, and
/// anything that `body` takes by value, stay in the caller's frame.
///
#[cfg_attr(all(feature = "ecdsa", feature = "getrandom"), doc = "```")]
#[cfg_attr(not(all(feature = "ecdsa", feature = "getrandom")), doc = "```ignore")]
/// use tautochrone::p256::ecdsa::{Signature, SigningKey, signature::Signer};
/// use tautochrone::{elliptic_curve::Generate, scrub_after};
///
/// let key = scrub_after(|| Box::new(SigningKey::generate()));
/// let signature: Signature = scrub_after(|| key.sign(b"message"));
/// ```
#[inline(always)]
pub fn scrub_after<R>(body: impl FnOnce() -> R) -> R {
    scrubbed_on_any_curve::<Coding, R>(body)
}
