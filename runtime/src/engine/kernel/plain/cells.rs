//! What the plain loops do at their innermost level.

use super::levels::Level;
use super::position::Position;
use crate::base::unchecked::copy_bytes;
use crate::engine::arch::{USES_KERNELS, Unit, WordUnit, scalar_unit};
use crate::engine::kernel::convert::{Convert, converts};
use crate::engine::kernel::interpret::{LONG_FILL, fill_by_doubling};
use crate::engine::kernel::words::copy_stretch;
use crate::engine::kernel::{Memory, copy_nonoverlapping};
use crate::engine::plan::{Action, ConstNests, Loop};
use crate::engine::select::{SPARE_ROWS, rolls_by_wide_moves, slides_in_registers};
use core::mem::MaybeUninit;
use core::ptr;

/// From this many bytes, a rolled row is two copies of lengths that come at run time.
/// On rows of 8 bytes that was slower than single moves, and on rows of 16 about level.
const ROLLED_ROW: usize = 12;

/// And from this many cells. On a Cortex-M0, rows of 16 half-words took four times the instructions by copies.
const ROLLED_CELLS: usize =
    if let Unit::Words(WordUnit { unaligned: false, .. }) = scalar_unit(false) { 32 } else { 5 };

/// Up to this many bytes, those copies are a few moves. Calls took twice as long on rows of 96.
const SHORT_ROW: usize = 128;

/// The level at which the loops of a nest that is no map end, and what is done there.
pub(super) const fn innermost<S: ConstNests>() -> (usize, Level<1>) {
    let nest = &S::NESTS[0];
    let (last, cell) = (nest.depth.saturating_sub(1), nest.cell_bytes());
    let Loop { len, from, to, rolled, .. } = if nest.depth > nest.shared_loops { nest.loops[last] } else { Loop::ONCE };
    match nest.action {
        Action::Slide(_) if !slides_in_registers(cell, nest.to.element) => (nest.depth, slide::<S>),
        _ if USES_KERNELS && rolls_by_wide_moves(nest, scalar_unit(false)) => (last - 1, rotate_rows::<S>),
        _ if rolled > 0 && from.is(cell) && to.is(cell) && len * cell >= ROLLED_ROW && len >= ROLLED_CELLS => {
            (last, rotate::<S>)
        }
        _ if !USES_KERNELS && rolled == 0 && from.is(0) && to.is(cell) && len >= LONG_FILL => (last, fill::<S>),
        _ if nest.to.element.align >= 4 => (nest.depth, copy_of::<S, u32>(cell / 4)),
        _ if nest.to.element.align == 2 => (nest.depth, copy_of::<S, u16>(cell / 2)),
        _ => (nest.depth, copy_of::<S, u8>(cell)),
    }
}

const fn copy_of<S: ConstNests, Piece: Copy>(pieces: usize) -> Level<1> {
    match pieces {
        1 => copy_as::<Piece>,
        2 => copy_as::<[Piece; 2]>,
        3 => copy_as::<[Piece; 3]>,
        4 => copy_as::<[Piece; 4]>,
        6 => copy_as::<[Piece; 6]>,
        8 => copy_as::<[Piece; 8]>,
        // On a microcontroller, these would be calls of its slow `memcpy`.
        _ if matches!(scalar_unit(false), Unit::Words(_)) && USES_KERNELS => copy_pieces::<S, Piece>,
        12 => copy_as::<[Piece; 12]>,
        16 => copy_as::<[Piece; 16]>,
        32 => copy_as::<[Piece; 32]>,
        _ => copy_pieces::<S, Piece>,
    }
}

// Each function below has the kernels' contract, and its position must be a cell of the nest.

/// A typed move has no call and no check in any build.
#[inline(always)]
unsafe fn copy_as<Cell>(at: &[Position; 1], _: Memory, _: usize) {
    // SAFETY: the cell has this size and alignment, and the type admits any bytes. It is all read
    // before any is written, so a slide's two places may overlap.
    unsafe { ptr::write(at[0].target as *mut MaybeUninit<Cell>, ptr::read(at[0].source as *const _)) }
}

#[inline(always)]
unsafe fn copy_pieces<S: ConstNests, Piece>(at: &[Position; 1], _: Memory, _: usize) {
    let count = const { S::NESTS[0].cell_bytes() / size_of::<Piece>() };
    // SAFETY: the cell is this many aligned pieces, and its two places do not overlap.
    unsafe { copy_nonoverlapping(at[0].source as *const MaybeUninit<Piece>, at[0].target as *mut _, count) }
}

#[inline(always)]
unsafe fn slide<S: ConstNests>(at: &[Position; 1], _: Memory, _: usize) {
    // SAFETY: the cell is inside the buffer at both places, which `copy` allows to overlap.
    unsafe { ptr::copy(at[0].source, at[0].target, const { S::NESTS[0].cell_bytes() }) }
}

