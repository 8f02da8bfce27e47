//! From one stage to its kernel.

use super::description::Nests;
use crate::base::unroll::unroll;
use crate::engine::arch::Unit;
use crate::engine::arch::{self, Job, Kernel, Vector};
use crate::engine::kernel::{
    self, Cells, Fields, Frame, Gather, Interleave, Runs, Slide, Squares, Staged, Task, Words,
};
use crate::engine::plan::Nest;
use crate::engine::select::{Choice, Leaf, Rows, needs_no_vectors, select};
use core::marker::PhantomData;

type Entry = unsafe fn(Frame);

pub(super) trait Processor {
    const UNIT: Unit;
}

pub(super) struct With<V>(PhantomData<V>);

impl<V: Vector> Processor for With<V> {
    const UNIT: Unit = Unit::Vectors(V::UNIT);
}

/// This target with no vectors.
pub(super) enum Scalar<const CONSTANT: bool> {}

impl<const CONSTANT: bool> Processor for Scalar<CONSTANT> {
    const UNIT: Unit = arch::scalar_unit(CONSTANT);
}

/// What `select` chooses for the stage `S`.
struct Chosen<S, P>(PhantomData<(S, P)>);

impl<S: Nests, P: Processor> Chosen<S, P> {
    const CHOICE: Choice = select(if is_one_stage(S::NESTS) { S::NESTS } else { &[Nest::ONE] }, P::UNIT);
}

impl<S: Nests, P: Processor> Task for Chosen<S, P> {
    // Copied out, so that a kernel which reads the one does not link the other.
    const ROWS: &'static Rows = &{ Self::CHOICE.rows };
    const LEAF: &'static Leaf = &{ Self::CHOICE.leaf };
}

pub(super) const fn is_one_stage(nests: &[Nest]) -> bool {
    matches!(nests, [first, ..] if first.leads == nests.len())
}

/// A stage that is no map.
pub(super) struct Copies<S>(PhantomData<S>);

impl<S: Nests> Copies<S> {
    pub(super) const BEST: Entry = if needs_no_vectors(S::NESTS) { Self::scalar } else { arch::with_best::<Self> };
}

impl<S: Nests> Job for Copies<S> {
    type Arguments = Frame;

    #[inline(always)]
    unsafe fn scalar(frame: Frame) {
        // SAFETY: the caller's promise is passed on to the kernel that was chosen.
        unsafe { (const { scalar_entry::<S, Scalar<false>>() })(frame) }
    }

    #[inline(always)]
    unsafe fn vectors<V: Vector>(frame: Frame) {
        // SAFETY: as in `scalar`, and the caller vouches for `V`, and so for its narrow one.
        unsafe { (const { vector_entry::<S, V>() })(frame) }
    }
}

pub(super) const fn scalar_entry<S: Nests, P: Processor>() -> Entry {
    match Chosen::<S, P>::LEAF {
        Leaf::Runs(_) => Runs::<Chosen<S, P>>::run,
        Leaf::Cells(..) => Cells::<Chosen<S, P>>::run,
        Leaf::Words(_) => Words::<Chosen<S, P>>::run,
        Leaf::Slide => Slide::<Chosen<S, P>>::run,
        _ => unreachable!(),
    }
}

const fn vector_entry<S: Nests, V: Vector>() -> Entry {
    match Chosen::<S, With<V>>::LEAF {
        Leaf::Narrower => Copies::<S>::vectors::<V::Narrow>,
        Leaf::Runs(_) => V::enter::<Runs<Chosen<S, With<V>>>>,
        Leaf::Gather(_) => V::enter::<Gather<V, Chosen<S, With<V>>>>,
        Leaf::Fields(_) => V::enter::<Fields<V, Chosen<S, With<V>>>>,
        Leaf::Cells(..) => V::enter::<Cells<Chosen<S, With<V>>>>,
        Leaf::Slide => V::enter::<Slide<Chosen<S, With<V>>>>,
        // These are never chosen for a wide vector, so `V` is its own narrow one.
        Leaf::Interleave { .. } => V::enter::<Interleave<V::Narrow, Chosen<S, With<V>>>>,
        Leaf::Squares(..) => V::enter::<Squares<V::Narrow, Chosen<S, With<V>>>>,
        Leaf::Staged(..) => V::enter::<Staged<V::Narrow, Chosen<S, With<V>>>>,
        Leaf::Words(_) => unreachable!(),
    }
}

/// Runs plain copies in a way that also works in constants, which cannot call
/// through a pointer.
///
/// # Safety
///
/// See [`super`]. No nest may be a map or a slide.
#[inline(always)]
pub(crate) const unsafe fn constant<W: Nests>(frame: Frame) {
    // SAFETY: the caller's promise is the one needed.
    unsafe { constant_on::<W, Scalar<true>>(frame) }
}

#[inline(always)]
pub(super) const unsafe fn constant_on<W: Nests, P: Processor>(frame: Frame) {
    // SAFETY: the caller's promise is passed on to the kernel that was chosen.
    unsafe {
        if const { !is_one_stage(W::NESTS) } {
            unroll!(nth in W::NESTS.len() => kernel::walk(&W::NESTS[nth], frame));
        } else if const { matches!(Chosen::<W, P>::LEAF, Leaf::Runs(_)) } {
            kernel::runs::<Chosen<W, P>>(frame);
        } else if const { matches!(Chosen::<W, P>::LEAF, Leaf::Cells(..)) } {
            kernel::cells::<Chosen<W, P>>(frame);
        } else if const { matches!(Chosen::<W, P>::LEAF, Leaf::Words(_)) } {
            kernel::constant_words::<Chosen<W, P>>(frame);
        }
    }
}
