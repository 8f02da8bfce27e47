//! Running the stages of a plan in order.

use super::converters::{ConstNumber, Converters};
use super::copies::{Copies, is_one_stage};
use super::description::ConstNests;
use crate::engine::arch::{Unit, scalar_unit};
use crate::engine::kernel::Memory;
use crate::engine::plan::{Action, Nest};
use core::marker::PhantomData;

pub(super) type PlanEntry = unsafe fn(Memory, usize);

/// What is done with each stage.
pub(super) trait StageHandler {
    /// What the target has, apart from any vectors.
    const UNIT: Unit = scalar_unit(false);

    unsafe fn copy<S: ConstNests>(memory: Memory, index_offset: usize);
    unsafe fn map<S: ConstNests>(memory: Memory, index_offset: usize);
}

/// The best that this processor can do, for the sources `C`.
pub(super) struct Best<C>(PhantomData<C>);

impl<C: Converters> StageHandler for Best<C> {
    #[inline(always)]
    unsafe fn copy<S: ConstNests>(memory: Memory, _: usize) {
        // SAFETY: the caller's promise is the one needed.
        unsafe { Copies::<S>::BEST(memory) }
    }

    #[inline(always)]
    unsafe fn map<S: ConstNests>(memory: Memory, index_offset: usize) {
        // SAFETY: the caller's promise is passed on, and that leaf is the source.
        unsafe { C::convert::<S, SourceOf<S>>(memory, index_offset) }
    }
}

struct SourceOf<S>(PhantomData<S>);

impl<S: ConstNests> ConstNumber for SourceOf<S> {
    // A split's only source is the whole, in slot 0.
    const NUMBER: usize = S::NESTS[0].from.slot.saturating_sub(1);
}

/// Halving keeps the types shallow, however many stages there are.
pub(super) const fn stages<W: ConstNests, R: StageHandler>() -> PlanEntry {
    match W::NESTS {
        [] => |_, _| {},
        [Nest { action: Action::Map { .. }, .. }] => R::map::<W>,
        nests if is_one_stage(nests) => R::copy::<W>,
        _ => both_halves::<W, R>,
    }
}

#[inline(always)]
unsafe fn both_halves<W: ConstNests, R: StageHandler>(memory: Memory, index_offset: usize) {
    // SAFETY: the caller's promise is passed on, and the stages keep their order.
    unsafe {
        (const { stages::<Half<W, false>, R>() })(memory, index_offset);
        (const { stages::<Half<W, true>, R>() })(memory, index_offset);
    }
}

struct Half<W, const SECOND: bool>(PhantomData<W>);

impl<W: ConstNests, const SECOND: bool> ConstNests for Half<W, SECOND> {
    const NESTS: &'static [Nest] = {
        let (nests, mut middle) = (W::NESTS, W::NESTS[0].stage_len);
        while middle + nests[middle].stage_len <= nests.len() / 2 {
            middle += nests[middle].stage_len;
        }
        if SECOND { nests.split_at(middle).1 } else { nests.split_at(middle).0 }
    };
}
