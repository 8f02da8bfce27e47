//! The two boxes of a paste, and the walk over them.
//!
//! Nothing here depends on a type but for its rank, so the pastes of an unoptimised build share this code.

use crate::base::shape::for_each_axis;
use crate::engine::arch::WORD;
use crate::engine::kernel::copy_stretch;
use core::ptr;

/// A last axis of up to this length is taken to be a pixel's channels.
pub(super) const MAX_CHANNELS: usize = 4;

/// A box of elements, with strides in bytes.
#[derive(Clone, Copy)]
pub struct Located<const RANK: usize> {
    pub(crate) first: *mut u8,
    pub(crate) lens: [usize; RANK],
    pub(crate) strides: [isize; RANK],
}

/// Two boxes with the same lengths.
pub(crate) struct Boxes<const RANK: usize> {
    pub(crate) source: Located<RANK>,
    pub(crate) target: Located<RANK>,
    /// The index that the closure sees for the first element. It is 0 on the axes that are whole.
    pub(crate) first_index: [usize; RANK],
}

/// A place in both boxes.
#[derive(Clone, Copy)]
pub(super) struct Start<const RANK: usize> {
    pub(super) source: *mut u8,
    pub(super) target: *mut u8,
    pub(super) index: [usize; RANK],
}

impl<const RANK: usize> Boxes<RANK> {
    /// Visits each index of the first `axes`, by counting up as an odometer does. Nested loops take 600 bytes more.
    #[cfg(unoptimised)]
    pub(super) fn for_each_line(&self, axes: usize, mut visit: impl FnMut(Start<RANK>)) {
        let mut at = Start { source: self.source.first, target: self.target.first, index: self.first_index };
        loop {
            visit(at);
            if !self.count_up(&mut at, axes) {
                return;
            }
        }
    }

    /// Moves to the next index of the first `axes`, if there is one.
    #[cfg(unoptimised)]
    fn count_up(&self, at: &mut Start<RANK>, mut axes: usize) -> bool {
        while axes > 0 {
            axes -= 1;
            let done = at.index[axes] - self.first_index[axes];
            let is_last = done + 1 == self.target.lens[axes];
            self.advance(at, axes, if is_last { done.wrapping_neg() } else { 1 });
            if !is_last {
                return true;
            }
        }
        false
    }

    /// Visits each index of the first `axes`.
    #[cfg(not(unoptimised))]
    #[inline(always)]
    pub(super) fn for_each_line(&self, axes: usize, mut visit: impl FnMut(Start<RANK>)) {
        macro_rules! loops {
            ($at:ident,) => { visit($at) };
            ($at:ident, $axis:literal $($inner:literal)*) => {{
                let (axis, mut $at, mut step) = (const { crate::base::shape::min($axis, RANK - 1) }, $at, 0usize);
                loop {
                    loops!($at, $($inner)*);
                    step = step.wrapping_add(1);
                    if const { $axis >= RANK } || $axis >= axes || step == self.target.lens[axis] {
                        break;
                    }
                    self.advance(&mut $at, axis, 1);
                }
            }};
        }
        let at = Start { source: self.source.first, target: self.target.first, index: self.first_index };
        loops!(at, 0 1 2 3 4 5);
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn advance(&self, at: &mut Start<RANK>, axis: usize, steps: usize) {
        at.source = at.source.wrapping_offset(self.source.strides[axis].wrapping_mul(steps as isize));
        at.target = at.target.wrapping_offset(self.target.strides[axis].wrapping_mul(steps as isize));
        at.index[axis] = at.index[axis].wrapping_add(steps);
    }

    /// Copies the last axes as bytes, if they are dense on both sides and more than a pixel.
    ///
    /// # Safety
    ///
    /// The source must be readable elements of `size` bytes. The target must be writable ones that overlap nothing else.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) unsafe fn copy_stretches(&self, size: usize, align: usize) -> bool {
        let (mut axes, mut bytes) = (RANK, size);
        for_each_axis!(axis < RANK, {
            let is_dense = self.source.strides[axis] == bytes as isize && self.target.strides[axis] == bytes as isize;
            if axes == axis + 1 && (is_dense || self.target.lens[axis] == 1) {
                (axes, bytes) = (axis, bytes.wrapping_mul(self.target.lens[axis]));
            }
        });
        if bytes <= MAX_CHANNELS * size && axes > 0 {
            return false;
        }
        // SAFETY: on each side, those axes are these bytes, and the sides do not overlap.
        self.for_each_line(axes, |at| unsafe {
            if align < WORD {
                copy_stretch(at.source, at.target, bytes)
            } else {
                ptr::copy_nonoverlapping(at.source, at.target, bytes)
            }
        });
        true
    }
}
