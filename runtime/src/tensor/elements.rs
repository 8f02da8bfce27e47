//! Reading, writing and visiting elements.

use super::*;
use core::ops::{Index, IndexMut};
use core::slice::{Iter, IterMut};

/// `$found` with `$element` as the place in `$array` at `$index`, or else `$missing`. It is
/// written out, so that it costs no more than indexing the array does, in any build profile.
macro_rules! element_at {
    ($array:expr, $index:ident, [$($LEN:ident)+], |$place:ident| [$($borrow:tt)+] $found:expr, $missing:expr) => {
        element_at!(@axes $array, $index, [$($LEN)+] [0 1 2 3 4 5] [], |$place| [$($borrow)+] $found, $missing)
    };
    (@axes $array:expr, $index:ident, [$LEN:ident $($Inner:ident)*] [$axis:literal $($inner:literal)*] [$($done:tt)*], $($rest:tt)+) => {
        element_at!(@axes $array, $index, [$($Inner)*] [$($inner)*] [$($done)* $axis $LEN], $($rest)+)
    };
    (@axes $array:expr, $index:ident, [] $unused:tt [$($axis:literal $LEN:ident)+], |$place:ident| [$($borrow:tt)+] $found:expr, $missing:expr) => {
        if $($index[$axis] < $LEN)&&+ {
            let $place = $($borrow)+ $array$([$index[$axis]])+;
            $found
        } else {
            $missing
        }
    };
}

#[cold]
#[track_caller]
pub(crate) fn out_of_bounds(index: &[usize], shape: &[usize]) -> ! {
    panic!("index {index:?} is out of bounds for a tensor of shape {shape:?}")
}

