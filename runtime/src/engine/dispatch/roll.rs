//! A roll: two copies of windows whose lengths are known only at run time.

use super::converters::Converters;
use super::description::{ConstDescription, ConstNests, PlanOf, UpTo};
use super::guess::perform;
use crate::base::shape::{max, min};
use crate::engine::arch::{WIDEST, scalar_unit};
use crate::engine::kernel::{self, Memory};
use crate::engine::plan::{Action, Buffer, Buffers, Operation};
use core::marker::PhantomData;

/// A shorter row is not worth two calls of `memcpy`.
const SHORT_ROW: usize = 32;

/// Does the plain copy `D`, but with each index on `AXIS` moved up `by` places, and wrapped.
///
/// # Safety
///
/// See [`super`].
#[inline(always)]
pub(crate) unsafe fn roll<D: ConstDescription, C: Converters, const AXIS: usize>(memory: Memory, by: isize) {
    let entry = const {
        match PlanOf::<D>::NESTS {
            [] => None,
            _ => Some(roll_some::<D, C, AXIS> as unsafe fn(Memory, isize)),
        }
    };
    if let Some(entry) = entry {
        // SAFETY: the caller's promise is passed on, and there is something to copy.
        unsafe { entry(memory, by) }
    }
}

#[inline(always)]
unsafe fn roll_some<D: ConstDescription, C: Converters, const AXIS: usize>(memory: Memory, by: isize) {
    // The target takes memory, so its length fits `isize`.
    let up = by.rem_euclid(const { D::BUFFERS.whole.lens[AXIS] as isize }) as usize;
    let entry = const {
        if is_stretch::<D, AXIS>() {
            by_stretches::<D, AXIS>
        } else {
            by_windows::<D, C, AXIS> as unsafe fn(Memory, usize)
        }
    };
    // SAFETY: the caller's promise is passed on, and `up` is less than the length.
    unsafe { entry(memory, up) }
}

/// The first indices on `AXIS`, of both buffers: one, or with `MANY` enough to fill vectors.
struct Window<D, const AXIS: usize, const MANY: bool>(PhantomData<D>);

impl<D: ConstDescription, const AXIS: usize, const MANY: bool> Window<D, AXIS, MANY> {
    const LEN: usize = if MANY { max(min(D::BUFFERS.whole.lens[AXIS] / 4, WIDEST), 1) } else { 1 };
    const ENDS: [Buffer; 2] = [
        D::BUFFERS.whole.window(AXIS, 0, Self::LEN),
        Buffer { rolled_axis: Some(AXIS), ..D::BUFFERS.parts[0].window(AXIS, 0, Self::LEN) },
    ];
}

impl<D: ConstDescription, const AXIS: usize, const MANY: bool> ConstDescription for Window<D, AXIS, MANY> {
    const OPERATION: Operation = Operation::COPY;
    const BUFFERS: Buffers<'static> = Buffers::of(&Self::ENDS);
    type Capacity = UpTo<1>;
}

/// Whether each index on the axis is one cell, and those lie end to end on both sides.
const fn is_stretch<D: ConstDescription, const AXIS: usize>() -> bool {
    let (nest, Buffers { whole, parts, .. }) = (&PlanOf::<Window<D, AXIS, false>>::NESTS[0], D::BUFFERS);
    let cell = nest.cell_bytes();
    let are_neighbours = whole.strides[AXIS].is(cell) && parts[0].strides[AXIS].is(cell);
    matches!(nest.action, Action::Copy) && are_neighbours && (nest.depth == 0 || whole.lens[AXIS] * cell >= SHORT_ROW)
}

#[inline(always)]
unsafe fn by_stretches<D: ConstDescription, const AXIS: usize>(memory: Memory, up: usize) {
    let (nest, len) = const { (&PlanOf::<Window<D, AXIS, false>>::NESTS[0], D::BUFFERS.whole.lens[AXIS]) };
    // SAFETY: the nest is proven for index 0 on the axis. By `is_stretch`, the
    // cells of all `len` indices follow each of its own.
    unsafe { kernel::rotate(nest, memory, len, up, const { scalar_unit(false) }) }
}

unsafe fn by_windows<D: ConstDescription, C: Converters, const AXIS: usize>(memory: Memory, up: usize) {
    let (len, many) = const { (D::BUFFERS.whole.lens[AXIS], Window::<D, AXIS, true>::LEN) };
    for (from, to, count) in [(len - up, 0, up), (0, up, len - up)] {
        // SAFETY: both stretches are inside the axis, and together they are all
        // of it. The last window of each is moved back to end with it.
        unsafe {
            if count >= many {
                for start in (0..count).step_by(many).map(|start| min(start, count - many)) {
                    copy::<D, C, AXIS, true>(memory, from + start, to + start);
                }
            } else {
                (0..count).for_each(|start| copy::<D, C, AXIS, false>(memory, from + start, to + start));
            }
        }
    }
}

/// The window must be inside the axis from both starts.
#[inline(always)]
unsafe fn copy<D: ConstDescription, C: Converters, const AXIS: usize, const MANY: bool>(
    memory: Memory,
    from: usize,
    to: usize,
) {
    // SAFETY: each pointer moves to an element of its buffer, from which the
    // window has the same strides and stays inside it.
    unsafe {
        let moved = |slot: usize, stride, index: usize| {
            memory.first(slot).offset(index as isize * memory.resolve(slot, stride))
        };
        let (target, source) = const { (D::BUFFERS.whole.strides[AXIS], D::BUFFERS.parts[0].strides[AXIS]) };
        let firsts = [moved(0, target, to), moved(1, source, from)];
        perform::<Window<D, AXIS, MANY>, C>(Memory { firsts: firsts.as_ptr(), ..memory }, from);
    }
}
