//! Nested loops with constant bounds, one function for each level.
//!
//! Each level reaches the next through a constant function pointer, so only the
//! levels that exist are built, and they are all inlined into one function.

use super::position::Position;
use crate::base::shape::{Index, MAX_RANK, min};
use crate::base::unroll::unroll;
use crate::engine::arch::{HAS_VECTORS, USES_KERNELS, VECTORISES, keep_steps_apart, scalar_unit};
use crate::engine::kernel::Memory;
use crate::engine::plan::{ConstNests, Loop, MAX_MIXED};
use crate::engine::select::{Exclusive, FEW_AMOUNTS, LONG_LOOP, Line, rolls_by_windows, stays_scalar};
use core::hint::black_box;
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ptr::slice_from_raw_parts_mut;

/// Up to this many steps, a rolled last loop picks each source by a number that is worked out
/// once. As two loops, mapped rows of 3 took six times as long, and rows of 24 no longer.
const SHORT_ROLL: usize = 16;

/// The optimiser writes out this many rounds of a periodic line, and their indices become
/// constants. Kept from that, a map of 64 pixels by their column took three times as long.
const FEW_ROUNDS: usize = 4;

/// Whether the optimiser makes vector loops of these.
const IS_VECTORISED: bool = HAS_VECTORS && VECTORISES && USES_KERNELS;

/// The loops of `N` nests from some level on. The last argument is the amount of a roll.
pub(crate) type Level<const N: usize> = unsafe fn(&[Position; N], Memory, usize);

/// Loops that up to `N` nests have in common, and what is done inside them.
pub(crate) trait ConstLoops<const N: usize>: ConstNests {
    /// The level at which `INNERMOST` takes over.
    const END: usize;
    const INNERMOST: Level<N>;
    /// The steps that each loop takes at a time. The last time is moved back to end with the loop.
    const STEPS: Index = [1; MAX_RANK];
    const LINE: Line = Line::AsTheyAre;
    const EXCLUSIVE: Option<Exclusive> = None;
}

pub(crate) struct Levels<W, const N: usize>(PhantomData<W>);

type Borrowed<'a> = &'a mut [MaybeUninit<u8>];

/// A position's source and converter.
type Reads = (*const u8, *const u8);

// Each function here has the kernels' contract. `origin` must be the cells at which its level starts.
impl<W: ConstLoops<N>, const N: usize> Levels<W, N> {
    const LAST: Loop = W::NESTS[0].loops[W::END.saturating_sub(1)];

    pub(crate) const fn from(level: usize) -> Level<N> {
        match W::EXCLUSIVE {
            Some(exclusive) if exclusive.level == level => Self::borrow_targets,
            _ => Self::unborrowed_from(level),
        }
    }

    const fn unborrowed_from(level: usize) -> Level<N> {
        match level {
            _ if level == W::END => W::INNERMOST,
            0 => Self::of_kind::<0>(),
            1 => Self::of_kind::<1>(),
            2 => Self::of_kind::<2>(),
            3 => Self::of_kind::<3>(),
            4 => Self::of_kind::<4>(),
            _ => Self::of_kind::<5>(),
        }
    }

    const fn of_kind<const LEVEL: usize>() -> Level<N> {
        let (each, is_last) = (&W::NESTS[0].loops[LEVEL], LEVEL + 1 == W::NESTS[0].depth);
        match W::LINE {
            _ if each.rolled > 0 && is_last && each.len <= SHORT_ROLL => Self::short_roll::<LEVEL>,
            _ if each.rolled > 0 && is_last && IS_VECTORISED && rolls_by_windows(&W::NESTS[0]) => {
                Self::roll_by_windows::<LEVEL>
            }
            _ if each.rolled > 0 => Self::roll::<LEVEL>,
            _ if IS_VECTORISED && LEVEL + 2 == W::END && Self::LAST.rolled > 0 && Self::LAST.len <= FEW_AMOUNTS => {
                Self::by_amounts::<LEVEL>
            }
            _ if W::STEPS[LEVEL] > 1 => Self::by_blocks::<LEVEL>,
            Line::Periodic if LEVEL + 2 == W::END => Self::periodic::<LEVEL>,
            Line::Widening if is_last => Self::widening::<LEVEL>,
            _ => Self::by_steps::<LEVEL>,
        }
    }

    #[inline(always)]
    unsafe fn by_steps<const LEVEL: usize>(origin: &[Position; N], memory: Memory, up: usize) {
        let (mut here, mut step) = (*origin, 0);
        // Unoptimised, a `for` would be a call for each step.
        while step < const { W::NESTS[0].loops[LEVEL].len } {
            // SAFETY: the step is inside the loop.
            unsafe { Self::visit::<LEVEL>(&mut here, origin, (step, step), memory, up) };
            step = step.wrapping_add(1);
        }
    }

