//! The path for microcontrollers, which have no vectors and a slow `memcpy`.
//!
//! Aligned runs move in multi-word copies, and short ones are packed a word at
//! a time. It is plain Rust, and all but the test of alignment runs in constants.

mod copy;
mod pack;

#[cfg(all(target_os = "none", target_pointer_width = "32"))]
pub use copy::copy_nonoverlapping;

use super::unroll::unroll;
use super::{Ends, Task};
use pack::Pack;

const WORD: usize = 4;

/// Whether the core loads and stores words at any address, as Armv7-M does and
/// Armv6-M and RISC-V do not. Stable Rust shows the architecture only through
/// its atomics. A wrong guess costs speed, never soundness.
const UNALIGNED_WORDS: bool = cfg!(any(test, all(target_arch = "arm", target_has_atomic = "32")));

/// A constant cannot look at addresses, so this knows only the element's alignment.
///
/// # Safety
///
/// See [`super`].
// Out of line, so that the compiler can pass the result's final place.
#[inline(always)]
pub(super) const unsafe fn constant<W: Task, const N: usize>(ends: Ends<N>) {
    // SAFETY: the contract is passed on. It covers the alignment of the elements.
    unsafe {
        if const { W::ROWS.element.align >= WORD } {
            by_runs::<W, true, N>(ends);
        } else if const { UNALIGNED_WORDS && W::ROWS.element.size < WORD && Pack::<W>::APPLIES } {
            Pack::<W>::rows::<false, N>(ends);
        } else {
            by_runs::<W, false, N>(ends);
        }
    }
}

/// # Safety
///
/// See [`super`].
#[inline(always)]
pub(super) unsafe fn rows<W: Task, const N: usize>(ends: Ends<N>) {
    let mut addresses = ends.whole.addr();
    unroll!(part in W::ROWS.runs.len() => addresses |= ends.parts[part].addr());
    let aligned = const { W::ROWS.element.align >= WORD } || addresses % WORD == 0;
    // SAFETY: the contract is passed on, and words are taken to be aligned only
    // when every buffer and, for `by_runs`, every run is.
    unsafe {
        if const { Pack::<W>::APPLIES } && aligned {
            Pack::<W>::rows::<true, N>(ends);
        } else if const { W::ROWS.grain() >= WORD } && aligned {
            by_runs::<W, true, N>(ends);
        } else {
            at_any_address::<W, N>(ends);
        }
    }
}

#[inline(always)]
const unsafe fn by_runs<W: Task, const ALIGNED: bool, const N: usize>(ends: Ends<N>) {
    let mut row = 0;
    while row < const { W::ROWS.count } {
        // SAFETY: the caller's promise is passed on, and the row exists.
        unroll!(part in W::ROWS.runs.len() => unsafe { run::<W, ALIGNED, N>(&ends, row, part) });
        row += 1;
    }
}

#[inline(always)]
const unsafe fn run<W: Task, const ALIGNED: bool, const N: usize>(ends: &Ends<N>, row: usize, part: usize) {
    let run = &W::ROWS.runs[part];
    if run.is_copied() {
        // SAFETY: the part is kept and the row exists, so the run is inside both
        // buffers, which do not overlap. The caller vouches for alignment.
        unsafe {
            let (source, target) = ends.run(&W::ROWS, row, part);
            copy::known::<ALIGNED>(source, target, run.len, W::ROWS.element);
        }
    }
}

#[inline(always)]
unsafe fn at_any_address<W: Task, const N: usize>(ends: Ends<N>) {
    for row in 0..const { W::ROWS.count } {
        unroll!(part in W::ROWS.runs.len() => {
            // SAFETY: the caller's promise is passed on, and the row exists.
            unsafe { run_at_any_address::<W, N>(&ends, row, part) }
        });
    }
}

#[inline(always)]
unsafe fn run_at_any_address<W: Task, const N: usize>(ends: &Ends<N>, row: usize, part: usize) {
    let run = &W::ROWS.runs[part];
    if run.is_copied() {
        // SAFETY: as in `run`, with no need for alignment.
        unsafe {
            let (source, target) = ends.run(&W::ROWS, row, part);
            if run.len <= copy::INLINE {
                core::ptr::copy_nonoverlapping(source, target, run.len);
            } else {
                copy::at_any_address(source, target, run.len);
            }
        }
    }
}
