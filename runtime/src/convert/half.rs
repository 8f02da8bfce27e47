//! IEEE half floats, as their bits. Each case is worked out and one is picked, so that loops vectorise.

/// What an `f32`'s exponent has more than a half's, in its place.
const BIAS_GAP: u32 = (127 - 15) << 23;

/// The bits of the least normal half, 2⁻¹⁴, as an `f32`.
const LEAST_NORMAL: u32 = BIAS_GAP + (1 << 23);

/// The bits of 2¹⁶, whose exponent a half keeps for infinity and NaN.
const TOO_LARGE: u32 = BIAS_GAP + (31 << 23);

/// The bits that an `f32`'s fraction has more than a half's.
const DROPPED: u32 = 13;

/// The bits of the half float nearest to `x`, with ties to even. Too large a number
/// gives infinity, and any NaN gives a quiet one.
///
/// ```
/// assert_eq!([1.0, -2.0, 1e9].map(tensorcat::f32_to_f16_bits), [0x3C00, 0xC000, 0x7C00]);
/// ```
#[inline]
pub const fn f32_to_f16_bits(x: f32) -> u16 {
    let (sign, size) = (x.to_bits() >> 16 & 0x8000, x.to_bits() & 0x7FFF_FFFF);
    // Floats from 0.5 to 1 are as far apart as subnormal halves, so the sum does the rounding.
    let subnormal = (f32::from_bits(size) + 0.5).to_bits().wrapping_sub(0.5f32.to_bits());
    let rounding = (1 << (DROPPED - 1)) - 1 + (size >> DROPPED & 1);
    let normal = size.wrapping_sub(BIAS_GAP).wrapping_add(rounding) >> DROPPED;
    let finite = if size < LEAST_NORMAL { subnormal } else { normal };
    let not_finite = if size > f32::INFINITY.to_bits() { 0x7E00 } else { 0x7C00 };
    (sign | if size < TOO_LARGE { finite } else { not_finite }) as u16
}

/// The half float with these bits, which an `f32` holds exactly.
///
/// ```
/// assert_eq!([0x3C00, 0xC000, 0x7C00].map(tensorcat::f16_bits_to_f32), [1.0, -2.0, f32::INFINITY]);
/// ```
#[inline]
pub const fn f16_bits_to_f32(bits: u16) -> f32 {
    let (sign, normal) = ((bits as u32 & 0x8000) << 16, ((bits as u32 & 0x7FFF) << DROPPED) + BIAS_GAP);
    // Read as a normal number, it would have a leading 1, which the subtraction takes away.
    let subnormal = (f32::from_bits(normal + (1 << 23)) - f32::from_bits(LEAST_NORMAL)).to_bits();
    let finite = if normal < LEAST_NORMAL { subnormal } else { normal };
    f32::from_bits(sign | if normal < TOO_LARGE { finite } else { normal + BIAS_GAP })
}
