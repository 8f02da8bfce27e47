//! The kernel for joining or splitting four to sixteen equal runs of one small
//! cell. Zipping takes fewer shuffles there than gathering does.

use super::unroll::unroll;
use super::vector::{ZIP_LANE, Zip, zip_halves};
use super::{Ends, Rows, Task, plain};
use crate::shape::{max, min};

pub(super) const fn applies(rows: &Rows<'_>, vector: usize) -> bool {
    let (parts, cell) = (rows.runs.len(), rows.shortest());
    let equal_runs = rows.grain() == cell && cell < ZIP_LANE && rows.width == parts * cell && all_are_copied(rows);
    equal_runs && (matches!(parts, 4 | 8 | 16) || is_padded(rows)) && zipped_len(rows) >= vector
}

/// Whether the parts are made up to a power of two, and a row then fills a lane.
/// The padding is stored too, and the next row overwrites it.
const fn is_padded(rows: &Rows<'_>) -> bool {
    rows.joins() && rows.runs.len() > 4 && rows.width > ZIP_LANE / 2 && rows.width < ZIP_LANE
}

/// The bytes of each part that go through vectors. A padded row needs one after it.
const fn zipped_len(rows: &Rows<'_>) -> usize {
    rows.count.saturating_sub(is_padded(rows) as usize).saturating_mul(rows.shortest())
}

const fn all_are_copied(rows: &Rows<'_>) -> bool {
    let mut nth = 0;
    while nth < rows.runs.len() && rows.runs[nth].is_copied() {
        nth += 1;
    }
    nth == rows.runs.len()
}

/// # Safety
///
/// See [`super`]. The kernel must apply, and the processor must support `V`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) unsafe fn rows<V: Zip, W: Task, const N: usize>(ends: Ends<N>) {
    let len = const { zipped_len(&W::ROWS) };
    // SAFETY: the contract is passed on. `len` is at least a vector, so each
    // vector ends by `len` and there is a last row.
    unsafe {
        for nth in 0..len.div_ceil(V::BYTES) {
            // The last vector overlaps the one before, to end with the parts.
            let start = min(nth * V::BYTES, len - V::BYTES);
            if const { W::ROWS.joins() } { join::<V, W, N>(&ends, start) } else { split::<V, W, N>(&ends, start) }
        }
        if const { is_padded(&W::ROWS) } {
            plain::row::<W, N>(&ends, W::ROWS.count - 1);
        }
    }
}

/// Joins one vector from `start` in each part.
#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn join<V: Zip, W: Task, const N: usize>(ends: &Ends<N>, start: usize) {
    let (cell, parts, width) = const { (W::ROWS.shortest(), W::ROWS.runs.len(), W::ROWS.width) };
    let count = parts.next_power_of_two();
    // SAFETY: the caller vouches for a vector in each part, for the `parts`
    // times as many bytes in the whole, and for the processor. Padding is less
    // than a row, and another row follows. `cell` is 1, 2, 4 or 8.
    unsafe {
        let mut vectors = [V::load(ends.parts[0].add(start)); ZIP_LANE];
        unroll!(part in W::ROWS.runs.len() => vectors[part] = V::load(ends.parts[part].add(start)));
        unroll!(_bit in W::ROWS.runs.len().next_power_of_two().ilog2() as usize => vectors = zip_halves(vectors, count, cell));
        let target = ends.whole.add(start * parts);
        if const { is_padded(&W::ROWS) } {
            unroll!(lane in V::BYTES / ZIP_LANE => {
                unroll!(nth in W::ROWS.runs.len().next_power_of_two() => {
                    vectors[nth].store_lane(lane, target.add((lane * count + nth) * width));
                });
            });
        } else {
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

/// Fills one vector from `start` in each part. Zipping once for each bit of a
/// cell's position in its lane undoes a join.
#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn split<V: Zip, W: Task, const N: usize>(ends: &Ends<N>, start: usize) {
    let (cell, parts) = const { (W::ROWS.shortest(), W::ROWS.runs.len()) };
    // SAFETY: as in `join`. The second lanes are the second half of those bytes.
    unsafe {
        let low = ends.whole.add(start * parts);
        let high = low.add((V::BYTES - ZIP_LANE) * parts);
        let mut vectors = [V::load_lanes(low, high); ZIP_LANE];
        unroll!(nth in W::ROWS.runs.len() => vectors[nth] = V::load_lanes(low.add(nth * ZIP_LANE), high.add(nth * ZIP_LANE)));
        unroll!(_bit in max(ZIP_LANE / W::ROWS.shortest(), 1).ilog2() as usize => vectors = zip_halves(vectors, parts, cell));
        unroll!(part in W::ROWS.runs.len() => vectors[part].store(ends.parts[part].add(start)));
    }
}
