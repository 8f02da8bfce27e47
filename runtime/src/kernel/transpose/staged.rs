//! Tiles for matrices whose rows lie a large power of two apart.
//!
//! Such rows share a few sets of the cache, and evict each other before the
//! squares have finished with them. So a block goes through the stack, and each
//! of its cache lines is read or written at one go.

use super::rim::Rimmed;
use super::squares::{self, Squares};
use super::tiles::{CACHE_LINE, Tile, walk};
use super::{Loop, Transposition, plan_of};
use crate::kernel::vector::{ZIP_LANE, Zip};
use crate::kernel::{Rows, Task, runs};
use crate::shape::min;
use core::marker::PhantomData;
use core::mem::MaybeUninit;

/// In common first-level caches, addresses this far apart share a set of `WAYS` lines.
const SET_PERIOD: usize = 4096;
const WAYS: usize = 8;

/// Room for a square block on both sides, or a longer one on one side.
const STAGE_BYTES: usize = 2 * CACHE_LINE * CACHE_LINE;

#[repr(C, align(64))]
struct Stage([u8; STAGE_BYTES]);

struct Staging {
    /// With the strides of the stage on each side that goes through it.
    block: Transposition,
    source: bool,
    target: bool,
}

impl Staging {
    /// A block spans a cache line each way, and more along the only side that is staged.
    const fn new(plan: &Transposition) -> Self {
        let (mut rows, mut columns, cell) = (plan.rows, plan.columns, plan.cell);
        if !cell.is_power_of_two() || cell >= ZIP_LANE {
            return Self { block: *plan, source: false, target: false };
        }
        (rows.len, columns.len) = (min(rows.len, CACHE_LINE / cell), min(columns.len, CACHE_LINE / cell));
        let (source, target) = (collide(rows.len, rows.from), collide(columns.len, columns.to));
        match (source, target) {
            (true, false) => columns.len = min(plan.columns.len, STAGE_BYTES / rows.len.next_power_of_two() / cell),
            (false, true) => rows.len = min(plan.rows.len, STAGE_BYTES / columns.len.next_power_of_two() / cell),
            _ => {}
        }
        if source {
            rows.from = columns.len * cell;
        }
        if target {
            columns.to = rows.len * cell;
        }
        assert!((source as usize + target as usize) * rows.len * columns.len * cell <= STAGE_BYTES);
        Self { block: Transposition { outer: [Loop::ONCE; _], rows, columns, ..*plan }, source, target }
    }
}

/// Whether `count` lines, `stride` bytes apart, overfill their sets.
const fn collide(count: usize, stride: usize) -> bool {
    let sets = SET_PERIOD >> (stride | SET_PERIOD).trailing_zeros();
    count > sets * WAYS
}

pub(in crate::kernel) const fn applies(plan: &Transposition) -> bool {
    let staging = Staging::new(plan);
    (staging.source || staging.target) && squares::fit(&staging.block)
}

/// One block, as a task of its own.
struct Block<W>(PhantomData<W>);

impl<W: Task> Task for Block<W> {
    const ROWS: Rows<'static> = W::ROWS;
    const TRANSPOSITION: Option<Transposition> = Some(Staging::new(&plan_of::<W>()).block);
}

pub(super) struct Staged<V, W>(PhantomData<(V, W)>);

impl<V: Zip, W: Task> Tile for Staged<V, W> {
    const ROWS: usize = plan_of::<Block<W>>().rows.len;
    const COLUMNS: usize = plan_of::<Block<W>>().columns.len;
    const STRIP: usize = Self::COLUMNS;
    const SPARE_ROWS: usize = 0;

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn copy(source: *const u8, target: *mut u8) {
        let (plan, staging) = const { (plan_of::<W>(), Staging::new(&plan_of::<W>())) };
        let (row_len, column_len) = (Self::COLUMNS * plan.cell, Self::ROWS * plan.cell);
        let mut stage = MaybeUninit::<Stage>::uninit();
        // SAFETY:
        // - The caller vouches for the block's cells, and for the processor.
        // - `Staging::new` asserted that the staged sides fit the stage end to
        //   end, and a local overlaps nothing.
        // - This tile is used only where it applies, so squares fit the block.
        unsafe {
            let before = stage.as_mut_ptr().cast::<u8>();
            let after = before.add(if staging.source { Self::ROWS * row_len } else { 0 });
            for row in 0..if staging.source { Self::ROWS } else { 0 } {
                runs::exact::<V>(source.add(row * plan.rows.from), before.add(row * row_len), row_len);
            }
            let from = if staging.source { before } else { source };
            walk::<Rimmed<Squares<V, Block<W>>, Block<W>>, Block<W>>(from, if staging.target { after } else { target });
            for column in 0..if staging.target { Self::COLUMNS } else { 0 } {
                runs::exact::<V>(after.add(column * column_len), target.add(column * plan.columns.to), column_len);
            }
        }
    }
}
