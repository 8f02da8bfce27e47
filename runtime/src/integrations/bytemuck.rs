//! Tensors as plain bytes, for DMA buffers and stored weights.

use crate::axes::Layout;
use crate::tensor::*;
use bytemuck::{Pod, Zeroable};

macro_rules! define {
    ($Tensor:ident, $rank:literal, [$($LEN:ident),+], $Array:ty) => {
        // SAFETY: a tensor is only its elements, for each of which zero is valid.
        unsafe impl<T: Zeroable, $(const $LEN: usize,)+ Names: Layout<$rank>> Zeroable for $Tensor<T, $($LEN,)+ Names> {}

        /// ```
        /// let weights: tensorcat::Tensor2<u16, 2, 2> = bytemuck::pod_read_unaligned(&[1, 1, 2, 2, 3, 3, 4, 4]);
        /// assert_eq!(weights[[1, 0]], 0x0303);
        /// ```
        // SAFETY: it is `Copy`, `'static` and `repr(transparent)` over an array
        // of `Pod` elements, so it is inhabited, has no padding, pointers or
        // interior mutability, and any bytes are valid.
        unsafe impl<T: Pod, $(const $LEN: usize,)+ Names: Layout<$rank> + 'static> Pod for $Tensor<T, $($LEN,)+ Names> {}
    };
}
for_each_rank!(define);
