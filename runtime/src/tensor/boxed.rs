//! Constructors that build a tensor on the heap.

use super::*;
use alloc::boxed::Box;

fn build_boxed<X: Tensor>(next: impl FnMut() -> X::Element) -> Box<X> {
    let mut place = Box::new_uninit();
    init::fill(&mut place, next);
    // SAFETY: `fill` returned, so every element is initialised.
    unsafe { place.assume_init() }
}

macro_rules! define {
    ($Tensor:ident, $rank:literal, [$($LEN:ident),+], $Array:ty) => {
        impl<T, $(const $LEN: usize,)+ Names: Layout<$rank>> $Tensor<T, $($LEN,)+ Names> {
            /// Like [`Self::splat`], but built in place on the heap, so that no
            /// size can overflow the stack.
            ///
            /// ```
            /// let frame = tensorcat::Tensor3::<u8, 1080, 1920, 3>::boxed_splat(255);
            /// assert_eq!(frame[[1079, 1919, 2]], 255);
            /// ```
            pub fn boxed_splat(value: T) -> Box<Self>
            where
                T: Clone,
            {
                build_boxed(|| value.clone())
            }

            /// Like [`Self::from_fn`], but built in place on the heap.
            ///
            /// ```
            /// let ramp = tensorcat::Tensor2::<usize, 1080, 1920>::boxed_from_fn(|[_, x]| x);
            /// assert_eq!(ramp[[5, 1900]], 1900);
            /// ```
            pub fn boxed_from_fn(element: impl FnMut([usize; $rank]) -> T) -> Box<Self> {
                build_boxed(init::indexed(Self::SHAPE, element))
            }
        }
    };
}
for_each_rank!(define);
