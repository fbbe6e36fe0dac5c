//! What differs between lane types in a multiplication: digits, lookups, and one point's formulas.

mod eight;
mod four;

use super::fixed_base::Tables;
use super::lookup::Multiple;
use super::recoding::Windows;
use super::{Comb, Term, VariableBase, straus};
use crate::arch::Kernel;
use crate::field::LaneField;
use crate::field::lanes::MAX_LANES;
use crate::point::{self, Affine, Base, Point, Tabulated, Xyzz};

/// [Eight windows](Windows::eight_windows) for each lane.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct LaneWindows(pub [i64; MAX_LANES]);

impl zeroize::DefaultIsZeroes for LaneWindows {}

/// Lanes that multiply points of `C`. In a lookup, `VARTIME` requires public digits.
#[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "batches allocate"))]
pub trait MulLanes<C: Tables>: LaneField<Base<C>> + Tabulated<Entry = Affine<Self>> {
    /// One point across the lanes.
    type Packed: VariableBase<C>;
    /// A digit in each lane.
    type Digits: Copy;
    /// What a comb is made of.
    type Stored: 'static;
    /// For one product across the lanes, the sum of each lane's windows.
    type PartialSums;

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
    fn lookup_group<const VARTIME: bool>(
        table: &[Self::Stored],
        windows: &Windows<C>,
        group: usize,
    ) -> Multiple<Self>;

    /// Each lane looks up its own digit in one subtable of [`BATCH_TABLE`](Self::BATCH_TABLE).
    fn lookup_batch(subtable: usize, digits: Self::Digits) -> Multiple<Self>;

    /// The digit of window `index` among each lane's eight.
    fn digits(windows: &LaneWindows, width: usize, index: usize) -> Self::Digits;
    /// The digits' magnitudes, and whether they are negative.
    fn split_sign(digits: Self::Digits) -> (Self::Digits, Self::Mask);
    /// Subtracts one, and returns whether each was zero.
    fn count_down(magnitudes: &mut Self::Digits) -> Self::Mask;

    fn to_partial_sums(sums: &Xyzz<Self>) -> Self::PartialSums;
    /// The total of some products, each given as its lanes' partial sums.
    fn sum_lanes<K: Kernel>(products: &[&Self::PartialSums]) -> Point<C>;

    /// The total of the lanes' partial sums, plus k·P.
    #[inline(always)]
    fn sum_lanes_and_product_vartime<K: Kernel>(
        sums: &Self::PartialSums,
        term: &Term<C>,
    ) -> Point<C> {
        let product = straus::mul_in_lanes_vartime::<C, K, Self>(term);
        point::add::<C, K>(&Self::sum_lanes::<K>(&[sums]), &product)
    }

    /// Each lane looks up its own digit in its own table, which is that lane of the entries.
    #[inline(always)]
    fn lookup_per_lane<const VARTIME: bool>(
        table: &[Affine<Self>],
        digits: Self::Digits,
    ) -> Multiple<Self> {
        let (mut magnitudes, negative) = Self::split_sign(digits);
        let zero = Self::count_down(&mut magnitudes);
        let (mut x, mut y) = (Self::zero(), Self::zero());
        for entry in table {
            let hit = Self::count_down(&mut magnitudes);
            x = Self::select(hit, entry.x, x);
            y = Self::select(hit, entry.y, y);
        }
        let point = Affine { x, y }.neg_if(negative);
        Multiple { point, zero }
    }
}
