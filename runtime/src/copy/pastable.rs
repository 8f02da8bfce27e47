//! The types that a paste can read or write, and where their elements are.

use super::as_buffer::{AsBuffer, AsBufferOfRank};
use crate::axes::Unnamed;
use crate::base::shape::{Index, for_each_axis};
use crate::base::stride::{Gaps, Stride};
use crate::convert::mapped::Mapped;
use crate::engine::dispatch::{Facts, Located};
use crate::engine::kernel::{Convert, Memory};
use crate::engine::plan::{Buffer, Conversion, Element};
use crate::tensor::*;
use crate::view::{DynView, DynViewMut, Strides, View, ViewMut};
use core::marker::PhantomData;

/// The converter of a source that is not mapped.
pub struct Identity<T>(PhantomData<T>);

impl<T: Copy> Convert for Identity<T> {
    type From = T;
    type To = T;

    #[inline(always)]
    fn convert(&self, _: &Index, element: T) -> T {
        element
    }
}

/// A box of elements that are, or become, `T`s.
///
/// # Safety
///
/// `located` must give the `Converter::From`s that `self` borrows or holds, which must be as `KNOWN` says.
/// Unless that has a conversion, the converter must be [`Identity`].
pub unsafe trait Locate<T, const RANK: usize> {
    type Converter: Convert<To = T>;
    const KNOWN: Facts;

    /// `this` must be borrowed. Elements that it holds may be written if it may be.
    unsafe fn located(this: *const Self) -> Located<RANK>;

    fn converter(&self) -> &Self::Converter;
}

/// What `paste` accepts: a view, a mapped one, or a reference to a tensor, an array or a view.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be pasted into elements of type `{T}` and rank {RANK}",
    label = "needs that element type and rank",
    note = "a tensor or an array is passed with `&`, and a slice as `DynView::from_slice(..)`; `mapped` converts elements"
)]
pub trait Pastable<T, const RANK: usize> {
    type Holder: Locate<T, RANK>;

    fn holder(&self) -> &Self::Holder;
}

/// A source whose names are `Names`, or whose size comes at run time.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be pasted into a destination with the layout `{Names}`",
    label = "needs the same axis names",
    note = "`view!(.., to = ..)` reorders named axes, and `as_named()` and `as_unnamed()` add and drop names"
)]
pub trait Named<Names> {}

/// `buffer` must describe `this`, which is a view if `is_view`, and otherwise the elements.
#[cfg_attr(not(unoptimised), inline(always))]
unsafe fn locate<const RANK: usize>(this: *mut u8, buffer: &Buffer, is_view: bool) -> Located<RANK> {
    let (mut lens, mut strides, memory) = ([0; RANK], [0; RANK], Memory { firsts: &this, views: &this });
    // SAFETY: a view is the pointer to its first element, and then the variables of its strides.
    unsafe {
        for_each_axis!(axis < RANK, {
            (lens[axis], strides[axis]) = (buffer.lens[axis], memory.resolve(0, buffer.strides[axis]))
        });
        Located { first: if is_view { *this.cast() } else { this }, lens, strides }
    }
}

macro_rules! with_shapes {
    ($([$($generics:tt)+] $Type:ty: $T:ty, $rank:tt, $leaf:expr, $Converter:ty, |$this:pat_param| $converter:expr;)+) => {$(
        // SAFETY: its leaf describes it, and has a conversion if it is mapped.
        unsafe impl<$($generics)+> Locate<$T, $rank> for $Type {
            type Converter = $Converter;
            const KNOWN: Facts = Facts { buffer: $leaf.buffer, has_shape: true, dense_from: 0 };

            #[inline(always)]
            unsafe fn located(this: *const Self) -> Located<$rank> {
                // SAFETY: it is the type's own leaf, and the caller vouches for the pointer.
                unsafe { locate(this.cast_mut().cast(), const { &{ $leaf.buffer } }, const { $leaf.is_view }) }
            }

            #[inline(always)]
            fn converter(&self) -> &$Converter {
                let $this = self;
                $converter
            }
        }
    )+};
}

macro_rules! define {
    ($Tensor:ident, $rank:literal, [$($LEN:ident),+], $Array:ty) => {
        with_shapes! {
            [T: Copy, $(const $LEN: usize),+] $Array: T, $rank, <Self as AsBufferOfRank<$rank>>::LEAF, Identity<T>, |_| &Identity(PhantomData);
            [T: Copy, $(const $LEN: usize,)+ Names] $Tensor<T, $($LEN,)+ Names>: T, $rank, <Self as AsBuffer>::LEAF, Identity<T>, |_| &Identity(PhantomData);
        }

        #[diagnostic::do_not_recommend]
        impl<T, $(const $LEN: usize,)+ Names> Named<Names> for $Tensor<T, $($LEN,)+ Names> {}
    };
}
for_each_rank!(define);

