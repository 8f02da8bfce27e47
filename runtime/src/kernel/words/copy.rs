//! Copying one run on a microcontroller.

use super::{UNALIGNED_WORDS, WORD};
use crate::proof::Element;
use core::mem::MaybeUninit;
use core::ptr;

type Word = MaybeUninit<u32>;

/// The longest copy that the compiler writes out at any alignment. Past this it
/// calls `memcpy`.
pub(super) const INLINE: usize = if UNALIGNED_WORDS { 8 } else { 4 };

/// The longest aligned copy that it writes out: `ldm` and `stm` on Arm.
const ALIGNED_PIECE: usize = if cfg!(target_arch = "arm") { 64 } else { 16 };

/// `core::ptr::copy_nonoverlapping` for a `count` that is known at compile time.
///
/// # Safety
///
/// As for core's.
#[cfg(all(target_os = "none", target_pointer_width = "32"))]
#[inline(always)]
pub const unsafe fn copy_nonoverlapping<T>(source: *const T, target: *mut T, count: usize) {
    let element = Element { size: size_of::<T>(), align: align_of::<T>() };
    // SAFETY: the caller vouches for the bytes and for the alignment of `T`.
    unsafe {
        if const { align_of::<T>() >= WORD } {
            known::<true>(source.cast(), target.cast(), count * element.size, element);
        } else {
            known::<false>(source.cast(), target.cast(), count * element.size, element);
        }
    }
}

/// Copies `len` bytes, a compile-time constant, in pieces that the compiler
/// writes out. No piece cuts an element, as a constant cannot copy half a pointer.
///
/// # Safety
///
/// As for `ptr::copy_nonoverlapping`. With `ALIGNED`, both addresses and `len`
/// must be multiples of a word.
#[inline(always)]
pub(super) const unsafe fn known<const ALIGNED: bool>(
    source: *const u8,
    target: *mut u8,
    len: usize,
    element: Element,
) {
    let grain = if ALIGNED && element.align < WORD { WORD } else { element.size };
    let most = if ALIGNED {
        ALIGNED_PIECE
    } else if UNALIGNED_WORDS {
        INLINE
    } else {
        0
    };
    // SAFETY: the pieces are the `len` bytes in order. With `ALIGNED`, each is
    // whole words: so is `grain`, being a word or a multiple of the alignment.
    unsafe {
        if grain == 0 || grain > most {
            return copy_piece::<ALIGNED>(source, target, len);
        }
        let piece = most / grain * grain;
        // Several pieces in a round, or the optimiser makes the loop a `memcpy`.
        let per_round = if ALIGNED { 2 } else { 4 };
        let (rounds, rest) = (len / (per_round * piece), len % (per_round * piece));
        let (mut source, mut target, mut round) = (source, target, 0);
        while round < rounds {
            copy_pieces::<ALIGNED>(source, target, piece, per_round * piece);
            (source, target, round) = (source.add(per_round * piece), target.add(per_round * piece), round + 1);
        }
        copy_pieces::<ALIGNED>(source, target, piece, rest);
    }
}

/// `len` is at most four pieces.
#[inline(always)]
const unsafe fn copy_pieces<const ALIGNED: bool>(source: *const u8, target: *mut u8, piece: usize, len: usize) {
    macro_rules! pieces {
        ($($nth:literal)+) => {$(
            let start = $nth * piece;
            if start < len {
                // SAFETY: the piece ends at or before `len`.
                unsafe { copy_piece::<ALIGNED>(source.add(start), target.add(start), crate::shape::min(piece, len - start)) };
            }
        )+};
    }
    pieces!(0 1 2 3);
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

/// Copies `len` bytes with whatever the two addresses allow. All call sites
/// share it, so that a path which is seldom taken costs each of them little.
///
/// # Safety
///
/// As for `ptr::copy_nonoverlapping`.
#[inline(never)]
pub(super) unsafe fn at_any_address(mut source: *const u8, mut target: *mut u8, mut len: usize) {
    /// Copies rounds of two pieces, which the optimiser does not make a `memcpy`.
    macro_rules! rounds {
        ($aligned:literal, $piece:expr) => {
            while len >= 2 * $piece {
                copy_pieces::<$aligned>(source, target, $piece, 2 * $piece);
                (source, target, len) = (source.add(2 * $piece), target.add(2 * $piece), len - 2 * $piece);
            }
        };
    }
    // SAFETY: each copy is of bytes that remain, and words are taken to be
    // aligned only after the test of both addresses.
    unsafe {
        if (source.addr() | target.addr()) % WORD == 0 {
            rounds!(true, 4 * WORD);
        } else if !UNALIGNED_WORDS {
            // `memcpy` shifts words into place, which beats a loop over bytes.
            return ptr::copy_nonoverlapping(source, target, len);
        }
        rounds!(false, WORD);
        if len & 4 != 0 {
            ptr::copy_nonoverlapping(source, target, 4);
        }
        if len & 2 != 0 {
            ptr::copy_nonoverlapping(source.add(len & 4), target.add(len & 4), 2);
        }
        if len & 1 != 0 {
            ptr::copy_nonoverlapping(source.add(len - 1), target.add(len - 1), 1);
        }
    }
}
