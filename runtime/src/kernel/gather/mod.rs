//! The kernel for short runs, which builds each vector of a target from
//! shuffled loads of the sources.
//!
//! It works on blocks of rows. A block's program is made at compile time by
//! [`plan`], and touches nothing outside the block. The last block is moved
//! back to end on the last row, so there is no scalar tail.

mod plan;
mod taps;
#[cfg(test)]
mod tests;

use super::unroll::unroll;
use super::vector::Shuffle;
use super::{Ends, Task};
use crate::shape::{max, min};
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use plan::Program;
use taps::{SLOTS, Step};

pub(super) struct Gather<V, W>(PhantomData<(V, W)>);

/// What one tap leaves for the next.
struct Registers<V> {
    built: MaybeUninit<V>,
    held: MaybeUninit<V>,
    saved: [MaybeUninit<V>; SLOTS],
}

impl<V: Shuffle, W: Task> Gather<V, W> {
    const PROGRAM: &'static Program = &Program::new(&W::ROWS, W::TRANSPOSITION, V::UNIT);

    /// Whether this kernel can do the task, and is the one to prefer.
    pub(super) const APPLIES: bool = Self::PROGRAM.rows > 0;

    /// Short programs are repeated, so that the loop's own work is small beside theirs.
    const BLOCKS_PER_ROUND: usize = min(16usize.div_ceil(max(Self::PROGRAM.len, 1)), 8);

    /// # Safety
    ///
    /// See [`super`]. The kernel must apply, and the processor must support `V`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) unsafe fn rows<const N: usize>(ends: Ends<N>) {
        let (count, step, per_round) = (W::ROWS.count, Self::PROGRAM.rows, Self::BLOCKS_PER_ROUND);
        let rounds = count / step / per_round;
        // SAFETY: a block has at most `count` rows, and each one starts early
        // enough to end by the last row.
        unsafe {
            for round in 0..rounds {
                unroll!(nth in Self::BLOCKS_PER_ROUND => Self::block(&ends, (round * per_round + nth) * step));
            }
            for nth in rounds * per_round..count.div_ceil(step) {
                Self::block(&ends, min(nth * step, count - step));
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn block<const N: usize>(ends: &Ends<N>, row: usize) {
        let empty = MaybeUninit::uninit();
        let mut registers = Registers { built: empty, held: empty, saved: [empty; SLOTS] };
        macro_rules! groups {
            ($($first:literal)+) => {$(
                if const { $first < Self::PROGRAM.len } {
                    // SAFETY: the caller's promise is passed on.
                    unsafe { Self::group::<$first, N>(ends, row, &mut registers) };
                }
            )+};
        }
        const { assert!(taps::MAX_TAPS == 128) };
        groups!(0 16 32 48 64 80 96 112);
    }

    /// As many taps as `unroll!` writes out.
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn group<const FIRST: usize, const N: usize>(ends: &Ends<N>, row: usize, registers: &mut Registers<V>) {
        // SAFETY: the caller's promise is passed on.
        unroll!(nth in Self::PROGRAM.group_len(FIRST) => unsafe { Self::tap(FIRST + nth, ends, row, registers) });
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn tap<const N: usize>(nth: usize, ends: &Ends<N>, row: usize, registers: &mut Registers<V>) {
        let (rows, tap) = (&W::ROWS, &Self::PROGRAM.taps[nth]);
        // SAFETY:
        // - The block's rows exist and the tap's part is kept, and
        //   `Program::check` showed the windows and the store to be inside it.
        // - Any bytes are a valid `V`, so the registers are always valid.
        // - The taps of one vector select distinct bytes, as merging needs.
        // - The caller vouches for the processor.
        unsafe {
            let whole = ends.whole.add(row * rows.width);
            let part = ends.parts[tap.part].add(row * rows.runs[tap.part].len);
            let (source, target) = if rows.joins() { (part, whole) } else { (whole, part) };
            let [low, high] = tap.windows;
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
                Step::Pair if V::PAIRS => V::merge_pair((!tap.first).then_some(built), [held, loaded], &tap.mask),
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
