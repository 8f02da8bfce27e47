//! Which vector kernel suits a task's rows.

use super::gather::Gather;
use super::vector::{Shuffle, Zip};
use super::{Ends, Task, interleave, runs};

/// # Safety
///
/// See [`super`]. The processor must support `V`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) unsafe fn zip_or_gather<V: Zip, W: Task, const N: usize>(ends: Ends<N>) {
    // SAFETY: the contract is passed on, and a kernel runs only where it applies.
    unsafe {
        if const { interleave::applies(&W::ROWS, V::BYTES) } {
            interleave::rows::<V, W, N>(ends);
        } else {
            gather_or_runs::<V, W, N>(ends);
        }
    }
}

/// # Safety
///
/// As for [`zip_or_gather`].
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) unsafe fn gather_or_runs<V: Shuffle, W: Task, const N: usize>(ends: Ends<N>) {
    // SAFETY: the contract is passed on, and a kernel runs only where it applies.
    unsafe {
        if const { Gather::<V, W>::APPLIES } {
            Gather::<V, W>::rows(ends);
        } else {
            runs::rows::<V, W, N>(ends);
        }
    }
}
