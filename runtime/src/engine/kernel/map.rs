//! The kernel that converts each element. Its loops have constant bounds, so
//! that the optimiser can vectorise them with the closure inlined.

use super::convert::Convert;
use super::frame::Frame;
use crate::base::shape::{Index, starts};
use crate::base::unroll::unroll;
use crate::engine::plan::{Loop, Manner, Nest};
use crate::engine::select::{BLOCK_BYTES, Blocks, LEVELS, LONG_LOOP, Line};
use core::hint::black_box;
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::slice::{from_raw_parts, from_raw_parts_mut};

pub(crate) type Translate = unsafe fn(&[u8; 256], &[u8], &mut [MaybeUninit<u8>]);

/// What `select` chose for a map.
pub(crate) trait MapTask {
    const NEST: &'static Nest;
    const BLOCKS: &'static Blocks;
    /// The copies between the [ends](Blocks::ends) of a block, where it has them.
    const FETCH: Option<unsafe fn(Frame)> = None;
    const DELIVER: Option<unsafe fn(Frame)> = None;
    /// The vectors' look-up in a table.
    const TRANSLATE: Option<Translate> = None;
}

#[repr(C, align(64))]
struct Stage([u8; BLOCK_BYTES]);

pub(crate) struct Map<W, C>(PhantomData<(W, C)>);

/// An element in the source and in the target, and its index.
#[derive(Clone, Copy)]
struct At {
    source: *const u8,
    target: *mut u8,
    index: Index,
}

/// Runs `$body` inside a loop for each level, in which `$at` moves as `$steps` says.
macro_rules! loops {
    ($at:ident, $frame:ident, $steps:ident, $fetched:expr, $body:block,) => { $body };
    ($at:ident, $frame:ident, $steps:ident, $fetched:expr, $body:block, $level:literal $($inner:literal)*) => {
        for steps in Self::$steps::<$level>() {
            let $at = Self::advance::<$level>($at, $frame, steps, $fetched);
            loops!($at, $frame, $steps, $fetched, $body, $($inner)*);
        }
    };
}

