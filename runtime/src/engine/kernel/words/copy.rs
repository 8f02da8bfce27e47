//! Copying one run of a known length.

use super::rounds::rounds;
use crate::base::unroll::unroll;
use crate::engine::arch::WORD;
use crate::engine::arch::{Word, WordUnit, word_unit};
use crate::engine::plan::Element;
use crate::engine::select::MAX_SINGLE_MOVES;
use core::mem::MaybeUninit;
use core::ptr;

/// The longest copy that the compiler writes out even when optimising for size.
/// Past this it calls `memcpy`. Aligned on Arm, it is `ldm` and `stm`.
#[inline(always)]
const fn longest_piece(aligned: bool, unit: WordUnit) -> usize {
    match aligned {
        true if unit.is_arm => 64,
        true => 16,
        false if unit.unaligned => 8,
        false => 0,
    }
}

/// `core::ptr::copy_nonoverlapping` for a `count` that is known at compile time.
///
/// # Safety
///
/// As for core's.
#[allow(dead_code, reason = "other targets use core's")]
#[inline(always)]
pub const unsafe fn copy_nonoverlapping<T>(source: *const T, target: *mut T, count: usize) {
    let (element, unit) = const { (Element::of::<T>(), word_unit(true)) };
    // SAFETY: the caller vouches for the bytes and for the alignment of `T`.
    unsafe {
        if const { align_of::<T>() >= WORD } {
            known::<true>(source.cast(), target.cast(), count * element.size, element, unit);
        } else {
            known::<false>(source.cast(), target.cast(), count * element.size, element, unit);
        }
    }
}

/// Copies `len` bytes, a compile-time constant, in pieces that the compiler
/// writes out. No piece cuts an element, as a constant cannot copy half a pointer.
///
/// # Safety
///
/// As for `ptr::copy_nonoverlapping` of whole, aligned elements. With `ALIGNED`, both addresses and `len`
/// must be multiples of a word.
#[inline(always)]
pub(super) const unsafe fn known<const ALIGNED: bool>(
    source: *const u8,
    target: *mut u8,
    len: usize,
    element: Element,
    unit: WordUnit,
) {
    let grain = if ALIGNED && element.align < WORD { WORD } else { element.size };
    let most = longest_piece(ALIGNED, unit);
    // SAFETY: the pieces are the `len` bytes in order. With `ALIGNED`, each is
    // whole words: so is `grain`, being a word or a multiple of the alignment.
    unsafe {
        if most == 0
            && matches!((element.size, element.align), (1, 1) | (2, 2))
            && len <= MAX_SINGLE_MOVES * element.size
        {
            return match element.size {
                1 => one_by_one::<u8>(source, target, len),
                _ => one_by_one::<u16>(source, target, len),
            };
        }
        if grain == 0 || grain > most {
            return copy_piece::<ALIGNED>(source, target, len);
        }
        let piece = most / grain * grain;
        let per_round = if ALIGNED { 2 } else { 12 };
        let step = per_round * piece;
        rounds!(round in len / step => {
            copy_pieces::<ALIGNED>(source.add(round * step), target.add(round * step), piece, step);
        });
        let done = len / step * step;
        copy_pieces::<ALIGNED>(source.add(done), target.add(done), piece, len - done);
    }
}

/// `len` is whole, aligned `Piece`s, and at most [`MAX_SINGLE_MOVES`] of them.
#[inline(always)]
const unsafe fn one_by_one<Piece>(source: *const u8, target: *mut u8, len: usize) {
    let (source, target) = (source.cast::<MaybeUninit<Piece>>(), target.cast::<MaybeUninit<Piece>>());
    const { assert!(MAX_SINGLE_MOVES == 12) };
    // SAFETY: each piece ends at or before `len`, and the type admits any bytes.
    unroll!(@rounds nth, MAX_SINGLE_MOVES, if nth < len / size_of::<Piece>() { unsafe { target.add(nth).write(source.add(nth).read()) } }, 0 1 2 3 4 5 6 7 8 9 10 11);
}

/// `len` is at most twelve pieces.
#[inline(always)]
const unsafe fn copy_pieces<const ALIGNED: bool>(source: *const u8, target: *mut u8, piece: usize, len: usize) {
    macro_rules! pieces {
        ($($nth:literal)+) => {$(
            let start = $nth * piece;
            if start < len {
                // SAFETY: the piece ends at or before `len`.
                unsafe { copy_piece::<ALIGNED>(source.add(start), target.add(start), crate::base::shape::min(piece, len - start)) };
            }
        )+};
    }
    pieces!(0 1 2 3 4 5 6 7 8 9 10 11);
}

#[inline(always)]
const unsafe fn copy_piece<const ALIGNED: bool>(source: *const u8, target: *mut u8, len: usize) {
    // SAFETY: the caller vouches for the bytes, and for whole, aligned words.
    unsafe {
        if ALIGNED {
            ptr::copy_nonoverlapping(source.cast::<Word>(), target.cast(), len / WORD);
        } else {
            ptr::copy_nonoverlapping(source, target, len);
        }
    }
}
