//! Finding the closure of a map among the sources of a call.

use super::convert::Convert;
use crate::engine::plan::ConstNests;
use core::marker::PhantomData;

/// Work on the one map in `NESTS`, which needs the type of its closure.
pub trait WithConverter: ConstNests {
    type Arguments;

    /// # Safety
    ///
    /// See [`super`]. The map's source must be a `C`.
    unsafe fn execute<C: Convert>(arguments: Self::Arguments);
}

/// Does the work `W` with the closure that `Sources` have for it.
///
/// # Safety
///
/// See [`super`]. `Sources` must be those of the call.
#[inline(always)]
pub(crate) unsafe fn with_converter<W: WithConverter, Sources: Converters>(arguments: W::Arguments) {
    // SAFETY: the caller's promise is passed on, and that source is the map's.
    unsafe { Sources::find::<W, SourceOf<W>>(arguments) }
}

/// The sources of a call, as a tree of types: [`Both`] of two trees, or one source
/// that is [`Converted`] or [`Unconverted`].
pub trait Converters {
    const SOURCES: usize = 1;
    /// Whether any of them [is on bytes](Convert::IS_ON_BYTES).
    const ANY_ON_BYTES: bool = false;

    /// # Safety
    ///
    /// As for [`WithConverter::execute`], of source number `I`.
    unsafe fn find<W: WithConverter, I: ConstNumber>(arguments: W::Arguments);
}

pub enum Unconverted {}

impl Converters for Unconverted {
    #[inline(always)]
    unsafe fn find<W: WithConverter, I: ConstNumber>(_: W::Arguments) {
        const { assert!(W::NESTS.is_empty(), "bounds proof: a source that is mapped has no closure") }
    }
}

/// A source whose view is a `C`.
pub struct Converted<C>(PhantomData<C>);

impl<C: Convert> Converters for Converted<C> {
    const ANY_ON_BYTES: bool = C::IS_ON_BYTES;

    #[inline(always)]
    unsafe fn find<W: WithConverter, I: ConstNumber>(arguments: W::Arguments) {
        // SAFETY: the caller's promise is the one needed.
        unsafe { W::execute::<C>(arguments) }
    }
}

pub struct Both<Left, Right>(PhantomData<(Left, Right)>);

impl<Left: Converters, Right: Converters> Converters for Both<Left, Right> {
    const SOURCES: usize = Left::SOURCES + Right::SOURCES;
    const ANY_ON_BYTES: bool = Left::ANY_ON_BYTES || Right::ANY_ON_BYTES;

    #[inline(always)]
    unsafe fn find<W: WithConverter, I: ConstNumber>(arguments: W::Arguments) {
        let half: unsafe fn(W::Arguments) =
            const { if I::NUMBER < Left::SOURCES { Left::find::<W, I> } else { Right::find::<W, Following<Left, I>> } };
        // SAFETY: the caller's promise is passed on to the half that has the source.
        unsafe { half(arguments) }
    }
}

pub trait ConstNumber {
    const NUMBER: usize;
}

struct SourceOf<S>(PhantomData<S>);

impl<S: ConstNests> ConstNumber for SourceOf<S> {
    // A split's only source is the whole, in slot 0.
    const NUMBER: usize = S::NESTS[0].from.slot.saturating_sub(1);
}

/// The number `I`, counted after the sources of `Before`.
struct Following<Before, I>(PhantomData<(Before, I)>);

impl<Before: Converters, I: ConstNumber> ConstNumber for Following<Before, I> {
    const NUMBER: usize = I::NUMBER - Before::SOURCES;
}
