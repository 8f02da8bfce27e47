//! The one place that picks a kernel.

use super::blocks::suits_two_steps;
use super::fields::Structures;
use super::gather::Program;
use super::kernel::{CellCopy, Kernel, LONG_RUN};
use super::matrix::{BAND, Matrix};
use super::plain::{is_tiny, slides_in_registers};
use super::rows::{Roles, Rows};
use super::words::{RunMethods, WordMethod, word_method};
use crate::base::shape::{for_range, max, min};
use crate::engine::arch::{ScalarUnit, Unit, Vectors, WIDEST, WORD, ZIP_LANE};
use crate::engine::plan::{Action, Between, Element, MAX_INNER, MAX_MIXED, MAX_PARTS, Nest};

/// A shuffle is planned for a row of up to this many cells, or bytes. With AVX-512, it transposed 14×14
/// matrices of bytes in a seventh of the time that tiles took, and 7×32 ones of floats in twice their time.
const MAX_GATHERED_CELLS: usize = 64;
const MAX_GATHERED_BYTES: usize = 256;

/// With no vectors, the most cells in a row that are written out: as many as `unroll!` does.
const MAX_WRITTEN_CELLS: usize = 16;

/// The most planes that wide shuffles join. Up to here they beat tiles on a Zen 4. On a Xeon the two are level.
const MAX_WIDE_PLANES: usize = 10;

/// A slide moves a gap of up to this many bytes with its rows, to save a call for each.
/// On a Zen 2, moving gaps of 1,288 bytes made a shift take half as long again.
const MAX_SLID_GAP: usize = 256;

/// The most moves in a row that a processor loads or stores as one structure.
const MAX_INTERLEAVED: usize = 4;

pub(crate) struct Choice {
    pub(crate) rows: Rows,
    pub(crate) kernel: Kernel,
}

/// Picks the kernel for one stage of a plan, which must not be a map.
#[inline]
pub(crate) const fn select(stage: &[Nest], unit: Unit) -> Choice {
    let choice = best_kernel(stage, unit);
    if stage.len() <= MAX_MIXED && only_moves_short_cells(&choice, stage.len(), unit) {
        Choice { kernel: Kernel::Plain, ..choice }
    } else {
        choice
    }
}

/// Whether the kernel would do just what the plain loops do. The optimiser knows more about those.
#[inline]
const fn only_moves_short_cells(Choice { rows, kernel }: &Choice, nests: usize, unit: Unit) -> bool {
    match (unit, kernel) {
        (
            Unit::Words(_) | Unit::Scalar(ScalarUnit { constant: true, .. } | ScalarUnit { interleaves: true, .. }),
            _,
        ) => false,
        // The plain loops would read the source once for each plane.
        (Unit::Scalar(_), Kernel::Runs(_)) if !rows.joins && rows.parts > nests => false,
        (_, Kernel::Runs(copy)) => copy.widened == 0 && rows.shortest <= ZIP_LANE && rows.width <= WIDEST,
        (_, Kernel::Cells(matrix, _, copy)) => copy.widened == 0 && matrix.rows <= BAND && matrix.cell <= ZIP_LANE,
        _ => false,
    }
}

#[inline]
const fn best_kernel(stage: &[Nest], unit: Unit) -> Choice {
    let nest = &stage[0];
    if stage.len() > 1 {
        return for_rows(Rows::new(stage, nest.to.slot == stage[1].to.slot, &Roles::at(nest.shared_loops)), unit);
    }
    if let Action::Slide(between) = nest.action {
        let rows = sliding(nest, between, unit);
        let kernel = match unit {
            // On a Cortex-M4, a call for each row of 6 bytes took three times the instructions.
            Unit::Words(_) if slides_in_registers(rows.shortest, rows.element) => Kernel::Plain,
            Unit::Words(_) => Kernel::Words(WordMethod::Slide),
            _ => Kernel::Slide,
        };
        return Choice { rows, kernel };
    }
    if let Unit::Vectors(vectors) = unit
        && suits_two_steps(nest, vectors)
    {
        return Choice { rows: Rows::new(&[Nest::ONE], true, &Roles::at(0)), kernel: Kernel::TwoSteps };
    }
    let (matrix, planes) = (if has_multi_word_cells(nest, unit) { None } else { Matrix::of(nest) }, planes(nest));
    if let Some(choice) = for_small_loops(nest, matches!(planes, Some(Rows { joins: false, .. })), unit) {
        return choice;
    }
    match (matrix, planes) {
        (Some((matrix, columns)), Some(rows)) if !planes_win(&rows, &matrix, unit) => {
            for_matrix(nest, matrix, columns, unit)
        }
        (_, Some(rows)) => for_rows(rows, unit),
        (Some((matrix, columns)), None) => for_matrix(nest, matrix, columns, unit),
        (None, None) => for_rows(Rows::new(stage, true, &Roles::at(nest.depth - short_loops(nest, unit))), unit),
    }
}

