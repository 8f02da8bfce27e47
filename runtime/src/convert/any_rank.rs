//! `mapped` and `requantized` for code that is generic over a view's rank.
//!
//! A view's own methods have a parameter for the rank, which callers may write and generic
//! code cannot infer. So they apply only where the rank is written, and a call falls through to here.

use super::mapped::{ByElement, Mapped};
use super::quantization::{Quantization, Quantized};
use super::requantize::Requantize;
use crate::tensor::Tensor;
use crate::view::{Strides, View, ViewMut};
use core::marker::PhantomData;
use core::ops::Deref;
use core::ptr;

/// The view `V`, for code that does not know its rank. It is not exported.
#[repr(transparent)]
pub struct AnyRank<V>(V);

macro_rules! any_rank {
    ($View:ident, $Shared:ty, |$this:ident| $shared:expr) => {
        /// Gives `mapped` and `requantized` to code that is generic over the whole of `X`.
        impl<X: Tensor, S: Strides> Deref for $View<'_, X, S> {
            type Target = AnyRank<Self>;

            #[inline(always)]
            fn deref(&self) -> &AnyRank<Self> {
                // SAFETY: the target is `repr(transparent)` over the view, and takes over its borrow.
                unsafe { &*ptr::from_ref(self).cast() }
            }
        }

        impl<'a, X: Tensor<Element: Copy>, S: Strides> AnyRank<$View<'a, X, S>> {
            /// As [`View::mapped`].
            #[inline(always)]
            pub fn mapped<U: Copy, Op: Fn(X::Element) -> U>(
                &self,
                convert: Op,
            ) -> Mapped<X::__Of<U>, $Shared, ByElement<X::Element, Op>> {
                let $this = &self.0;
                Mapped::new($shared, ByElement(convert, PhantomData))
            }

            /// As [`View::requantized`].
            #[inline(always)]
            pub fn requantized<U: Quantized>(
                &self,
                from: Quantization<X::Element>,
                to: Quantization<U>,
            ) -> Mapped<X::__Of<U>, $Shared, Requantize<X::Element, U>>
            where
                X::Element: Quantized,
            {
                let $this = &self.0;
                Mapped::new($shared, Requantize::new(from, to))
            }
        }
    };
}
any_rank!(View, View<'a, X, S>, |view| *view);
any_rank!(ViewMut, View<'_, X, S>, |view| view.shared());
