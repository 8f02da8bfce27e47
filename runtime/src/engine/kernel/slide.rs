//! The kernel that moves cells within one buffer, in the order of the loops.

use super::frame::Frame;
use super::task::{Task, for_each_place};
use crate::engine::arch::Kernel;
use core::marker::PhantomData;

pub(crate) struct Slide<W>(PhantomData<W>);

impl<W: Task> Kernel for Slide<W> {
    type Arguments = Frame;

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn run(frame: Frame) {
        // SAFETY: every row is less than the count, so its cell is inside the
        // buffer at both ends. `copy` allows them to overlap.
        unsafe {
            for_each_place!(W, frame, |ends| for row in 0..const { W::ROWS.count } {
                let (source, target) = ends.run::<W>(row, 0);
                core::ptr::copy(source, target, const { W::ROWS.runs[0].cell });
            });
        }
    }
}