    #[inline(always)]
    unsafe fn by_amounts<const LEVEL: usize>(origin: &[Position; N], memory: Memory, up: usize) {
        const { assert!(FEW_AMOUNTS == 4) };
        // SAFETY: the contract is passed on. `up` is less than the rolled loop's length, so one amount is it.
        unroll!(@rounds amount, Self::LAST.len, if up == amount { unsafe { Self::by_steps::<LEVEL>(origin, memory, amount) } }, 0 1 2 3);
    }

    #[inline(always)]
    unsafe fn by_blocks<const LEVEL: usize>(origin: &[Position; N], memory: Memory, up: usize) {
        let (mut here, (len, block)) = (*origin, const { (W::NESTS[0].loops[LEVEL].len, W::STEPS[LEVEL]) });
        for nth in 0..const { W::NESTS[0].loops[LEVEL].len.div_ceil(W::STEPS[LEVEL]) } {
            let start = min(nth * block, len - block);
            // SAFETY: the block ends inside the loop.
            unsafe { Self::visit::<LEVEL>(&mut here, origin, (start, start), memory, up) };
        }
    }

    #[inline(always)]
    unsafe fn periodic<const LEVEL: usize>(origin: &[Position; N], memory: Memory, up: usize) {
        let (mut here, len) = (*origin, const { W::NESTS[0].loops[LEVEL].len });
        for nth in 0..const { W::NESTS[0].loops[LEVEL].len.div_ceil(LONG_LOOP) } {
            let start = min(nth * LONG_LOOP, len - LONG_LOOP);
            // SAFETY: a periodic line's loop has at least this many steps, so all are inside it.
            unroll!(step in LONG_LOOP => unsafe { Self::visit::<LEVEL>(&mut here, origin, (start + step, start + step), memory, up) });
            // AVX-512 would otherwise gather and scatter across the rounds, which took up to five times as long.
            if const { W::NESTS[0].loops[LEVEL].len > FEW_ROUNDS * LONG_LOOP } {
                keep_steps_apart();
            }
        }
    }

    #[inline(always)]
    unsafe fn widening<const LEVEL: usize>(origin: &[Position; N], memory: Memory, up: usize) {
        let mut here = *origin;
        for step in 0..black_box(const { W::NESTS[0].loops[LEVEL].len / LONG_LOOP }).wrapping_mul(LONG_LOOP) {
            // SAFETY: the bound is the loop's length, which is a multiple of a long loop.
            unsafe { Self::visit::<LEVEL>(&mut here, origin, (step, step), memory, up) };
        }
    }

    #[inline(always)]
    unsafe fn roll<const LEVEL: usize>(origin: &[Position; N], memory: Memory, up: usize) {
        let (mut here, (wrapped, rest), mut step) = (*origin, const { W::NESTS[0].loops[LEVEL] }.rolled_steps(up), 0);
        // SAFETY: `wrapped` and `rest` add up to the loop's length, so all these steps are inside it.
        unsafe {
            while step < wrapped {
                Self::visit::<LEVEL>(&mut here, origin, (rest.wrapping_add(step), step), memory, up);
                step = step.wrapping_add(1);
            }
            step = 0;
            while step < rest {
                Self::visit::<LEVEL>(&mut here, origin, (step, wrapped.wrapping_add(step)), memory, up);
                step = step.wrapping_add(1);
            }
        }
    }

    #[inline(always)]
    unsafe fn roll_by_windows<const LEVEL: usize>(origin: &[Position; N], memory: Memory, up: usize) {
        let (mut here, (wrapped, rest)) = (*origin, const { W::NESTS[0].loops[LEVEL] }.rolled_steps(up));
        // Each stretch takes the longest window that fits it.
        macro_rules! stretch {
            ($from:expr, $to:expr, $count:ident: $($window:literal)+) => {
                $(if $count >= $window {
                    let mut next = 0;
                    while next < $count {
                        let start = min(next, $count.wrapping_sub($window));
                        next = next.wrapping_add($window);
                        unroll!(step in $window => {
                            let steps = (start.wrapping_add(step).wrapping_add($from), start.wrapping_add(step).wrapping_add($to));
                            // SAFETY: as in `roll`, and the window ends inside its stretch.
                            unsafe { Self::visit::<LEVEL>(&mut here, origin, steps, memory, up) }
                        });
                    }
                } else)+ {}
            };
        }
        stretch!(rest, 0, wrapped: 16 4 1);
        stretch!(0, wrapped, rest: 16 4 1);
    }