/// Whether plain Rust is as good as any vector kernel.
#[inline]
pub(crate) const fn needs_no_vectors(stage: &[Nest]) -> bool {
    let mut are_long = true;
    for_range!(nth in 0, stage.len() => {
        are_long &= stage[nth].cell_bytes() >= LONG_RUN || matches!(stage[nth].action, Action::Slide(Between::Rewritten));
    });
    are_long || is_tiny(stage)
}

#[inline]
const fn for_rows(rows: Rows, unit: Unit) -> Choice {
    let kernel = match unit {
        Unit::Vectors(vectors) => {
            if rows.shortest < ZIP_LANE / 2
                && let Some(filled) = rows.with_gaps(vectors.bytes / 4)
            {
                let kernel = for_vectors(&filled, vectors);
                if let Kernel::Fields(_) | Kernel::Gather(_) = kernel {
                    return Choice { rows: filled, kernel };
                }
            }
            for_vectors(&rows, vectors)
        }
        Unit::Words(words) => Kernel::Words(word_method(&rows, words)),
        Unit::Scalar(ScalarUnit { interleaves: true, constant, .. })
            if rows.count > 1
                && rows.moves(rows.grain) <= MAX_INTERLEAVED
                && rows.grain < ZIP_LANE
                && can_copy(rows.grain, rows.element, constant) =>
        {
            return Choice { rows: rows.by_grains(), kernel: Kernel::Runs(CellCopy::PLAIN) };
        }
        // Rows that are found by stepping pointers have no addresses to vectorise.
        Unit::Scalar(ScalarUnit { constant: false, vectorises_addresses: true, .. })
            if rows.width == rows.parts && !rows.parts.is_power_of_two() =>
        {
            Kernel::Words(WordMethod::Runs(RunMethods::NONE))
        }
        Unit::Scalar(ScalarUnit { constant, .. }) => Kernel::Runs(moves(&rows, ZIP_LANE, constant)),
    };
    Choice { rows, kernel }
}

#[inline]
const fn for_vectors(rows: &Rows, vectors: Vectors) -> Kernel {
    if vectors.has_fields()
        && let Some(structures) = Structures::new(rows, vectors)
    {
        return Kernel::Fields(structures);
    }
    if vectors.has_zips()
        && let Some(padded) = zips(rows, vectors.bytes)
    {
        return Kernel::Interleave { padded };
    }
    // Wide vectors lose when each one crosses a cache line to move a single run,
    // which is so unless runs are whole vectors or a shuffle gathers several.
    let gathers_several =
        !vectors.spans_a_cache_line() || rows.joins || rows.whole.step.by.unsigned_abs() <= vectors.bytes;
    if gathers_several
        && !(vectors.has_fields() && is_as_soon_moved(rows, vectors))
        && rows.grain < vectors.bytes
        && let Some(program) = Program::new(rows, vectors)
    {
        return Kernel::Gather(program);
    }
    let only_repeats = rows.parts == 1 && rows.runs[0].repeats();
    if vectors.spans_a_cache_line() && rows.grain < vectors.bytes && !only_repeats {
        return Kernel::Narrower;
    }
    Kernel::Runs(moves(rows, vectors.step(), false))
}

/// Where each lane is a register, these rows took a Cortex-A55 up to twice as long to shuffle as to move.
#[inline]
const fn is_as_soon_moved(rows: &Rows, vectors: Vectors) -> bool {
    let (first, middle) = (&rows.runs[0], rows.runs[1].cell);
    let has_half_lanes = rows.moves(vectors.lane) * vectors.lane <= 2 * rows.width;
    let has_thin_borders = rows.parts == 3 && middle >= vectors.bytes && 4 * middle >= 3 * rows.width;
    let repeats_a_word = rows.parts == 1 && first.repeats() && first.cell >= WORD;
    has_half_lanes || has_thin_borders || repeats_a_word
}

/// Four to sixteen equal runs of one small cell take fewer shuffles to zip than
/// to gather. A join is padded if its row then fills a lane, and keeps back its last row.
#[inline]
const fn zips(rows: &Rows, vector: usize) -> Option<bool> {
    let (parts, cell) = (rows.parts, rows.shortest);
    let are_equal = rows.grain == cell && cell < ZIP_LANE && rows.width == parts * cell;
    let padded = rows.joins && parts > 4 && rows.width > ZIP_LANE / 2 && rows.width < ZIP_LANE;
    let fills_a_vector = (rows.count - padded as usize) * cell >= vector;
    if are_equal && (matches!(parts, 4 | 8 | 16) || padded) && fills_a_vector && rows.is_dense() {
        Some(padded)
    } else {
        None
    }
}

