//! A view's elements under another shape, as arrays, or with other names.

use super::borrowed::{View, ViewMut};
use super::derived::{After, Derivation};
use super::raw::Raw;
use super::rules::{Nested, Reshaped};
use super::strides::Strides;
use crate::axes::sealed::Sealed as AnyLayout;
use crate::axes::{Layout, Unnamed};
use crate::tensor::*;
use core::marker::PhantomData;

/// The forms of a conversion: on a `View`, and on a `ViewMut` by `&`, by `&mut` and by value.
/// `$convert!` is given `shared` or `exclusive`, the view's type and the view.
macro_rules! forms {
    (
        $(#[$doc:meta])+ impl [$($generics:tt)*] $X:ty;
        fn $shared:ident, $mutable:ident, $consuming:ident [$($own:tt)*] -> $Y:ty, $Z:ty;
        $convert:ident, $arguments:literal, $index:literal, $value:literal
    ) => {
        impl<'a, $($generics)* S: Strides> View<'a, $X, S> {
            $(#[$doc])+
            #[doc = forms!(@example "", "view", $shared, $arguments, $index, $value)]
            #[inline(always)]
            pub const fn $shared<$($own)*>(&self) -> View<'a, $Y, $Z> {
                $convert!(shared, View, *self)
            }
        }

        impl<'a, $($generics)* S: Strides> ViewMut<'a, $X, S> {
            $(#[$doc])+
            #[doc = forms!(@example "mut ", "view_mut", $shared, $arguments, $index, $value)]
            #[inline(always)]
            pub const fn $shared<$($own)*>(&self) -> View<'_, $Y, $Z> {
                $convert!(shared, View, self.shared())
            }

            #[doc = core::concat!("Like [`Self::", stringify!($shared), "`], mutably.")]
            #[doc = forms!(@example "mut ", "view_mut", $mutable, $arguments, $index, $value)]
            #[inline(always)]
            pub const fn $mutable<$($own)*>(&mut self) -> ViewMut<'_, $Y, $Z> {
                $convert!(exclusive, ViewMut, self.reborrow())
            }

            #[doc = core::concat!("Like [`Self::", stringify!($mutable), "`], for the whole of the view's lifetime.")]
            #[doc = forms!(@example "mut ", "view_mut", $consuming, $arguments, $index, $value)]
            #[inline(always)]
            pub const fn $consuming<$($own)*>(self) -> ViewMut<'a, $Y, $Z> {
                $convert!(exclusive, ViewMut, self)
            }
        }
    };
    (@example $mut:literal, $view:literal, $method:ident, $arguments:literal, $index:literal, $value:literal) => {
        core::concat!(
            "\n```\nlet ", $mut, "m = tensorcat::Tensor2::new([[1, 2, 3], [4, 5, 6]]);\n",
            "assert_eq!(tensorcat::", $view, "!(m[.., 1..]).", stringify!($method), $arguments, "()[", $index, "], ", $value, ");\n```"
        )
    };
}

macro_rules! reshaped {
    ($access:ident, $View:ident, $view:expr) => {
        const { Derivation::check() }.$access($view, PhantomData)
    };
}

forms! {
    /// The same elements, in the same order, under another shape and with no names. It may split
    /// any axis, and add or drop axes of length 1. It fails `cargo build` if the counts differ, or
    /// if it would merge axes that the type does not know to follow each other.
    impl [X: Tensor,] X;
    fn as_reshaped, as_reshaped_mut, into_reshaped [Y: Tensor<Element = X::Element, Names = Unnamed>] -> Y, After<Reshaped, X, Y, S>;
    reshaped, "::<tensorcat::Tensor3<i32, 2, 1, 2>>", "[1, 0, 1]", "6"
}

macro_rules! renamed {
    ($access:ident, $View:ident, $view:expr) => {{
        let Raw { first, strides } = $view.raw;
        // SAFETY: it takes over the same elements, as names take no part in a tensor's layout.
        unsafe { $View::from_raw(Raw { first: first.cast(), strides }) }
    }};
}

macro_rules! names {
    ($Tensor:ident, $rank:literal, [$($LEN:ident),+], $Array:ty) => {
        forms! {
            /// Names the axes. No element moves: to reorder them, use [`view!`](crate::view) with `to`.
            impl [T, $(const $LEN: usize,)+ Names,] $Tensor<T, $($LEN,)+ Names>;
            fn as_named, as_named_mut, into_named [L: Layout<$rank>] -> $Tensor<T, $($LEN,)+ L>, S;
            renamed, "::<(tensorcat::axes::Height, tensorcat::axes::Width)>", "[1, 0]", "5"
        }

        forms! {
            /// Drops the names of the axes. No element moves.
            impl [T, $(const $LEN: usize,)+ Names,] $Tensor<T, $($LEN,)+ Names>;
            fn as_unnamed, as_unnamed_mut, into_unnamed [] -> $Tensor<T, $($LEN),+>, S;
            renamed, "", "[1, 0]", "5"
        }
    };
}
for_each_rank!(names);

macro_rules! nested {
    ($access:ident, $View:ident, $view:expr) => {
        // SAFETY: each result below has its view's lengths, but for the last, which is that of its arrays.
        const { unsafe { Derivation::check_nesting() } }.$access($view, PhantomData)
    };
}

macro_rules! arrays {
    ($($Tensor:ident $Lower:ident [$($LEN:ident)+];)+) => {$(
        arrays!(@forms $Tensor<T, $($LEN,)+ LAST, Names>, $Lower<[T; LAST], $($LEN,)+ Names::__BeforeLast>, $($LEN)+);
    )+};
    (@forms $X:ty, $Y:ty, $($LEN:ident)+) => {
        forms! {
            /// The last axis as one array, so that a closure can take or give a whole pixel. The
            /// other axes keep their names. It fails `cargo build` unless the type knows that axis to be dense.
            impl [T, $(const $LEN: usize,)+ const LAST: usize, Names: AnyLayout,] $X;
            fn as_nested, as_nested_mut, into_nested [] -> $Y, After<Nested, $X, $Y, S>;
            nested, "", "[1]", "[5, 6]"
        }
    };
}

arrays! {
    Tensor2 Tensor1 [A];
    Tensor3 Tensor2 [A B];
    Tensor4 Tensor3 [A B C];
    Tensor5 Tensor4 [A B C D];
    Tensor6 Tensor5 [A B C D E];
}
