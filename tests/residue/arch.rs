//! Reads what safe code cannot: the dead stack, the registers, and freed memory.

// These put almost nothing on the stack in any build. Rust's own copies do when unoptimised.
use libc::{c_void, memcpy, memset};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;
use std::{ptr, thread};

/// What the stack holds where nothing has written.
pub const PAINT: u8 = 0xa5;
/// More than any call takes.
const DEPTH: usize = 384 << 10;

/// What a call left behind.
pub struct Residue {
    /// The stack below the caller, deepest byte first.
    pub stack: Vec<u8>,
    /// The vector registers. Empty except on x86-64.
    pub registers: Vec<u8>,
    /// Every block that the call or the dropping of its result freed. Each starts at a whole word.
    pub freed: Vec<u8>,
}

impl Residue {
    /// The part of the stack that was written.
    pub fn used_stack(&self) -> &[u8] {
        let untouched = self.stack.iter().take_while(|&&byte| byte == PAINT).count();
        &self.stack[untouched & !63..]
    }

    pub fn places(&self) -> [(&'static str, &[u8]); 3] {
        [
            ("on the stack", self.used_stack()),
            ("in a register", &self.registers),
            ("in freed memory", &self.freed),
        ]
    }
}

/// Runs `call` on a new thread. Its result is lent to `inspect`, and then dropped.
///
/// The closure must be `#[inline(always)]`, or its own frame would count as the callee's.
pub fn observe<R>(call: impl FnOnce() -> R + Send, inspect: impl FnOnce(&R) + Send) -> Residue {
    let observer = thread::Builder::new().stack_size(4 * DEPTH);
    thread::scope(|scope| {
        let thread = observer.spawn_scoped(scope, || observe_here(call, inspect));
        thread
            .expect("a thread starts")
            .join()
            .expect("the call returns")
    })
}

#[inline(never)]
fn observe_here<R>(call: impl FnOnce() -> R, inspect: impl FnOnce(&R)) -> Residue {
    let (mut stack, mut freed) = (vec![0; DEPTH], vec![0; 8 << 20]);
    // The padding between blocks is never written, so the spare capacity must be initialised.
    freed.clear();
    let mut registers = Box::new(Registers([0; _]));
    let (copy, saved) = (stack.as_mut_ptr().cast(), &raw mut *registers);
    let bottom = ptr::with_exposed_provenance_mut::<c_void>((top_of_next_frame() & !7) - DEPTH);
    // The thread may have a used stack, and the paint must keep clear of `memset`'s own frame.
    blank_next_frames();
    // SAFETY: the thread's stack goes deeper than this, and holds nothing live there.
    unsafe { memset(bottom, PAINT.into(), DEPTH - 256) };

    FREED.set(&raw mut freed);
    let result = call();
    // SAFETY: both buffers are as long as these need, and the stack is as above.
    unsafe {
        save_registers(saved);
        memcpy(copy, bottom, DEPTH);
    }
    FREED.set(ptr::null_mut());
    inspect(&result);
    FREED.set(&raw mut freed);
    drop(result);
    FREED.set(ptr::null_mut());

    let registers = registers.0[..if cfg!(target_arch = "x86_64") {
        4096
    } else {
        0
    }]
        .to_vec();
    Residue {
        stack,
        registers,
        freed,
    }
}

#[inline(never)]
fn top_of_next_frame() -> usize {
    let local = 0u8;
    ptr::from_ref(black_box(&local)).expose_provenance()
}

#[inline(never)]
fn blank_next_frames() {
    black_box(&mut [0u8; 4096]);
}

#[repr(align(64))]
struct Registers([u8; 4096]);

/// # Safety
///
/// `to` must be valid for writes.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
unsafe fn save_registers(to: *mut Registers) {
    // SAFETY: the state of SSE, AVX and AVX-512 takes 2,688 bytes. Without XSAVE the test crashes.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::asm!("xsave64 [{}]", in(reg) to, in("eax") 0b1110_0110, in("edx") 0, options(nostack));
    }
}

/// Leaves these bytes in a vector register that the compiler has no use for.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn load_register(bytes: &[u8; 16]) {
    // SAFETY: it reads those bytes, and declares the register.
    unsafe {
        std::arch::asm!("movups xmm15, [{}]", in(reg) bytes, out("xmm15") _, options(nostack, readonly));
    }
}

thread_local! {
    /// Where this thread's freed blocks are copied, if anywhere. It never grows.
    static FREED: Cell<*mut Vec<u8>> = const { Cell::new(ptr::null_mut()) };
}

/// Gives out zeroed blocks, and copies freed ones. A block that grows is always moved, as it may be
/// under any allocator.
struct Recorder;

#[global_allocator]
static RECORDER: Recorder = Recorder;

// SAFETY: the system's allocator does the work.
unsafe impl GlobalAlloc for Recorder {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promise is the same.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the log outlives its time in `FREED`, and the block is live until the last line.
        unsafe {
            if let Some(log) = FREED.get().as_mut() {
                let padded = (layout.size() + 7) & !7;
                if padded > log.capacity() - log.len() {
                    std::process::abort();
                }
                memcpy(
                    log.as_mut_ptr().add(log.len()).cast(),
                    block.cast(),
                    layout.size(),
                );
                log.set_len(log.len() + padded);
            }
            System.dealloc(block, layout);
        }
    }
}
