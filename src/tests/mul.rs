//! Digits, tables, and every multiplication routine against plain double-and-add.

use super::{below, check, modulus, residue, share_of};
use crate::arch::{Job, Kernel, Portable, dispatch};
use crate::bigint::Modulus;
use crate::field::{Field, Single};
use crate::mul::fixed_base::Tables;
use crate::mul::recoding::Windows;
use crate::mul::{
    Comb, JacobianSum, MAX_PACKED_TERMS, PlainScalar, Term, VariableBase, straus, variable_base,
};
use crate::ops::single::{Multiply, OnKernel};
use crate::point::{Affine, Coordinate, Curve, Jacobian, Order, Point};
use core::marker::PhantomData;
use num_bigint::{BigInt, BigUint};
use proptest::prelude::*;
use std::vec::Vec;

for_each_curve!(
    windows_sum_to_the_scalar_and_stay_below_n,
    every_table_entry_is_right,
    kernels_multiply_rightly,
);

pub fn multiplier<C: Curve>(k: &BigUint) -> PlainScalar<C> {
    residue(k).to_plain()
}

pub fn generator<C: Curve>() -> Point<C> {
    let [x, y] = C::GENERATOR.map(|coordinate| Single::new(&coordinate));
    Jacobian {
        x,
        y,
        z: Single::one(),
    }
}

/// k·G by double-and-add.
pub fn multiple<C: Curve>(k: &BigUint) -> Point<C> {
    (0..k.bits())
        .rev()
        .fold(Jacobian::identity(), |sum, bit| match k.bit(bit) {
            true => sum.double(1).add::<false>(&generator::<C>()),
            false => sum.double(1),
        })
}

#[track_caller]
pub fn assert_same<C: Curve>(a: Point<C>, b: Point<C>) {
    assert!(a.equals(&b).to_bool_vartime(), "the points differ");
}

fn windows_sum_to_the_scalar_and_stay_below_n<C: Curve>() {
    let n = BigInt::from(modulus::<Order<C>>());
    check(
        300,
        (below(modulus::<Order<C>>()), 2..9usize),
        |(k, width)| {
            let windows = Windows::<C>::new(&multiplier::<C>(&k));
            let count = Order::<C>::BITS.div_ceil(width);
            assert!((0..count).all(|i| windows.digit(width, i).abs() <= 1 << (width - 1)));
            assert!((count..count + 20).all(|i| windows.digit(width, i) == 0));

            let terms = (0..count).map(|i| BigInt::from(windows.digit(width, i)) << (width * i));
            assert_eq!((terms.clone().sum::<BigInt>() + &n) % &n, k.into());
            // The bound that rules out equal points.
            assert!(terms.map(|term| term.magnitude().clone()).sum::<BigUint>() < *n.magnitude());
        },
    );
}

/// Calls `visit(subtable, entry, point)` for each entry that a comb should have.
pub fn walk<C: Curve>(comb: Comb, mut visit: impl FnMut(usize, usize, Point<C>)) {
    let mut base = generator::<C>();
    for subtable in 0..comb.subtables::<C>() {
        let mut point = base;
        for entry in 0..comb.entries_per_subtable() {
            visit(subtable, entry, point);
            point = point.add::<false>(&base);
        }
        base = base.double(comb.width * comb.passes);
    }
}

fn every_table_entry_is_right<C: Tables>() {
    let lift = |entry: &Affine<Coordinate<C>>| entry.with_z(Single::one());

    walk::<C>(C::COMB, |subtable, entry, point| {
        assert_same::<C>(
            lift(&C::COMB_TABLE[subtable * C::COMB.entries_per_subtable() + entry]),
            point,
        );
    });

    let (mut point, step) = (generator::<C>(), generator::<C>().double(1));
    assert_eq!(C::ODD_MULTIPLES.len(), 1 << (C::NAF_WIDTH - 2));
    for entry in C::ODD_MULTIPLES {
        assert_same::<C>(lift(entry), point);
        point = point.add::<false>(&step);
    }
}

/// Checks the routines that take one scalar, or two with the generator.
pub fn check_products<C: Curve>(
    fixed: fn(&PlainScalar<C>) -> Point<C>,
    variable: fn(&Point<C>, &PlainScalar<C>) -> Point<C>,
    double: fn(&PlainScalar<C>, &Term<C>) -> Point<C>,
) {
    let n = modulus::<Order<C>>();
    check(
        share_of(24),
        (below(n.clone()), below(n.clone()), below(n.clone()), 0..4),
        |(k, log, g, relation)| {
            let (point, product) = (multiple::<C>(&log), &k * &log % &n);
            assert_same::<C>(fixed(&multiplier::<C>(&log)), point);
            assert_same::<C>(
                variable(&point, &multiplier::<C>(&k)),
                multiple::<C>(&product),
            );
            assert_same::<C>(
                variable(&Jacobian::identity(), &multiplier::<C>(&k)),
                Jacobian::identity(),
            );

            // Equal halves, opposite halves, or unrelated ones.
            let g = match relation {
                0 => product.clone(),
                1 => &n - &product,
                _ => g,
            };
            let sum = double(&multiplier::<C>(&g), &(point, multiplier::<C>(&k)));
            assert_same::<C>(sum, multiple::<C>(&(g + product)));
        },
    );
}

/// Checks linear combinations, of points so few that sums meet equal and opposite ones.
pub fn check_sums<C: Curve, const N: usize>(run: fn(&[Term<C>]) -> [Point<C>; N]) {
    let n = modulus::<Order<C>>();
    let few = proptest::sample::select([0u8.into(), 1u8.into(), 2u8.into(), &n - 1u8].to_vec());
    let term = (few.clone(), prop_oneof![few, below(n.clone())]);
    check(
        share_of(12),
        proptest::collection::vec(term, 1..=MAX_PACKED_TERMS),
        |logs| {
            let terms: Vec<_> = logs
                .iter()
                .map(|(log, k)| (multiple::<C>(log), multiplier::<C>(k)))
                .collect();
            let expected =
                multiple::<C>(&(logs.iter().map(|(log, k)| log * k).sum::<BigUint>() % &n));
            run(&terms)
                .into_iter()
                .for_each(|sum| assert_same::<C>(sum, expected));
        },
    );
}

pub fn sums<C: Curve, K: Kernel, A: VariableBase<C>>(terms: &[Term<C>]) -> [Point<C>; 2] {
    [
        variable_base::sum::<C, K, A, MAX_PACKED_TERMS>(terms),
        straus::sum_vartime::<C, K, A, MAX_PACKED_TERMS>(terms),
    ]
}

fn kernels_multiply_rightly<C: Tables>() {
    Multiplications::<C>(PhantomData).run::<Portable>();
    dispatch(Multiplications::<C>(PhantomData));
}

struct Multiplications<C>(PhantomData<C>);

impl<C: Tables> Job for Multiplications<C> {
    type Output = ();

    fn run<K: Kernel>(self) {
        check_products::<C>(
            OnKernel::<K>::mul_generator::<false>,
            OnKernel::<K>::mul,
            OnKernel::<K>::add_generator_multiple_vartime,
        );
        check_sums::<C, 2>(sums::<C, K, JacobianSum<Coordinate<C, K>, false>>);
    }
}
