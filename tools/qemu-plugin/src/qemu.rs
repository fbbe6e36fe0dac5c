//! QEMU's C interface for plugins, on a 64-bit host. A callback's user data is a plain number.

#![allow(unsafe_code)]

use crate::trace;
use events::{COUNT_REQUEST, Kind};
use std::cell::Cell;
use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

type Block = *mut c_void;
type Instruction = *mut c_void;
type OnExecute = extern "C" fn(cpu: c_uint, data: u64);
type OnAccess = extern "C" fn(cpu: c_uint, info: u32, address: u64, data: u64);
/// QEMU passes six more of the call's arguments, which a C function may ignore.
type OnSystemCall = extern "C" fn(id: u64, cpu: c_uint, number: i64, first: u64, second: u64);

const NO_REGISTERS: c_int = 0;
const LOADS_AND_STORES: c_int = 3;

unsafe extern "C" {
    safe fn qemu_plugin_register_vcpu_tb_trans_cb(id: u64, f: unsafe extern "C" fn(u64, Block));
    safe fn qemu_plugin_register_vcpu_syscall_cb(id: u64, f: OnSystemCall);
    fn qemu_plugin_tb_n_insns(block: Block) -> usize;
    fn qemu_plugin_tb_get_insn(block: Block, index: usize) -> Instruction;
    fn qemu_plugin_insn_vaddr(instruction: Instruction) -> u64;
    fn qemu_plugin_insn_disas(instruction: Instruction) -> *mut c_char;
    fn qemu_plugin_register_vcpu_tb_exec_cb(block: Block, f: OnExecute, flags: c_int, data: u64);
    fn qemu_plugin_register_vcpu_insn_exec_cb(
        i: Instruction,
        f: OnExecute,
        flags: c_int,
        data: u64,
    );
    fn qemu_plugin_register_vcpu_mem_cb(
        i: Instruction,
        f: OnAccess,
        flags: c_int,
        rw: c_int,
        data: u64,
    );
}

thread_local! {
    /// The instructions that this thread has run.
    static EXECUTED: Cell<u64> = const { Cell::new(0) };
}

/// The version of the interface that the plugin claims. QEMU reads it once the library is loaded.
#[unsafe(no_mangle)]
static qemu_plugin_version: AtomicI32 = AtomicI32::new(1);

/// QEMU 8 refuses version 2, and QEMU 9 version 1. The calls that we use are the same in both, so
/// this runs as the library is loaded, and claims version 2 if it finds a function new in QEMU 9.
#[used]
#[unsafe(link_section = ".init_array")]
static CHOOSE_VERSION: extern "C" fn() = {
    extern "C" fn choose_version() {
        let name = c"qemu_plugin_scoreboard_new";
        // SAFETY: the name is a C string.
        if !unsafe { libc::dlsym(libc::RTLD_DEFAULT, name.as_ptr()) }.is_null() {
            qemu_plugin_version.store(2, Relaxed);
        }
    }
    choose_version
};

/// # Safety
///
/// `arguments` must point to `length` C strings.
#[unsafe(no_mangle)]
unsafe extern "C" fn qemu_plugin_install(
    id: u64,
    _info: *const c_void,
    length: c_int,
    arguments: *const *const c_char,
) -> c_int {
    // SAFETY: the caller's contract, where there is a first argument.
    let first = (length > 0).then(|| unsafe { CStr::from_ptr(*arguments) });
    match first {
        None => qemu_plugin_register_vcpu_tb_trans_cb(id, instrument_to_trace),
        Some(argument) if argument == c"count=on" => {
            qemu_plugin_register_vcpu_tb_trans_cb(id, instrument_to_count);
            qemu_plugin_register_vcpu_syscall_cb(id, on_system_call);
        }
        Some(_) => return -1,
    }
    0
}

/// # Safety
///
/// `block` must be the block that QEMU is translating.
unsafe extern "C" fn instrument_to_count(_id: u64, block: Block) {
    // SAFETY: the block is valid until this callback returns.
    unsafe {
        let length = qemu_plugin_tb_n_insns(block) as u64;
        qemu_plugin_register_vcpu_tb_exec_cb(block, on_counted_block, NO_REGISTERS, length);
    }
}

extern "C" fn on_counted_block(_cpu: c_uint, length: u64) {
    EXECUTED.set(EXECUTED.get() + length);
}

/// System calls are numbered differently on each CPU, so the offset alone marks a request.
extern "C" fn on_system_call(_id: u64, _cpu: c_uint, _number: i64, file: u64, offset: u64) {
    if offset == COUNT_REQUEST {
        let answer = EXECUTED.get().to_be_bytes();
        // SAFETY: the pointer and the length are the array's.
        let written = unsafe { libc::pwrite(file as _, answer.as_ptr().cast(), answer.len(), 0) };
        assert_eq!(written, 8, "cannot answer a request for the count");
    }
}

/// # Safety
///
/// `block` must be the block that QEMU is translating.
unsafe extern "C" fn instrument_to_trace(_id: u64, block: Block) {
    // SAFETY: the block and its instructions are valid until this callback returns, and a block is
    // never empty. The disassembly is a C string from `malloc` that the plugin owns.
    unsafe {
        let count = qemu_plugin_tb_n_insns(block);
        for index in 0..count {
            let instruction = qemu_plugin_tb_get_insn(block, index);
            let site = qemu_plugin_insn_vaddr(instruction);
            qemu_plugin_register_vcpu_mem_cb(
                instruction,
                on_access,
                NO_REGISTERS,
                LOADS_AND_STORES,
                site,
            );
            let assembly = qemu_plugin_insn_disas(instruction);
            if trace::is_division(&CStr::from_ptr(assembly).to_string_lossy()) {
                qemu_plugin_register_vcpu_insn_exec_cb(
                    instruction,
                    on_division,
                    NO_REGISTERS,
                    site,
                );
            }
            libc::free(assembly.cast());
        }
        let [first, last] = [0, count - 1]
            .map(|index| qemu_plugin_insn_vaddr(qemu_plugin_tb_get_insn(block, index)));
        let ends = u64::from(first as u32) | last << 32;
        qemu_plugin_register_vcpu_tb_exec_cb(block, on_traced_block, NO_REGISTERS, ends);
    }
}

extern "C" fn on_traced_block(_cpu: c_uint, ends: u64) {
    trace::enter_block(ends as u32, (ends >> 32) as u32);
}

extern "C" fn on_access(_cpu: c_uint, _info: u32, address: u64, site: u64) {
    trace::record(Kind::Address, site as u32, address);
}

extern "C" fn on_division(_cpu: c_uint, site: u64) {
    trace::record(Kind::Division, site as u32, 0);
}
