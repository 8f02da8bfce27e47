//! The path for microcontrollers, which have no vectors and a slow `memcpy`.
//!
//! Aligned runs move in multi-word copies, and short ones are packed a word at
//! a time. It is plain Rust, and all but the test of alignment runs in constants.

/// A loop that stays one: the optimiser neither unrolls it, which costs flash,
/// nor makes it a `memcpy`. A few rounds are left for it to write out.
macro_rules! rounds {
    ($round:ident in $count:expr => $body:block) => {{
        let (count, mut $round) = ($count, 0);
        let is_long = count > 3;
        // Without the sum, the counter would live in `black_box`'s stack slot.
        let mut left = if is_long { core::hint::black_box(count - 1) + 1 } else { count };
        if count > 0 {
            loop {
                $body
                if is_long {
                    core::hint::black_box(());
                }
                ($round, left) = ($round + 1, left - 1);
                if left == 0 {
                    break;
                }
            }
        }
    }};
}

mod copy;
pub(super) mod pack;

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
#[inline(always)]
pub(super) const unsafe fn constant<W: Task, const N: usize>(ends: Ends<N>) {
    // SAFETY: the contract is passed on. It covers the alignment of the elements.
    unsafe {
        if const { W::ROWS.element.align >= WORD } {
            by_runs::<W, true, N>(ends);
        } else if const { UNALIGNED_WORDS && W::ROWS.element.size < WORD && Pack::<W>::APPLIES } {
            // Larger elements may hold a pointer, which a constant cannot take apart.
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
    let aligned = const { W::ROWS.element.align >= WORD } || addresses.is_multiple_of(WORD);
    // SAFETY: the contract is passed on, and words are taken to be aligned only
    // when every buffer and, for `by_runs`, every run is.
    unsafe {
        if const { Pack::<W>::APPLIES } && aligned {
            Pack::<W>::rows::<true, N>(ends);
        } else if const { W::ROWS.grain() >= WORD } && aligned {
            by_runs::<W, true, N>(ends);
        } else {
            rounds!(row in W::ROWS.count => {
                unroll!(part in W::ROWS.runs.len() => run_at_any_address::<W, N>(&ends, row, part));
            });
        }
    }
}

#[inline(always)]
const unsafe fn by_runs<W: Task, const ALIGNED: bool, const N: usize>(ends: Ends<N>) {
    rounds!(row in W::ROWS.count => {
        // SAFETY: the caller's promise is passed on, and the row exists.
        unroll!(part in W::ROWS.runs.len() => unsafe { run::<W, ALIGNED, N>(&ends, row, part) });
    });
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
unsafe fn run_at_any_address<W: Task, const N: usize>(ends: &Ends<N>, row: usize, part: usize) {
    let run = &W::ROWS.runs[part];
    // SAFETY: as in `run`, with no need for alignment.
    unsafe {
        if run.kept && run.len > copy::SHORT_RUN {
            let (source, target) = ends.run(&W::ROWS, row, part);
            copy::at_any_address(source, target, run.len);
        } else {
            self::run::<W, false, N>(ends, row, part);
        }
    }
}