/// The nest must be a map whose converter is a `C`.
#[inline(always)]
pub(super) unsafe fn convert<S: ConstNests, C: Convert>(at: &[Position; 1], _: Memory, _: usize) {
    const { assert!(converts::<C>(&S::NESTS[0])) };
    // SAFETY: the converter is borrowed for the call. Both addresses are aligned elements, and the source is valid.
    unsafe {
        #[expect(clippy::transmute_ptr_to_ref, reason = "under debug assertions, `&*` tests for null and alignment")]
        let converter = core::mem::transmute::<*const C, &C>(at[0].converter as *const C);
        ptr::write(at[0].target as *mut C::To, converter.convert(&at[0].index, ptr::read(at[0].source as *const _)));
    }
}

/// The last loop, which must write one cell over and over, end to end.
#[inline(always)]
unsafe fn fill<S: ConstNests>(at: &[Position; 1], _: Memory, _: usize) {
    let (cell, len) = const { (S::NESTS[0].cell_bytes(), S::NESTS[0].row_bytes()) };
    // SAFETY: the loop reads that cell, and writes those bytes.
    unsafe { fill_by_doubling(at[0].source, cell, at[0].target, len) }
}

/// The last loop, which must be rolled, and dense on both sides.
#[inline(always)]
unsafe fn rotate<S: ConstNests>(at: &[Position; 1], _: Memory, up: usize) {
    let (cell, (wrapped, rest)) =
        (const { S::NESTS[0].cell_bytes() }, const { S::NESTS[0].loops[S::NESTS[0].depth - 1] }.rolled_steps(up));
    let (wrapped, rest) = (wrapped.wrapping_mul(cell), rest.wrapping_mul(cell));
    // SAFETY: `up` is less than the axis's length, so the two copies are the loop's bytes on each side.
    unsafe {
        copy_part_of_row::<S>(at[0].source.add(rest), at[0].target, wrapped);
        copy_part_of_row::<S>(at[0].source, at[0].target.add(wrapped), rest);
    }
}

/// The last two loops, for which [`rolls_by_wide_moves`] must hold. Each part of a row is one move of a
/// constant length. What it writes past its end is written again by the next move, or by a later row.
///
/// ```text
/// source         a b c d e | f g h i j | k     rolled by 2, with moves of 8
/// first move     d e f g h | i j k
/// second move    d e a b c | d e f g h
/// ```
#[inline(always)]
unsafe fn rotate_rows<S: ConstNests>(at: &[Position; 1], memory: Memory, up: usize) {
    let (cell, count, last) = const {
        let nest = &S::NESTS[0];
        (nest.cell_bytes(), nest.loops[nest.depth - 2].len, nest.loops[nest.depth - 1])
    };
    let (row, wrapped) = (last.len * cell, last.rolled_steps(up).0.wrapping_mul(cell));
    let wide = const { S::NESTS[0].row_bytes().next_power_of_two() };
    // SAFETY: the rows lie end to end on both sides, which do not overlap. A move starts at most one row on and is
    // shorter than two, so it stays inside the spare rows that follow. The last rows are rotated exactly.
    unsafe {
        for nth in 0..count - SPARE_ROWS {
            let (source, target) = (at[0].source.add(nth * row), at[0].target.add(nth * row));
            copy_bytes(source.add(row - wrapped), target, wide);
            copy_bytes(source, target.add(wrapped), wide);
        }
        for nth in count - SPARE_ROWS..count {
            let (source, target) = (at[0].source.add(nth * row), at[0].target.add(nth * row));
            rotate::<S>(&[Position { source, target, ..at[0] }], memory, up);
        }
    }
}

/// As for `copy_nonoverlapping`. `len` must be whole cells of the last loop.
#[inline(always)]
unsafe fn copy_part_of_row<S: ConstNests>(source: *const u8, target: *mut u8, len: usize) {
    // SAFETY: the caller's promise is the one needed.
    unsafe {
        if const { USES_KERNELS && !matches!(scalar_unit(false), Unit::Words(_)) && S::NESTS[0].row_bytes() <= SHORT_ROW }
        {
            copy_short::<S>(source, target, len);
        } else {
            copy_stretch(source, target, len);
        }
    }
}

/// `copy_nonoverlapping` of whole cells of a row of at most [`SHORT_ROW`] bytes, as two moves that may overlap.
#[inline(always)]
unsafe fn copy_short<S: ConstNests>(source: *const u8, target: *mut u8, len: usize) {
    // The optimiser cannot tell which lengths occur. Moves for the others made rows of 24 bytes take twice as long.
    let (cell, row) = const { (S::NESTS[0].cell_bytes(), S::NESTS[0].row_bytes()) };
    macro_rules! halves {
        ($($half:literal)+) => {$(if cell <= 2 * $half && $half <= row && len >= $half {
            // SAFETY: both moves are inside the `len` bytes, which are at most twice as many.
            return unsafe {
                copy_bytes(source, target, $half);
                copy_bytes(source.add(len - $half), target.add(len - $half), $half)
            };
        })+};
    }
    const { assert!(SHORT_ROW == 128) };
    halves!(64 32 16 8 4 2 1);
}
