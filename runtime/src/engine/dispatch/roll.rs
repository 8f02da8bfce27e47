//! A roll, whose amount comes at run time.
//!
//! The plain loops rotate one of the proven loops. Where a kernel would do much better,
//! the roll is instead a series of plain copies, of windows that have a constant length.

use super::description::{ConstDescription, PlanOf, UpTo};
use super::stages::{PlanEntry, StageHandler, stages};
use crate::base::shape::{for_each_window, max, min};
use crate::engine::arch::{HAS_VECTORS, USES_KERNELS, Unit, WIDEST};
use crate::engine::kernel::Memory;
use crate::engine::plan::{Buffer, Buffers, ConstNests, Nest, Operation};
use core::marker::PhantomData;

/// A window of this many bytes repays the call of its kernel. Rolling BGR rows
/// into RGB took nearly twice as long with 128, and hardly less with 4 KB.
const WINDOW_BYTES: usize = 1024;

/// `by` as a number of places from 0 to less than `len`, which must be 1 or more.
#[cfg_attr(not(unoptimised), inline(always))]
pub(super) fn wrapped(by: isize, len: usize, unit: Unit) -> usize {
    let mut distance = by.unsigned_abs();
    if matches!(unit, Unit::Words(_)) && !len.is_power_of_two() {
        // A Cortex-M0 has no division, and its routine for one is large.
        while distance >= len {
            let mut multiple = len;
            while multiple <= distance >> 1 {
                multiple <<= 1;
            }
            distance = distance.wrapping_sub(multiple);
        }
    } else {
        distance %= len;
    }
    if by < 0 && distance > 0 { len.wrapping_sub(distance) } else { distance }
}

/// What runs the plan of `D`.
pub(super) const fn plan_entry<D: ConstDescription, R: StageHandler>() -> PlanEntry {
    match (D::OPERATION, PlanOf::<D>::NESTS) {
        (Operation::Roll(_), [nest]) if USES_KERNELS && HAS_VECTORS && suits_windows(nest) => by_windows::<D, R>,
        _ => stages::<PlanOf<D>, R>(),
    }
}

/// Whether the rolled loop is the outermost, and the loops inside it move short cells that a kernel would shuffle.
const fn suits_windows(nest: &Nest) -> bool {
    let (Some(0), last) = (nest.rolled_level(), nest.last_loop()) else { return false };
    let is_dense = last.from.is(nest.cell * nest.from.element.size) && last.to.is(nest.cell_bytes());
    let has_long_lines = nest.cell_bytes() >= 16 || (is_dense && last.len >= 16);
    !has_long_lines && nest.bytes_from(0) >= 4 * WINDOW_BYTES
}

/// The first indices on the rolled axis, of both buffers: one, or with `MANY` enough to fill vectors.
struct Window<D, const MANY: bool>(PhantomData<D>);

impl<D: ConstDescription, const MANY: bool> Window<D, MANY> {
    const AXIS: usize = if let Operation::Roll(axis) = D::OPERATION { axis } else { unreachable!() };
    const LEN: usize = {
        let len = D::BUFFERS.whole.lens[Self::AXIS];
        let nest = &PlanOf::<D>::NESTS[0];
        // Neighbours in the source are a transpose's columns, and it needs whole vectors of them.
        let columns = WIDEST / 2 / max(D::BUFFERS.get(1).strides[Self::AXIS].by.unsigned_abs(), 1);
        let enough = max(WINDOW_BYTES / (nest.bytes_from(0) / len), columns).next_power_of_two();
        let most = min(if columns > 1 { len / 2 } else { len / 4 }, WIDEST);
        if MANY { max(min(most, enough), 1) } else { 1 }
    };
    const ENDS: [Buffer; 2] = [
        D::BUFFERS.get(0).window(Self::AXIS, 0, Self::LEN),
        Buffer { moved_axes: 1 << Self::AXIS, ..D::BUFFERS.get(1).window(Self::AXIS, 0, Self::LEN) },
    ];
}

impl<D: ConstDescription, const MANY: bool> ConstDescription for Window<D, MANY> {
    const OPERATION: Operation = Operation::COPY;
    const BUFFERS: Buffers<'static> = Buffers::of(&Self::ENDS);
    type Capacity = UpTo<1>;
}

unsafe fn by_windows<D: ConstDescription, R: StageHandler>(memory: Memory, up: usize) {
    let (len, many) = const { (D::BUFFERS.whole.lens[Window::<D, true>::AXIS], Window::<D, true>::LEN) };
    let copy_many: unsafe fn(Memory, usize, usize) =
        const { if Window::<D, true>::LEN > 1 { copy::<D, R, true> } else { copy::<D, R, false> } };
    for (from, to, count) in [(len - up, 0, up), (0, up, len - up)] {
        // SAFETY: both stretches are inside the axis, and each window is inside its stretch.
        for_each_window(count, &[many], |start, window| unsafe {
            if window > 1 {
                copy_many(memory, from + start, to + start)
            } else {
                copy::<D, R, false>(memory, from + start, to + start)
            }
        });
    }
}

/// The window must be inside the axis from both starts.
#[inline(always)]
unsafe fn copy<D: ConstDescription, R: StageHandler, const MANY: bool>(memory: Memory, from: usize, to: usize) {
    let (target, source) = const {
        let (axis, [target, source]) = (Window::<D, MANY>::AXIS, Window::<D, MANY>::ENDS);
        (target.strides[axis], source.strides[axis])
    };
    // SAFETY: each pointer moves to an element of its buffer, from which the
    // window has the same strides and stays inside it.
    unsafe {
        let moved =
            |slot, stride, index: usize| memory.first(slot).offset(index as isize * memory.resolve(slot, stride));
        let firsts = [moved(0, target, to), moved(1, source, from)];
        (const { stages::<PlanOf<Window<D, MANY>>, R>() })(Memory { firsts: firsts.as_ptr(), ..memory }, from);
    }
}
