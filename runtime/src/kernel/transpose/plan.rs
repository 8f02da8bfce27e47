//! Reducing a permute to a batch of matrix transposes.

use crate::proof::Element;
use crate::shape::MAX_RANK;

/// One axis, with its strides in bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Loop {
    pub(crate) len: usize,
    pub(crate) from: usize,
    pub(crate) to: usize,
}

impl Loop {
    pub(crate) const ONCE: Self = Self { len: 1, from: 0, to: 0 };
}

/// For each step of the outer loops, a matrix of the source is transposed into
/// the target.
#[derive(Clone, Copy, Debug)]
pub struct Transposition {
    pub(crate) outer: [Loop; MAX_RANK - 2],
    /// The source's rows, whose cells are neighbours in the target.
    pub(crate) rows: Loop,
    /// The source's columns, whose cells are neighbours in the source.
    pub(crate) columns: Loop,
    /// The bytes that move as one: an element, and any last axes that stay put.
    pub(crate) cell: usize,
    pub(crate) element: Element,
}

impl Transposition {
    pub(crate) const EMPTY: Self = Self {
        outer: [Loop::ONCE; MAX_RANK - 2],
        rows: Loop::ONCE,
        columns: Loop::ONCE,
        cell: 0,
        element: Element { size: 0, align: 1 },
    };

    /// `loops` are the target's axes in order, none of them empty.
    pub(crate) const fn new(loops: [Loop; MAX_RANK], element: Element) -> Self {
        let (merged, mut count) = merge(loops);
        let mut plan = Self { cell: element.size, element, ..Self::EMPTY };
        if count > 0 && merged[count - 1].from == element.size {
            count -= 1;
            plan.cell *= merged[count].len;
        }
        if count > 0 {
            count -= 1;
            plan.rows = merged[count];
        }
        let mut outer = plan.outer.len();
        while count > 0 {
            count -= 1;
            if merged[count].from == plan.cell {
                plan.columns = merged[count];
            } else {
                outer -= 1;
                plan.outer[outer] = merged[count];
            }
        }
        plan
    }

    /// Where a cell of a matrix is in the source and in the target.
    #[inline(always)]
    pub(crate) const fn offsets(&self, row: usize, column: usize) -> (usize, usize) {
        (row * self.rows.from + column * self.columns.from, row * self.rows.to + column * self.columns.to)
    }

    /// Where in the source a byte of a dense matrix of the target comes from.
    pub(crate) const fn origin(&self, byte: usize) -> usize {
        let cell = byte / self.cell;
        self.offsets(cell % self.rows.len, cell / self.rows.len).0 + byte % self.cell
    }
}

/// Drops axes of length 1, and makes one axis of those that are neighbours on
/// both sides. Returns the axes and how many there are.
const fn merge(loops: [Loop; MAX_RANK]) -> ([Loop; MAX_RANK], usize) {
    let (mut merged, mut count, mut nth) = ([Loop::ONCE; MAX_RANK], 0, 0);
    while nth < MAX_RANK {
        let next = loops[nth];
        nth += 1;
        if next.len == 1 {
            continue;
        }
        if count > 0 && merged[count - 1].from == next.from * next.len {
            merged[count - 1] = Loop { len: merged[count - 1].len * next.len, ..next };
        } else {
            merged[count] = next;
            count += 1;
        }
    }
    (merged, count)
}
