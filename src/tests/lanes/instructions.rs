//! Each instruction of the vector units against its model.

mod avx2 {
    use crate::arch::vector32::{LANES, Stored, Vector32, Wide};
    use crate::tests::{check, lanes::model::Model32};
    use proptest::array::{uniform2, uniform4};

    test_on!(avx2, the_vector_unit_matches_its_model, {
        let vector = uniform4(uniform2(-(1 << 30)..1 << 30));
        let inputs = (uniform2(vector), uniform4(-2..35), 0..32u32);
        check(200, inputs, |(operands, indices, count)| {
            assert_eq!(
                results::<V>(operands, indices, count),
                results::<Model32>(operands, indices, count)
            );
        });
    });

    fn results<V: Vector32>(
        [a, b]: [[[i32; 2]; LANES]; 2],
        indices: [i32; LANES],
        count: u32,
    ) -> std::vec::Vec<[[i32; 2]; LANES]> {
        let (stored, [a, b]) = (Stored(a), [V::load(&Stored(a)), V::load(&Stored(b))]);
        let mask = a.low_bits([1, 0]).equals(b.low_bits([1, 0]));
        let (wide, other) = (
            a.mul_low(b),
            a.swap().mul_low(b) - Wide::splat(count.into()),
        );
        let mut written = [a; 9];
        b.write(&mut written, 8);
        let mut results = std::vec![
            a + b,
            a - b,
            V::pack([wide + other, other.shr(count + 20)], [32, count]),
            V::pack(
                [wide.shl(count), wide.low_bits(count + 20).shr(19)],
                [count, 32]
            ),
            a.shr([count, 3]).shl([count / 2, 2]),
            a.low_bits([count, 32]).or(b.neighbours()),
            V::high_limbs(&written, 8),
            V::diagonal([
                b,
                a,
                V::splat([1, -2]),
                V::load_half(&stored, count as usize % 2)
            ]),
            V::select(mask & !a.equals(b) | b.equals(a), a, b.neg_if(!mask)),
        ];
        results.extend(V::broadcast(&written, count as usize % 9));
        let mut scan = V::start_scan(V::load(&Stored(indices.map(|index| [index; 2]))));
        for _ in 0..16 {
            results.push(a.select_scanned(scan));
            V::advance_scan(&mut scan);
        }
        results.into_iter().map(|vector| vector.store().0).collect()
    }
}

#[cfg(ifma)]
mod ifma {
    use crate::arch::vector52::{LANES, Vector52};
    use crate::tests::{check, lanes::model::Model52};
    use proptest::{array::uniform8, prelude::any};

    test_on!(ifma, the_vector_unit_matches_its_model, {
        let vector = uniform8(-(1i64 << 61)..1 << 61);
        let inputs = ([vector.clone(), vector.clone(), vector], any::<u8>());
        check(200, inputs, |(operands, lanes)| {
            assert_eq!(
                results::<V>(operands, lanes),
                results::<Model52>(operands, lanes)
            );
        });
    });

    fn results<V: Vector52>([a, b, c]: [[i64; LANES]; 3], lanes: u8) -> [[i64; LANES]; 14] {
        let (small, [a, b, c]) = (c.map(|x| x & 7), [a, b, c].map(V::from_array));
        [
            a + b,
            a - b,
            a.mul_add_low(b.as_operand(), c.as_operand()),
            a.mul_add_high(b.as_operand(), c.as_operand()),
            a.low_bits(),
            a.high_bits(),
            a.shr_each(small),
            a.parity(),
            a.low_bits().shl_each(small),
            a.permute(small),
            a.permute2(lanes, b, c),
            a.blend(lanes, V::load(&b.store())),
            V::select(a.parity().equals(b.parity()) & !c.is_negative(), a, b),
            V::select(a.is_negative() | b.is_negative(), c, V::splat(lanes.into())),
        ]
        .map(|vector| vector.store().0)
    }
}
