//! Running the stages of a plan in order.

use super::copies::{Copies, is_one_stage};
use super::description::Nests;
use super::maps::{Converters, Nth};
use crate::engine::kernel::Frame;
use crate::engine::plan::{Manner, Nest};
use core::marker::PhantomData;

pub(super) type Entry = unsafe fn(Frame, usize);

/// What is done with each stage.
pub(super) trait Runner {
    unsafe fn copy<S: Nests>(frame: Frame, turn: usize);
    unsafe fn map<S: Nests>(frame: Frame, turn: usize);
}

/// The best that this processor can do, for the sources `C`.
pub(super) struct Best<C>(PhantomData<C>);

impl<C: Converters> Runner for Best<C> {
    #[inline(always)]
    unsafe fn copy<S: Nests>(frame: Frame, _: usize) {
        // SAFETY: the caller's promise is the one needed.
        unsafe { Copies::<S>::BEST(frame) }
    }

    #[inline(always)]
    unsafe fn map<S: Nests>(frame: Frame, turn: usize) {
        // SAFETY: the caller's promise is passed on, and that leaf is the source.
        unsafe { C::convert::<S, SourceOf<S>>(frame, turn) }
    }
}

struct SourceOf<S>(PhantomData<S>);

impl<S: Nests> Nth for SourceOf<S> {
    // A split's only source is the whole, in slot 0.
    const NTH: usize = S::NESTS[0].from.slot.saturating_sub(1);
}

/// Halving keeps the types shallow, however many stages there are.
pub(super) const fn stages<W: Nests, R: Runner>() -> Entry {
    match W::NESTS {
        [] => |_, _| {},
        [Nest { manner: Manner::Map { .. }, .. }] => R::map::<W>,
        nests if is_one_stage(nests) => R::copy::<W>,
        _ => both_halves::<W, R>,
    }
}

#[inline(always)]
unsafe fn both_halves<W: Nests, R: Runner>(frame: Frame, turn: usize) {
    // SAFETY: the caller's promise is passed on, and the stages keep their order.
    unsafe {
        (const { stages::<Half<W, false>, R>() })(frame, turn);
        (const { stages::<Half<W, true>, R>() })(frame, turn);
    }
}

struct Half<W, const SECOND: bool>(PhantomData<W>);

impl<W: Nests, const SECOND: bool> Nests for Half<W, SECOND> {
    const NESTS: &'static [Nest] = {
        let (nests, mut middle) = (W::NESTS, W::NESTS[0].leads);
        while middle + nests[middle].leads <= nests.len() / 2 {
            middle += nests[middle].leads;
        }
        if SECOND { nests.split_at(middle).1 } else { nests.split_at(middle).0 }
    };
}
