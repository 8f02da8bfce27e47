//! Buffers whose strides are all given at run time. A plan is made for each
//! usual layout, and the first one that the strides agree with is run.

use super::description::{ConstDescription, PlanOf};
use super::roll::{plan_entry, wrapped};
use super::stages::{Best, PlanEntry, StageHandler};
use crate::base::shape::{MAX_RANK, for_range, max};
use crate::base::stride::{Gaps, Stride};
use crate::base::unroll::unroll;
use crate::engine::arch::{USES_KERNELS, Unit, scalar_unit};
use crate::engine::kernel::{Converters, Memory};
use crate::engine::plan::{Buffers, ConstNests, Guess, MAX_PARTS, Operation};
use crate::engine::select::is_tiny;
use core::marker::PhantomData;

/// No guess is made for a call with more buffers than this.
const MAX_SLOTS: usize = 1 + MAX_PARTS;

/// Runs a description as fast as this processor can. `by` is the amount, if it is a roll.
///
/// # Safety
///
/// See [`super`].
#[inline(always)]
pub(crate) unsafe fn perform<D: ConstDescription, C: Converters>(memory: Memory, by: isize) {
    let mut up = 0;
    if const { matches!(D::OPERATION, Operation::Roll(_)) } {
        let len = const {
            if let Operation::Roll(axis @ ..MAX_RANK) = D::OPERATION { max(D::BUFFERS.whole.lens[axis], 1) } else { 1 }
        };
        up = wrapped(by, len, const { scalar_unit(false) });
    }
    // SAFETY: the caller's promise is passed on, and `up` is less than the axis.
    unsafe { (const { entry::<D, Best<C>>() })(memory, up) }
}

pub(super) const fn entry<D: ConstDescription, R: StageHandler>() -> PlanEntry {
    let mut is_erased = D::BUFFERS.whole.is_erased();
    for_range!(part in 0, D::BUFFERS.parts.len() => is_erased |= D::BUFFERS.parts[part].is_erased());
    let may_guess = is_erased && D::BUFFERS.slots() <= MAX_SLOTS && !is_tiny(PlanOf::<D>::NESTS);
    if may_guess { with_guesses::<D, R> } else { plan_entry::<D, R>() }
}

unsafe fn with_guesses<D: ConstDescription, R: StageHandler>(memory: Memory, up: usize) {
    macro_rules! guess {
        ($($adjacent:literal)+) => { $(guess!($adjacent, 1, true); guess!($adjacent, 1, false);)+ };
        ($adjacent:literal, $step:literal, $packed:literal) => {
            if let Some(entry) = const { if_worthwhile::<Guessed<D, $adjacent, $step, $packed>, R>() }
                && entry(memory, up)
            {
                return;
            }
        };
    }
    // SAFETY: the caller's promise is passed on. A guess that the strides agree
    // with describes the same elements.
    unsafe {
        guess!(0 1 2 3 4 5);
        guess!(0, -1, true);
        guess!(0, 2, false);
        (const { plan_entry::<D, R>() })(memory, up);
    }
}

struct Guessed<D, const ADJACENT: usize, const STEP: isize, const PACKED: bool>(PhantomData<D>);

impl<D: ConstDescription, const ADJACENT: usize, const STEP: isize, const PACKED: bool> ConstDescription
    for Guessed<D, ADJACENT, STEP, PACKED>
{
    const OPERATION: Operation = D::OPERATION;
    const BUFFERS: Buffers<'static> =
        Buffers { guess: Some(Guess { adjacent: ADJACENT, step: STEP, packed: PACKED }), ..D::BUFFERS };
    type Capacity = D::Capacity;
}

/// The plan for a guess, unless it would gain too little to be worth its code.
const fn if_worthwhile<G: ConstDescription, R: StageHandler>() -> Option<unsafe fn(Memory, usize) -> bool> {
    let Some(guess) = G::BUFFERS.guess else { return None };
    for_range!(slot in 0, G::BUFFERS.slots() => {
        let buffer = G::BUFFERS.unguessed(slot);
        match guess.strides(buffer) {
            _ if !buffer.is_erased() => {}
            _ if guess.step == 2 && (slot == 0 || matches!(buffer.end.gaps, Gaps::Foreign)) => return None,
            Some([(axis, _), _]) if !guess.packed || buffer.lens[axis] <= MAX_PARTS => {}
            _ => return None,
        }
    });
    let is_worthwhile = match R::UNIT {
        Unit::Words(_) => guess.adjacent == 0 && guess.step == 1 && !guess.packed,
        _ => USES_KERNELS || (guess.adjacent == 0 && guess.step != 2),
    };
    if is_worthwhile { Some(try_guess::<G, R>) } else { None }
}

/// Runs the plan for a guess, if the strides agree with it.
#[inline(always)]
unsafe fn try_guess<G: ConstDescription, R: StageHandler>(memory: Memory, up: usize) -> bool {
    // SAFETY: the caller's promise is the one needed.
    unsafe {
        let agrees = agrees::<G>(memory);
        if agrees {
            (const { plan_entry::<G, R>() })(memory, up);
        }
        agrees
    }
}

/// `memory` must hold the buffers of `G`.
#[inline(always)]
unsafe fn agrees<G: ConstDescription>(memory: Memory) -> bool {
    let mut agrees = true;
    unroll!(slot in G::BUFFERS.slots() => if let Some(guessed) = const { assumptions(&G::BUFFERS) }[slot] {
        // SAFETY: the stride is one of those of the buffer in this slot.
        agrees &= guessed.iter().all(|&(given, bytes)| unsafe { memory.resolve(slot, given) } == bytes);
    });
    agrees
}

/// For each erased buffer, two of its strides and the values that the guess gives them.
const fn assumptions(buffers: &Buffers<'_>) -> [Option<[(Stride, isize); 2]>; MAX_SLOTS] {
    let mut assumptions = [None; MAX_SLOTS];
    for_range!(slot in 0, buffers.slots() => {
        let buffer = buffers.unguessed(slot);
        if let Some([(axis, bytes), (next, next_bytes)]) = buffers.guessed_strides(buffer) {
            assumptions[slot] = Some([(buffer.strides[axis], bytes), (buffer.strides[next], next_bytes)]);
        }
    });
    assumptions
}
