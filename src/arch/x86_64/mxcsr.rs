//! Intel's guidance on MXCSR configuration dependent timing (MCDT).
//!
//! On some of its CPUs, a vector multiplication of integers takes a cycle more for some operands,
//! unless MXCSR has all its exception flags set.

use crate::arch::x86_features::{self, MCDT};
use core::arch::asm;

/// The six exception flags. With Rust's control bits they make 0x1fbf, the value that Intel names.
pub const FLAGS: u32 = 0x3f;

/// Keeps the flags set on this thread until dropped, on a CPU that needs them, and then restores them.
pub struct Guard {
    earlier: Option<u32>,
}

impl Guard {
    #[inline(always)]
    pub fn new() -> Self {
        let earlier = x86_features::get().has(MCDT).then(read);
        let earlier = earlier.filter(|value| value & FLAGS != FLAGS);
        if let Some(value) = earlier {
            // SAFETY: only the flags change, which any floating-point operation may do. The fence
            // holds later instructions back until they have.
            unsafe {
                asm!("ldmxcsr [{}]", "lfence", in(reg) &(value | FLAGS), options(nostack));
            }
        }
        Self { earlier }
    }
}

impl Drop for Guard {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(value) = &self.earlier {
            // SAFETY: as in `new`. The fence lets earlier instructions finish first.
            unsafe { asm!("lfence", "ldmxcsr [{}]", in(reg) value, options(nostack)) };
        }
    }
}

#[inline(always)]
pub fn read() -> u32 {
    let mut value = 0;
    // SAFETY: it writes the four bytes of `value`.
    unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut value, options(nostack, preserves_flags)) };
    value
}
