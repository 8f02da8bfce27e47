//! The copies that no kernel does well at once, but two do by way of scratch.

use super::{
    AS_THEY_RUN, Blocks, COLUMNS, Line, block_lens, continuing_level, dense_strides, moving, order_for_short_lines,
    transposed_levels,
};
use crate::base::shape::for_range;
use crate::base::stride::Gaps;
use crate::engine::arch::{Vectors, ZIP_LANE};
use crate::engine::plan::{Element, Loop, Nest};

#[inline]
pub(crate) const fn suits_two_steps(nest: &Nest, vectors: Vectors) -> bool {
    // Where each lane is a register, two steps over floats took twice as long as single moves.
    let gains_from_squares = nest.cell_bytes() < 4 || !vectors.has_fields();
    is_sparse_transpose(nest)
        || (gains_from_squares && (columns_of_few_rows(nest).is_some() || levels_of_few_columns(nest).is_some()))
        || continuing_level(nest).is_some()
}

/// Whether a copy is a transpose that squares cannot do by themselves, for a flip, a step or a cut of channels.
#[inline]
const fn is_sparse_transpose(nest: &Nest) -> bool {
    let Some((columns, rows)) = transposed_levels(nest) else { return false };
    let (cell, pixel) = (nest.cell_bytes(), nest.bytes_from(rows + 1));
    let is_matrix = pixel == cell && nest.loops[columns].from.by.unsigned_abs() == cell;
    let fills_squares = nest.loops[rows].len * pixel >= ZIP_LANE && nest.loops[columns].len * cell >= COLUMNS;
    let is_dense_target = nest.loops[rows].to.is(pixel) && nest.loops[nest.depth - 1].to.is(cell);
    !is_matrix && fills_squares && is_dense_target && pixel <= 4 && matches!(nest.from.gaps, Gaps::Borrowed)
}

/// If a copy transposes too few rows for a square, and the loop before them goes on in the target, the level
/// of its columns. Once the rows of both loops lie one after another in scratch, they are one tall matrix.
#[inline]
const fn columns_of_few_rows(nest: &Nest) -> Option<usize> {
    let (cell, last) = (nest.cell_bytes(), nest.depth.saturating_sub(1));
    let (few, before) = (nest.loops[last].len * cell, &nest.loops[last.saturating_sub(1)]);
    let goes_on = nest.loops[last].to.is(cell) && before.to.is(few) && before.len * few >= 2 * ZIP_LANE;
    // On a Zen 2, a byte repeated 8 times took over three times as long in two steps. Words gained by them.
    let repeats_a_small_cell = nest.loops[last].from.is(0) && cell < 4;
    if goes_on && !repeats_a_small_cell && few < ZIP_LANE && cell.is_power_of_two() {
        for_range!(level in 0, last.saturating_sub(1) => {
            let Loop { len, from, .. } = nest.loops[level];
            if from.is_either_way(cell) && len * cell >= ZIP_LANE {
                return Some(level);
            }
        });
    }
    None
}

/// If a copy transposes too few columns for a square, and another loop goes on after them in the source,
/// the levels of that loop and of the columns. Together they are one wide matrix, if only scratch takes its rows.
#[inline]
const fn levels_of_few_columns(nest: &Nest) -> Option<(usize, usize)> {
    let (cell, last) = (nest.cell_bytes(), nest.depth.saturating_sub(1));
    let has_rows = nest.loops[last].to.is(cell) && nest.loops[last].len * cell >= ZIP_LANE && cell.is_power_of_two();
    for_range!(columns in 0, if has_rows { last } else { 0 } => {
        let Loop { len, from, .. } = nest.loops[columns];
        for_range!(level in 0, if from.is(cell) && len * cell < ZIP_LANE { last } else { 0 } => {
            let after = &nest.loops[level];
            if after.from.is(len * cell) && after.len * len * cell >= ZIP_LANE {
                return Some((level, columns));
            }
        });
    });
    None
}

/// The copy must suit two steps.
#[inline]
pub(crate) const fn two_steps(nest: &Nest) -> Blocks {
    let order = match (transposed_levels(nest), columns_of_few_rows(nest), levels_of_few_columns(nest)) {
        (Some((columns, rows)), ..) if is_sparse_transpose(nest) => moving(AS_THEY_RUN, columns, rows),
        (_, Some(columns), _) => moving(AS_THEY_RUN, columns, nest.depth - 1),
        (.., Some((after, columns))) => {
            let order = moving(AS_THEY_RUN, after, nest.depth - 2);
            moving(order, columns - (after < columns) as usize, nest.depth - 2)
        }
        _ => order_for_short_lines(nest),
    };
    let (mut nest, cell) = (*nest, Element { size: nest.cell_bytes(), ..nest.to.element });
    (nest.from.element, nest.to.element, nest.cell) = (cell, cell, 1);
    let lens = block_lens(&nest, cell.size);
    Blocks {
        nest,
        lens,
        scratch_strides: dense_strides(&lens, &order),
        fetches: true,
        delivers: true,
        line: Line::AsTheyAre,
    }
}
