//! The vector type on symbolic values. It panics unless an operation is safe for every input.

use super::symbolic::Value;
use crate::arch::vector52::{LANES, LIMB_BITS, LIMB_MASK, Stored, Vector52};
use core::array::from_fn;
use core::ops::{Add, BitAnd, BitOr, Not, Sub};
use std::cell::RefCell;
use std::collections::HashMap;
use std::vec::Vec;

/// A handle to eight values, as copies of the values would make the lane code slow to compile.
#[derive(Clone, Copy)]
pub struct Intervals(usize);

/// A secret that may go either way. [`for_all_choices`] tries both.
#[derive(Clone, Copy)]
pub struct Choice(usize);

#[derive(Default)]
struct Choices {
    made: usize,
    unions: HashMap<[usize; 2], Choice>,
    /// The masks that have been used to select, in order.
    used: Vec<usize>,
    /// Bit i is the outcome of `used[i]`.
    outcomes: u32,
}

std::thread_local! {
    static VECTORS: RefCell<Vec<[Value; LANES]>> = RefCell::default();
    static CHOICES: RefCell<Choices> = RefCell::default();
}

/// Runs `formula` once for each way that its selections can go.
pub fn for_all_choices(formula: &dyn Fn()) {
    let mut outcomes = 0;
    while outcomes == 0 || outcomes < 1 << CHOICES.with_borrow(|choices| choices.used.len()) {
        CHOICES.set(Choices {
            outcomes,
            ..Choices::default()
        });
        formula();
        outcomes += 1;
    }
}

impl Choice {
    #[inline(never)]
    pub fn any() -> Self {
        CHOICES.with_borrow_mut(|choices| {
            choices.made += 1;
            Self(choices.made)
        })
    }

    fn outcome(self) -> bool {
        CHOICES.with_borrow_mut(|Choices { used, outcomes, .. }| {
            let position = used.iter().position(|&mask| mask == self.0);
            let position = position.unwrap_or_else(|| {
                used.push(self.0);
                used.len() - 1
            });
            *outcomes >> position & 1 == 1
        })
    }
}

impl BitAnd for Choice {
    type Output = Self;

    #[inline(never)]
    fn bitand(self, _: Self) -> Self {
        Self::any()
    }
}

impl BitOr for Choice {
    type Output = Self;

    /// Equal operands give the same mask. A formula selects each coordinate by one, and the runs would
    /// otherwise double with each.
    #[inline(never)]
    fn bitor(self, other: Self) -> Self {
        let new = Self::any();
        CHOICES.with_borrow_mut(|choices| *choices.unions.entry([self.0, other.0]).or_insert(new))
    }
}

impl Not for Choice {
    type Output = Self;

    #[inline(never)]
    fn not(self) -> Self {
        Self::any()
    }
}

impl Intervals {
    #[inline(never)]
    pub fn each(value: &dyn Fn(usize) -> Value) -> Self {
        let lanes = from_fn(value);
        for end in lanes.into_iter().flat_map(Value::range) {
            assert!(i64::try_from(end).is_ok(), "a lane can overflow");
        }
        VECTORS.with_borrow_mut(|vectors| {
            vectors.push(lanes);
            Self(vectors.len() - 1)
        })
    }

    pub fn lane(self, i: usize) -> Value {
        VECTORS.with_borrow(|vectors| vectors[self.0][i])
    }

    pub fn operand(self, i: usize) -> Value {
        let [least, greatest] = self.lane(i).range();
        let fits = least >= 0.into() && greatest <= LIMB_MASK.into();
        assert!(fits, "an operand can be outside 52 bits");
        self.lane(i)
    }
}

/// Implements methods by their value in lane `i`.
macro_rules! lanewise {
    ($(fn $name:ident($($parameters:tt)*) |$i:ident| $value:expr;)*) => {$(
        #[inline(never)]
        fn $name($($parameters)*) -> Self {
            Self::each(&|$i| $value)
        }
    )*};
}

impl Add for Intervals {
    type Output = Self;

    lanewise! { fn add(self, other: Self) |i| self.lane(i).plus(1, other.lane(i)); }
}

impl Sub for Intervals {
    type Output = Self;

    lanewise! { fn sub(self, other: Self) |i| self.lane(i).plus(-1, other.lane(i)); }
}

impl Vector52 for Intervals {
    type Mask = Choice;
    const INLINE_LIMBS: usize = 0;

    lanewise! {
        fn splat(value: i64) |_i| Value::constant(value);
        fn from_array(lanes: [i64; LANES]) |i| Value::constant(lanes[i]);
        fn load(stored: &Stored) |i| Value::constant(stored.0[i]);
        fn mul_add_low(self, a: Self, b: Self) |i|
            self.lane(i).plus(1, a.operand(i).mul(b.operand(i)).low(LIMB_BITS));
        fn mul_add_high(self, a: Self, b: Self) |i|
            self.lane(i).plus(1, a.operand(i).mul(b.operand(i)).high(LIMB_BITS));
        fn low_bits(self) |i| self.lane(i).low(LIMB_BITS);
        fn as_operand(self) |i| self.lane(i).low(LIMB_BITS);
        fn shr_each(self, counts: [i64; LANES]) |i| self.lane(i).high(counts[i] as usize);
        fn parity(self) |i| self.lane(i).low(1);
        fn shl_each(self, counts: [i64; LANES]) |i|
            Value::constant(0).plus(1u64 << counts[i], self.lane(i));
        fn permute(self, sources: [i64; LANES]) |i| self.lane(sources[i] as usize);
        fn blend(self, lanes: u8, other: Self) |i| [self, other][usize::from(lanes >> i & 1)].lane(i);
    }

    #[inline(never)]
    fn outlined<R>(body: impl FnOnce() -> R) -> R {
        body()
    }

    /// A value that leaves the lanes leaves the proof.
    #[inline(never)]
    fn store(self) -> Stored {
        Stored([0; LANES])
    }

    /// Requires choices that are not secret.
    #[inline(never)]
    fn permute2(self, lanes: u8, low: Self, high: Self) -> Self {
        Self::each(&|i| {
            if lanes >> i & 1 == 0 {
                return self.lane(i);
            }
            let [choice, greatest] = self.lane(i).range();
            assert_eq!(choice, greatest);
            let choice = usize::try_from(choice).unwrap();
            [low, high][choice / LANES].lane(choice % LANES)
        })
    }

    #[inline(never)]
    fn equals(self, _: Self) -> Choice {
        Choice::any()
    }

    #[inline(never)]
    fn is_negative(self) -> Choice {
        Choice::any()
    }

    /// Every lane goes the same way. That covers all cases, as lanes that select apart do not mix
    /// before their bounds are checked.
    #[inline(never)]
    fn select(mask: Choice, if_true: Self, if_false: Self) -> Self {
        if mask.outcome() { if_true } else { if_false }
    }
}