/// The excess of a widened cell is less than the cell, so it stays within the next row.
#[inline]
const fn moves(rows: &Rows, vector: usize, constant: bool) -> CellCopy {
    let mut widened = 0;
    for_range!(nth in 0, rows.parts => {
        let run = &rows.runs[nth];
        let has_room = run.reads_gaps && run.writes_gaps && rows.source_step(nth).by >= run.cell as isize;
        widened |= ((has_room && run.is_one_cell() && widens(run.cell, vector, rows.element, constant)) as u16) << nth;
    });
    CellCopy { vector: if constant { 0 } else { vector }, widened }
}

#[inline]
const fn widens(cell: usize, vector: usize, element: Element, constant: bool) -> bool {
    cell < vector && !cell.is_power_of_two() && can_copy(cell.next_power_of_two(), element, constant)
}

/// A constant cannot copy a piece of a pointer.
#[inline]
const fn can_copy(bytes: usize, element: Element, constant: bool) -> bool {
    !constant || bytes.is_multiple_of(element.size) || element.size < size_of::<usize>()
}

/// Rows whose last loops reorder a few cells that lie close together, as when
/// channels are reversed or small matrices transposed, or that repeat one cell.
#[inline]
const fn for_small_loops(nest: &Nest, splits: bool, unit: Unit) -> Option<Choice> {
    let cell = nest.cell_bytes();
    if nest.depth > 0 && cell <= ZIP_LANE && cell.is_power_of_two() {
        let last = &nest.loops[nest.depth - 1];
        // A byte repeated 24 times took five times as long by a fill as by a shuffle.
        let is_long = last.len > MAX_WRITTEN_CELLS && (!matches!(unit, Unit::Vectors(_)) || last.len * cell >= WIDEST);
        if last.from.is(0) && last.to.is(cell) && is_long {
            let rows = Rows::new(core::slice::from_ref(nest), true, &Roles::at(nest.depth - 1));
            return Some(if let Unit::Vectors(vectors) = unit { as_runs(rows, vectors) } else { for_rows(rows, unit) });
        }
    }
    let mut inner = nest.depth.saturating_sub(MAX_INNER);
    // The last loop alone would leave the other planes of a split as gaps.
    while inner + (splits as usize) < nest.depth && cell < ZIP_LANE {
        if is_compact(nest, inner) {
            let rows = Rows::new(core::slice::from_ref(nest), true, &Roles::at(inner));
            match unit {
                Unit::Vectors(vectors) => {
                    if vectors.has_fields()
                        && let Some(structures) = Structures::new(&rows, vectors)
                    {
                        return Some(Choice { rows, kernel: Kernel::Fields(structures) });
                    }
                    if let Some(program) = Program::new(&rows, vectors) {
                        return Some(Choice { rows, kernel: Kernel::Gather(program) });
                    }
                }
                _ if nest.cells_from(inner) <= MAX_WRITTEN_CELLS => return Some(for_rows(rows, unit)),
                _ => {}
            }
        }
        inner += 1;
    }
    None
}

#[inline]
const fn as_runs(rows: Rows, vectors: Vectors) -> Choice {
    Choice { kernel: Kernel::Runs(moves(&rows, vectors.step(), false)), rows }
}

/// Whether the loops from `first` on are known, and cover a few cells that span little more than their own bytes.
#[inline]
const fn is_compact(nest: &Nest, first: usize) -> bool {
    let (cells, mut span) = (nest.cells_from(first), nest.cell_bytes());
    for_range!(level in first, nest.depth => {
        if !nest.loops[level].is_known() {
            return false;
        }
        span += (nest.loops[level].len - 1) * nest.loops[level].from.by.unsigned_abs();
    });
    let bytes = cells * nest.cell_bytes();
    (cells <= MAX_GATHERED_CELLS || bytes <= MAX_GATHERED_BYTES) && span <= 4 * bytes
}

/// How many of the last loops are better written out inside a run.
#[inline]
const fn short_loops(nest: &Nest, unit: Unit) -> usize {
    let last = nest.last_loop();
    (nest.depth > 1 && last.is_known() && last.len <= MAX_INTERLEAVED && !has_multi_word_cells(nest, unit)) as usize
}

/// Such a cell needs a run to itself, and with no cache it gains nothing from tiles.
#[inline]
const fn has_multi_word_cells(nest: &Nest, unit: Unit) -> bool {
    matches!(unit, Unit::Words(_)) && nest.cell_bytes() > 2 * WORD
}

