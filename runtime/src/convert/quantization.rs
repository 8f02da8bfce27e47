//! Affine quantisation: between real numbers and small integers.

use core::mem::transmute_copy;

/// The integer types, told apart by a constant because a `const fn` cannot call
/// a trait's methods.
pub enum QuantizedType {
    I8,
    U8,
    I16,
}

/// Sealed, as nothing outside the crate can name it.
///
/// # Safety
///
/// `INTEGER` must name the implementing type.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a quantised type", label = "use `i8`, `u8` or `i16`")]
pub unsafe trait Quantized: Copy {
    const INTEGER: QuantizedType;
    const MIN: i32;
    const MAX: i32;
}

macro_rules! quantized {
    ($($Q:ty: $QuantizedType:ident),+) => {$(
        // SAFETY: each type below is paired with its own name.
        unsafe impl Quantized for $Q {
            const INTEGER: QuantizedType = QuantizedType::$QuantizedType;
            const MIN: i32 = <$Q>::MIN as i32;
            const MAX: i32 = <$Q>::MAX as i32;
        }
    )+};
}
quantized!(i8: I8, u8: U8, i16: I16);

/// `q as i32`.
#[inline]
const fn widen<Q: Quantized>(q: Q) -> i32 {
    // SAFETY: each arm reads `Q` as the type that `Quantized` says it is.
    unsafe {
        match Q::INTEGER {
            QuantizedType::I8 => transmute_copy::<Q, i8>(&q) as i32,
            QuantizedType::U8 => transmute_copy::<Q, u8>(&q) as i32,
            QuantizedType::I16 => transmute_copy::<Q, i16>(&q) as i32,
        }
    }
}

/// `bits as Q`.
#[inline]
const fn truncate<Q: Quantized>(bits: u32) -> Q {
    // SAFETY: each arm reads the type that `Quantized` says `Q` is.
    unsafe {
        match Q::INTEGER {
            QuantizedType::I8 => transmute_copy(&(bits as i8)),
            QuantizedType::U8 => transmute_copy(&(bits as u8)),
            QuantizedType::I16 => transmute_copy(&(bits as i16)),
        }
    }
}

/// 1.5 × 2²³. Floats near it are one apart, so adding it to a small number
/// leaves the nearest integer in the low bits. Unlike `as`, that vectorises.
const ROUNDER: f32 = 12_582_912.0;

/// The scale and zero point of a tensor of `i8`, `u8` or `i16`, in which `q`
/// stands for `(q - zero_point) * scale`.
///
/// ```
/// use tensorcat::Quantization;
///
/// const INPUT: Quantization<i8> = Quantization::new(0.5, -10).unwrap();
/// assert_eq!(INPUT.quantize(3.0), -4);
/// assert_eq!(INPUT.dequantize(-4), 3.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quantization<Q> {
    scale: f32,
    zero_point: Q,
}

impl<Q: Quantized> Quantization<Q> {
    /// Gives `None` unless `scale` is finite and positive.
    ///
    /// ```
    /// use tensorcat::Quantization;
    ///
    /// assert!(Quantization::<u8>::new(1.0 / 255.0, 0).is_some());
    /// assert!(Quantization::<u8>::new(0.0, 0).is_none());
    /// ```
    #[inline]
    pub const fn new(scale: f32, zero_point: Q) -> Option<Self> {
        if scale.is_finite() && scale > 0.0 { Some(Self { scale, zero_point }) } else { None }
    }

    /// Rounds `x / scale` to the nearest integer, adds the zero point and
    /// saturates. NaN gives the zero point.
    ///
    /// Ties round away from zero, as in TensorFlow Lite's reference kernel.
    /// ONNX's `QuantizeLinear` rounds them to even, so it can differ by one.
    ///
    /// ```
    /// let q = tensorcat::Quantization::<i8>::new(1.0, 0).unwrap();
    /// assert_eq!([2.5, -2.5, 1e9, f32::NAN].map(|x| q.quantize(x)), [3, -3, 127, 0]);
    /// ```
    #[inline]
    pub const fn quantize(self, x: f32) -> Q {
        let zero_point = widen(self.zero_point);
        let (least, most) = ((Q::MIN - zero_point) as f32, (Q::MAX - zero_point) as f32);
        // Before the division, so that fewer instructions wait for it.
        let steps = if x.is_nan() { 0.0 } else { x } / self.scale;
        let steps = if steps > least { steps } else { least };
        let steps = if steps < most { steps } else { most };
        // At this size a tie's last bit is clear. Setting it moves a tie away
        // from zero, and moves no other number onto or across one.
        let untied = f32::from_bits(steps.to_bits() | 1);
        truncate((untied + (ROUNDER + zero_point as f32)).to_bits())
    }

    /// The real number that `q` stands for: `(q - zero_point) * scale`.
    ///
    /// ```
    /// let q = tensorcat::Quantization::<u8>::new(0.25, 128).unwrap();
    /// assert_eq!([0, 128, 255].map(|byte| q.dequantize(byte)), [-32.0, 0.0, 31.75]);
    /// ```
    #[inline]
    pub const fn dequantize(self, q: Q) -> f32 {
        (widen(q) - widen(self.zero_point)) as f32 * self.scale
    }
}
