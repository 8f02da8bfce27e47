//! Finding the closure of a map among the sources of a call.

use super::description::ConstNests;
use super::maps::Maps;
use crate::engine::arch;
use crate::engine::kernel::{Convert, Memory};
use core::marker::PhantomData;

/// The sources of a call, as a tree of types: [`Both`] of two trees, or one source
/// that is [`Converted`] or [`Unconverted`].
pub trait Converters {
    const SOURCES: usize = 1;

    /// Runs the map `S` with the closure of source number `I`. `index_offset` is
    /// added to the index that the closure sees, on an axis that is rolled.
    ///
    /// # Safety
    ///
    /// See [`super`]. That source must be the map's.
    unsafe fn convert<S: ConstNests, I: ConstNumber>(memory: Memory, index_offset: usize);
}

pub enum Unconverted {}

impl Converters for Unconverted {
    #[inline(always)]
    unsafe fn convert<S: ConstNests, I: ConstNumber>(_: Memory, _: usize) {
        const { assert!(S::NESTS.is_empty(), "bounds proof: a source that is mapped has no closure") }
    }
}

/// A source whose view is a `C`.
pub struct Converted<C>(PhantomData<C>);

impl<C: Convert> Converters for Converted<C> {
    #[inline(always)]
    unsafe fn convert<S: ConstNests, I: ConstNumber>(memory: Memory, index_offset: usize) {
        // SAFETY: the caller vouches that the map's source is a `C`.
        unsafe { arch::with_best::<Maps<S, C>>((memory, index_offset)) }
    }
}

pub struct Both<Left, Right>(PhantomData<(Left, Right)>);

impl<Left: Converters, Right: Converters> Converters for Both<Left, Right> {
    const SOURCES: usize = Left::SOURCES + Right::SOURCES;

    #[inline(always)]
    unsafe fn convert<S: ConstNests, I: ConstNumber>(memory: Memory, index_offset: usize) {
        let half: unsafe fn(Memory, usize) = const {
            if I::NUMBER < Left::SOURCES { Left::convert::<S, I> } else { Right::convert::<S, Following<Left, I>> }
        };
        // SAFETY: the caller's promise is passed on to the half that has the source.
        unsafe { half(memory, index_offset) }
    }
}

pub trait ConstNumber {
    const NUMBER: usize;
}

/// The number `I`, counted after the sources of `Before`.
struct Following<Before, I>(PhantomData<(Before, I)>);

impl<Before: Converters, I: ConstNumber> ConstNumber for Following<Before, I> {
    const NUMBER: usize = I::NUMBER - Before::SOURCES;
}
