//! The routines, all with one signature.

use tautochrone::internals::{Base, IntFor, Kernel, MAX_WORDS, Modulus, Order};

/// Room for the words of any modulus, and a carry. The prover allows a routine only those it needs.
pub type Operand = [u64; MAX_WORDS + 1];

type Routine = extern "C" fn(result: &mut Operand, a: &Operand, b: &Operand);

pub struct Entry {
    /// The modulus, the bits of a product's operand, and the routine.
    pub description: String,
    pub routine: Routine,
}

impl Entry {
    /// The routine's address in the program's file.
    pub fn address(&self) -> usize {
        unsafe extern "C" {
            /// The linker's name for the start of the program.
            static __ehdr_start: u8;
        }
        self.routine as usize - (&raw const __ehdr_start).addr()
    }
}

pub fn all<K: Kernel>() -> Vec<Entry> {
    macro_rules! both_moduli {
        ([$($module:ident $curve:ident $variant:ident,)*]) => {
            [$(
                entries::<K, Base<tautochrone::$module::$curve>>(concat!(stringify!($module), ".p")),
                entries::<K, Order<tautochrone::$module::$curve>>(concat!(stringify!($module), ".n")),
            )*]
        };
    }
    let moduli = tautochrone::with_curves!(both_moduli);
    moduli.into_iter().flatten().collect()
}

fn entries<K: Kernel, M: Modulus>(modulus: &str) -> Vec<Entry> {
    macro_rules! entry {
        ($name:ident, |$result:ident, $a:ident, $b:pat_param| $body:expr) => {{
            extern "C" fn $name<K: Kernel, M: Modulus>(
                $result: &mut Operand,
                $a: &Operand,
                $b: &Operand,
            ) {
                $body
            }
            Entry {
                description: format!("{modulus} {} {}", M::OPERAND_BITS, stringify!($name)),
                routine: $name::<K, M>,
            }
        }};
    }
    vec![
        entry!(mul, |result, a, b| {
            store_with_carry::<M>(result, K::mul::<M>(int::<M>(a), int::<M>(b)))
        }),
        entry!(square, |result, a, _| {
            store_with_carry::<M>(result, K::square::<M>(int::<M>(a)))
        }),
        entry!(from_montgomery, |result, a, _| {
            store_with_carry::<M>(result, K::from_montgomery::<M>(int::<M>(a)))
        }),
        entry!(add_mod, |result, a, b| {
            store::<M>(result, K::add_mod::<M>(int::<M>(a), int::<M>(b)))
        }),
        entry!(sub_mod, |result, a, b| {
            store::<M>(result, K::sub_mod::<M>(int::<M>(a), int::<M>(b)))
        }),
        entry!(half_mod, |result, a, _| {
            store::<M>(result, K::half_mod::<M>(int::<M>(a)))
        }),
        entry!(reduce_once, |result, a, _| {
            store::<M>(result, K::reduce_once::<M>(int::<M>(a), a[M::LEN]))
        }),
        entry!(add, |result, a, b| {
            let mut sum = *int::<M>(a);
            let carry = K::add(&mut sum, int::<M>(b));
            store_with_carry::<M>(result, (sum, carry))
        }),
        entry!(sub, |result, a, b| {
            let mut difference = *int::<M>(a);
            let borrow = K::sub(&mut difference, int::<M>(b));
            store_with_carry::<M>(result, (difference, borrow))
        }),
    ]
}

/// The operand's first words, where they lie.
#[inline(always)]
fn int<M: Modulus>(operand: &Operand) -> &IntFor<M> {
    const { assert!(size_of::<IntFor<M>>() <= size_of::<Operand>()) };
    // SAFETY: An `Int` is a transparent array of words, and no longer than the operand.
    unsafe { &*operand.as_ptr().cast() }
}

#[inline(always)]
fn store<M: Modulus>(result: &mut Operand, int: IntFor<M>) {
    result[..M::LEN].copy_from_slice(&int);
}

#[inline(always)]
fn store_with_carry<M: Modulus>(result: &mut Operand, (int, carry): (IntFor<M>, u64)) {
    store::<M>(result, int);
    result[M::LEN] = carry;
}
