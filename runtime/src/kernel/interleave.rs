//! The kernel for joining four, eight or sixteen equal runs of one small cell.
//! Zipping takes fewer shuffles there than gathering does.

use super::unroll::unroll;
use super::vector::{ZIP_LANE, Zip, zip_halves};
use super::{Ends, Rows, Task};
use crate::shape::{max, min};

pub(super) const fn applies(rows: &Rows<'_>, vector: usize) -> bool {
    let (parts, cell) = (rows.runs.len(), rows.shortest());
    let equal_runs = rows.grain() == cell && cell < ZIP_LANE && rows.width == parts * cell && none_is_empty(rows);
    rows.joins() && matches!(parts, 4 | 8 | 16) && equal_runs && rows.count * cell >= vector
}

const fn none_is_empty(rows: &Rows<'_>) -> bool {
    let mut nth = 0;
    while nth < rows.runs.len() && rows.runs[nth].len > 0 {
        nth += 1;
    }
    nth == rows.runs.len()
}

/// # Safety
///
/// See [`super`]. The kernel must apply, and the processor must support `V`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) unsafe fn rows<V: Zip, W: Task, const N: usize>(ends: Ends<N>) {
    let (cell, parts) = const { (W::ROWS.shortest(), W::ROWS.runs.len()) };
    let len = W::ROWS.count * cell;
    for nth in 0..len.div_ceil(V::BYTES) {
        // The last vector overlaps the one before, to end with the parts.
        let start = min(nth * V::BYTES, len - V::BYTES);
        // SAFETY: each part has `len` bytes, at least a vector, and the whole has
        // `parts` times as many. `cell` is 1, 2, 4 or 8. The caller vouches for
        // the processor.
        unsafe {
            let mut vectors = [V::load(ends.parts[0].add(start)); ZIP_LANE];
            unroll!(part in W::ROWS.runs.len() => vectors[part] = V::load(ends.parts[part].add(start)));
            unroll!(_bit in max(W::ROWS.runs.len(), 1).ilog2() as usize => vectors = zip_halves(vectors, parts, cell));
            let target = ends.whole.add(start * parts);
            unroll!(pair in W::ROWS.runs.len() / 2 => store_pair(&vectors, pair, parts, target));
        }
    }
}

/// The first lanes of all the vectors come first in the whole, then the second.
#[inline(always)]
unsafe fn store_pair<V: Zip>(vectors: &[V; ZIP_LANE], pair: usize, parts: usize, target: *mut u8) {
    // SAFETY: the caller vouches for `parts` vectors of room, and for the processor.
    unsafe {
        let [low, high] = vectors[2 * pair].regroup(vectors[2 * pair + 1]);
        let (first, apart) = (target.add(2 * pair * ZIP_LANE), if V::BYTES == ZIP_LANE { 1 } else { parts });
        low.store(first);
        high.store(first.add(apart * ZIP_LANE));
    }
}
