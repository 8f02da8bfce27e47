//! Ties to even against ONNX's formula, and half floats against the `half` crate.

use half::f16;
use tensorcat::{Quantization, Tensor1, f16_bits_to_f32, f32_to_f16_bits};

/// `QuantizeLinear`: `saturate(round(x / scale) + zero_point)`, with ties to even.
fn quantize_linear(x: f32, scale: f32, zero_point: i8) -> i8 {
    ((x / scale).round_ties_even() + f32::from(zero_point)) as i8
}

#[test]
fn ties_round_to_even_before_the_zero_point_is_added() {
    for (scale, zero_point) in
        [1.0, 0.5, 0.1].into_iter().flat_map(|scale| [-128, -3, 0, 1, 2, 127].map(|zero| (scale, zero)))
    {
        let q = Quantization::<i8>::new(scale, zero_point).unwrap().ties_to_even();
        for x in
            (-1100..1100).map(|quarters| quarters as f32 / 4.0 * scale).flat_map(|x| [x.next_down(), x, x.next_up()])
        {
            assert_eq!(q.quantize(x), quantize_linear(x, scale, zero_point), "{x} by {q:?}");
        }
        assert_eq!((q.quantize(f32::NAN), q.scale(), q.zero_point()), (zero_point, scale, zero_point));
    }
}

#[test]
fn requantized_keeps_the_rounding() {
    let (from, to) =
        (Quantization::<u8>::new(0.5, 9).unwrap(), Quantization::<i8>::new(1.0, -3).unwrap().ties_to_even());
    let bytes = Tensor1::<u8, 1024>::from_fn(|[at]| at as u8);
    let expected = Tensor1::from_fn(|index| quantize_linear(from.dequantize(bytes[index]), 1.0, -3));
    assert_eq!(bytes.requantized(from, to).to_tensor(), expected);
}

fn rounds_as_half_does(x: f32) {
    let (found, expected) = (f16::from_bits(f32_to_f16_bits(x)), f16::from_f32_const(x));
    assert!(found.to_bits() == expected.to_bits() || (found.is_nan() && expected.is_nan()), "{x:e}");
}

#[test]
fn every_half_float_converts_both_ways_and_so_do_its_ties() {
    for bits in (0..=u16::MAX).step_by(if cfg!(miri) { 997 } else { 1 }) {
        let (found, expected) = (f16_bits_to_f32(bits), f16::from_bits(bits).to_f32());
        assert!(found.to_bits() == expected.to_bits() || (found.is_nan() && expected.is_nan()), "{bits:#x}");
        let tie = expected.midpoint(f16::from_bits(bits.wrapping_add(1)).to_f32());
        [expected, tie, tie.next_down(), tie.next_up()].into_iter().for_each(rounds_as_half_does);
    }
    [65519.996, 65520.0, f32::MAX, f32::MIN_POSITIVE].into_iter().for_each(rounds_as_half_does);
}

#[test]
#[ignore = "it takes half a minute in a release build"]
fn every_float_rounds_as_half_does() {
    (0..=u32::MAX).map(f32::from_bits).for_each(rounds_as_half_does);
}
