//! The kernel that converts each element. Its loops have constant bounds, so
//! that the optimiser can vectorise them with the closure inlined.

use super::convert::Convert;
use super::memory::Memory;
use crate::base::shape::{Index, starts};
use crate::base::unroll::unroll;
use crate::engine::kernel::scratch::Scratch;
use crate::engine::plan::{Action, Loop, Nest};
use crate::engine::select::{BLOCK_BYTES, Blocks, LEVELS, LONG_LOOP, Line};
use core::hint::black_box;
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::slice::{from_raw_parts, from_raw_parts_mut};

pub(crate) type Translate = unsafe fn(&[u8; 256], &[u8], &mut [MaybeUninit<u8>]);

/// What `select` chose for a map.
pub(crate) trait ConstMap {
    const NEST: &'static Nest;
    const BLOCKS: &'static Blocks;
    /// The copies between the [ends](Blocks::ends) of a block, where it has them.
    const FETCH: Option<unsafe fn(Memory)> = None;
    const DELIVER: Option<unsafe fn(Memory)> = None;
    /// The vectors' look-up in a table.
    const TRANSLATE: Option<Translate> = None;
}

pub(crate) struct Map<W, C>(PhantomData<(W, C)>);

/// An element in the source and in the target, and its index.
#[derive(Clone, Copy)]
struct Position {
    source: *const u8,
    target: *mut u8,
    index: Index,
}

/// Runs `$body` inside a loop for each level, in which `$at` moves as `$steps` says.
macro_rules! loops {
    ($at:ident, $memory:ident, $steps:ident, $fetched:expr, $body:block,) => { $body };
    ($at:ident, $memory:ident, $steps:ident, $fetched:expr, $body:block, $level:literal $($inner:literal)*) => {
        for steps in Self::$steps::<$level>() {
            let $at = Self::advance::<$level>($at, $memory, steps, $fetched);
            loops!($at, $memory, $steps, $fetched, $body, $($inner)*);
        }
    };
}

