//! Stages whose elements go through a closure.

use super::copies::{ConstUnit, Copies, Scalar, With};
use super::description::{ConstDescription, ConstNests, PlanOf, UpTo};
use crate::engine::arch::{Multiversioned, Routine, Vector};
use crate::engine::kernel::{ConstMap, Convert, Map, Memory, Table, Translate};
use crate::engine::plan::{Buffers, Nest, Operation};
use crate::engine::select::{Blocks, blocks, repays_table};
use core::marker::PhantomData;

/// The stage `S`, which is one map whose source is a `C`.
pub(super) struct Maps<S, C>(PhantomData<(S, C)>);

type Arguments = (Memory, usize);

impl<S: ConstNests, C: Convert> Maps<S, C> {
    const BY_TABLE: bool = C::IS_ON_BYTES && repays_table(&S::NESTS[0], Scalar::<false>::UNIT);
}

impl<S: ConstNests, C: Convert> Multiversioned for Maps<S, C> {
    type Arguments = Arguments;

    #[inline(always)]
    unsafe fn scalar(arguments: Arguments) {
        let entry: unsafe fn(Arguments) = const {
            if Self::BY_TABLE {
                ByTable::<WithoutVectors<S>, C>::execute
            } else {
                ByClosure::<WithoutVectors<S>, C>::execute
            }
        };
        // SAFETY: the caller's promise is the one needed.
        unsafe { entry(arguments) }
    }

    #[inline(always)]
    unsafe fn vectors<V: Vector>(arguments: Arguments) {
        let entry: unsafe fn(Arguments) = const {
            match Self::BY_TABLE {
                true => V::enter::<ByTable<Shuffled<S, V, true>, C>>,
                false => V::enter::<ByClosure<Shuffled<S, V, false>, C>>,
            }
        };
        // SAFETY: the caller's promise is the one needed.
        unsafe { entry(arguments) }
    }
}

struct ByClosure<W, C>(PhantomData<(W, C)>);

impl<W: ConstMap, C: Convert> Routine for ByClosure<W, C> {
    type Arguments = Arguments;

    #[inline(always)]
    unsafe fn execute((memory, index_offset): Arguments) {
        // SAFETY: the source's view, which is a `C`, is borrowed for the call.
        unsafe { Map::<W, C>::execute(memory, index_offset, &*memory.view(const { W::NEST.from.slot }).cast()) }
    }
}

struct ByTable<W, C>(PhantomData<(W, C)>);

impl<W: ConstMap, C: Convert> Routine for ByTable<W, C> {
    type Arguments = Arguments;

    #[inline(always)]
    unsafe fn execute((memory, index_offset): Arguments) {
        // SAFETY: as for a closure, and this is chosen only if `C::IS_ON_BYTES`.
        unsafe {
            Map::<W, _>::execute(
                memory,
                index_offset,
                &Table::of(&*memory.view(const { W::NEST.from.slot }).cast::<C>()),
            )
        }
    }
}

struct WithoutVectors<S>(PhantomData<S>);

impl<S: ConstNests> ConstMap for WithoutVectors<S> {
    const NEST: &'static Nest = &S::NESTS[0];
    const BLOCKS: &'static Blocks = &blocks(Self::NEST, Scalar::<false>::UNIT, false);
}

/// A map whose blocks may go through the stack, each way by a plan of its own.
struct Shuffled<S, V, const BY_TABLE: bool>(PhantomData<(S, V)>);

impl<S: ConstNests, V: Vector, const BY_TABLE: bool> ConstMap for Shuffled<S, V, BY_TABLE> {
    const NEST: &'static Nest = &S::NESTS[0];
    const BLOCKS: &'static Blocks = &blocks(Self::NEST, With::<V>::UNIT, BY_TABLE);
    const FETCH: Option<unsafe fn(Memory)> =
        if Self::BLOCKS.fetches { Some(copy_block::<BlockCopy<Self, false>, V>) } else { None };
    const DELIVER: Option<unsafe fn(Memory)> =
        if Self::BLOCKS.delivers { Some(copy_block::<BlockCopy<Self, true>, V>) } else { None };
    const TRANSLATE: Option<Translate> =
        if BY_TABLE && Self::BLOCKS.len() >= V::BYTES { Some(V::translate) } else { None };
}

/// Out of line, or a narrow kernel would be rebuilt with the map's wider features.
#[inline(never)]
unsafe fn copy_block<D: ConstDescription, V: Vector>(memory: Memory) {
    // SAFETY: the caller's promise is the one needed.
    unsafe { Copies::<PlanOf<D>>::vectors::<V>(memory) }
}

struct BlockCopy<W, const DELIVERS: bool>(PhantomData<W>);

impl<W: ConstMap, const DELIVERS: bool> ConstDescription for BlockCopy<W, DELIVERS> {
    const OPERATION: Operation = Operation::COPY;
    const BUFFERS: Buffers<'static> = Buffers::of(&W::BLOCKS.ends(W::NEST, DELIVERS));
    type Capacity = UpTo<1>;
}
