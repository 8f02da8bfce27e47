//! Maps, and transposes in two steps: the stages that go block by block.

use super::copies::{ConstUnit, Copies, Scalar, With};
use super::description::{ConstDescription, PlanOf, UpTo};
use crate::engine::arch::{self, Multiversioned, Routine, USES_KERNELS, VECTORISES, Vector};
use crate::engine::kernel::{BlockedMap, ConstBlocks, Convert, Memory, Table, Translate, WithConverter};
use crate::engine::plan::{Buffers, ConstNests, Nest, Operation};
use crate::engine::select::{Blocks, blocks, gains_from_wide_vectors, repays_table, two_steps};
use core::marker::PhantomData;

type Arguments = (Memory, usize);

/// The stage `S`, which is one map, before its closure is found.
pub(super) struct AnyMap<S>(PhantomData<S>);

impl<S: ConstNests> ConstNests for AnyMap<S> {
    const NESTS: &'static [Nest] = S::NESTS;
}

impl<S: ConstNests> WithConverter for AnyMap<S> {
    type Arguments = Arguments;

    #[inline(always)]
    unsafe fn execute<C: Convert>(arguments: Arguments) {
        let entry: unsafe fn(Arguments) = const {
            let gains = Maps::<S, C>::BY_TABLE || VECTORISES;
            if USES_KERNELS && gains { arch::with_best::<Maps<S, C>> } else { Maps::<S, C>::scalar }
        };
        // SAFETY: the caller's promise is the one needed.
        unsafe { entry(arguments) }
    }
}

/// The same, with a source that is a `C`.
pub(super) struct Maps<S, C>(PhantomData<(S, C)>);

impl<S: ConstNests, C: Convert> Maps<S, C> {
    const BY_TABLE: bool = C::IS_ON_BYTES && repays_table(&S::NESTS[0], Scalar::<false>::UNIT);
}

impl<S: ConstNests, C: Convert> Multiversioned for Maps<S, C> {
    type Arguments = Arguments;

    #[inline(always)]
    unsafe fn scalar(arguments: Arguments) {
        let entry: unsafe fn(Arguments) = const {
            match Self::BY_TABLE {
                true => ByTable::<WithoutVectors<S>, C>::execute,
                false => ByClosure::<WithoutVectors<S>, C>::execute,
            }
        };
        // SAFETY: the caller's promise is the one needed.
        unsafe { entry(arguments) }
    }

    #[inline(always)]
    unsafe fn vectors<V: Vector>(arguments: Arguments) {
        let entry: unsafe fn(Arguments) = const {
            match (Self::BY_TABLE, gains_from_wide_vectors(Shuffled::<S, V::Narrow, false>::BLOCKS)) {
                (true, _) => V::enter::<ByTable<Shuffled<S, V, true>, C>>,
                (false, true) => V::enter::<ByClosure<Shuffled<S, V, false>, C>>,
                (false, false) => V::Narrow::enter::<ByClosure<Shuffled<S, V::Narrow, false>, C>>,
            }
        };
        // SAFETY: the caller's promise is the one needed, and a processor that has `V` has its narrow one.
        unsafe { entry(arguments) }
    }
}

struct ByClosure<W, C>(PhantomData<(W, C)>);

impl<W: ConstBlocks, C: Convert> Routine for ByClosure<W, C> {
    type Arguments = Arguments;

    #[inline(always)]
    unsafe fn execute((memory, moved_by): Arguments) {
        // SAFETY: the source's view, which is a `C`, is borrowed for the call.
        unsafe { BlockedMap::<W, C>::execute(memory, moved_by, memory.view(const { W::BLOCKS.nest.from.slot }).cast()) }
    }
}

struct ByTable<W, C>(PhantomData<(W, C)>);

impl<W: ConstBlocks, C: Convert> Routine for ByTable<W, C> {
    type Arguments = Arguments;

    #[inline(always)]
    unsafe fn execute((memory, moved_by): Arguments) {
        // SAFETY: as for a closure, and this is chosen only if `C::IS_ON_BYTES`.
        unsafe {
            let table = Table::of(&*memory.view(const { W::BLOCKS.nest.from.slot }).cast::<C>());
            BlockedMap::<W, _>::execute(memory, moved_by, &table);
        }
    }
}

struct WithoutVectors<S>(PhantomData<S>);

impl<S: ConstNests> ConstBlocks for WithoutVectors<S> {
    const BLOCKS: &'static Blocks = &blocks(&S::NESTS[0], Scalar::<false>::UNIT, false);
}

/// A map whose blocks may go through scratch, each way by a plan of its own.
struct Shuffled<S, V, const BY_TABLE: bool>(PhantomData<(S, V)>);

impl<S: ConstNests, V: Vector, const BY_TABLE: bool> ConstBlocks for Shuffled<S, V, BY_TABLE> {
    const BLOCKS: &'static Blocks = &blocks(&S::NESTS[0], With::<V>::UNIT, BY_TABLE);
    const FETCH: Option<unsafe fn(Memory)> = block_copy::<Self, V, false>();
    const DELIVER: Option<unsafe fn(Memory)> = block_copy::<Self, V, true>();
    const TRANSLATE: Option<Translate> =
        if BY_TABLE && Self::BLOCKS.len() >= V::BYTES { Some(V::translate) } else { None };
}

/// The stage `S`, which is one copy that suits two steps.
pub(super) struct InTwoSteps<S, V>(PhantomData<(S, V)>);

impl<S: ConstNests, V: Vector> ConstBlocks for InTwoSteps<S, V> {
    const BLOCKS: &'static Blocks = &two_steps(&S::NESTS[0]);
    const FETCH: Option<unsafe fn(Memory)> = block_copy::<Self, V, false>();
    const DELIVER: Option<unsafe fn(Memory)> = block_copy::<Self, V, true>();
}

const fn block_copy<W: ConstBlocks, V: Vector, const DELIVERS: bool>() -> Option<unsafe fn(Memory)> {
    let is_needed = if DELIVERS { W::BLOCKS.delivers } else { W::BLOCKS.fetches };
    if is_needed { Some(copy_block::<BlockCopy<W, DELIVERS>, V>) } else { None }
}

/// Out of line, or a narrow kernel would be rebuilt with the map's wider features.
#[inline(never)]
unsafe fn copy_block<D: ConstDescription, V: Vector>(memory: Memory) {
    // SAFETY: the caller's promise is the one needed.
    unsafe { Copies::<PlanOf<D>>::vectors::<V>(memory) }
}

struct BlockCopy<W, const DELIVERS: bool>(PhantomData<W>);

impl<W: ConstBlocks, const DELIVERS: bool> ConstDescription for BlockCopy<W, DELIVERS> {
    const OPERATION: Operation = Operation::COPY;
    const BUFFERS: Buffers<'static> = Buffers::of(&W::BLOCKS.ends(DELIVERS));
    type Capacity = UpTo<1>;
}