impl<W: MapTask, C: Convert> Map<W, C> {
    /// `turn` is added to the index that `convert` sees, on the axis that [turns](Nest::turns).
    ///
    /// # Safety
    ///
    /// See [`super`]. The nest's elements must be those of `convert`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) unsafe fn run(frame: Frame, turn: usize, convert: &C) {
        const {
            let Nest { from, to, .. } = W::NEST;
            assert!(LEVELS == 7 && size_of::<C::From>() == from.element.size && size_of::<C::To>() == to.element.size);
        }
        let Nest { from, to, .. } = W::NEST;
        let mut index = const { W::NEST.corner };
        if let Some(axis) = const { W::NEST.turns } {
            index[axis] += turn;
        }
        let block: unsafe fn(At, Frame, &C) = const { if W::BLOCKS.fetches { Self::fetch } else { Self::UNFETCHED } };
        // SAFETY: the frame has the nest's slots and scales, and each block is
        // moved back to lie inside the loops.
        unsafe {
            let (source, target) =
                (frame.locate::<true>(from.slot, &from.start), frame.locate::<true>(to.slot, &to.start));
            let at = At { source, target, index };
            loops!(at, frame, block_starts, false, { block(at, frame, convert) }, 0 1 2 3 4 5 6);
        }
    }

    const UNFETCHED: unsafe fn(At, Frame, &C) = match W::BLOCKS.line {
        Line::Flat if W::BLOCKS.delivers => Self::deliver,
        Line::Flat => Self::flat,
        _ => Self::by_lines,
    };

    #[inline(always)]
    fn block_starts<const LEVEL: usize>() -> impl Iterator<Item = usize> {
        starts(const { W::BLOCKS.loops[LEVEL].len }, const { W::BLOCKS.lens[LEVEL] })
    }

    #[inline(always)]
    fn in_block<const LEVEL: usize>() -> impl Iterator<Item = usize> {
        let len = const { W::BLOCKS.lens[LEVEL] };
        0..if const { LEVEL == LEVELS - 1 && matches!(W::BLOCKS.line, Line::Widening) } {
            black_box(len / LONG_LOOP) * LONG_LOOP
        } else {
            len
        }
    }

    /// The element that is `steps` on must be the nest's. With `fetched`, its source is on the stack.
    #[inline(always)]
    unsafe fn advance<const LEVEL: usize>(mut at: At, frame: Frame, steps: usize, fetched: bool) -> At {
        let Loop { from, to, axis, backwards, .. } = const { W::BLOCKS.loops[LEVEL] };
        if const { matches!(W::NEST.manner, Manner::Map { indexed: true }) } {
            at.index[axis] = at.index[axis].wrapping_add(if backwards { steps.wrapping_neg() } else { steps });
        }
        // SAFETY: the frame has these scales, and both addresses are an element's.
        unsafe {
            let from = match fetched {
                true => const { (W::BLOCKS.stride(LEVEL) * size_of::<C::From>()) as isize },
                false => frame.resolve(const { W::NEST.from.slot }, from),
            };
            at.source = at.source.offset(steps as isize * from);
            at.target = at.target.offset(steps as isize * frame.resolve(const { W::NEST.to.slot }, to));
        }
        at
    }

    /// This and the next three convert the block that starts at `at`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn fetch(at: At, frame: Frame, convert: &C) {
        let mut stage = MaybeUninit::<Stage>::uninit();
        let stage = stage.as_mut_ptr().cast();
        // SAFETY: these are the ends of a block, which fits the stage and its alignment.
        unsafe {
            copy(W::FETCH, [stage, at.source.cast_mut()], frame.view(const { W::NEST.from.slot }));
            Self::UNFETCHED(At { source: stage, ..at }, frame, convert);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn deliver(at: At, frame: Frame, convert: &C) {
        let mut stage = MaybeUninit::<Stage>::uninit();
        let stage = stage.as_mut_ptr().cast();
        // SAFETY: as in `fetch`.
        unsafe {
            Self::flat(At { target: stage, ..at }, frame, convert);
            copy(W::DELIVER, [at.target, stage], frame.view(const { W::NEST.to.slot }));
        }
    }

    #[inline(always)]
    unsafe fn flat(at: At, _: Frame, convert: &C) {
        let len = const { W::BLOCKS.len() };
        // SAFETY: the block is this many elements on each side, and nothing else
        // uses those of the target. A table is of bytes, and its block fills vectors.
        unsafe {
            if let (Some(translate), Some(table)) = (W::TRANSLATE, convert.table()) {
                return translate(table, from_raw_parts(at.source, len), from_raw_parts_mut(at.target.cast(), len));
            }
            let each = const { Self::each as unsafe fn(&mut [MaybeUninit<C::To>], At, &C) };
            each(from_raw_parts_mut(at.target.cast(), len), at, convert);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn by_lines(at: At, frame: Frame, convert: &C) {
        let solid = const { if matches!(W::BLOCKS.line, Line::Scattered) { 0 } else { W::BLOCKS.stride(LEVELS - 3) } };
        let line = const { Self::line as unsafe fn(&mut [MaybeUninit<C::To>], At, Frame, &C) };
        // SAFETY: a solid line is elements of the target, which nothing else uses.
        unsafe {
            loops!(at, frame, in_block, W::BLOCKS.fetches, {
                line(from_raw_parts_mut(at.target.cast(), solid), at, frame, convert);
            }, 0 1 2 3 4);
        }
    }

    /// This and `line` are called through a pointer, and are not `inline(always)`,
    /// so that the optimiser sees their `&mut` before it inlines them. It then
    /// knows that a store changes nothing that is read.
    #[inline]
    unsafe fn each(target: &mut [MaybeUninit<C::To>], at: At, convert: &C) {
        for (nth, place) in target.iter_mut().enumerate() {
            // SAFETY: the source has as many aligned, valid elements.
            place.write(convert.convert(&at.index, unsafe { at.source.cast::<C::From>().add(nth).read() }));
        }
    }

    /// The last two loops. Unless they are scattered, `solid` must be their elements in the target.
    #[inline]
    unsafe fn line(solid: &mut [MaybeUninit<C::To>], mut at: At, frame: Frame, convert: &C) {
        if const { !matches!(W::BLOCKS.line, Line::Scattered) } {
            at.target = solid.as_mut_ptr().cast();
        }
        // SAFETY: each step is inside the block. A periodic line is at least a long loop.
        unsafe {
            if const { matches!(W::BLOCKS.line, Line::Periodic) } {
                for start in starts(const { W::BLOCKS.lens[5] }, LONG_LOOP) {
                    let at = Self::advance::<5>(at, frame, start, W::BLOCKS.fetches);
                    unroll!(step in LONG_LOOP => Self::last_loop(Self::advance::<5>(at, frame, step, W::BLOCKS.fetches), frame, convert));
                }
            } else {
                loops!(at, frame, in_block, W::BLOCKS.fetches, { Self::last_loop(at, frame, convert) }, 5);
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn last_loop(at: At, frame: Frame, convert: &C) {
        // SAFETY: the loop visits aligned elements, and those of the source are valid.
        unsafe {
            loops!(
                at,
                frame,
                in_block,
                W::BLOCKS.fetches,
                {
                    at.target.cast::<C::To>().write(convert.convert(&at.index, at.source.cast::<C::From>().read()));
                },
                6
            );
        }
    }
}

/// `ends` must be the target and the source of `copy`, and `view` the one that has any scales.
#[inline(always)]
unsafe fn copy(copy: Option<unsafe fn(Frame)>, ends: [*mut u8; 2], view: *mut u8) {
    if let Some(copy) = copy {
        // SAFETY: the caller's promise is the one needed.
        unsafe { copy(Frame { firsts: ends.as_ptr(), views: [view; 2].as_ptr() }) }
    }
}
