//! The kernel that moves cells within one buffer, for `shift!`.
//!
//! Making room for one new row:
//!
//! ```text
//! before    a a a   b b b   c c c
//! after     b b b   c c c   c c c     a later stage replaces the last row
//! ```
//!
//! Rows go in the order of the loops, so each is read before it is overwritten, and
//! a row may overlap itself. Here the two rows are one cell, and so one `memmove`.

use super::cursors::{ConstChoice, for_each_outer_step};
use super::memory::Memory;
use crate::engine::arch::Routine;
use core::marker::PhantomData;

pub(crate) struct Slide<W>(PhantomData<W>);

impl<W: ConstChoice> Routine for Slide<W> {
    type Arguments = Memory;

    #[cfg_attr(not(unoptimised), inline(always))]
    unsafe fn execute(memory: Memory) {
        // SAFETY: every row is less than the count, so its cell is inside the
        // buffer at both ends. `copy` allows them to overlap.
        unsafe {
            for_each_outer_step!(W, memory, |cursors| for row in 0..const { W::ROWS.count } {
                let (source, target) = cursors.run_addresses::<W>(row, 0);
                core::ptr::copy(source, target, const { W::ROWS.runs[0].cell });
            });
        }
    }
}
