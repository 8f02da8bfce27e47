//! The plain loops: what a user would write, with the bounds proven and the axes merged.
//!
//! Joining a negated half of each row to the other half:
//!
//! ```text
//! for row in 0..3 {                                  the loops that a stage shares
//!     for i in 0..2 { o[row][i] = -a[row][2 + i] }   the rest of its first nest
//!     o[row][2..] = a[row][..2]                      and of its second
//! }
//! ```
//!
//! They can run any stage, so they are the floor that every other kernel has to beat.
//! They are compiled with the caller, and are small even when it is not optimised.

mod cells;
mod levels;
mod position;

pub(crate) use levels::{ConstLoops, Level, Levels};
pub(crate) use position::Position;

use super::Memory;
use super::convert::Convert;
use super::converters::{Converters, WithConverter, with_converter};
use crate::engine::arch::{Routine, USES_KERNELS, Unit, scalar_unit};
use crate::engine::plan::{ConstNests, MAX_MIXED, Nest};
use crate::engine::select::{Exclusive, Line, exclusive};
use core::marker::PhantomData;

/// The stage `S`, of at most [`MAX_MIXED`] nests, whose sources are `C`. Each vector
/// unit is a different `Owner`, so that it gets a copy of its own to inline.
pub(crate) struct Plain<S, C, Owner>(PhantomData<(S, C, Owner)>);

impl<S: ConstNests, C: Converters, Owner> Routine for Plain<S, C, Owner> {
    /// With the amount of a roll, or how far a window of one is moved.
    type Arguments = (Memory, usize);

    #[inline(always)]
    unsafe fn execute((memory, moved_by): (Memory, usize)) {
        let entry: unsafe fn(Memory, usize) = const { if S::NESTS.len() == 1 { Self::one_nest } else { Self::nests } };
        // SAFETY: the contract is passed on.
        unsafe { entry(memory, moved_by) }
    }
}

impl<S: ConstNests, C: Converters, Owner> Plain<S, C, Owner> {
    #[inline(always)]
    unsafe fn one_nest(memory: Memory, moved_by: usize) {
        // SAFETY: the contract is passed on.
        unsafe {
            (const { own_loops::<S, C, Owner>() })(&[Position::first::<S, 0>(memory, moved_by)], memory, moved_by)
        }
    }

    #[inline(always)]
    unsafe fn nests(memory: Memory, _: usize) {
        const { assert!(S::NESTS.len() <= MAX_MIXED) };
        // SAFETY: the contract is passed on.
        unsafe {
            let (a, b) = (Position::first::<S, 0>(memory, 0), Position::first::<S, 1>(memory, 0));
            let (c, d) = (Position::first::<S, 2>(memory, 0), Position::first::<S, 3>(memory, 0));
            (const { Levels::<Self, MAX_MIXED>::from(0) })(&[a, b, c, d], memory, 0);
        }
    }

    #[inline(always)]
    unsafe fn each_nest(at: &[Position; MAX_MIXED], memory: Memory, _: usize) {
        macro_rules! nests {
            ($($nth:literal)+) => {$(
                if let Some(loops) = const { if $nth < S::NESTS.len() { Some(own_loops::<NthNest<S, $nth>, C, Owner>()) } else { None } } {
                    // SAFETY: the position is where the shared loops have brought that nest.
                    unsafe { loops(&[at[$nth]], memory, 0) };
                }
            )+};
        }
        nests!(0 1 2 3);
    }
}

impl<S: ConstNests, C, Owner> ConstNests for Plain<S, C, Owner> {
    const NESTS: &'static [Nest] = S::NESTS;
}

impl<S: ConstNests, C: Converters, Owner> ConstLoops<MAX_MIXED> for Plain<S, C, Owner> {
    const END: usize = S::NESTS[0].shared_loops;
    const INNERMOST: Level<MAX_MIXED> = Self::each_nest;
    const EXCLUSIVE: Option<Exclusive> = exclusive(S::NESTS);
}

/// The nest at `NTH`, or the last if there are fewer.
struct NthNest<S, const NTH: usize>(PhantomData<S>);

impl<S: ConstNests, const NTH: usize> ConstNests for NthNest<S, NTH> {
    const NESTS: &'static [Nest] = core::slice::from_ref(&S::NESTS[crate::base::shape::min(NTH, S::NESTS.len() - 1)]);
}

/// The loops of the one nest in `S` that it shares with no other.
const fn own_loops<S: ConstNests, C: Converters, Owner>() -> Level<1> {
    match &S::NESTS[0] {
        nest if nest.is_map() => find_closure::<S, C, Owner>,
        nest => Levels::<CopyLoops<S, Owner>, 1>::from(nest.shared_loops),
    }
}

/// A nest that is a stage by itself borrows its own target. On a microcontroller,
/// the optimiser would use that to move loads up until they spill.
const fn exclusive_if_alone(nests: &[Nest]) -> Option<Exclusive> {
    let gains = USES_KERNELS && !matches!(scalar_unit(false), Unit::Words(_));
    if gains && nests[0].stage_len == 1 { exclusive(nests) } else { None }
}

struct CopyLoops<S, Owner>(PhantomData<(S, Owner)>);

impl<S: ConstNests, Owner> ConstNests for CopyLoops<S, Owner> {
    const NESTS: &'static [Nest] = S::NESTS;
}

impl<S: ConstNests, Owner> ConstLoops<1> for CopyLoops<S, Owner> {
    const END: usize = cells::innermost::<S>().0;
    const INNERMOST: Level<1> = cells::innermost::<S>().1;
    const EXCLUSIVE: Option<Exclusive> = exclusive_if_alone(S::NESTS);
}

#[inline(always)]
unsafe fn find_closure<S: ConstNests, C: Converters, Owner>(at: &[Position; 1], memory: Memory, up: usize) {
    // SAFETY: the contract is passed on.
    unsafe { with_converter::<AsTheyAre<S, Owner>, C>((at, memory, up)) }
}

/// One map, and how its innermost loops are written.
pub(crate) trait ConstLine: ConstNests {
    const LINE: Line;
}

struct AsTheyAre<S, Owner>(PhantomData<(S, Owner)>);

impl<S: ConstNests, Owner> ConstNests for AsTheyAre<S, Owner> {
    const NESTS: &'static [Nest] = S::NESTS;
}

impl<S: ConstNests, Owner> ConstLine for AsTheyAre<S, Owner> {
    const LINE: Line = Line::AsTheyAre;
}

impl<S: ConstNests, Owner> WithConverter for AsTheyAre<S, Owner> {
    type Arguments = (*const [Position; 1], Memory, usize);

    #[inline(always)]
    unsafe fn execute<C: Convert>((at, memory, up): Self::Arguments) {
        // SAFETY: the contract is passed on, and the pointer is `find_closure`'s reference.
        unsafe { (const { Levels::<MapLoops<Self, C>, 1>::from(S::NESTS[0].shared_loops) })(&*at, memory, up) }
    }
}

/// The loops of the map `M`, whose position's converter is a `C`.
pub(crate) struct MapLoops<M, C>(PhantomData<(M, C)>);

impl<M: ConstNests, C> ConstNests for MapLoops<M, C> {
    const NESTS: &'static [Nest] = M::NESTS;
}

impl<M: ConstLine, C: Convert> ConstLoops<1> for MapLoops<M, C> {
    const END: usize = M::NESTS[0].depth;
    const INNERMOST: Level<1> = cells::convert::<M, C>;
    const LINE: Line = M::LINE;
    const EXCLUSIVE: Option<Exclusive> = exclusive_if_alone(M::NESTS);
}
