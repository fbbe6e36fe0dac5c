//! Erasing what a computation leaves behind it: on the stack, in registers, and in its buffers.

use core::hint::black_box;
use core::mem::{DropGuard, MaybeUninit};
use zeroize::{optimization_barrier, zeroize_stack};

/// Overwrites `secrets` with `blank`, in a way that the optimiser keeps.
#[inline(always)]
pub fn wipe<T: Copy>(secrets: &mut [T], blank: T) {
    secrets.fill(blank);
    optimization_barrier(secrets);
}

/// A function that zeroes some depth of the stack below its caller.
#[derive(Clone, Copy)]
pub struct StackEraser(fn());

/// Padding above a computation's frames. The eraser does not overwrite the top of its own frame, so no
/// secret may lie there.
const GAP: usize = 32 * size_of::<usize>();

impl StackEraser {
    /// The least that covers a computation whose frames take `bytes`.
    pub const fn covering(bytes: usize) -> Self {
        macro_rules! sizes {
            ($($half_kib:literal)*) => {$(
                if bytes + GAP <= $half_kib * 512 {
                    return Self(zeroize_stack::<{ $half_kib * 512 }>);
                }
            )*};
        }
        sizes!(2 3 4 5 6 7 8 10 12 14 16 18 20 22 24 28 32 40 48 56 64 80 96 112 128 160 192 224 256 320 384);
        panic!("no eraser goes so deep")
    }

    /// Runs `body`, and then erases its frames and the scratch registers, even if it panics.
    ///
    /// The result goes straight to the caller's place. What `body` captures by value is not erased.
    #[inline(always)]
    pub fn after<R>(self, body: impl FnOnce() -> R) -> R {
        #[inline(never)]
        fn past_gap<R>(body: impl FnOnce() -> R) -> R {
            let gap = MaybeUninit::<[u8; GAP]>::uninit();
            optimization_barrier(&gap);
            // Hidden, so that the optimiser loads nothing that it points to into these frames.
            in_new_frame(black_box(body))
        }

        let _erase = DropGuard::new(self, |Self(erase_stack)| {
            // Registers first: a signal would save them on the stack.
            crate::arch::registers::clear();
            erase_stack();
        });
        past_gap(body)
    }
}

/// Runs `body` in a frame of its own.
#[inline(never)]
pub fn in_new_frame<R>(body: impl FnOnce() -> R) -> R {
    body()
}