    #[inline(always)]
    unsafe fn short_roll<const LEVEL: usize>(origin: &[Position; N], memory: Memory, up: usize) {
        let (mut here, (wrapped, rest)) = (*origin, const { W::NESTS[0].loops[LEVEL] }.rolled_steps(up));
        unroll!(step in W::NESTS[0].loops[LEVEL].len => {
            let from = if step < wrapped { rest.wrapping_add(step) } else { step.wrapping_sub(wrapped) };
            // SAFETY: as in `roll`.
            unsafe { Self::visit::<LEVEL>(&mut here, origin, (from, step), memory, up) };
        });
    }

    /// Runs the next level at these steps in the source and in the target, which must be inside the loop.
    #[inline(always)]
    unsafe fn visit<const LEVEL: usize>(
        here: &mut [Position; N],
        origin: &[Position; N],
        steps: (usize, usize),
        memory: Memory,
        up: usize,
    ) {
        // SAFETY: the caller's promise is the one needed.
        unsafe {
            here[0].advance::<W, 0, LEVEL>(&origin[0], steps, memory);
            if let Some(advance) =
                const { if N > 1 { Some(Self::advance_others::<LEVEL> as unsafe fn(&mut _, &_, _, _)) } else { None } }
            {
                advance(here, origin, steps, memory);
            }
            (const { Self::from(LEVEL + 1) })(here, memory, up);
        }
        if const { IS_VECTORISED && matches!(W::LINE, Line::AsTheyAre) && stays_scalar(W::NESTS, LEVEL, scalar_unit(false)) }
        {
            keep_steps_apart();
        }
    }

    #[inline(always)]
    unsafe fn advance_others<const LEVEL: usize>(
        here: &mut [Position; N],
        origin: &[Position; N],
        steps: (usize, usize),
        memory: Memory,
    ) {
        const { assert!(MAX_MIXED == 4) };
        macro_rules! advance {
            ($($nth:literal)+) => {$(if const { $nth < W::NESTS.len() } {
                // SAFETY: the nests share this loop.
                unsafe { here[$nth % N].advance::<W, $nth, LEVEL>(&origin[$nth % N], steps, memory) };
            })+};
        }
        advance!(1 2 3);
    }

    #[inline(always)]
    unsafe fn borrow_targets(origin: &[Position; N], memory: Memory, up: usize) {
        let (lens, before) = const { (W::EXCLUSIVE.unwrap().lens, W::EXCLUSIVE.unwrap().targets[0].unwrap()) };
        let with_borrows = const { Self::with_borrows as unsafe fn(Borrowed<'_>, Borrowed<'_>, _, _, _, _, &_, _, _) };
        let [a, b, c, d] = [&origin[0], &origin[1 % N], &origin[2 % N], &origin[3 % N]];
        // SAFETY: by `select::exclusive`, these bytes are elements of the targets or gaps that they
        // own, and nothing but these loops uses them. In a join, the second is empty.
        unsafe {
            with_borrows(
                &mut *slice_from_raw_parts_mut(a.target.sub(before).cast(), lens[0]),
                &mut *slice_from_raw_parts_mut(b.target.cast(), lens[1]),
                (a.source, a.converter),
                (b.source, b.converter),
                (c.source, c.converter),
                (d.source, d.converter),
                origin,
                memory,
                up,
            );
        }
    }

    /// It is called through a pointer, and is not `inline(always)`, so that the optimiser sees its `&mut`s
    /// before it inlines it. What the nests read comes as arguments too. Were those pointers loaded
    /// here, LLVM would have to rule out that a target escaped, and it gives up after 100 uses of one.
    #[inline]
    #[expect(clippy::too_many_arguments, reason = "an array of them would be passed in memory")]
    unsafe fn with_borrows(
        first: Borrowed<'_>,
        second: Borrowed<'_>,
        a: Reads,
        b: Reads,
        c: Reads,
        d: Reads,
        origin: &[Position; N],
        memory: Memory,
        up: usize,
    ) {
        let (mut here, first) = (*origin, first.as_mut_ptr().cast::<u8>());
        let Exclusive { lens, targets, slide_source, .. } = const { W::EXCLUSIVE.unwrap() };
        // SAFETY: each offset is inside `first`, and gives the address that the position had.
        unsafe {
            unroll!(@rounds nth, N, {
                (here[nth].source, here[nth].converter) = [a, b, c, d][nth];
                if let Some(start) = targets[nth] {
                    here[nth].target = first.add(start);
                }
            }, 0 1 2 3);
            if let Some(start) = slide_source {
                here[0].source = first.add(start);
            }
            if lens[1] > 0 {
                here[1 % N].target = second.as_mut_ptr().cast();
            }
            (const { Self::unborrowed_from(W::EXCLUSIVE.unwrap().level) })(&here, memory, up);
        }
    }
}