impl<W: ConstMap, C: Convert> Map<W, C> {
    /// `index_offset` is added to the index that `convert` sees, on the axis that is [rolled](Nest::rolled_axis).
    ///
    /// # Safety
    ///
    /// See [`super`]. The nest's elements must be those of `convert`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) unsafe fn execute(memory: Memory, index_offset: usize, convert: &C) {
        const {
            let Nest { from, to, .. } = W::NEST;
            assert!(LEVELS == 7 && size_of::<C::From>() == from.element.size && size_of::<C::To>() == to.element.size);
        }
        let Nest { from, to, .. } = W::NEST;
        let mut index = const { W::NEST.first_index };
        if let Some(axis) = const { W::NEST.rolled_axis } {
            index[axis] += index_offset;
        }
        let block: unsafe fn(Position, Memory, &C) =
            const { if W::BLOCKS.fetches { Self::fetch } else { Self::UNFETCHED } };
        // SAFETY: `memory` has the nest's slots and variables, and each block is
        // moved back to lie inside the loops.
        unsafe {
            let (source, target) =
                (memory.locate::<true>(from.slot, &from.start), memory.locate::<true>(to.slot, &to.start));
            let at = Position { source, target, index };
            loops!(at, memory, block_starts, false, { block(at, memory, convert) }, 0 1 2 3 4 5 6);
        }
    }

    const UNFETCHED: unsafe fn(Position, Memory, &C) = match W::BLOCKS.line {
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
    unsafe fn advance<const LEVEL: usize>(mut at: Position, memory: Memory, steps: usize, fetched: bool) -> Position {
        let Loop { from, to, axis, backwards, .. } = const { W::BLOCKS.loops[LEVEL] };
        if const { matches!(W::NEST.action, Action::Map { indexed: true }) } {
            at.index[axis] = at.index[axis].wrapping_add(if backwards { steps.wrapping_neg() } else { steps });
        }
        // SAFETY: `memory` has these variables, and both addresses are an element's.
        unsafe {
            let from = match fetched {
                true => const { (W::BLOCKS.stride(LEVEL) * size_of::<C::From>()) as isize },
                false => memory.resolve(const { W::NEST.from.slot }, from),
            };
            at.source = at.source.offset(steps as isize * from);
            at.target = at.target.offset(steps as isize * memory.resolve(const { W::NEST.to.slot }, to));
        }
        at
    }

    /// This and the next three convert the block that starts at `at`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn fetch(at: Position, memory: Memory, convert: &C) {
        let mut scratch = Scratch::<BLOCK_BYTES>::UNINIT;
        let scratch = scratch.start();
        // SAFETY: these are the ends of a block, which fits the scratch and its alignment.
        unsafe {
            copy(W::FETCH, [scratch, at.source.cast_mut()], memory.view(const { W::NEST.from.slot }));
            Self::UNFETCHED(Position { source: scratch, ..at }, memory, convert);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn deliver(at: Position, memory: Memory, convert: &C) {
        let mut scratch = Scratch::<BLOCK_BYTES>::UNINIT;
        let scratch = scratch.start();
        // SAFETY: as in `fetch`.
        unsafe {
            Self::flat(Position { target: scratch, ..at }, memory, convert);
            copy(W::DELIVER, [at.target, scratch], memory.view(const { W::NEST.to.slot }));
        }
    }

    #[inline(always)]
    unsafe fn flat(at: Position, _: Memory, convert: &C) {
        let len = const { W::BLOCKS.len() };
        // SAFETY: the block is this many elements on each side, and nothing else
        // uses those of the target. A table is of bytes, and its block fills vectors.
        unsafe {
            if let (Some(translate), Some(table)) = (W::TRANSLATE, convert.table()) {
                return translate(table, from_raw_parts(at.source, len), from_raw_parts_mut(at.target.cast(), len));
            }
            let each = const { Self::each as unsafe fn(&mut [MaybeUninit<C::To>], Position, &C) };
            each(from_raw_parts_mut(at.target.cast(), len), at, convert);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn by_lines(at: Position, memory: Memory, convert: &C) {
        let solid = const { if matches!(W::BLOCKS.line, Line::Scattered) { 0 } else { W::BLOCKS.stride(LEVELS - 3) } };
        let line = const { Self::line as unsafe fn(&mut [MaybeUninit<C::To>], Position, Memory, &C) };
        // SAFETY: a solid line is elements of the target, which nothing else uses.
        unsafe {
            loops!(at, memory, in_block, W::BLOCKS.fetches, {
                line(from_raw_parts_mut(at.target.cast(), solid), at, memory, convert);
            }, 0 1 2 3 4);
        }
    }

    /// This and `line` are called through a pointer, and are not `inline(always)`,
    /// so that the optimiser sees their `&mut` before it inlines them. It then
    /// knows that a store changes nothing that is read.
    #[inline]
    unsafe fn each(target: &mut [MaybeUninit<C::To>], at: Position, convert: &C) {
        for (nth, place) in target.iter_mut().enumerate() {
            // SAFETY: the source has as many aligned, valid elements.
            place.write(convert.convert(&at.index, unsafe { at.source.cast::<C::From>().add(nth).read() }));
        }
    }

    /// The last two loops. Unless they are scattered, `solid` must be their elements in the target.
    #[inline]
    unsafe fn line(solid: &mut [MaybeUninit<C::To>], mut at: Position, memory: Memory, convert: &C) {
        if const { !matches!(W::BLOCKS.line, Line::Scattered) } {
            at.target = solid.as_mut_ptr().cast();
        }
        // SAFETY: each step is inside the block. A periodic line is at least a long loop.
        unsafe {
            if const { matches!(W::BLOCKS.line, Line::Periodic) } {
                for start in starts(const { W::BLOCKS.lens[5] }, LONG_LOOP) {
                    let at = Self::advance::<5>(at, memory, start, W::BLOCKS.fetches);
                    unroll!(step in LONG_LOOP => Self::last_loop(Self::advance::<5>(at, memory, step, W::BLOCKS.fetches), memory, convert));
                }
            } else {
                loops!(at, memory, in_block, W::BLOCKS.fetches, { Self::last_loop(at, memory, convert) }, 5);
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn last_loop(at: Position, memory: Memory, convert: &C) {
        // SAFETY: the loop visits aligned elements, and those of the source are valid.
        unsafe {
            loops!(
                at,
                memory,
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

/// `cursors` must be the target and the source of `copy`, and `view` the one that has any variables.
#[inline(always)]
unsafe fn copy(copy: Option<unsafe fn(Memory)>, cursors: [*mut u8; 2], view: *mut u8) {
    if let Some(copy) = copy {
        // SAFETY: the caller's promise is the one needed.
        unsafe { copy(Memory { firsts: cursors.as_ptr(), views: [view; 2].as_ptr() }) }
    }
}
