//! Stages whose elements go through a closure.

use super::copies::{Copies, Processor, Scalar, With};
use super::description::{Described, Nests, UpTo, Work};
use crate::engine::arch::{self, Job, Kernel, Vector};
use crate::engine::kernel::{Convert, Frame, Map, MapTask, Table, Translate};
use crate::engine::plan::{Buffers, Nest, Operation};
use crate::engine::select::{Blocks, blocks, repays_table};
use core::marker::PhantomData;

/// A number as a type.
pub trait Nth {
    const NTH: usize;
}

/// The sources of a call, as a tree in which some leaves have a closure.
pub trait Converters {
    const LEAVES: usize = 1;

    /// Runs the map `S` with the closure of leaf number `I`. `turn` is added
    /// to the index that the closure sees, on an axis that turns.
    ///
    /// # Safety
    ///
    /// See [`super`]. That leaf must be the map's source.
    #[inline(always)]
    unsafe fn convert<S: Nests, I: Nth>(_frame: Frame, _turn: usize) {
        const { assert!(S::NESTS.is_empty(), "bounds proof: a source that is mapped has no closure") }
    }

    /// Calls each closure whose results take no memory, on every element. No loop
    /// does, and such a result might be impossible to make.
    #[inline(always)]
    fn witness(&self) {}
}

/// The number `I`, counted after the leaves of `Before`.
pub(crate) struct Following<Before, I>(PhantomData<(Before, I)>);

impl<Before: Converters, I: Nth> Nth for Following<Before, I> {
    const NTH: usize = I::NTH - Before::LEAVES;
}

/// With `BYTES`, the result depends on nothing but one byte.
///
/// # Safety
///
/// See [`super`]. `S` must be one map, whose source is a `C`. With `BYTES`, each
/// of its element types must be `u8` or `i8`.
#[inline(always)]
pub(crate) unsafe fn convert<S: Nests, C: Convert, const BYTES: bool>(frame: Frame, turn: usize) {
    // SAFETY: the caller's promise is the one needed.
    unsafe { arch::with_best::<Maps<S, C, BYTES>>((frame, turn)) }
}

pub(super) struct Maps<S, C, const BYTES: bool>(PhantomData<(S, C)>);

type Arguments = (Frame, usize);

impl<S: Nests, C: Convert, const BYTES: bool> Maps<S, C, BYTES> {
    const BY_TABLE: bool = BYTES && repays_table(&S::NESTS[0], Scalar::<false>::UNIT);
}

impl<S: Nests, C: Convert, const BYTES: bool> Job for Maps<S, C, BYTES> {
    type Arguments = Arguments;

    #[inline(always)]
    unsafe fn scalar(arguments: Arguments) {
        let run: unsafe fn(Arguments) =
            const { if Self::BY_TABLE { ByTable::<Direct<S>, C>::run } else { ByClosure::<Direct<S>, C>::run } };
        // SAFETY: the caller's promise is the one needed.
        unsafe { run(arguments) }
    }

    #[inline(always)]
    unsafe fn vectors<V: Vector>(arguments: Arguments) {
        let run: unsafe fn(Arguments) = const {
            match Self::BY_TABLE {
                true => V::enter::<ByTable<Shuffled<S, V, true>, C>>,
                false => V::enter::<ByClosure<Shuffled<S, V, false>, C>>,
            }
        };
        // SAFETY: the caller's promise is the one needed.
        unsafe { run(arguments) }
    }
}

struct ByClosure<W, C>(PhantomData<(W, C)>);

impl<W: MapTask, C: Convert> Kernel for ByClosure<W, C> {
    type Arguments = Arguments;

    #[inline(always)]
    unsafe fn run((frame, turn): Arguments) {
        // SAFETY: the source's view, which is a `C`, is borrowed for the call.
        unsafe { Map::<W, C>::run(frame, turn, &*frame.view(const { W::NEST.from.slot }).cast()) }
    }
}

struct ByTable<W, C>(PhantomData<(W, C)>);

impl<W: MapTask, C: Convert> Kernel for ByTable<W, C> {
    type Arguments = Arguments;

    #[inline(always)]
    unsafe fn run((frame, turn): Arguments) {
        // SAFETY: as for a closure, and this is chosen only with `BYTES`.
        unsafe { Map::<W, _>::run(frame, turn, &Table::of(&*frame.view(const { W::NEST.from.slot }).cast::<C>())) }
    }
}

struct Direct<S>(PhantomData<S>);

impl<S: Nests> MapTask for Direct<S> {
    const NEST: &'static Nest = &S::NESTS[0];
    const BLOCKS: &'static Blocks = &blocks(Self::NEST, Scalar::<false>::UNIT, false);
}

/// A map whose blocks may go through the stack, each way by a plan of its own.
struct Shuffled<S, V, const BY_TABLE: bool>(PhantomData<(S, V)>);

impl<S: Nests, V: Vector, const BY_TABLE: bool> MapTask for Shuffled<S, V, BY_TABLE> {
    const NEST: &'static Nest = &S::NESTS[0];
    const BLOCKS: &'static Blocks = &blocks(Self::NEST, With::<V>::UNIT, BY_TABLE);
    const FETCH: Option<unsafe fn(Frame)> =
        if Self::BLOCKS.fetches { Some(copy_block::<Block<Self, false>, V>) } else { None };
    const DELIVER: Option<unsafe fn(Frame)> =
        if Self::BLOCKS.delivers { Some(copy_block::<Block<Self, true>, V>) } else { None };
    const TRANSLATE: Option<Translate> =
        if BY_TABLE && Self::BLOCKS.len() >= V::BYTES { Some(V::translate) } else { None };
}

/// Out of line, or a narrow kernel would be rebuilt with the map's wider features.
#[inline(never)]
unsafe fn copy_block<D: Described, V: Vector>(frame: Frame) {
    // SAFETY: the caller's promise is the one needed.
    unsafe { Copies::<Work<D>>::vectors::<V>(frame) }
}

struct Block<W, const DELIVERS: bool>(PhantomData<W>);

impl<W: MapTask, const DELIVERS: bool> Described for Block<W, DELIVERS> {
    const OPERATION: Operation = Operation::COPY;
    const BUFFERS: Buffers<'static> = Buffers::of(&W::BLOCKS.ends(W::NEST, DELIVERS));
    type Room = UpTo<1>;
}
