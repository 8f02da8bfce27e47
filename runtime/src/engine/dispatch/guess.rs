//! Buffers whose strides are all given at run time. A plan is made for each
//! usual layout, and the first one that the strides agree with is run.

use super::converters::Converters;
use super::description::{ConstDescription, ConstNests, PlanOf};
use super::stages::{Best, PlanEntry, StageHandler, stages};
use crate::base::shape::for_range;
use crate::base::stride::Stride;
use crate::base::unroll::unroll;
use crate::engine::arch::Unit;
use crate::engine::kernel::Memory;
use crate::engine::plan::{Buffers, Guess, MAX_PARTS, Operation};
use crate::engine::select::is_tiny;
use core::marker::PhantomData;

/// No guess is made for a call with more buffers than this.
const MAX_SLOTS: usize = 1 + MAX_PARTS;

/// Runs a description as fast as this processor can.
///
/// # Safety
///
/// See [`super`].
#[inline(always)]
pub(crate) unsafe fn perform<D: ConstDescription, C: Converters>(memory: Memory, index_offset: usize) {
    // SAFETY: the caller's promise is the one needed.
    unsafe { (const { entry::<D, Best<C>>() })(memory, index_offset) }
}

pub(super) const fn entry<D: ConstDescription, R: StageHandler>() -> PlanEntry {
    let mut is_erased = D::BUFFERS.whole.is_erased();
    for_range!(part in 0, D::BUFFERS.parts.len() => is_erased |= D::BUFFERS.parts[part].is_erased());
    let may_guess = is_erased && D::BUFFERS.slots() <= MAX_SLOTS && !is_tiny(PlanOf::<D>::NESTS);
    if may_guess { with_guesses::<D, R> } else { stages::<PlanOf<D>, R>() }
}

unsafe fn with_guesses<D: ConstDescription, R: StageHandler>(memory: Memory, index_offset: usize) {
    macro_rules! guess {
        ($($adjacent:literal)+) => { $(guess!(@one $adjacent, true); guess!(@one $adjacent, false);)+ };
        (@one $adjacent:literal, $packed:literal) => {
            if let Some(entry) = const { if_worthwhile::<Guessed<D, $adjacent, $packed>, R>() }
                && agrees::<Guessed<D, $adjacent, $packed>>(memory)
            {
                return entry(memory, index_offset);
            }
        };
    }
    // SAFETY: the caller's promise is passed on. A guess that the strides agree
    // with describes the same elements.
    unsafe {
        guess!(0 1 2 3 4 5);
        (const { stages::<PlanOf<D>, R>() })(memory, index_offset);
    }
}

struct Guessed<D, const ADJACENT: usize, const PACKED: bool>(PhantomData<D>);

impl<D: ConstDescription, const ADJACENT: usize, const PACKED: bool> ConstDescription for Guessed<D, ADJACENT, PACKED> {
    const OPERATION: Operation = D::OPERATION;
    const BUFFERS: Buffers<'static> =
        Buffers { guess: Some(Guess { adjacent: ADJACENT, packed: PACKED }), ..D::BUFFERS };
    type Capacity = D::Capacity;
}

/// The plan for a guess, unless it would gain too little to be worth its code.
const fn if_worthwhile<G: ConstDescription, R: StageHandler>() -> Option<PlanEntry> {
    let Some(guess) = G::BUFFERS.guess else { return None };
    for_range!(slot in 0, G::BUFFERS.slots() => {
        let buffer = G::BUFFERS.unguessed(slot);
        match guess.strides(buffer) {
            _ if !buffer.is_erased() => {}
            Some([(axis, _), _]) if !guess.packed || buffer.lens[axis] <= MAX_PARTS => {}
            _ => return None,
        }
    });
    let spares_flash = matches!(R::UNIT, Unit::Words(_));
    if spares_flash && (guess.adjacent > 0 || guess.packed) { None } else { Some(guessed::<G, R>) }
}

#[inline(always)]
unsafe fn guessed<G: ConstDescription, R: StageHandler>(memory: Memory, index_offset: usize) {
    // SAFETY: the caller's promise is the one needed.
    unsafe { (const { stages::<PlanOf<G>, R>() })(memory, index_offset) }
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
