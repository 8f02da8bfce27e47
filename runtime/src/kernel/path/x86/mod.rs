//! AVX2 and AVX-512, found at run time.

mod avx2;
mod avx512;
mod detect;

use super::portable;
use crate::kernel::choose::{gather_or_runs, zip_or_gather};
use crate::kernel::gather::Gather;
use crate::kernel::transpose::{batch, plan_of, planes, tiles};
use crate::kernel::vector::Vector;
use crate::kernel::{Ends, Task};
use avx2::Avx2;
use avx512::Avx512;

/// Each needs what the one before it does, and more.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(in crate::kernel) enum Path {
    Portable = 1,
    Avx2,
    Avx512,
}

impl Path {
    #[inline(always)]
    pub(in crate::kernel) fn best() -> Self {
        detect::cached()
    }

    #[cfg(test)]
    pub(in crate::kernel) fn available() -> impl Iterator<Item = Self> {
        [Self::Portable, Self::Avx2, Self::Avx512].into_iter().filter(|&path| path <= Self::best())
    }

    /// # Safety
    ///
    /// See [`crate::kernel`]. The processor must support this path.
    #[inline(always)]
    pub(in crate::kernel) unsafe fn rows<W: Task, const N: usize>(self, ends: Ends<N>) {
        // SAFETY: the contract is passed on, and the path has the features of each arm.
        unsafe {
            match self {
                Self::Avx512 if const { wide_is_better::<W>() } => rows_avx512::<W, N>(ends),
                Self::Avx512 | Self::Avx2 => rows_avx2::<W, N>(ends),
                Self::Portable => rows_portable::<W, N>(ends),
            }
        }
    }

    /// # Safety
    ///
    /// See [`crate::kernel`]. The processor must support this path.
    #[inline(always)]
    pub(in crate::kernel) unsafe fn transpose<W: Task>(self, source: *const u8, target: *mut u8) {
        // SAFETY: the contract is passed on, the path has the features of each
        // arm, and a kernel runs only where it applies.
        unsafe {
            match self {
                Self::Avx512 if const { batch::applies::<Avx512, W>() } => batch_avx512::<W>(source, target),
                Self::Avx512 if const { planes::win_if_wide(&plan_of::<W>()) } => {
                    planes::run::<W>(self, source, target)
                }
                Self::Avx512 | Self::Avx2 => transpose_avx2::<W>(source, target),
                Self::Portable => portable::Path.transpose::<W>(source, target),
            }
        }
    }
}

/// Wide vectors lose when each one crosses a cache line to move a single run,
/// which is so unless runs are whole vectors or a shuffle gathers several.
const fn wide_is_better<W: Task>() -> bool {
    let rows = &W::ROWS;
    let gathers_several = Gather::<Avx512, W>::APPLIES && (rows.joins() || rows.width <= Avx512::BYTES);
    rows.grain() >= Avx512::BYTES || gathers_several
}

#[target_feature(enable = "avx512f,avx512bw,avx512vbmi")]
unsafe fn rows_avx512<W: Task, const N: usize>(ends: Ends<N>) {
    // SAFETY: the contract is passed on, and this function has the features.
    unsafe { gather_or_runs::<Avx512, W, N>(ends) }
}

#[target_feature(enable = "avx2")]
unsafe fn rows_avx2<W: Task, const N: usize>(ends: Ends<N>) {
    // SAFETY: the contract is passed on, and this function has the features.
    unsafe { zip_or_gather::<Avx2, W, N>(ends) }
}

/// Out of line, so that a call site is only the choice of path.
#[inline(never)]
unsafe fn rows_portable<W: Task, const N: usize>(ends: Ends<N>) {
    // SAFETY: the contract is passed on.
    unsafe { portable::Path.rows::<W, N>(ends) }
}

#[target_feature(enable = "avx512f,avx512bw,avx512vbmi")]
unsafe fn batch_avx512<W: Task>(source: *const u8, target: *mut u8) {
    // SAFETY: the contract is passed on, the caller saw that the kernel applies,
    // and this function has the features.
    unsafe { batch::run::<Avx512, W>(source, target) }
}

#[target_feature(enable = "avx2")]
unsafe fn transpose_avx2<W: Task>(source: *const u8, target: *mut u8) {
    // SAFETY: the contract is passed on, and this function has the features.
    unsafe { tiles::by_vectors::<Avx2, W>(source, target) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::{Direction, Rows, Run};
    use crate::proof::Element;

    struct Two<const JOINS: bool, const FIRST: usize, const SECOND: usize>;

    impl<const JOINS: bool, const FIRST: usize, const SECOND: usize> Task for Two<JOINS, FIRST, SECOND> {
        const ROWS: Rows<'static> = Rows {
            direction: if JOINS { Direction::Join } else { Direction::Split },
            count: 999,
            width: FIRST + SECOND,
            runs: &[Run { start: 0, len: FIRST, kept: true }, Run { start: FIRST, len: SECOND, kept: true }],
            element: Element { size: 1, align: 1 },
        };
    }

    #[test]
    fn wide_vectors_take_whole_runs_and_gathers() {
        assert!(wide_is_better::<Two<false, 64, 128>>());
        assert!(wide_is_better::<Two<true, 48, 32>>());
        assert!(wide_is_better::<Two<false, 48, 16>>());
        assert!(!wide_is_better::<Two<false, 48, 32>>());
        assert!(!wide_is_better::<Two<true, 1000, 1>>());
    }
}