macro_rules! define {
    ($Tensor:ident, $rank:literal, [$($LEN:ident),+], $Array:ty) => {
        impl<T, $(const $LEN: usize,)+ Names> $Tensor<T, $($LEN,)+ Names> {
            /// The elements in row-major order.
            ///
            /// ```
            /// assert_eq!(tensorcat::Tensor2::new([[1, 2], [3, 4]]).as_slice(), [1, 2, 3, 4]);
            /// ```
            pub const fn as_slice(&self) -> &[T] {
                any::flat(self)
            }

            /// The elements in row-major order, mutably.
            ///
            /// ```
            /// let mut m = tensorcat::Tensor2::new([[1, 2], [3, 4]]);
            /// m.as_mut_slice().reverse();
            /// assert_eq!(m.into_array(), [[4, 3], [2, 1]]);
            /// ```
            pub const fn as_mut_slice(&mut self) -> &mut [T] {
                any::flat_mut(self)
            }

            /// A pointer to the first element, good for reading all of them.
            ///
            /// ```
            /// let m = tensorcat::Tensor2::new([[1, 2], [3, 4]]);
            /// assert_eq!(unsafe { *m.as_ptr().add(2) }, 3);
            /// ```
            pub const fn as_ptr(&self) -> *const T {
                self.as_slice().as_ptr()
            }

            /// A pointer to the first element, good for writing all of them.
            ///
            /// ```
            /// let mut m = tensorcat::Tensor2::new([[1, 2], [3, 4]]);
            /// unsafe { m.as_mut_ptr().add(2).write(9) };
            /// assert_eq!(m[[1, 0]], 9);
            /// ```
            pub const fn as_mut_ptr(&mut self) -> *mut T {
                self.as_mut_slice().as_mut_ptr()
            }

            /// The element at `index`, or `None` if any part of `index` is past
            /// the end of its own axis.
            ///
            /// ```
            /// let m = tensorcat::Tensor2::new([[1, 2], [3, 4]]);
            /// assert_eq!(m.get([1, 0]), Some(&3));
            /// assert_eq!(m.get([0, 2]), None);
            /// ```
            #[inline]
            pub fn get(&self, index: [usize; $rank]) -> Option<&T> {
                element_at!(self.array, index, [$($LEN)+], |element| [&] Some(element), None)
            }

            /// Like [`Self::get`], mutably.
            ///
            /// ```
            /// let mut m = tensorcat::Tensor2::new([[1, 2], [3, 4]]);
            /// if let Some(element) = m.get_mut([0, 1]) {
            ///     *element = 9;
            /// }
            /// assert_eq!(m.as_slice(), [1, 9, 3, 4]);
            /// ```
            #[inline]
            pub fn get_mut(&mut self, index: [usize; $rank]) -> Option<&mut T> {
                element_at!(self.array, index, [$($LEN)+], |element| [&mut] Some(element), None)
            }

            /// Visits the elements, not the rows, in row-major order.
            ///
            /// ```
            /// assert_eq!(tensorcat::Tensor2::new([[1, 2], [3, 4]]).iter().sum::<i32>(), 10);
            /// ```
            pub fn iter(&self) -> Iter<'_, T> {
                self.as_slice().iter()
            }

            /// Like [`Self::iter`], mutably.
            ///
            /// ```
            /// let mut m = tensorcat::Tensor2::new([[1, 2], [3, 4]]);
            /// m.iter_mut().for_each(|element| *element *= 2);
            /// assert_eq!(m.as_slice(), [2, 4, 6, 8]);
            /// ```
            pub fn iter_mut(&mut self) -> IterMut<'_, T> {
                self.as_mut_slice().iter_mut()
            }

            /// Sets every element to `value`.
            ///
            /// ```
            /// let mut m = tensorcat::Tensor2::new([[1, 2], [3, 4]]);
            /// m.fill(0);
            /// assert_eq!(m.as_slice(), [0; 4]);
            /// ```
            pub fn fill(&mut self, value: T)
            where
                T: Clone,
            {
                self.as_mut_slice().fill(value);
            }

            /// Converts each element, in row-major order. The result is on the
            /// stack, so use [`Self::map_into`] for a large tensor.
            ///
            /// ```
            /// let bytes = tensorcat::Tensor2::new([[0u8, 255]]);
            /// assert_eq!(bytes.map(|byte| f32::from(byte) / 255.0).as_slice(), [0.0, 1.0]);
            /// ```
            pub fn map<U>(&self, mut convert: impl FnMut(T) -> U) -> $Tensor<U, $($LEN,)+ Names>
            where
                T: Clone,
            {
                let (elements, mut next) = (self.as_slice(), 0);
                init::build(|| {
                    next += 1;
                    convert(elements[next - 1].clone())
                })
            }

            /// Like [`Self::map`], into a tensor that the caller owns.
            ///
            /// ```
            /// use tensorcat::Tensor2;
            ///
            /// let mut floats = Tensor2::splat(0.0);
            /// Tensor2::new([[1u8, 2]]).map_into(&mut floats, f32::from);
            /// assert_eq!(floats.as_slice(), [1.0, 2.0]);
            /// ```
            pub fn map_into<U>(&self, out: &mut $Tensor<U, $($LEN,)+ Names>, mut convert: impl FnMut(T) -> U)
            where
                T: Clone,
            {
                for (place, element) in out.iter_mut().zip(self) {
                    *place = convert(element.clone());
                }
            }
        }

        impl<T, $(const $LEN: usize,)+ Names> Index<[usize; $rank]> for $Tensor<T, $($LEN,)+ Names> {
            type Output = T;

            /// Panics if any part of `index` is past the end of its own axis.
            #[track_caller]
            #[inline(always)]
            fn index(&self, index: [usize; $rank]) -> &T {
                element_at!(self.array, index, [$($LEN)+], |element| [&] element, out_of_bounds(&{ index }, &Self::SHAPE))
            }
        }

        impl<T, $(const $LEN: usize,)+ Names> IndexMut<[usize; $rank]> for $Tensor<T, $($LEN,)+ Names> {
            #[track_caller]
            #[inline(always)]
            fn index_mut(&mut self, index: [usize; $rank]) -> &mut T {
                element_at!(self.array, index, [$($LEN)+], |element| [&mut] element, out_of_bounds(&{ index }, &Self::SHAPE))
            }
        }

        impl<'a, T, $(const $LEN: usize,)+ Names> IntoIterator for &'a $Tensor<T, $($LEN,)+ Names> {
            type Item = &'a T;
            type IntoIter = Iter<'a, T>;

            fn into_iter(self) -> Iter<'a, T> {
                self.iter()
            }
        }

        impl<'a, T, $(const $LEN: usize,)+ Names> IntoIterator for &'a mut $Tensor<T, $($LEN,)+ Names> {
            type Item = &'a mut T;
            type IntoIter = IterMut<'a, T>;

            fn into_iter(self) -> IterMut<'a, T> {
                self.iter_mut()
            }
        }
    };
}
for_each_rank!(define);
