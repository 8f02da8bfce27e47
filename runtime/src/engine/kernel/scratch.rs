//! Memory on the stack that a block passes through.

use core::mem::MaybeUninit;

/// It starts a cache line, and so is aligned for any element that a block may hold.
#[repr(C, align(64))]
pub(super) struct Scratch<const BYTES: usize>(MaybeUninit<[u8; BYTES]>);

impl<const BYTES: usize> Scratch<BYTES> {
    pub(super) const UNINIT: Self = Self(MaybeUninit::uninit());

    #[inline(always)]
    pub(super) const fn start(&mut self) -> *mut u8 {
        self.0.as_mut_ptr().cast()
    }
}
