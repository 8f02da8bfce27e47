//! Walking a nest as it stands, where no kernel can be chosen for it.

use super::memory::Memory;
use super::words::forward;
use crate::base::shape::{MAX_RANK, for_range};
use crate::engine::arch::Unit;
use crate::engine::plan::Nest;
use core::ptr::copy_nonoverlapping;

/// Runs `$body` with the addresses of each cell, under the kernels' contract.
macro_rules! for_each_cell {
    ($nest:ident, $memory:ident, |$source:ident, $target:ident| $body:expr) => {{
        let $source = $memory.locate::<true>($nest.from.slot, &$nest.from.start);
        let $target = $memory.locate::<true>($nest.to.slot, &$nest.to.start);
        for_each_cell!(@nest $nest, $memory, $source, $target, $body, 0 1 2 3 4 5)
    }};
    (@nest $nest:ident, $memory:ident, $source:ident, $target:ident, $body:expr,) => { $body };
    (@nest $nest:ident, $memory:ident, $source:ident, $target:ident, $body:expr, $level:literal $($inner:literal)*) => {{
        // Counted from the end, so that the loops that exist are the innermost.
        let (len, from, to) = match ($nest.depth + $level).checked_sub(MAX_RANK) {
            Some(level) => {
                let each = &$nest.loops[level];
                (each.len, $memory.resolve($nest.from.slot, each.from), $memory.resolve($nest.to.slot, each.to))
            }
            None => (1, 0, 0),
        };
        for_range!(step in 0, len => {
            let ($source, $target) = ($source.offset(step as isize * from), $target.offset(step as isize * to));
            for_each_cell!(@nest $nest, $memory, $source, $target, $body, $($inner)*);
        });
    }};
}

/// For a by-value call of several stages, as a constant cannot choose a kernel for each.
///
/// # Safety
///
/// As for a choice, in [`super`]. The nest must be a plain copy.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) const unsafe fn walk(nest: &Nest, memory: Memory) {
    let cell = nest.cell_bytes();
    // SAFETY: `memory` has the nest's slots and variables, and the proof put every
    // cell inside its buffer. The two buffers do not overlap.
    unsafe { for_each_cell!(nest, memory, |source, target| copy_nonoverlapping(source, target, cell)) }
}

/// Copies `len` cells from each of the nest's own, moved `up` places and wrapped.
///
/// # Safety
///
/// As for [`walk`]. Those cells must be the buffers' too, and `up` at most `len`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) unsafe fn rotate(nest: &Nest, memory: Memory, len: usize, up: usize, unit: Unit) {
    let (wrapped, rest) = (up * nest.cell_bytes(), (len - up) * nest.cell_bytes());
    // SAFETY: as in `walk`, and the two copies are the `len` cells on each side.
    unsafe {
        for_each_cell!(nest, memory, |source, target| {
            copy_any_len(source.add(rest), target, wrapped, unit);
            copy_any_len(source, target.add(wrapped), rest, unit);
        });
    }
}

/// `copy_nonoverlapping`, and as unsafe, but without a microcontroller's `memcpy`.
#[inline(always)]
unsafe fn copy_any_len(source: *const u8, target: *mut u8, len: usize, unit: Unit) {
    // SAFETY: the caller's promise is the one needed.
    unsafe {
        match unit {
            Unit::Words(words) => forward::<false, false>(source, target, len, words),
            _ => copy_nonoverlapping(source, target, len),
        }
    }
}
