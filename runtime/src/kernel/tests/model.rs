//! Vectors in plain Rust, so that every processor's programs run on any machine
//! and under Miri.

use crate::kernel::vector::{Mask, SKIP, Shuffle, Vector, ZIP_LANE, Zip};
use core::array::from_fn;
use core::mem::MaybeUninit;

/// One lane: NEON at 16 bytes, and AVX-512 at 64.
#[derive(Clone, Copy)]
pub(super) struct Model<const BYTES: usize>([MaybeUninit<u8>; BYTES]);

// SAFETY: `MaybeUninit` admits and keeps any bytes.
unsafe impl<const BYTES: usize> Vector for Model<BYTES> {}

impl<const BYTES: usize> Shuffle for Model<BYTES> {
    const LANE: usize = BYTES;

    unsafe fn pick(self, mask: &Mask) -> Self {
        // SAFETY: it needs no processor feature.
        unsafe { Self([MaybeUninit::new(0); BYTES]).merge(self, mask) }
    }

    unsafe fn merge(mut self, other: Self, mask: &Mask) -> Self {
        for (byte, &index) in mask.indices[..BYTES].iter().enumerate() {
            assert_eq!(mask.selected >> byte & 1 == 1, index != SKIP);
            if index != SKIP {
                self.0[byte] = other.0[usize::from(index)];
            }
        }
        self
    }
}

impl Zip for Model<ZIP_LANE> {
    unsafe fn zip(self, other: Self, cell: usize) -> [Self; 2] {
        let byte = |nth: usize| [self, other][nth / cell % 2].0[nth / (2 * cell) * cell + nth % cell];
        [0, ZIP_LANE].map(|half| Self(from_fn(|nth| byte(half + nth))))
    }
}
