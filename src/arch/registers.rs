//! Clearing the registers that a call need not preserve. The others hold the caller's values again.
//!
//! This does not depend on the back end: the compiler, `memcpy` and the hashes use vectors too.

#[allow(unused_imports, reason = "some targets have nothing here")]
use core::arch::asm;

/// Does nothing on a target that is not listed here.
#[inline(never)]
pub fn clear() {
    core::cfg_select! {
        registers = "x86_64" => {
            // SAFETY: these write only what the C ABI's clobbers cover, and the target has SSE2.
            // Code that uses the upper halves of ymm0 to ymm15 clears them as it returns.
            unsafe {
                asm!(
                    ".irp i, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15",
                    "xorps xmm\\i, xmm\\i",
                    ".endr",
                    ".irp r, eax,ecx,edx,esi,edi,r8d,r9d,r10d,r11d",
                    "xor \\r, \\r",
                    ".endr",
                    clobber_abi("sysv64"),
                    options(nomem, nostack),
                );
            }
            if super::x86_features::get().has(super::x86_features::AVX512) {
                // SAFETY: likewise, and the CPU has AVX-512F and VL.
                unsafe {
                    asm!(
                        ".irp i, 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
                        "vpxord xmm\\i, xmm\\i, xmm\\i",
                        ".endr",
                        ".irp i, 0,1,2,3,4,5,6,7",
                        "kxorw k\\i, k\\i, k\\i",
                        ".endr",
                        clobber_abi("sysv64"),
                        options(nomem, nostack),
                    );
                }
            }
        }
        registers = "aarch64" => {
            // SAFETY: these write only what the C ABI's clobbers cover, and the target has NEON.
            unsafe {
                asm!(
                    ".irp i, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
                    "movi v\\i\\().16b, #0",
                    ".endr",
                    ".irp i, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17",
                    "mov x\\i, #0",
                    ".endr",
                    clobber_abi("C"),
                    options(nomem, nostack),
                );
            }
        }
        vmsl => {
            #[target_feature(enable = "vector")]
            fn clear_vectors() {
                // SAFETY: these write only what the C ABI's clobbers cover.
                unsafe {
                    asm!(
                        ".irp i, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
                        "vzero %v\\i",
                        ".endr",
                        clobber_abi("C"),
                        options(nomem, nostack),
                    );
                }
            }
            if super::backend() == super::Backend::S390xVector {
                // SAFETY: that back end needs the vector facility.
                unsafe { clear_vectors() };
            }
        }
        _ => {}
    }
}
