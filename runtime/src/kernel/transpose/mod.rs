//! Permutes. A matrix with few rows is a join, one with few columns is a split,
//! small ones are gathered in batches, and the rest are transposed in tiles.

pub(super) mod batch;
mod plan;
pub(super) mod planes;
mod rim;
pub(super) mod squares;
pub(super) mod staged;
pub(super) mod tiles;

pub use plan::{Loop, Transposition};

use super::Task;
use super::path::Path;

/// Runs `$body` with the offsets of each matrix in the source and the target.
/// It is a macro so that a `const fn` can use it.
macro_rules! for_each_matrix {
    ($plan:ident, |$from:ident, $to:ident| $body:block) => {{
        let ($from, $to) = (0, 0);
        for_each_matrix!(@nest $plan, $from, $to, $body, 0 1 2 3)
    }};
    (@nest $plan:ident, $from:ident, $to:ident, $body:block,) => { $body };
    (@nest $plan:ident, $from:ident, $to:ident, $body:block, $level:literal $($inner:literal)*) => {{
        let mut step = 0;
        while step < $plan.outer[$level].len {
            let ($from, $to) = ($from + step * $plan.outer[$level].from, $to + step * $plan.outer[$level].to);
            for_each_matrix!(@nest $plan, $from, $to, $body, $($inner)*);
            step += 1;
        }
    }};
}
pub(super) use for_each_matrix;

pub(super) const fn plan_of<W: Task>() -> Transposition {
    match W::TRANSPOSITION {
        Some(plan) => plan,
        None => Transposition::EMPTY,
    }
}

/// # Safety
///
/// See [`super`]. The processor must support `path`.
#[inline(always)]
pub(super) unsafe fn run<W: Task>(path: Path, source: *const u8, target: *mut u8) {
    // SAFETY: the contract is passed on, and planes run only where they win.
    unsafe {
        if const { planes::always_win(&plan_of::<W>()) } {
            planes::run::<W>(path, source, target);
        } else {
            path.transpose::<W>(source, target);
        }
    }
}
