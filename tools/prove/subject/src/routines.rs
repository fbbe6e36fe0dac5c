//! The routines, all with one signature.

use crate::arch::{Kernel, Limbs, MAX_WORDS, Modulus};
use crate::point::{Base, Order};
use crate::{p256::NistP256, p384::NistP384, p521::NistP521};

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
    let moduli = [
        entries::<K, Base<NistP256>>("p256.p"),
        entries::<K, Order<NistP256>>("p256.n"),
        entries::<K, Base<NistP384>>("p384.p"),
        entries::<K, Order<NistP384>>("p384.n"),
        entries::<K, Base<NistP521>>("p521.p"),
        entries::<K, Order<NistP521>>("p521.n"),
    ];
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
            store_with_carry::<M>(result, K::mul::<M>(limbs::<M>(a), limbs::<M>(b)))
        }),
        entry!(square, |result, a, _| {
            store_with_carry::<M>(result, K::square::<M>(limbs::<M>(a)))
        }),
        entry!(unscale, |result, a, _| {
            store_with_carry::<M>(result, K::unscale::<M>(limbs::<M>(a)))
        }),
        entry!(add_mod, |result, a, b| {
            store::<M>(result, K::add_mod::<M>(limbs::<M>(a), limbs::<M>(b)))
        }),
        entry!(sub_mod, |result, a, b| {
            store::<M>(result, K::sub_mod::<M>(limbs::<M>(a), limbs::<M>(b)))
        }),
        entry!(half_mod, |result, a, _| {
            store::<M>(result, K::half_mod::<M>(limbs::<M>(a)))
        }),
        entry!(reduce_once, |result, a, _| {
            store::<M>(result, K::reduce_once::<M>(limbs::<M>(a), a[M::LEN]))
        }),
        entry!(add, |result, a, b| {
            let mut sum = *limbs::<M>(a);
            let carry = K::add(&mut sum, limbs::<M>(b));
            store_with_carry::<M>(result, (sum, carry))
        }),
        entry!(sub, |result, a, b| {
            let mut difference = *limbs::<M>(a);
            let borrow = K::sub(&mut difference, limbs::<M>(b));
            store_with_carry::<M>(result, (difference, borrow))
        }),
    ]
}

/// The operand's first words, where they lie.
#[inline(always)]
fn limbs<M: Modulus>(operand: &Operand) -> &Limbs<M> {
    const { assert!(size_of::<Limbs<M>>() <= size_of::<Operand>()) };
    // SAFETY: `Limbs` is a transparent array of words, and no longer than the operand.
    unsafe { &*operand.as_ptr().cast() }
}

#[inline(always)]
fn store<M: Modulus>(result: &mut Operand, limbs: Limbs<M>) {
    result[..M::LEN].copy_from_slice(&limbs);
}

#[inline(always)]
fn store_with_carry<M: Modulus>(result: &mut Operand, (limbs, carry): (Limbs<M>, u64)) {
    store::<M>(result, limbs);
    result[M::LEN] = carry;
}
