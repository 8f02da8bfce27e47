//! What the kernels need from a processor's vector registers.
//!
//! A vector is `MaybeUninit`, and is shuffled by `asm!`, not by intrinsics.
//! Intrinsics take integers, which padding and pointers are not. An `asm!` block
//! that only moves bytes does what safe code could do to `[MaybeUninit<u8>; N]`,
//! so one kernel serves every `Copy` type.

use super::unroll::unroll;
use core::mem::MaybeUninit;
use core::ptr::copy_nonoverlapping;

/// The widest vector of any processor here, in bytes.
pub(super) const WIDEST: usize = 64;

/// In a mask, a byte that is not selected. Its top bit makes `pshufb` give zero,
/// and its size makes `tbx` leave the byte alone.
pub(super) const SKIP: u8 = 0x80;

/// For each byte of a vector, where in its own lane it comes from.
#[derive(Clone, Copy)]
pub(super) struct Mask {
    pub(super) indices: [u8; WIDEST],
    /// One bit for each byte that the shuffle supplies.
    pub(super) selected: u64,
}

impl Mask {
    pub(super) const NONE: Self = Self { indices: [SKIP; WIDEST], selected: 0 };
}

/// What a planner needs to know of a [`Shuffle`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Unit {
    pub(super) bytes: usize,
    pub(super) lane: usize,
    pub(super) pairs: bool,
}

/// # Safety
///
/// `Self` must admit any bytes, initialised or not, and keep them as they are.
pub(super) unsafe trait Vector: Copy {
    const BYTES: usize = size_of::<Self>();

    /// # Safety
    ///
    /// `BYTES` bytes at `source` must be readable.
    #[inline(always)]
    unsafe fn load(source: *const u8) -> Self {
        // SAFETY: the bytes are readable, and any bytes are a valid vector.
        unsafe { source.cast::<Self>().read_unaligned() }
    }

    /// # Safety
    ///
    /// `BYTES` bytes at `target` must be writable.
    #[inline(always)]
    unsafe fn store(self, target: *mut u8) {
        // SAFETY: the bytes are writable.
        unsafe { target.cast::<Self>().write_unaligned(self) }
    }
}

// SAFETY: `MaybeUninit` admits and keeps any bytes.
unsafe impl<const BYTES: usize> Vector for [MaybeUninit<u8>; BYTES] {}

/// A vector of one or two lanes, inside each of which bytes can be shuffled.
///
/// Each method needs the processor features of the implementing type.
pub(super) trait Shuffle: Vector {
    const LANE: usize;

    /// Whether a shuffle can read two vectors, and heeds [`Mask::selected`].
    /// If so, the masks that make one vector all have the same indices, which
    /// stay in the bytes that are not yet supplied. If not, a mask has [`SKIP`]
    /// for each byte that it does not select.
    const PAIRS: bool = false;

    const UNIT: Unit = Unit { bytes: Self::BYTES, lane: Self::LANE, pairs: Self::PAIRS };

    /// Loads the first lane from `low` and the second, if there is one, from `high`.
    ///
    /// # Safety
    ///
    /// Besides the features, `LANE` bytes at each address must be readable.
    #[inline(always)]
    unsafe fn load_lanes(low: *const u8, _high: *const u8) -> Self {
        const { assert!(Self::LANE == Self::BYTES) };
        // SAFETY: the one lane is the whole vector.
        unsafe { Self::load(low) }
    }

    /// Starts a vector with the bytes that `mask` selects.
    unsafe fn pick(self, mask: &Mask) -> Self;

    /// Adds the bytes that `mask` selects from `other`. `self` must be a started
    /// vector in which no earlier mask selected them.
    unsafe fn merge(self, other: Self, mask: &Mask) -> Self;

    /// `merge`, or `pick` if nothing is built, from two vectors laid end to end.
    /// Only for [`PAIRS`](Self::PAIRS).
    unsafe fn merge_pair(_built: Option<Self>, _pair: [Self; 2], _mask: &Mask) -> Self {
        unreachable!()
    }
}

pub(super) const ZIP_LANE: usize = 16;

/// A vector whose lanes of [`ZIP_LANE`] bytes can be interleaved.
pub(super) trait Zip: Shuffle {
    /// In each lane, alternates cells of `cell` bytes from the first halves of
    /// the two vectors, and then from the second. `cell` is 1, 2, 4 or 8.
    unsafe fn zip(self, other: Self, cell: usize) -> [Self; 2];

    /// With two lanes, the first lanes of both vectors, and then the second.
    #[inline(always)]
    fn regroup(self, other: Self) -> [Self; 2] {
        const { assert!(Self::LANE == Self::BYTES) };
        [self, other]
    }

    /// # Safety
    ///
    /// The vector must have this lane, and a lane at `target` must be writable.
    #[inline(always)]
    unsafe fn store_lane(self, lane: usize, target: *mut u8) {
        // SAFETY: the lane is inside `self`, a local that `target` cannot overlap.
        unsafe { copy_nonoverlapping((&raw const self).cast::<u8>().add(lane * ZIP_LANE), target, ZIP_LANE) }
    }
}

/// Zips the first half of `count` vectors with the second. Once for each bit of
/// `count`, a power of two, that interleaves all of them in each lane.
///
/// # Safety
///
/// As for [`Zip::zip`].
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) unsafe fn zip_halves<V: Zip>(vectors: [V; ZIP_LANE], count: usize, cell: usize) -> [V; ZIP_LANE] {
    let mut zipped = vectors;
    unroll!(nth in ZIP_LANE => if nth < count {
        // SAFETY: the caller's promise is the one needed.
        zipped[nth] = unsafe { vectors[nth / 2].zip(vectors[count / 2 + nth / 2], cell)[nth % 2] };
    });
    zipped
}
