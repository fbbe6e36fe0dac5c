//! Asking the system whether the CPU has data-independent timing, and the speculation barrier.

use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

#[derive(Clone, Copy, Default)]
pub struct Features {
    /// FEAT_DIT.
    pub dit: bool,
    /// FEAT_SB.
    pub sb: bool,
}

/// Neither, where the system does not say.
#[inline]
pub fn get() -> Features {
    const UNKNOWN: u8 = u8::MAX;
    static FOUND: AtomicU8 = AtomicU8::new(UNKNOWN);
    if FOUND.load(Relaxed) == UNKNOWN {
        let Features { dit, sb } = detect();
        FOUND.store(u8::from(dit) | u8::from(sb) << 1, Relaxed);
    }
    let found = FOUND.load(Relaxed);
    Features {
        dit: cfg!(target_feature = "dit") || found & 1 != 0,
        sb: cfg!(target_feature = "sb") || found & 2 != 0,
    }
}

core::cfg_select! {
    any(target_os = "freebsd", target_os = "openbsd") => {
        #[cold]
        fn detect() -> Features {
            // HWCAP_DIT and HWCAP_SB, which have Linux's values.
            const DIT: libc::c_ulong = 1 << 24;
            const SB: libc::c_ulong = 1 << 29;
            let mut bits: libc::c_ulong = 0;
            // SAFETY: the buffer has the length given. A failure leaves it zero.
            unsafe { libc::elf_aux_info(libc::AT_HWCAP, (&raw mut bits).cast(), size_of_val(&bits) as _) };
            Features { dit: bits & DIT != 0, sb: bits & SB != 0 }
        }
    }
    target_os = "netbsd" => {
        #[cold]
        fn detect() -> Features {
            // Room for a `struct aarch64_sysctl_cpu_id`, which grows only at its end.
            let mut registers = [0u64; 64];
            let (name, mut length) = (c"machdep.cpu0.cpu_id", size_of_val(&registers));
            let buffer = registers.as_mut_ptr().cast();
            // SAFETY: the name ends in NUL, and the buffer has the length given.
            match unsafe { libc::sysctlbyname(name.as_ptr(), buffer, &mut length, core::ptr::null(), 0) } {
                0 => from_id_registers(registers[10], registers[6]),
                _ => Features::default(),
            }
        }
    }
    all(windows, not(target_vendor = "uwp")) => {
        /// The registry has each ID register, under the name of its encoding.
        #[cold]
        fn detect() -> Features {
            use windows_sys::Win32::System::Registry::{HKEY_LOCAL_MACHINE, RRF_RT_REG_QWORD, RegGetValueA};

            let [pfr0, isar1] = [c"CP 4020", c"CP 4031"].map(|name| {
                let key = c"HARDWARE\\DESCRIPTION\\System\\CentralProcessor\\0";
                let (mut value, mut length) = (0u64, u64::BITS / 8);
                // SAFETY: the names end in NUL, and the buffer has the length given.
                let error = unsafe {
                    RegGetValueA(
                        HKEY_LOCAL_MACHINE,
                        key.as_ptr().cast(),
                        name.as_ptr().cast(),
                        RRF_RT_REG_QWORD as _,
                        core::ptr::null_mut(),
                        (&raw mut value).cast(),
                        &mut length,
                    )
                };
                if error == 0 { value } else { 0 }
            });
            from_id_registers(pfr0, isar1)
        }
    }
    _ => {
        /// `cpufeatures` knows Linux, Android and Apple's systems.
        #[cold]
        fn detect() -> Features {
            cpufeatures::new!(has_dit, "dit");
            cpufeatures::new!(has_sb, "sb");
            Features { dit: has_dit::get(), sb: has_sb::get() }
        }
    }
}

/// Takes ID_AA64PFR0_EL1 and ID_AA64ISAR1_EL1.
#[allow(dead_code, reason = "only some systems give the registers")]
pub fn from_id_registers(pfr0: u64, isar1: u64) -> Features {
    Features {
        dit: pfr0 >> 48 & 0xf != 0,
        sb: isar1 >> 36 & 0xf != 0,
    }
}
