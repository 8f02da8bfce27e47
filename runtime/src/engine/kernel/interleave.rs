//! The kernel that joins or splits equal, dense runs of one small cell, by zips.
//!
//! Joining four planes takes two rounds, each of which zips the first half of the vectors with the second:
//!
//! ```text
//! parts     a0 a1 a2 a3    b0 b1 b2 b3    c0 c1 c2 c3    d0 d1 d2 d3
//! round 1   a0 c0 a1 c1    a2 c2 a3 c3    b0 d0 b1 d1    b2 d2 b3 d3
//! round 2   a0 b0 c0 d0    a1 b1 c1 d1    a2 b2 c2 d2    a3 b3 c3 d3
//! ```
//!
//! More rounds of the same bring the planes back, which is a split. A number of parts
//! that is no power of two is padded to one, and each row overwrites the padding of the one before.

use super::cursors::{ConstChoice, Cursors, for_each_outer_step};
use super::memory::Memory;
use super::runs;
use super::zip::zip_halves;
use crate::base::shape::{max, min};
use crate::base::unroll::unroll;
use crate::engine::arch::ZIP_LANE;
use crate::engine::arch::{Routine, Zip};
use crate::engine::select::Kernel;
use core::marker::PhantomData;

pub(crate) struct Interleave<V, W>(PhantomData<(V, W)>);

impl<V: Zip, W: ConstChoice> Routine for Interleave<V, W> {
    type Arguments = Memory;

    #[cfg_attr(not(unoptimised), inline(always))]
    unsafe fn execute(memory: Memory) {
        // The bytes of each part that go through vectors. A padded row needs one after it.
        let len = const { (W::ROWS.count - Self::IS_PADDED as usize) * W::ROWS.shortest };
        // SAFETY: the contract is passed on. `select` found `len` to be at least
        // a vector, so each vector ends by `len`.
        unsafe {
            for_each_outer_step!(W, memory, |cursors| {
                for nth in 0..len.div_ceil(V::BYTES) {
                    // The last vector overlaps the one before, to end with the parts.
                    let start = min(nth * V::BYTES, len - V::BYTES);
                    if const { W::ROWS.joins } { Self::join(&cursors, start) } else { Self::split(&cursors, start) }
                }
                if Self::IS_PADDED {
                    runs::row::<W>(&cursors, W::ROWS.count - 1);
                }
            });
        }
    }
}

impl<V: Zip, W: ConstChoice> Interleave<V, W> {
    /// The padding is stored too, and the next row overwrites it.
    const IS_PADDED: bool = matches!(W::KERNEL, Kernel::Interleave { padded: true });

    /// Joins one vector from `start` in each part.
    #[cfg_attr(not(unoptimised), inline(always))]
    unsafe fn join(cursors: &Cursors, start: usize) {
        let (cell, parts, width) = const { (W::ROWS.shortest, W::ROWS.parts, W::ROWS.width) };
        let count = parts.next_power_of_two();
        // SAFETY: the caller vouches for a vector in each part, for the `parts`
        // times as many bytes in the whole, and for the processor. Padding is less
        // than a row, and another row follows. `cell` is 1, 2, 4 or 8.
        unsafe {
            let mut vectors = [V::load(cursors.parts[0].first.add(start)); ZIP_LANE];
            unroll!(part in W::ROWS.parts => vectors[part] = V::load(cursors.parts[part].first.add(start)));
            unroll!(_bit in W::ROWS.parts.next_power_of_two().ilog2() as usize => vectors = zip_halves(vectors, count, cell));
            let target = cursors.whole.first.add(start * parts);
            if Self::IS_PADDED {
                unroll!(lane in V::BYTES / ZIP_LANE => {
                    unroll!(nth in W::ROWS.parts.next_power_of_two() => {
                        vectors[nth].store_lane(lane, target.add((lane * count + nth) * width));
                    });
                });
            } else {
                unroll!(pair in W::ROWS.parts / 2 => store_pair(&vectors, pair, parts, target));
            }
        }
    }

    /// Fills one vector from `start` in each part. Zipping once for each bit of a
    /// cell's position in its lane undoes a join.
    #[cfg_attr(not(unoptimised), inline(always))]
    unsafe fn split(cursors: &Cursors, start: usize) {
        let (cell, parts) = const { (W::ROWS.shortest, W::ROWS.parts) };
        // SAFETY: as in `join`. The second lanes are the second half of those bytes.
        unsafe {
            let low = cursors.whole.first.add(start * parts);
            let high = low.add((V::BYTES - ZIP_LANE) * parts);
            let mut vectors = [V::load_lanes(low, high); ZIP_LANE];
            unroll!(nth in W::ROWS.parts => vectors[nth] = V::load_lanes(low.add(nth * ZIP_LANE), high.add(nth * ZIP_LANE)));
            unroll!(_bit in max(ZIP_LANE / W::ROWS.shortest, 1).ilog2() as usize => vectors = zip_halves(vectors, parts, cell));
            unroll!(part in W::ROWS.parts => vectors[part].store(cursors.parts[part].first.add(start)));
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
