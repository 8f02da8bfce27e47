//! Buffers whose strides are all given at run time. A plan is made for each
//! usual layout, and the first one that the strides agree with is run.

use super::description::{Described, Nests, Work};
use super::maps::Converters;
use super::stages::{Best, Entry, Runner, stages};
use crate::base::shape::for_range;
use crate::base::stride::Stride;
use crate::base::unroll::unroll;
use crate::engine::arch::MICROCONTROLLER;
use crate::engine::kernel::Frame;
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
pub(crate) unsafe fn perform<D: Described, C: Converters>(frame: Frame, turn: usize) {
    // SAFETY: the caller's promise is the one needed.
    unsafe { (const { entry::<D, Best<C>>() })(frame, turn) }
}

pub(super) const fn entry<D: Described, R: Runner>() -> Entry {
    let mut is_erased = D::BUFFERS.whole.is_erased();
    for_range!(part in 0, D::BUFFERS.parts.len() => is_erased |= D::BUFFERS.parts[part].is_erased());
    let may_guess = is_erased && D::BUFFERS.slots() <= MAX_SLOTS && !is_tiny(Work::<D>::NESTS);
    if may_guess { with_guesses::<D, R> } else { stages::<Work<D>, R>() }
}

unsafe fn with_guesses<D: Described, R: Runner>(frame: Frame, turn: usize) {
    macro_rules! guess {
        ($($adjacent:literal)+) => { $(guess!(@one $adjacent, true); guess!(@one $adjacent, false);)+ };
        (@one $adjacent:literal, $packed:literal) => {
            if let Some(run) = const { if_worthwhile::<Guessed<D, $adjacent, $packed>, R>() }
                && agrees::<Guessed<D, $adjacent, $packed>>(frame)
            {
                return run(frame, turn);
            }
        };
    }
    // SAFETY: the caller's promise is passed on. A guess that the strides agree
    // with describes the same elements.
    unsafe {
        guess!(0 1 2 3 4 5);
        (const { stages::<Work<D>, R>() })(frame, turn);
    }
}

struct Guessed<D, const ADJACENT: usize, const PACKED: bool>(PhantomData<D>);

impl<D: Described, const ADJACENT: usize, const PACKED: bool> Described for Guessed<D, ADJACENT, PACKED> {
    const OPERATION: Operation = D::OPERATION;
    const BUFFERS: Buffers<'static> =
        Buffers { guess: Some(Guess { adjacent: ADJACENT, packed: PACKED }), ..D::BUFFERS };
    type Room = D::Room;
}

/// The plan for a guess, unless it would gain too little to be worth its code.
const fn if_worthwhile<G: Described, R: Runner>() -> Option<Entry> {
    let Some(guess) = G::BUFFERS.guess else { return None };
    for_range!(slot in 0, G::BUFFERS.slots() => {
        let buffer = G::BUFFERS.unguessed(slot);
        match guess.strides(buffer) {
            _ if !buffer.is_erased() => {}
            Some([(axis, _), _]) if !guess.packed || buffer.lens[axis] <= MAX_PARTS => {}
            _ => return None,
        }
    });
    if MICROCONTROLLER && (guess.adjacent > 0 || guess.packed) { None } else { Some(run::<G, R>) }
}

#[inline(always)]
unsafe fn run<G: Described, R: Runner>(frame: Frame, turn: usize) {
    // SAFETY: the caller's promise is the one needed.
    unsafe { (const { stages::<Work<G>, R>() })(frame, turn) }
}

/// The frame must hold the buffers of `G`.
#[inline(always)]
unsafe fn agrees<G: Described>(frame: Frame) -> bool {
    let mut agrees = true;
    unroll!(slot in G::BUFFERS.slots() => if let Some(guessed) = const { assumptions(&G::BUFFERS) }[slot] {
        // SAFETY: the stride is one of those of the buffer in this slot.
        agrees &= guessed.iter().all(|&(given, bytes)| unsafe { frame.resolve(slot, given) } == bytes);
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