with_shapes! {
    [X: OfRank<RANK, Element: Copy>, S: Strides, const RANK: usize] View<'_, X, S>:
        X::Element, RANK, <Self as AsBuffer>::LEAF, Identity<X::Element>, |_| &Identity(PhantomData);
    [X: OfRank<RANK, Element: Copy>, S: Strides, const RANK: usize] ViewMut<'_, X, S>:
        X::Element, RANK, <Self as AsBuffer>::LEAF, Identity<X::Element>, |_| &Identity(PhantomData);
    [Y, X: OfRank<RANK, Element = F::From>, S: Strides, F: Convert, const RANK: usize] Mapped<Y, View<'_, X, S>, F>:
        F::To, RANK, <Self as AsBuffer>::LEAF, F, |mapped| &mapped.converter;
}

macro_rules! with_no_shapes {
    ($([$($generics:tt)+] $Type:ty: $From:ty, $T:ty, $conversion:expr, $Converter:ty, |$this:ident| $view:expr, $converter:expr;)+) => {$(
        // SAFETY: the view borrows its whole slice, and its axes after those with strides are dense.
        unsafe impl<$($generics)+, const RANK: usize, const STRIDES: usize> Locate<$T, RANK> for $Type {
            type Converter = $Converter;
            const KNOWN: Facts = {
                let buffer = Buffer::strided(&[1; RANK], &[Stride::ZERO; RANK], Element::of::<$From>(), Gaps::Borrowed);
                Facts { buffer: Buffer { conversion: $conversion, ..buffer }, has_shape: false, dense_from: STRIDES }
            };

            #[inline(always)]
            unsafe fn located(this: *const Self) -> Located<RANK> {
                // SAFETY: the caller vouches for the pointer.
                let $this = unsafe { &*this };
                let (first, mut strides) = $view.first_and_strides();
                for_each_axis!(axis < RANK, { strides[axis] = strides[axis].wrapping_mul(size_of::<$From>() as isize) });
                Located { first: first.as_ptr().cast(), lens: $view.shape(), strides }
            }

            #[inline(always)]
            #[allow(unused_variables)]
            fn converter(&self) -> &$Converter {
                let $this = self;
                $converter
            }
        }

        #[diagnostic::do_not_recommend]
        impl<$($generics)+, Names, const RANK: usize, const STRIDES: usize> Named<Names> for $Type {}
    )+};
}

with_no_shapes! {
    [T: Copy] DynView<'_, T, RANK, STRIDES>: T, T, Conversion::None, Identity<T>, |view| view, &Identity(PhantomData);
    [T: Copy] DynViewMut<'_, T, RANK, STRIDES>: T, T, Conversion::None, Identity<T>, |view| view, &Identity(PhantomData);
    [T, F: Convert<From = T>] Mapped<(), DynView<'_, T, RANK, STRIDES>, F>: T, F::To,
        if F::IS_INDEXED { Conversion::Indexed } else { Conversion::Mapped }, F, |mapped| mapped.view, &mapped.converter;
}

#[cfg(feature = "alloc")]
// SAFETY: it is what the box holds. No destination is a box, so nothing is written through the pointer.
unsafe impl<T, X: Tensor + Locate<T, RANK>, const RANK: usize> Locate<T, RANK> for alloc::boxed::Box<X> {
    type Converter = X::Converter;
    const KNOWN: Facts = X::KNOWN;

    #[inline(always)]
    unsafe fn located(this: *const Self) -> Located<RANK> {
        // SAFETY: the caller vouches for the pointer.
        unsafe { X::located(&raw const **this) }
    }

    #[inline(always)]
    fn converter(&self) -> &X::Converter {
        X::converter(self)
    }
}

macro_rules! pastables {
    ($([$($generics:tt)+] $Type:ty: $Holder:ty;)+) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)+, T, const RANK: usize> Pastable<T, RANK> for $Type
        where
            $Holder: Locate<T, RANK>,
        {
            type Holder = $Holder;

            #[inline(always)]
            fn holder(&self) -> &$Holder {
                self
            }
        }
    )+};
}

pastables! {
    [B] &B: B;
    [B] &mut B: B;
    ['a, X, S] View<'a, X, S>: Self;
    ['a, X, S] ViewMut<'a, X, S>: Self;
    [Y, V, F] Mapped<Y, V, F>: Self;
    ['a, U, const OWN: usize, const STRIDES: usize] DynView<'a, U, OWN, STRIDES>: Self;
    ['a, U, const OWN: usize, const STRIDES: usize] DynViewMut<'a, U, OWN, STRIDES>: Self;
}

macro_rules! names {
    ($([$($generics:tt)+] $Type:ty: $Names:ty;)+) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)+> Named<$Names> for $Type {}
    )+};
}

names! {
    [T, const A: usize] [T; A]: Unnamed;
    // It is refused already, and should draw no second error.
    [T, Names] [T]: Names;
    [B: Named<Names>, Names] &B: Names;
    [B: Named<Names>, Names] &mut B: Names;
    [X: Tensor, S] View<'_, X, S>: X::Names;
    [X: Tensor, S] ViewMut<'_, X, S>: X::Names;
    [Y, X: Tensor, S, F] Mapped<Y, View<'_, X, S>, F>: X::Names;
}

#[cfg(feature = "alloc")]
names! {
    [X: Tensor] alloc::boxed::Box<X>: X::Names;
    [T, Names] alloc::vec::Vec<T>: Names;
}
