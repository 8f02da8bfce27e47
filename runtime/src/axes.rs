//! Names for axes, which tell layouts apart when shapes cannot.
//!
//! A layout is a tuple of names, outermost axis first. Names exist only in
//! types and cost nothing at run time.
//!
//! ```
//! use tensorcat::axes::{Channel, Chw, Hwc};
//! use tensorcat::{Tensor3, concat, permute};
//!
//! let keras = Tensor3::<f32, 10, 10, 10>::splat(0.0).named::<Hwc>();
//! let core_ml: Tensor3<f32, 10, 10, 10, Chw> = permute!(keras, to = Chw);
//! let both = concat!(along = Channel, core_ml, core_ml);
//! assert_eq!(both.shape(), [20, 10, 10]);
//! ```
//!
//! Mixing layouts, or named with unnamed data, does not compile:
//!
//! ```compile_fail,E0277
//! # use tensorcat::{Tensor3, axes::{Chw, Hwc}, concat};
//! let keras = Tensor3::<f32, 10, 10, 10, Hwc>::splat(0.0);
//! let core_ml = Tensor3::<f32, 10, 10, 10, Chw>::splat(0.0);
//! concat!(axis = 0, keras, core_ml);
//! ```

/// Declares a name for an axis.
///
/// ```
/// use tensorcat::{Tensor2, axes::Time, concat};
///
/// tensorcat::axis!(
///     /// Bins of a mel spectrogram.
///     pub Mel
/// );
///
/// let frame = Tensor2::<i8, 1, 40, (Time, Mel)>::splat(0);
/// assert_eq!(concat!(along = Mel, frame, frame).shape(), [1, 80]);
/// ```
#[macro_export]
macro_rules! axis {
    ($(#[$attribute:meta])* $visibility:vis $Name:ident) => {
        $(#[$attribute])*
        #[derive(
            $crate::__private::core::clone::Clone,
            $crate::__private::core::marker::Copy,
            $crate::__private::core::fmt::Debug,
        )]
        $visibility enum $Name {}

        impl $crate::__private::AxisName for $Name {}
    };
}

pub(crate) mod sealed {
    /// Implemented by [`axis!`].
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not the name of an axis",
        label = "use one from `tensorcat::axes`, or declare it with `tensorcat::axis!`"
    )]
    pub trait AxisName {}

    pub trait Sealed {
        /// The names after the first. Every `L: Layout` has this item in scope,
        /// so its name must not clash with one from a user's trait.
        #[doc(hidden)]
        type __AfterFirst: Sealed;
        #[doc(hidden)]
        type __BeforeLast: Sealed;
    }

    impl Sealed for () {
        type __BeforeLast = ();
        type __AfterFirst = ();
    }
}
use sealed::AxisName;

macro_rules! standard_axes {
    ($($Name:ident: $meaning:literal,)+) => {$(
        axis!(
            #[doc = $meaning]
            ///
            /// ```
            #[doc = core::concat!("use tensorcat::axes::", stringify!($Name), ";")]
            ///
            #[doc = core::concat!("let t = tensorcat::Tensor1::new([1, 2]).named::<(", stringify!($Name), ",)>();")]
            #[doc = core::concat!("assert_eq!(tensorcat::concat!(along = ", stringify!($Name), ", t, t).shape(), [4]);")]
            /// ```
            pub $Name
        );
    )+};
}

standard_axes! {
    Batch: "The samples of a batch.",
    Channel: "Colour channels or feature maps.",
    Depth: "The slices of a volume.",
    Height: "The rows of an image.",
    Width: "The columns of an image.",
    Time: "The steps of a sequence.",
}

/// Channels last, as in Keras and most cameras.
///
/// ```
/// let rgb = tensorcat::Tensor3::<u8, 48, 64, 3, tensorcat::axes::Hwc>::splat(0);
/// ```
pub type Hwc = (Height, Width, Channel);

/// Channels first, as in PyTorch and Core ML.
///
/// ```
/// let rgb = tensorcat::Tensor3::<u8, 3, 48, 64, tensorcat::axes::Chw>::splat(0);
/// ```
pub type Chw = (Channel, Height, Width);

/// A batch of [`Hwc`] images.
///
/// ```
/// let batch = tensorcat::Tensor4::<u8, 1, 48, 64, 3, tensorcat::axes::Nhwc>::splat(0);
/// ```
pub type Nhwc = (Batch, Height, Width, Channel);

/// A batch of [`Chw`] images.
///
/// ```
/// let batch = tensorcat::Tensor4::<u8, 1, 3, 48, 64, tensorcat::axes::Nchw>::splat(0);
/// ```
pub type Nchw = (Batch, Channel, Height, Width);

/// The layout of a tensor whose axes have no names, which is the default.
///
/// ```
/// use tensorcat::{Tensor1, axes::Unnamed};
///
/// let t: Tensor1<u8, 2, Unnamed> = Tensor1::new([1, 2]);
/// ```
#[derive(Clone, Copy, Debug)]
pub enum Unnamed {}

/// [`Unnamed`], or a tuple of `RANK` axis names. This trait is sealed.
///
/// ```
/// use tensorcat::{Tensor3, axes::{Hwc, Layout}};
///
/// fn black<L: Layout<3>>() -> Tensor3<u8, 8, 8, 8, L> {
///     Tensor3::splat(0)
/// }
///
/// assert_eq!(black::<Hwc>()[[0, 0, 0]], 0);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a layout for a tensor of rank {RANK}",
    label = "give a tuple of {RANK} axis names, each from `tensorcat::axes` or `tensorcat::axis!`"
)]
pub trait Layout<const RANK: usize>: sealed::Sealed {}

impl sealed::Sealed for Unnamed {
    type __AfterFirst = Unnamed;
    type __BeforeLast = Unnamed;
}

#[diagnostic::do_not_recommend]
impl<const RANK: usize> Layout<RANK> for Unnamed {}

macro_rules! layouts {
    ($($rank:literal: ($First:ident $(, $Name:ident)*) $BeforeLast:ty;)+) => {$(
        impl<$First, $($Name),*> sealed::Sealed for ($First, $($Name,)*) {
            type __AfterFirst = ($($Name,)*);
            type __BeforeLast = $BeforeLast;
        }

        #[diagnostic::do_not_recommend]
        impl<$First: AxisName, $($Name: AxisName),*> Layout<$rank> for ($First, $($Name,)*) {}
    )+};
}

layouts! {
    1: (A) ();
    2: (A, B) (A,);
    3: (A, B, C) (A, B);
    4: (A, B, C, D) (A, B, C);
    5: (A, B, C, D, E) (A, B, C, D);
    6: (A, B, C, D, E, F) (A, B, C, D, E);
}
