//! The types that hold elements, and what each tells the proof.

use crate::convert::mapped::Mapped;
use crate::engine::kernel::Convert;
use crate::engine::kernel::{Converted, Converters, Unconverted};
use crate::engine::plan::{Buffer, Conversion, Element};
use crate::tensor::*;
use crate::view::{Strides, View, ViewMut};

/// One buffer of a call.
#[derive(Clone, Copy)]
pub struct Leaf {
    pub(crate) buffer: Buffer,
    /// Whether the call holds a pointer to a view, and not to the elements.
    pub(crate) is_view: bool,
    pub(crate) is_initialised: bool,
}

impl Leaf {
    pub(crate) const fn at(buffer: Buffer) -> Self {
        Self { buffer, is_view: false, is_initialised: true }
    }

    const fn view<X: Tensor, S: Strides>(conversion: Conversion) -> Self {
        let element = Element::of::<X::Element>();
        let mut buffer =
            Buffer::strided(X::SHAPE, &S::AXES, Element { size: element.size / S::UNITS, ..element }, S::GAPS);
        (buffer.end.element, buffer.end.may_overlap) = (element, S::MAY_OVERLAP);
        Self { is_view: true, ..Self::at(Buffer { conversion, ..buffer }) }
    }
}

/// A source, and whether it has a closure.
pub trait HasConverters {
    type Converters: Converters;

    /// Calls a closure whose results take no memory, on every element. No loop
    /// does, and such a result might be impossible to make.
    #[inline(always)]
    fn convert_zero_sized(&self) {}
}

/// A tensor, a view or a mapped view.
///
/// # Safety
///
/// `LEAF` must describe the elements that a `&Self` lends, which are `Element`s
/// or, if it says so, become them through its converters.
pub unsafe trait AsBuffer: HasConverters {
    type Element;
    const LEAF: Leaf;
}

/// A [`AsBuffer`] or a nested array, seen at `RANK`.
///
/// # Safety
///
/// As for [`AsBuffer`].
pub unsafe trait AsBufferOfRank<const RANK: usize>: HasConverters {
    type Element;
    const LEAF: Leaf;
}

/// A tensor or an array.
///
/// # Safety
///
/// At any rank, `Self` must have the layout and the valid values of an array of its elements.
pub unsafe trait Dense {}

// SAFETY: nested arrays have no padding and no invariant.
unsafe impl<T, const A: usize> Dense for [T; A] {}

impl<T, const A: usize> HasConverters for [T; A] {
    type Converters = Unconverted;
}

macro_rules! define {
    ($Tensor:ident, $rank:literal, [$($LEN:ident),+], $Array:ty) => {
        // SAFETY: nested arrays are dense and row-major.
        unsafe impl<T, $(const $LEN: usize),+> AsBufferOfRank<$rank> for $Array {
            type Element = T;
            const LEAF: Leaf = Leaf::at(Buffer::dense(&[$($LEN),+], Element::of::<T>()));
        }

        // SAFETY: a tensor is transparent over that array.
        unsafe impl<T, $(const $LEN: usize,)+ Names> AsBufferOfRank<$rank> for $Tensor<T, $($LEN,)+ Names> {
            type Element = T;
            const LEAF: Leaf = <$Array as AsBufferOfRank<$rank>>::LEAF;
        }
    };
}
for_each_rank!(define);

// SAFETY: by its seal, a tensor is such an array.
unsafe impl<X: Tensor> Dense for X {}

impl<X: Tensor> HasConverters for X {
    type Converters = Unconverted;
}

// SAFETY: as above, in row-major order.
unsafe impl<X: Tensor> AsBuffer for X {
    type Element = X::Element;
    const LEAF: Leaf = Leaf::at(Buffer::dense(X::SHAPE, Element::of::<X::Element>()));
}

macro_rules! views {
    ($($View:ident)+) => {$(
        impl<X, S> HasConverters for $View<'_, X, S> {
            type Converters = Unconverted;
        }

        // SAFETY: a view is its pointer and then its variables, and `S` gives its strides and gaps.
        unsafe impl<X: Tensor, S: Strides> AsBuffer for $View<'_, X, S> {
            type Element = X::Element;
            const LEAF: Leaf = Leaf::view::<X, S>(Conversion::None);
        }

        // SAFETY: it is the holder's own.
        unsafe impl<X: OfRank<RANK>, S: Strides, const RANK: usize> AsBufferOfRank<RANK> for $View<'_, X, S> {
            type Element = X::Element;
            const LEAF: Leaf = <Self as AsBuffer>::LEAF;
        }
    )+};
}
views!(View ViewMut);

impl<Y, X: Tensor<Element = F::From>, S: Strides, F: Convert> HasConverters for Mapped<Y, View<'_, X, S>, F> {
    type Converters = Converted<Self>;

    #[inline(always)]
    fn convert_zero_sized(&self) {
        if const { size_of::<F::To>() == 0 } {
            self.convert_all();
        }
    }
}

// SAFETY: it starts with its view, whose elements `convert` turns into `F::To`.
unsafe impl<Y, X: Tensor<Element = F::From>, S: Strides, F: Convert> AsBuffer for Mapped<Y, View<'_, X, S>, F> {
    type Element = F::To;
    const LEAF: Leaf = Leaf::view::<X, S>(if F::IS_INDEXED { Conversion::Indexed } else { Conversion::Mapped });
}

// SAFETY: it is the holder's own.
unsafe impl<Y, X, S, F, const RANK: usize> AsBufferOfRank<RANK> for Mapped<Y, View<'_, X, S>, F>
where
    X: OfRank<RANK, Element = F::From>,
    S: Strides,
    F: Convert,
{
    type Element = F::To;
    const LEAF: Leaf = <Self as AsBuffer>::LEAF;
}
