//! Walking a nest as it stands, where no kernel can be chosen for it.

use super::frame::Frame;
use super::words::copy_any_len;
use crate::base::shape::{MAX_RANK, for_range};
use crate::engine::plan::Nest;
use core::ptr::copy_nonoverlapping;

/// Runs `$body` with the addresses of each cell, under the kernels' contract.
macro_rules! for_each_cell {
    ($nest:ident, $frame:ident, |$source:ident, $target:ident| $body:expr) => {{
        let $source = $frame.locate::<true>($nest.from.slot, &$nest.from.start);
        let $target = $frame.locate::<true>($nest.to.slot, &$nest.to.start);
        for_each_cell!(@nest $nest, $frame, $source, $target, $body, 0 1 2 3 4 5)
    }};
    (@nest $nest:ident, $frame:ident, $source:ident, $target:ident, $body:expr,) => { $body };
    (@nest $nest:ident, $frame:ident, $source:ident, $target:ident, $body:expr, $level:literal $($inner:literal)*) => {{
        // Counted from the end, so that the loops that exist are the innermost.
        let (len, from, to) = match ($nest.depth + $level).checked_sub(MAX_RANK) {
            Some(level) => {
                let each = &$nest.loops[level];
                (each.len, $frame.resolve($nest.from.slot, each.from), $frame.resolve($nest.to.slot, each.to))
            }
            None => (1, 0, 0),
        };
        for_range!(step in 0, len => {
            let ($source, $target) = ($source.offset(step as isize * from), $target.offset(step as isize * to));
            for_each_cell!(@nest $nest, $frame, $source, $target, $body, $($inner)*);
        });
    }};
}

/// For a by-value call of several stages, as a constant cannot choose a kernel for each.
///
/// # Safety
///
/// As for a task, in [`super`]. The nest must be a plain copy.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) const unsafe fn walk(nest: &Nest, frame: Frame) {
    let cell = nest.cell_bytes();
    // SAFETY: the frame has the nest's slots and scales, and the proof put every
    // cell inside its buffer. The two buffers do not overlap.
    unsafe { for_each_cell!(nest, frame, |source, target| copy_nonoverlapping(source, target, cell)) }
}

/// Copies `len` cells from each of the nest's own, moved `up` places and wrapped.
///
/// # Safety
///
/// As for [`walk`]. Those cells must be the buffers' too, and `up` at most `len`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) unsafe fn rotate(nest: &Nest, frame: Frame, len: usize, up: usize) {
    let (wrapped, rest) = (up * nest.cell_bytes(), (len - up) * nest.cell_bytes());
    // SAFETY: as in `walk`, and the two copies are the `len` cells on each side.
    unsafe {
        for_each_cell!(nest, frame, |source, target| {
            copy_any_len(source.add(rest), target, wrapped);
            copy_any_len(source, target.add(wrapped), rest);
        });
    }
}
