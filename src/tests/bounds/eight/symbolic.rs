//! Integers that stand for all inputs at once, as linear forms in bounded unknowns.
//!
//! Plain intervals forget that a carry and the limb that it left belong together, so they cannot
//! show that a top limb is not negative. Here the low part of a split is a new unknown, and the high
//! part is exactly the rest. Only a product of two unknowns loses anything.

use num_bigint::BigInt;
use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::vec::Vec;

/// Bits after the point in a coefficient: enough for the splits of a product and its carries.
const SCALE: usize = 2400;

/// A handle to a value in this thread's store. Equal expressions have equal handles.
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
pub struct Value(usize);

/// Coefficients by unknown. Unknown 0 is the number one.
type Form = BTreeMap<usize, BigInt>;

#[derive(Clone, Eq, Hash, PartialEq)]
enum Expression {
    Constant(BigInt),
    /// a + c·b.
    Sum(Value, BigInt, Value),
    Product(Value, Value),
    Low(Value, usize),
    High(Value, usize),
}

#[derive(Default)]
struct Store {
    unknowns: Vec<[BigInt; 2]>,
    values: Vec<(Form, [BigInt; 2])>,
    known: HashMap<Expression, Value>,
    /// Values known to be c·base mod 2^bits, as (bits, c, base).
    congruences: HashMap<Value, (usize, BigInt, Value)>,
}

std::thread_local! {
    static STORE: RefCell<Store> = RefCell::new(Store {
        unknowns: std::vec![[1.into(), 1.into()]],
        ..Store::default()
    });
}

impl Value {
    /// Any integer from `low` to `high`.
    pub fn between(low: BigInt, high: BigInt) -> Self {
        let unknown = STORE.with_borrow_mut(|store| {
            store.unknowns.push([low, high]);
            store.unknowns.len() - 1
        });
        Self::new(Form::from([(unknown, BigInt::from(1) << SCALE)]))
    }

    pub fn constant(value: impl Into<BigInt>) -> Self {
        let value = value.into();
        let form = || Self::new(Form::from([(0, &value << SCALE)]));
        Self::once(Expression::Constant(value.clone()), form)
    }

    /// The least and the greatest that it can be.
    pub fn range(self) -> [BigInt; 2] {
        STORE.with_borrow(|store| store.values[self.0].1.clone())
    }

    /// self + factor·other.
    pub fn plus(self, factor: impl Into<BigInt>, other: Self) -> Self {
        let factor = factor.into();
        if self == Self::constant(0) && factor == 1.into() {
            return other;
        }
        if other.range() == [BigInt::ZERO; 2] {
            return self;
        }
        Self::once(Expression::Sum(self, factor.clone(), other), || {
            let mut form = self.form();
            for (unknown, coefficient) in other.form() {
                *form.entry(unknown).or_default() += coefficient * &factor;
            }
            form.retain(|_, coefficient| *coefficient != BigInt::ZERO);
            Self::new(form)
        })
    }

    /// Requires values that are not negative.
    pub fn mul(self, other: Self) -> Self {
        Self::once(Expression::Product(self, other), || {
            let ([a_low, a_high], [b_low, b_high]) = (self.range(), other.range());
            if b_low == b_high {
                let product = Self::constant(0).plus(b_low.clone(), self);
                if let Some((bits, factor, base)) = self.congruence() {
                    product.set_congruence((bits, factor * b_low, base));
                }
                product
            } else if a_low == a_high || self.0 > other.0 {
                // The constant goes second, and otherwise one order serves for both.
                other.mul(self)
            } else {
                Self::between(a_low * b_low, a_high * b_high)
            }
        })
    }

    /// The value mod 2^bits.
    pub fn low(self, bits: usize) -> Self {
        Self::once(Expression::Low(self, bits), || {
            let [least, greatest] = self.range().map(|end| end >> bits);
            if least == greatest {
                return self.plus(-1, Self::constant(least << bits));
            }
            let mask: BigInt = (BigInt::from(1) << bits) - 1;
            let (_, factor, base) = (self.congruence())
                .filter(|congruence| congruence.0 == bits)
                .unwrap_or((bits, 1.into(), self));
            if base != self && &factor & &mask == mask {
                // −base mod 2^bits, in the terms in which a reduction rounds base up.
                let mask = Self::constant(mask);
                return mask.plus(-1, base.plus(1, mask).low(bits));
            }
            let low = Self::between(BigInt::ZERO, mask);
            low.set_congruence((bits, factor, base));
            low
        })
    }

    /// The value over 2^bits, rounded down.
    pub fn high(self, bits: usize) -> Self {
        Self::once(Expression::High(self, bits), || {
            self.plus(-1, self.low(bits)).exact_shr(bits)
        })
    }

    /// Requires a multiple of 2^bits.
    pub fn exact_shr(self, bits: usize) -> Self {
        let mut form = self.form();
        for coefficient in form.values_mut() {
            if coefficient
                .trailing_zeros()
                .is_some_and(|zeros| zeros < bits as u64)
            {
                // Out of precision, so only the range is kept.
                let [least, greatest] = self.range();
                return Self::between(least >> bits, greatest >> bits);
            }
            *coefficient >>= bits;
        }
        Self::new(form)
    }

    /// True only if the odd `modulus` divides it for every input. Unknowns are integers, and a
    /// coefficient's denominator is a power of two, so it is enough to divide the numerators.
    pub fn is_multiple_of(self, modulus: &BigInt) -> bool {
        (self.form().values()).all(|numerator| numerator % modulus == BigInt::ZERO)
    }

    fn new(form: Form) -> Self {
        STORE.with_borrow_mut(|store| {
            let [mut least, mut greatest] = [BigInt::ZERO, BigInt::ZERO];
            for (&unknown, coefficient) in &form {
                let (ends, falling) = (&store.unknowns[unknown], *coefficient < BigInt::ZERO);
                least += coefficient * &ends[usize::from(falling)];
                greatest += coefficient * &ends[usize::from(!falling)];
            }
            // The value is an integer, so both ends round inwards.
            store
                .values
                .push((form, [-(-least >> SCALE), greatest >> SCALE]));
            Self(store.values.len() - 1)
        })
    }

    fn once(expression: Expression, compute: impl FnOnce() -> Self) -> Self {
        let known = STORE.with_borrow(|store| store.known.get(&expression).copied());
        let value = known.unwrap_or_else(compute);
        STORE.with_borrow_mut(|store| store.known.insert(expression, value));
        value
    }

    fn form(self) -> Form {
        STORE.with_borrow(|store| store.values[self.0].0.clone())
    }

    fn congruence(self) -> Option<(usize, BigInt, Self)> {
        STORE.with_borrow(|store| store.congruences.get(&self).cloned())
    }

    fn set_congruence(self, congruence: (usize, BigInt, Self)) {
        STORE.with_borrow_mut(|store| store.congruences.insert(self, congruence));
    }
}
