//! Doublings in four lanes: in pairs, of three rounds and then two.
//!
//! Between pairs the coordinates are in *squaring form*: V, X, V + Z and Z², whose squares are the
//! next doubling's first round. Elsewhere they are in the *product form* that [`Packed4`] describes,
//! and that round multiplies `coordinates` by `factors`.

use super::addition::Ending;
use super::{Lanes, Packed4, step};
use crate::arch::Vector32;
use crate::field::Field;
use crate::point::Curve;

impl<C: Curve, V: Vector32, const H: usize> Packed4<C, V, H> {
    /// Doubles `count` times. Right for every point.
    #[inline(always)]
    pub fn double(&mut self, count: usize) {
        if count > 0 {
            self.double_then(count, Ending::None);
            self.enter_product_form();
        }
    }

    /// From squaring form to product form, with f = 1.
    #[inline(always)]
    pub fn enter_product_form(&mut self) {
        V::outlined(
            #[inline(always)]
            || {
                let old = self.coordinates;
                step! {
                    from { own @ [v, _, _, _] = old; [one, _, _, _] = self.constants; }
                    let coordinates: 64 = V::diagonal([own, own, own - v, own]);
                    set {
                        self.coordinates => coordinates;
                        self.factors => V::diagonal([coordinates, coordinates, one, coordinates]);
                    }
                }
            },
        );
    }

    /// Doubles `count` times. Unless that is zero, it ends in squaring form.
    #[inline(always)]
    pub(super) fn double_to_squaring_form(&mut self, count: usize) {
        let mut remaining = count;
        while remaining > 0 {
            self.double_once_or_twice(remaining % 2 == 1, remaining < count);
            remaining = (remaining - 1) & !1;
        }
    }

    /// Ends in squaring form. It starts in that form too if `from_squaring_form`, and must then double
    /// twice.
    #[inline(always)]
    pub fn double_once_or_twice(&mut self, once: bool, from_squaring_form: bool) {
        // γ, X², Z or (V + Z)², and Z⁴.
        let first = match from_squaring_form {
            true => self.coordinates.square(),
            false => self.coordinates.mul(&self.factors),
        };
        if once {
            self.find_slope(&first);
        } else {
            self.double_and_find_slope(&first, from_squaring_form);
        }
        self.double_with_slope();
    }

    /// Prepares [`double_with_slope`](Self::double_with_slope), from product form.
    #[inline(always)]
    fn find_slope(&mut self, first: &Lanes<C, V, H>) {
        let [left, right, kept_x, _] = &mut self.scratch;
        step! {
            from { [v, x, _, _] = self.coordinates; [_, xx, z, w] = first; }
            let slope: 36 = V::diagonal([v, thrice(xx - w), thrice(xx - w), v]);
            set {
                left => slope;
                right => V::diagonal([slope, thrice(x), slope, z]);
                kept_x => x;
            }
        }
    }

    /// The same after a doubling of three rounds.
    #[inline(always)]
    fn double_and_find_slope(&mut self, first: &Lanes<C, V, H>, from_squaring_form: bool) {
        let [operands, right, left, kept_z] = &mut self.scratch;
        // α², (X + γ)², γ².
        step! {
            from { [gamma, xx, _, w] = first; x = self.coordinates; }
            let all: 36 = V::diagonal([thrice(xx - w), x + gamma, gamma, gamma]);
            set { operands => all; }
        }
        let z = if from_squaring_form {
            step! {
                from { own @ [v, _, _, _] = self.coordinates; }
                set { kept_z => own - v; }
            }
            kept_z
        } else {
            first
        };
        let second = operands.square();
        // 2α(β − X′), X′², Z′, Z′⁴.
        step! {
            from {
                alpha = operands;
                w @ [_, xx, _, _] = first;
                gamma_squared @ [alpha_squared, sum_squared, gg, _] = second;
                [v, _, _, _] = self.coordinates;
                z = z;
            }
            let both: 64 = {
                let twice_beta = sum_squared - xx - gg;
                V::diagonal([twice_beta, alpha_squared - twice_beta, twice_beta, twice_beta])
            };
            set {
                left => V::diagonal([alpha, both, v, w]);
                right => {
                    let x = both.neighbours();
                    V::diagonal([both - x - x, both, z, gamma_squared])
                };
            }
        }
        let third = left.mul(right);
        step! {
            from { [product, xx, z, w] = third; [_, _, gamma_squared, _] = second; [_, x, _, _] = left; }
            let slope: 36 = {
                let (v, alpha) = (product - gamma_squared, thrice(xx - w));
                V::diagonal([v, alpha, alpha, v])
            };
            set {
                operands => slope;
                right => V::diagonal([slope, thrice(x), slope, z]);
            }
        }
    }

    /// The doubling of two rounds. The scratch values hold V, α, α, V, then V, 3X, α, Z, then X in
    /// lane 1.
    #[inline(always)]
    fn double_with_slope(&mut self) {
        let [slope, right, kept_x, left] = &mut self.scratch;
        // γ, 3αX, α², Z′.
        let first = slope.mul(right);
        // γ(6αX − γ), β, α³, Z′².
        step! {
            from { own @ [gamma, product, _, _] = first; x = kept_x; alpha = slope; }
            set {
                left => V::diagonal([gamma, gamma, own, own]);
                right => V::diagonal([product + product - own, x, alpha, own]);
            }
        }
        let second = left.mul(right);
        step! {
            from { own @ [product, _, alpha_cubed, _] = second; [_, _, alpha_squared, z] = first; }
            let coordinates: 16 = {
                let v = product - alpha_cubed - alpha_cubed;
                V::diagonal([v, alpha_squared - own - own, v + z, own])
            };
            set { self.coordinates => coordinates; }
        }
    }
}

#[inline(always)]
pub(super) fn thrice<V: Vector32>(value: V) -> V {
    value + value + value
}
