//! PSTATE.DIT. Only while it is set does Arm promise that an instruction's time is independent of
//! its data. Some Apple CPUs also stop prefetching from values that look like pointers.

use super::features;
use core::arch::asm;

/// The bit's place in the register, which the assembler knows as `S3_3_C4_C2_5` on any CPU.
const DIT: u64 = 1 << 24;

/// Keeps the bit set on this thread until dropped, and then restores it.
pub struct Guard {
    was_clear: bool,
}

impl Guard {
    #[inline(always)]
    pub fn new() -> Self {
        let was_clear = state() == Some(false);
        if was_clear {
            // SAFETY: `state` has found the register.
            unsafe { set() };
        }
        Self { was_clear }
    }
}

impl Drop for Guard {
    #[inline(always)]
    fn drop(&mut self) {
        if self.was_clear {
            // SAFETY: `new` has found the register, which changes timing alone.
            unsafe { asm!("msr S3_3_C4_C2_5, xzr", options(nostack, preserves_flags)) };
        }
    }
}

/// Whether the bit is set, if the CPU has it.
#[inline(always)]
pub fn state() -> Option<bool> {
    features::get().dit.then(|| {
        let register: u64;
        // SAFETY: the CPU has the register, and any privilege level may read it.
        unsafe {
            asm!("mrs {}, S3_3_C4_C2_5", out(reg) register, options(nostack, preserves_flags))
        };
        register & DIT != 0
    })
}

/// Sets the bit, and then stops later instructions from running ahead of that, as Apple asks.
///
/// # Safety
///
/// The CPU must have the register.
#[inline(always)]
unsafe fn set() {
    macro_rules! set_then {
        ($($barrier:literal),*) => {
            asm!("msr S3_3_C4_C2_5, {}", $($barrier,)* in(reg) DIT, options(nostack, preserves_flags))
        };
    }
    // SAFETY: the caller vouches for the register, which changes timing alone. The encoding is that
    // of `sb`, which runs only where it was found.
    unsafe {
        if features::get().sb {
            set_then!(".inst 0xd50330ff");
        } else {
            set_then!("dsb nsh", "isb");
        }
    }
}
