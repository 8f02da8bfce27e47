//! From one quantisation to another. A microcontroller does it in integers, with the floats' result to the bit.
//!
//! It multiplies by the ratio of the scales in fixed point. That is right unless the product is very near
//! a tie, where the floats' own two roundings decide. Only there are those worked out, exactly.

use super::quantization::{Quantization, Quantized, saturate, widen};
use crate::base::shape::Index;
use crate::engine::arch::{Unit, scalar_unit};
use crate::engine::kernel::Convert;

/// The bits of a product that are its fraction. With 255 steps, a ratio below 7 and a byte's zero point, it fits an `i32`.
const FRACTION: u32 = 20;
const MAX_RATIO: f32 = 7.0;

/// More than a product can differ from the floats': for each of 255 steps, 1 for the
/// multiplier's fraction and a half for each of three roundings to 24 bits.
const MARGIN: i32 = 1024;

/// Between these, no product or quotient of the scales overflows or loses precision.
const SCALES: [f32; 2] = [1e-15, 1e15];

const MANTISSA_BITS: u32 = f32::MANTISSA_DIGITS;

#[derive(Clone, Copy)]
pub struct Requantize<P, Q> {
    from: Quantization<P>,
    to: Quantization<Q>,
    /// The ratio in fixed point, or 0 if floats are used.
    multiplier: i32,
}

impl<P: Quantized, Q: Quantized> Requantize<P, Q> {
    const MAY_USE_INTEGERS: bool = size_of::<P>() == 1 && matches!(scalar_unit(false), Unit::Words(_));

    #[inline(always)]
    pub(super) fn new(from: Quantization<P>, to: Quantization<Q>) -> Self {
        Self { from, to, multiplier: if Self::MAY_USE_INTEGERS { multiplier(from.scale(), to.scale()) } else { 0 } }
    }

    /// `P` must be one byte, and the multiplier that of the scales.
    #[inline(always)]
    fn by_integers(&self, element: P) -> Q {
        let (from_zero, to_zero) = (widen(self.from.zero_point()), widen(self.to.zero_point()));
        // What fits goes into one constant, so that Arm multiplies and adds, and then shifts and saturates, in two instructions.
        let early = if size_of::<Q>() == 1 { to_zero } else { 0 };
        let bias = ((early << FRACTION) + (1 << (FRACTION - 1)) + MARGIN)
            .wrapping_sub(from_zero.wrapping_mul(self.multiplier));
        let mut product = widen(element).wrapping_mul(self.multiplier).wrapping_add(bias);
        if product & ((1 << FRACTION) - 2 * MARGIN) == 0 {
            let (steps, above) = (widen(element).wrapping_sub(from_zero), (product >> FRACTION).wrapping_sub(early));
            let scales = [self.from.scale().to_bits(), self.to.scale().to_bits()];
            product = near_tie(steps, above, scales, self.to.ties_to_even).wrapping_add(early) << FRACTION;
        }
        saturate((product >> FRACTION).wrapping_add(to_zero.wrapping_sub(early)))
    }
}

#[inline(always)]
fn multiplier(from: f32, to: f32) -> i32 {
    let (ratio, [least, most]) = (from / to, SCALES);
    let suits = least < from && from < most && least < to && to < most && ratio < MAX_RATIO;
    if suits { (ratio * (1 << FRACTION) as f32) as i32 } else { 0 }
}

/// How the floats round `steps * from / to`, which is near the tie between `above` and the integer below it.
#[cold]
#[inline(never)]
fn near_tie(steps: i32, above: i32, [from, to]: [u32; 2], ties_to_even: bool) -> i32 {
    let mantissa = |bits: u32| bits & ((1 << (MANTISSA_BITS - 1)) - 1) | 1 << (MANTISSA_BITS - 1);
    let exact = steps.unsigned_abs().wrapping_mul(mantissa(from));
    // The first rounding: to 24 bits, with ties to even.
    let unit = 1u32.wrapping_shl((u32::BITS - MANTISSA_BITS).wrapping_sub(exact.leading_zeros()));
    let nudge = (unit.wrapping_sub((exact & unit == 0) as u32) >> 1) & unit.wrapping_sub(1);
    let real = exact.wrapping_add(nudge) & unit.wrapping_neg();

    // The second gives the tie itself if the quotient is within half of its last bit, which is 2 here.
    let halves = above.wrapping_mul(2).wrapping_sub(1).unsigned_abs();
    let shift = halves.leading_zeros().wrapping_sub(u32::BITS - MANTISSA_BITS - 2);
    let exponent = (from >> (MANTISSA_BITS - 1)).wrapping_sub(to >> (MANTISSA_BITS - 1));
    let (tie, dividend) =
        (halves.wrapping_shl(shift), u64::from(real).wrapping_shl(exponent.wrapping_add(shift).wrapping_add(1)));
    let nearer_zero = halves >> 1;
    let bound = match (ties_to_even && nearer_zero & 1 == 0, halves) {
        (true, _) => tie.wrapping_add(2),
        // Below a power of two, floats are twice as close.
        (false, 1) => tie.wrapping_sub(1),
        (false, _) => tie.wrapping_sub(2),
    };
    let size = nearer_zero.wrapping_add((dividend > u64::from(bound).wrapping_mul(mantissa(to).into())) as u32) as i32;
    if steps < 0 { size.wrapping_neg() } else { size }
}

impl<P: Quantized, Q: Quantized> Convert for Requantize<P, Q> {
    type From = P;
    type To = Q;
    const IS_ON_BYTES: bool = size_of::<P>() == 1 && size_of::<Q>() == 1;

    #[inline(always)]
    fn convert(&self, _: &Index, element: P) -> Q {
        if const { Self::MAY_USE_INTEGERS } && self.multiplier != 0 {
            return self.by_integers(element);
        }
        self.to.quantize(self.from.dequantize(element))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_give_the_floats_result_at_and_around_ties() {
        around_ties(12_000, |rng| rng.i16(-200..200));
        around_ties(2_000, |rng| rng.i8(..));
        around_ties(2_000, |rng| rng.choice([0u8, 1, 128, 255]).unwrap());
    }

    fn around_ties<Q: Quantized + PartialEq + core::fmt::Debug>(
        rounds: usize,
        zero_point: fn(&mut fastrand::Rng) -> Q,
    ) {
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..if cfg!(miri) { 3 } else { rounds } {
            let to = Quantization::new((rng.f32() * 40.0 - 20.0).exp2(), zero_point(&mut rng)).unwrap();
            let to = if rng.bool() { to.ties_to_even() } else { to };
            // Some number of steps then lands within a few bits of a tie.
            let steps = rng.u8(1..) as f32;
            let ratio = (rng.u32(..[1, 8, 7 * steps as u32][round % 3]) as f32 + 0.5) / steps;
            let scale = f32::from_bits((ratio * to.scale()).to_bits().wrapping_add_signed(rng.i32(-2..=2)));
            let from = Quantization::new(scale, rng.choice([0, 255, 128]).unwrap()).unwrap();
            let requantize = Requantize { from, to, multiplier: multiplier(scale, to.scale()) };
            assert!(requantize.multiplier != 0 || ratio > 6.9);
            for byte in (0..=u8::MAX).filter(|_| requantize.multiplier != 0) {
                assert_eq!(
                    requantize.by_integers(byte),
                    to.quantize(from.dequantize(byte)),
                    "{byte} from {from:?} to {to:?}"
                );
            }
        }
    }
}
