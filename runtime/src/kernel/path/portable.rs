//! The path for processors with no known vector unit.

use crate::kernel::transpose::tiles;
use crate::kernel::{Ends, Task, runs};
use core::mem::MaybeUninit;

type Chunk = [MaybeUninit<u8>; 16];

#[derive(Clone, Copy, Debug)]
#[allow(dead_code, reason = "a processor family's own path may not fall back on this one")]
pub(in crate::kernel) struct Path;

#[allow(dead_code, reason = "as above")]
impl Path {
    pub(in crate::kernel) fn best() -> Self {
        Self
    }

    #[cfg(test)]
    pub(in crate::kernel) fn available() -> impl Iterator<Item = Self> {
        [Self].into_iter()
    }

    /// # Safety
    ///
    /// See [`crate::kernel`].
    pub(in crate::kernel) unsafe fn rows<W: Task, const N: usize>(self, ends: Ends<N>) {
        // SAFETY: the contract is passed on.
        unsafe { runs::rows::<Chunk, W, N>(ends) }
    }

    /// # Safety
    ///
    /// See [`crate::kernel`].
    pub(in crate::kernel) unsafe fn transpose<W: Task>(self, source: *const u8, target: *mut u8) {
        // SAFETY: the contract is passed on.
        unsafe { tiles::by_cells::<Chunk, W>(source, target) }
    }
}
