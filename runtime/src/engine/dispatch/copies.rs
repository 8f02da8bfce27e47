//! From one stage to its kernel.

use super::blocks::InTwoSteps;
use crate::base::unroll::unroll;
use crate::engine::arch::{self, Multiversioned, Routine, Vector};
use crate::engine::arch::{Unit, WordUnit};
use crate::engine::kernel::{
    self, Cells, ConstChoice, Fields, Gather, Interleave, Memory, Plain, Runs, Slide, Squares, TwoSteps, Unconverted,
    ViaScratch, Words,
};
use crate::engine::plan::{ConstNests, Nest};
use crate::engine::select::{Choice, Kernel, Rows, needs_no_vectors, needs_plain_loops, select};
use core::marker::PhantomData;

type Entry = unsafe fn(Memory);

pub(super) trait ConstUnit {
    const UNIT: Unit;
}

pub(super) struct With<V>(PhantomData<V>);

impl<V: Vector> ConstUnit for With<V> {
    const UNIT: Unit = Unit::Vectors(V::UNIT);
}

/// This target with no vectors.
pub(super) enum Scalar<const CONSTANT: bool> {}

impl<const CONSTANT: bool> ConstUnit for Scalar<CONSTANT> {
    const UNIT: Unit = arch::scalar_unit(CONSTANT);
}

/// What `select` chooses for the stage `S`.
struct Chosen<S, P>(PhantomData<(S, P)>);

impl<S: ConstNests, P: ConstUnit> Chosen<S, P> {
    const CHOICE: Choice =
        select(if is_one_stage(S::NESTS) && !needs_plain_loops(S::NESTS) { S::NESTS } else { &[Nest::ONE] }, P::UNIT);
}

impl<S: ConstNests, P: ConstUnit> ConstChoice for Chosen<S, P> {
    // Copied out, so that a kernel which reads the one does not link the other.
    const ROWS: &'static Rows = &{ Self::CHOICE.rows };
    const KERNEL: &'static Kernel = &{ Self::CHOICE.kernel };
    const WORDS: WordUnit = if let Unit::Words(words) = P::UNIT { words } else { arch::word_unit(false) };
}

pub(super) const fn is_one_stage(nests: &[Nest]) -> bool {
    matches!(nests, [first, ..] if first.stage_len == nests.len())
}

/// A stage that is no map.
pub(super) struct Copies<S>(PhantomData<S>);

impl<S: ConstNests> Copies<S> {
    pub(super) const BEST: Entry = if needs_no_vectors(S::NESTS) { Self::scalar } else { arch::with_best::<Self> };
}

impl<S: ConstNests> Multiversioned for Copies<S> {
    type Arguments = Memory;

    #[inline(always)]
    unsafe fn scalar(memory: Memory) {
        // SAFETY: the caller's promise is passed on to the kernel that was chosen.
        unsafe { (const { scalar_entry::<S, Scalar<false>>() })(memory) }
    }

    #[inline(always)]
    unsafe fn vectors<V: Vector>(memory: Memory) {
        // SAFETY: as in `scalar`, and the caller vouches for `V`, and so for its narrow one.
        unsafe { (const { vector_entry::<S, V>() })(memory) }
    }
}

/// [`Plain`], with the arguments of the other kernels.
struct PlainCopies<S, Owner>(PhantomData<(S, Owner)>);

impl<S: ConstNests, Owner> Routine for PlainCopies<S, Owner> {
    type Arguments = Memory;

    #[inline(always)]
    unsafe fn execute(memory: Memory) {
        // SAFETY: the caller's promise is passed on, and `select` picks this for no map or roll.
        unsafe { Plain::<S, Unconverted, Owner>::execute((memory, 0)) }
    }
}

pub(super) const fn scalar_entry<S: ConstNests, P: ConstUnit>() -> Entry {
    match Chosen::<S, P>::KERNEL {
        Kernel::Plain => PlainCopies::<S, P>::execute,
        Kernel::Runs(_) => Runs::<Chosen<S, P>>::execute,
        Kernel::Cells(..) => Cells::<Chosen<S, P>>::execute,
        Kernel::Words(_) => Words::<Chosen<S, P>>::execute,
        Kernel::Slide => Slide::<Chosen<S, P>>::execute,
        _ => unreachable!(),
    }
}

const fn vector_entry<S: ConstNests, V: Vector>() -> Entry {
    match Chosen::<S, With<V>>::KERNEL {
        Kernel::Narrower => Copies::<S>::vectors::<V::Narrow>,
        Kernel::Plain => V::Narrow::enter::<PlainCopies<S, V::Narrow>>,
        Kernel::Runs(_) => V::enter::<Runs<Chosen<S, With<V>>>>,
        Kernel::Gather(_) => V::enter::<Gather<V, Chosen<S, With<V>>>>,
        Kernel::Cells(..) => V::enter::<Cells<Chosen<S, With<V>>>>,
        Kernel::Slide => V::enter::<Slide<Chosen<S, With<V>>>>,
        // These are never chosen for a vector with no zips, so `V` is its own narrow one.
        Kernel::Fields(_) => V::enter::<Fields<V::Narrow, Chosen<S, With<V>>>>,
        Kernel::Interleave { .. } => V::enter::<Interleave<V::Narrow, Chosen<S, With<V>>>>,
        Kernel::Squares(..) => V::enter::<Squares<V::Narrow, Chosen<S, With<V>>>>,
        Kernel::ViaScratch(..) => V::enter::<ViaScratch<V::Narrow, Chosen<S, With<V>>>>,
        Kernel::TwoSteps => TwoSteps::<InTwoSteps<S, V>>::execute,
        Kernel::Words(_) => unreachable!(),
    }
}

/// Runs plain copies in a way that also works in constants, which cannot call
/// through a pointer.
///
/// # Safety
///
/// See [`super`]. No nest may be a map or a slide.
#[inline(always)]
pub(crate) const unsafe fn constant<W: ConstNests>(memory: Memory) {
    // SAFETY: the caller's promise is the one needed.
    unsafe {
        #[cfg(not(plain_loops_only))]
        constant_on::<W, Scalar<true>>(memory);
        #[cfg(plain_loops_only)]
        crate::base::shape::for_range!(nth in 0, const { W::NESTS.len() } => kernel::walk(&W::NESTS[nth], memory));
    }
}

#[cfg_attr(plain_loops_only, allow(dead_code))]
#[inline(always)]
pub(super) const unsafe fn constant_on<W: ConstNests, P: ConstUnit>(memory: Memory) {
    // SAFETY: the caller's promise is passed on to the kernel that was chosen.
    unsafe {
        if const { !is_one_stage(W::NESTS) || needs_plain_loops(W::NESTS) } {
            unroll!(nth in W::NESTS.len() => kernel::walk(&W::NESTS[nth], memory));
        } else if const { matches!(Chosen::<W, P>::KERNEL, Kernel::Runs(_)) } {
            kernel::runs::<Chosen<W, P>>(memory);
        } else if const { matches!(Chosen::<W, P>::KERNEL, Kernel::Cells(..)) } {
            kernel::cells::<Chosen<W, P>>(memory);
        } else if const { matches!(Chosen::<W, P>::KERNEL, Kernel::Words(_)) } {
            kernel::constant_words::<Chosen<W, P>>(memory);
        } else {
            unreachable!();
        }
    }
}