/// A nest with a short last loop as a join of planes, or one with a short loop
/// over neighbours in the source as a split, whichever has fewer.
#[inline]
const fn planes(nest: &Nest) -> Option<Rows> {
    let cell = nest.cell_bytes();
    if nest.depth < 2 || !nest.loops[nest.depth - 1].to.is(cell) {
        return None;
    }
    let (last, stage) = (nest.depth - 1, core::slice::from_ref(nest));
    let (inner, outer) = (&nest.loops[last], &nest.loops[last - 1]);
    let is_near = outer.from.is_known() && outer.from.by.unsigned_abs() <= 4 * cell;
    let joins = inner.len <= MAX_PARTS
        && is_near
        && (outer.to.is(inner.len * cell) || (outer.to.is_known() && outer.to.by <= ZIP_LANE as isize));
    for_range!(level in 0, last => {
        let (planes, step) = (&nest.loops[level], inner.from.by.unsigned_abs());
        let breadth = planes.len * planes.from.by.unsigned_abs();
        let is_inside = planes.from.is_known() && inner.from.is_known() && 0 < breadth && breadth <= step;
        if is_inside && step <= max(planes.len * cell, WIDEST) && planes.len <= MAX_PARTS && !(joins && inner.len <= planes.len) {
            return Some(Rows::new(stage, false, &Roles { planes: Some(level), ..Roles::at(nest.depth) }));
        }
    });
    if joins {
        Some(Rows::new(stage, true, &Roles { row: Some(last - 1), planes: Some(last), ..Roles::at(nest.depth) }))
    } else {
        None
    }
}

#[inline]
const fn planes_win(planes: &Rows, matrix: &Matrix, unit: Unit) -> bool {
    match unit {
        Unit::Words(_) => true,
        Unit::Scalar(ScalarUnit { interleaves, .. }) => {
            let splits = planes.parts <= MAX_INTERLEAVED && (interleaves || matrix.cell < WORD);
            matrix.cell < WIDEST && (planes.joins || splits)
        }
        Unit::Vectors(vectors) => {
            let gathers =
                planes.joins && planes.parts <= MAX_WIDE_PLANES && planes.count >= WIDEST && matrix.cell < ZIP_LANE;
            !matrix.suits_tiles() || (vectors.shuffles_pairs() && gathers)
        }
    }
}

#[inline]
const fn for_matrix(nest: &Nest, matrix: Matrix, columns: usize, unit: Unit) -> Choice {
    let roles = Roles { row: None, planes: None, inner: nest.depth, hidden: 1 << columns | 1 << (nest.depth - 1) };
    let rows = Rows::new(core::slice::from_ref(nest), true, &roles);
    let (vector, constant) = match unit {
        Unit::Vectors(vectors) if !vectors.has_zips() => return Choice { rows, kernel: Kernel::Narrower },
        Unit::Vectors(vectors) => {
            let bytes = vectors.squares(matrix.cell);
            match (matrix.scratch_block(bytes), matrix.squares(bytes)) {
                (Some(scratch_block), _) => {
                    return Choice { rows, kernel: Kernel::ViaScratch(matrix, scratch_block.as_tile(), scratch_block) };
                }
                (None, Some(tile)) => return Choice { rows, kernel: Kernel::Squares(matrix, tile) },
                (None, None) => (vectors.step(), false),
            }
        }
        Unit::Scalar(ScalarUnit { constant, .. }) => (ZIP_LANE, constant),
        Unit::Words(_) => (0, true),
    };
    let widened = widens(matrix.cell, vector, rows.element, constant);
    let moves = CellCopy { vector: if constant { 0 } else { vector }, widened: widened as u16 };
    Choice { rows, kernel: Kernel::Cells(matrix, matrix.cells(widened), moves) }
}

/// If what lies between the cells is rewritten, and is short and no longer than they are, the rows become one cell.
#[inline]
const fn sliding(nest: &Nest, between: Between, unit: Unit) -> Rows {
    let mut rows = Rows::new(core::slice::from_ref(nest), true, &Roles::at(nest.depth));
    let (run, step) = (&mut rows.runs[0], rows.whole.step.by as usize);
    let is_faster_by_rows = match unit {
        // `memmove` has no wider vectors than the compiler's own few moves.
        Unit::Scalar(ScalarUnit { interleaves: true, .. }) if matches!(run.cell / ZIP_LANE, 2..=8) => true,
        Unit::Scalar(ScalarUnit { has_slow_memmove: true, .. }) => run.cell < 2 * ZIP_LANE,
        _ => false,
    };
    if matches!(between, Between::Rewritten) && !is_faster_by_rows && step <= run.cell + min(run.cell, MAX_SLID_GAP) {
        run.cell += (rows.count - 1) * step;
        (run.len, rows.count) = (run.cell, 1);
    }
    rows
}
