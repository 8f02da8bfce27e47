//! Running the stages of a plan in order, each by the kind of kernel that suits it.

use super::blocks::AnyMap;
use super::copies::{Copies, is_one_stage};
use crate::engine::arch::{self, INTERPRETS, Multiversioned, Routine, USES_KERNELS, Unit, Vector, scalar_unit};
use crate::engine::kernel::{Converters, Interpreted, Memory, Plain, with_converter};
use crate::engine::plan::{ConstNests, Nest};
use crate::engine::select::{
    is_one_memcpy, is_too_small_for_kernels, needs_plain_loops, repays_table, rolls_long_lines,
};
use core::marker::PhantomData;

/// The number is the amount of a roll, or how far a window of one is moved.
pub(super) type PlanEntry = unsafe fn(Memory, usize);

/// What is done with each stage.
pub(super) trait StageHandler {
    /// What the target has, apart from any vectors.
    const UNIT: Unit = scalar_unit(false);

    unsafe fn stage<S: ConstNests>(memory: Memory, moved_by: usize);
}

/// The best that this processor can do, for the sources `C`.
pub(super) struct Best<C>(PhantomData<C>);

impl<C: Converters> StageHandler for Best<C> {
    #[inline(always)]
    unsafe fn stage<S: ConstNests>(memory: Memory, moved_by: usize) {
        let entry: unsafe fn((Memory, usize)) = const {
            let stage = S::NESTS;
            let may_be_table = C::ANY_ON_BYTES
                && stage[0].is_map()
                && !needs_plain_loops(stage)
                && repays_table(&stage[0], Self::UNIT);
            match () {
                () if INTERPRETS && !may_be_table => Interpreted::<S>::entry::<C>(),
                () if !USES_KERNELS && !may_be_table => Plain::<S, C, ()>::execute,
                () if is_too_small_for_kernels(stage, Self::UNIT) => Plain::<S, C, ()>::execute,
                () if is_one_memcpy(stage, Self::UNIT) => Plain::<S, C, ()>::execute,
                () if needs_plain_loops(stage) => arch::with_best::<PlainLoops<S, C>>,
                () if stage[0].is_map() => with_converter::<AnyMap<S>, C>,
                () => copy::<S>,
            }
        };
        // SAFETY: the caller's promise is the one needed.
        unsafe { entry((memory, moved_by)) }
    }
}

#[inline(always)]
unsafe fn copy<S: ConstNests>((memory, _): (Memory, usize)) {
    // SAFETY: the caller's promise is the one needed.
    unsafe { Copies::<S>::BEST(memory) }
}

/// The plain loops, compiled for a vector unit where there is one.
pub(super) struct PlainLoops<S, C>(PhantomData<(S, C)>);

impl<S: ConstNests, C: Converters> Multiversioned for PlainLoops<S, C> {
    type Arguments = (Memory, usize);

    #[inline(always)]
    unsafe fn scalar(arguments: (Memory, usize)) {
        // SAFETY: the caller's promise is the one needed.
        unsafe { Plain::<S, C, ()>::execute(arguments) }
    }

    #[inline(always)]
    unsafe fn vectors<V: Vector>(arguments: (Memory, usize)) {
        let entry: unsafe fn((Memory, usize)) = const {
            match rolls_long_lines(S::NESTS) {
                true => V::enter::<Plain<S, C, V>>,
                // With wide vectors, the optimiser would gather and scatter short rows.
                false => V::Narrow::enter::<Plain<S, C, V::Narrow>>,
            }
        };
        // SAFETY: as in `scalar`, and a processor that has `V` has its narrow one.
        unsafe { entry(arguments) }
    }
}

/// Halving keeps the types shallow, however many stages there are.
pub(super) const fn stages<W: ConstNests, R: StageHandler>() -> PlanEntry {
    match W::NESTS {
        [] => |_, _| {},
        nests if is_one_stage(nests) => R::stage::<W>,
        _ => both_halves::<W, R>,
    }
}

#[inline(always)]
unsafe fn both_halves<W: ConstNests, R: StageHandler>(memory: Memory, moved_by: usize) {
    // SAFETY: the caller's promise is passed on, and the stages keep their order.
    unsafe {
        (const { stages::<Half<W, false>, R>() })(memory, moved_by);
        (const { stages::<Half<W, true>, R>() })(memory, moved_by);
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
