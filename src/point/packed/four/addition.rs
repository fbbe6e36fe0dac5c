//! Adding an affine point (x, y) in four lanes.
//!
//! Write U = xZ², P = U − X, H = 2P and R = 2yZ³ − V. The sum has Z₃ = 2Z·P, and
//!
//! ```text
//! X₃ = R² − H²(X + U)
//! V₃ = H²(2R(2X + U) − HV) − 2R³
//! ```

use super::doubling::thrice;
use super::{CachedPoint, Lanes, Packed4, is_zero, step};
use crate::arch::Vector32;
use crate::field::Field;
use crate::point::Curve;

/// What follows a run of doublings.
pub enum Ending<'a, C: Curve, V: Vector32, const H: usize> {
    /// Nothing.
    None,
    /// One more doubling, which begins an addition. Requires squaring form.
    DoubleAndAdd(&'a CachedPoint<C, V, H>, &'a V::Mask),
    /// An addition alone. Requires product form, and so no doublings.
    Add(&'a CachedPoint<C, V, H>, &'a V::Mask),
}

impl<C: Curve, V: Vector32, const H: usize> Packed4<C, V, H> {
    /// Doubles `doublings` times, then adds `other`, or nothing if `skip`.
    ///
    /// Equal points give zero for X and Z².
    #[inline(always)]
    pub fn double_and_add(
        &mut self,
        doublings: usize,
        other: &CachedPoint<C, V, H>,
        skip: &V::Mask,
    ) {
        match doublings {
            0 | 1 => {
                self.double(doublings);
                self.double_then(0, Ending::Add(other, skip));
            }
            _ => self.double_then(doublings - 1, Ending::DoubleAndAdd(other, skip)),
        }
    }

    /// Doubles `count` times, and then runs the `ending`.
    ///
    /// One function holds all of a window's steps, so that their code is adjacent. Scattered, it would
    /// conflict with the products' in the micro-op cache.
    #[inline(always)]
    pub fn double_then(&mut self, count: usize, ending: Ending<'_, C, V, H>) {
        V::outlined(
            #[inline(always)]
            || {
                self.double_to_squaring_form(count);
                let (scaled, other, skip) = match ending {
                    Ending::None => return,
                    Ending::DoubleAndAdd(other, skip) => {
                        (self.double_and_scale(other), other, skip)
                    }
                    Ending::Add(other, skip) => (
                        V::outlined(
                            #[inline(always)]
                            || self.scale(other),
                        ),
                        other,
                        skip,
                    ),
                };
                self.finish_addition(&scaled, other, skip);
            },
        );
    }

    /// As [`double_and_add`](Self::double_and_add), but right for every pair of points.
    #[inline(always)]
    pub fn double_and_add_vartime(&mut self, doublings: usize, other: &CachedPoint<C, V, H>) {
        let zero = V::splat([0; 2]);
        self.double_and_add(doublings, other, &!zero.equals(zero));
        let zeros = V::select(self.coordinates.is_zero(), V::splat([1; 2]), zero);
        if let [_, [1, _], _, [1, _]] = zeros.store().0 {
            *self = Self::new(other.coordinates());
            self.double(1);
        }
    }

    /// Doubles from squaring form, and sets the last three to a carried X′, 2Z′ and Z′². Returns V′
    /// as twice lane 0 less lane 2, U in lane 1, and 2yZ′³ in lane 3.
    #[inline(always)]
    fn double_and_scale(&mut self, other: &CachedPoint<C, V, H>) -> Lanes<C, V, H> {
        let [operands, right, _, left] = &mut self.scratch;
        let first = self.coordinates.square();
        // β, α², 2yZ′, Z′².
        step! {
            from {
                own @ [gamma, xx, _, w] = first;
                [_, x, _, zz] = self.coordinates;
                y = other.0;
            }
            let all: 36 = V::diagonal([gamma, thrice(xx - w), own - gamma - zz, gamma]);
            set { operands => all; right => V::diagonal([x, all, y, zz]); }
        }
        let second = operands.mul(right);
        // α(β − X′), U, γ², 2yZ′³.
        step! {
            from {
                z @ [gamma, alpha, _, _] = operands;
                [beta, alpha_squared, yz, zz] = second;
                other_x = other.0;
            }
            let x: 64 = alpha_squared - beta - beta;
            set {
                left => V::diagonal([alpha, other_x, gamma, yz]);
                right => V::diagonal([beta - x, zz, gamma, zz]);
                self.coordinates => V::diagonal([x, x, z, zz]);
            }
        }
        left.mul(right)
    }

    /// The same with no doubling, from product form.
    #[inline(always)]
    fn scale(&mut self, other: &CachedPoint<C, V, H>) -> Lanes<C, V, H> {
        let [left, right, old, _] = &mut self.scratch;
        // Z and yZ², in lanes 2 and 3.
        step! {
            from { own = self.coordinates; y = other.0; factor = self.factors; }
            set { right => V::diagonal([y, y, factor, y]); old => own; }
        }
        let first = old.mul(right);
        step! {
            from {
                yzz @ [_, _, z, _] = first;
                own @ [v, _, _, zz] = old;
                x = other.0;
                [one, _, _, _] = self.constants;
            }
            let coordinates: 64 = V::diagonal([own, own, z + z, own]);
            set {
                left => V::diagonal([coordinates, zz, v, yzz]);
                right => V::diagonal([one, x, one, z + z]);
                self.coordinates => coordinates;
            }
        }
        left.mul(right)
    }

    /// The last two rounds, from what [`double_and_scale`](Self::double_and_scale) gives.
    #[inline(always)]
    fn finish_addition(
        &mut self,
        scaled: &Lanes<C, V, H>,
        other: &CachedPoint<C, V, H>,
        skip: &V::Mask,
    ) {
        let [differences, right, point, left] = &mut self.scratch;
        // H², R², HV, R(2X + U).
        step! {
            from { own @ [_, x, _, _] = self.coordinates; [product, u, gamma_squared, s] = scaled; }
            let both: 16 = {
                let (p, r) = (u - x, s - (product + product - gamma_squared));
                V::diagonal([p + p, r, p + p, r])
            };
            set {
                differences => both;
                right => V::diagonal([both, both, product + product - gamma_squared, x + x + u]);
                point => V::diagonal([product + product - gamma_squared, own, own, own]);
            }
        }
        let first = differences.mul(right);
        // H²(2R(2X + U) − HV), H²(X + U), R³, Z₃².
        step! {
            from { [hh, rr, hv, product] = first; [_, r, _, _] = differences; own = point; u = scaled; }
            set {
                left => V::diagonal([hh, hh, rr, hh]);
                right => V::diagonal([product + product - hv, own + u, r, own]);
            }
        }
        let second = left.mul(right);
        let unsummed = *skip | is_zero(point, 3);
        step! {
            from {
                own @ [_, _, r_cubed, _] = second;
                rr = first;
                old @ [_, x, _, _] = point;
                [_, u, _, _] = scaled;
                other_x @ [_, _, y, _] = other.0;
                two_and_one @ [_, half, _, _] = self.constants;
            }
            let coordinates: 9 = {
                let sum = V::diagonal([own - r_cubed - r_cubed, rr - own, old, own]);
                let either = V::select(*skip, old, V::diagonal([y + y, other_x, two_and_one, two_and_one]));
                V::select(unsummed, either, sum)
            };
            set {
                self.coordinates => coordinates;
                self.factors => {
                    let factor = V::select(unsummed, half, u - x);
                    V::diagonal([coordinates, coordinates, factor, coordinates])
                };
            }
        }
    }
}
