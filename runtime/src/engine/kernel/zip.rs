//! The step that interleaves and transposes have in common.

use crate::base::unroll::unroll;
use crate::engine::arch::ZIP_LANE;
use crate::engine::arch::Zip;

/// Zips the first half of `count` vectors with the second. Once for each bit of
/// `count`, a power of two, that interleaves all of them in each lane.
///
/// # Safety
///
/// As for [`Zip::zip`].
#[cfg_attr(not(unoptimised), inline(always))]
pub(super) unsafe fn zip_halves<V: Zip>(vectors: [V; ZIP_LANE], count: usize, cell: usize) -> [V; ZIP_LANE] {
    let mut zipped = vectors;
    unroll!(nth in ZIP_LANE => if nth < count {
        // SAFETY: the caller's promise is the one needed.
        zipped[nth] = unsafe { vectors[nth / 2].zip(vectors[count / 2 + nth / 2], cell)[nth % 2] };
    });
    zipped
}
