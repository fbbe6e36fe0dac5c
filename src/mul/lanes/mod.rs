//! What differs between lane types in a multiplication: digits, lookups, and one point's formulas.

mod eight;
mod four;

use super::digits::Windows;
use super::fixed_base::Tables;
use super::lookup::Multiple;
use super::{Comb, Term, VariableBase, vartime};
use crate::arch::Kernel;
use crate::field::LaneField;
use crate::field::lanes::MAX_LANES;
use crate::point::{Affine, Base, Point, Tabulated, Xyzz};

/// An [octet](Windows::octet) for each lane.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Octets(pub [i64; MAX_LANES]);

impl zeroize::DefaultIsZeroes for Octets {}

/// Lanes that multiply points of `C`. In a lookup, `VARTIME` requires public digits.
#[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "batches allocate"))]
pub trait MulLanes<C: Tables>: LaneField<Base<C>> + Tabulated<Entry = Affine<Self>> {
    /// One point across the lanes.
    type Chain: VariableBase<C>;
    /// A digit in each lane.
    type Digits: Copy;
    /// What a comb is made of.
    type Stored: 'static;
    /// The lanes' parts of one product, ready to be joined.
    type Shares;

    /// The shape and the generator's table for one product across the lanes.
    const COMB: Comb;
    const TABLE: &'static [Self::Stored];
    /// The same for a product in each lane.
    const BATCH_COMB: Comb = Self::COMB;
    const BATCH_TABLE: &'static [Self::Stored] = Self::TABLE;

    /// A point's table, in the shape of [`COMB`](Self::COMB).
    #[cfg(feature = "alloc")]
    fn table<K: Kernel>(point: &Point<C, K>) -> alloc::vec::Vec<Self::Stored>;

    /// Each lane looks up its own window of one scalar's `group`.
    fn in_group<const VARTIME: bool>(
        table: &[Self::Stored],
        windows: &Windows<C>,
        group: usize,
    ) -> Multiple<Self>;

    /// Each lane looks up its own digit in one row of [`BATCH_TABLE`](Self::BATCH_TABLE).
    fn in_batch_row(row: usize, digits: Self::Digits) -> Multiple<Self>;

    /// The digit of window `index` in each lane's octet.
    fn digits(octets: &Octets, width: usize, index: usize) -> Self::Digits;
    /// The digits' magnitudes, and whether they are negative.
    fn split_sign(digits: Self::Digits) -> (Self::Digits, Self::Mask);
    /// Subtracts one, and returns whether each was zero.
    fn count_down(magnitudes: &mut Self::Digits) -> Self::Mask;

    fn to_shares(sums: &Xyzz<Self>) -> Self::Shares;
    /// The sum of the products whose shares these are.
    fn join<K: Kernel>(shares: &[&Self::Shares]) -> Point<C, K>;

    /// The product whose shares these are, plus k·P.
    #[inline(always)]
    fn join_with_product_vartime<K: Kernel>(shares: &Self::Shares, term: &Term<C>) -> Point<C> {
        let product = vartime::mul_in_lanes_vartime::<C, K, Self>(term);
        Self::join::<K>(&[shares]).add::<false>(&product.on()).on()
    }

    /// Each lane has its own digit, and its own point's multiples in that lane of the entries.
    #[inline(always)]
    fn in_own_row<const VARTIME: bool>(
        row: &[Affine<Self>],
        digits: Self::Digits,
    ) -> Multiple<Self> {
        let (mut magnitudes, negative) = Self::split_sign(digits);
        let zero = Self::count_down(&mut magnitudes);
        let (mut x, mut y) = (Self::zero(), Self::zero());
        for entry in row {
            let hit = Self::count_down(&mut magnitudes);
            x = Self::select(hit, entry.x, x);
            y = Self::select(hit, entry.y, y);
        }
        let point = Affine { x, y }.neg_if(negative);
        Multiple { point, zero }
    }
}
