//! The kernel for short runs, which builds each vector of a target from
//! shuffled loads of the sources.
//!
//! It runs a [`Program`] on each block of rows. The last block is moved back to
//! end on the last whole row.

use super::frame::Frame;
use super::runs;
use super::task::{Ends, Task, for_each_place};
use crate::base::shape::min;
use crate::base::unroll::unroll;
use crate::engine::arch::{Kernel, Vector};
use crate::engine::plan::MAX_PARTS;
use crate::engine::select::{Leaf, MAX_TAPS, Program, SLOTS, Step};
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ptr::copy_nonoverlapping;

pub(crate) struct Gather<V, W>(PhantomData<(V, W)>);

/// What one tap leaves for the next.
struct Registers<V> {
    built: MaybeUninit<V>,
    held: MaybeUninit<V>,
    saved: [MaybeUninit<V>; SLOTS],
}

impl<V: Vector, W: Task> Kernel for Gather<V, W> {
    type Arguments = Frame;

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn run(frame: Frame) {
        let (count, step, per_round) = const { (W::ROWS.whole_rows, Self::PROGRAM.rows, Self::BLOCKS_PER_ROUND) };
        let (rounds, mut lanes) = (count / step / per_round, [MaybeUninit::<V>::uninit(); MAX_PARTS]);
        // SAFETY: the contract is passed on. A block has at most `count` rows,
        // and each one starts early enough to end by the last row.
        unsafe {
            for_each_place!(W, frame, |mut ends| {
                if const { Self::PROGRAM.held != 0 } {
                    unroll!(part in W::ROWS.parts => Self::hold(&mut ends, part, &raw mut lanes[part]));
                }
                for round in 0..rounds {
                    unroll!(nth in Self::BLOCKS_PER_ROUND => Self::block(&ends, (round * per_round + nth) * step));
                }
                for nth in rounds * per_round..count.div_ceil(step) {
                    Self::block(&ends, min(nth * step, count - step));
                }
                if const { W::ROWS.whole_rows < W::ROWS.count } {
                    runs::row::<W>(&ends, count);
                }
            });
        }
    }
}

impl<V: Vector, W: Task> Gather<V, W> {
    const PROGRAM: &'static Program = match W::LEAF {
        Leaf::Gather(program) => program,
        _ => unreachable!(),
    };

    /// Short programs are repeated, so that the loop's own work is small beside theirs.
    const BLOCKS_PER_ROUND: usize = min(16usize.div_ceil(Self::PROGRAM.len), 8);

    /// Moves a part that is the same in every row to where a whole lane can be loaded.
    #[inline(always)]
    unsafe fn hold(ends: &mut Ends, part: usize, lane: *mut MaybeUninit<V>) {
        if Self::PROGRAM.held >> part & 1 == 1 {
            // SAFETY: a held part spans less than a lane from its pointer, all
            // of which may be read. The caller's local overlaps nothing.
            unsafe { copy_nonoverlapping(ends.parts[part].first, lane.cast(), W::ROWS.runs[part].span.1 as usize) };
            ends.parts[part].first = lane.cast();
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn block(ends: &Ends, row: usize) {
        let empty = MaybeUninit::uninit();
        let mut registers = Registers { built: empty, held: empty, saved: [empty; SLOTS] };
        macro_rules! groups {
            ($($first:literal)+) => {$(
                if const { $first < Self::PROGRAM.len } {
                    // SAFETY: the caller's promise is passed on.
                    unsafe { Self::group::<$first>(ends, row, &mut registers) };
                }
            )+};
        }
        const { assert!(MAX_TAPS == 128) };
        groups!(0 16 32 48 64 80 96 112);
    }

    /// As many taps as `unroll!` writes out.
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn group<const FIRST: usize>(ends: &Ends, row: usize, registers: &mut Registers<V>) {
        // SAFETY: the caller's promise is passed on.
        unroll!(nth in Self::PROGRAM.group_len(FIRST) => unsafe { Self::tap(FIRST + nth, ends, row, registers) });
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn tap(nth: usize, ends: &Ends, row: usize, registers: &mut Registers<V>) {
        let tap = &Self::PROGRAM.taps[nth];
        // SAFETY:
        // - The block's rows exist, and `Program::check` showed the windows and
        //   the store to be inside it. A program is made only for sources whose
        //   gaps may be read, and for targets that have none.
        // - Any bytes are a valid `V`, so the registers are always valid.
        // - The taps of one vector select distinct bytes, as merging needs.
        // - The caller vouches for the processor.
        unsafe {
            let (whole, part) = ends.row::<W>(row, tap.part);
            let (source, target) = if const { W::ROWS.joins } { (part, whole) } else { (whole, part) };
            let (source, [low, high]) = (source.offset(tap.lowest), tap.windows);
            let loaded = match tap.reuses {
                true => registers.saved[tap.slot].assume_init(),
                false if high == low + V::LANE => V::load(source.add(low)),
                false => V::load_lanes(source.add(low), source.add(high)),
            };
            registers.saved[tap.slot].write(loaded);
            let (built, held) = (registers.built.assume_init(), registers.held.assume_init());
            let built = match tap.step {
                Step::Keep => loaded,
                Step::Shuffle if tap.first => loaded.pick(&tap.mask),
                Step::Shuffle => built.merge(loaded, &tap.mask),
                Step::Pair if const { V::UNIT.is_wide() } => {
                    V::merge_pair((!tap.first).then_some(built), [held, loaded], &tap.mask)
                }
                Step::Hold | Step::Pair => built,
            };
            registers.held.write(loaded);
            registers.built.write(built);
            if let Some(offset) = tap.store {
                built.store(target.add(offset));
            }
        }
    }
}
