//! Rows of runs: the form that every join, stack and split reduces to.

use crate::proof::Element;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    /// From the parts to the whole.
    Join,
    /// From the whole to the parts.
    Split,
}

/// What one part has in each row of the whole, in bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run {
    /// From the start of the row.
    pub(crate) start: usize,
    pub(crate) len: usize,
    /// False for a part of a split that nobody wants, which has no buffer.
    pub(crate) kept: bool,
}

impl Run {
    pub(crate) const EMPTY: Self = Self { start: 0, len: 0, kept: true };

    pub(crate) const fn is_copied(&self) -> bool {
        self.kept && self.len > 0
    }
}

/// The whole is `count` rows of `width` bytes, and part `n` is `count` runs of
/// `runs[n].len` bytes.
#[derive(Clone, Copy, Debug)]
pub struct Rows<'a> {
    pub(crate) direction: Direction,
    pub(crate) count: usize,
    pub(crate) width: usize,
    pub(crate) runs: &'a [Run],
    pub(crate) element: Element,
}

impl Rows<'_> {
    pub(crate) const fn joins(&self) -> bool {
        matches!(self.direction, Direction::Join)
    }

    /// The shortest run that is copied, or `usize::MAX` if there is none.
    pub(crate) const fn shortest(&self) -> usize {
        let (mut shortest, mut nth) = (usize::MAX, 0);
        while nth < self.runs.len() {
            if self.runs[nth].is_copied() && self.runs[nth].len < shortest {
                shortest = self.runs[nth].len;
            }
            nth += 1;
        }
        shortest
    }

    /// The largest power of two that divides every run.
    pub(crate) const fn grain(&self) -> usize {
        let (mut bits, mut nth) = (1 << (usize::BITS - 1), 0);
        while nth < self.runs.len() {
            bits |= self.runs[nth].len;
            nth += 1;
        }
        1 << bits.trailing_zeros()
    }
}

/// [`Rows`] that own their runs.
#[derive(Clone, Copy, Debug)]
pub struct Table<const N: usize> {
    pub(crate) direction: Direction,
    pub(crate) count: usize,
    pub(crate) runs: [Run; N],
    pub(crate) element: Element,
}

impl<const N: usize> Table<N> {
    pub(crate) const fn empty(direction: Direction, element: Element) -> Self {
        Self { direction, count: 0, runs: [Run::EMPTY; N], element }
    }

    pub(crate) const fn width(&self) -> usize {
        match self.runs.last() {
            Some(last) => last.start + last.len,
            None => 0,
        }
    }

    pub(crate) const fn rows(&self) -> Rows<'_> {
        Rows {
            direction: self.direction,
            count: self.count,
            width: self.width(),
            runs: &self.runs,
            element: self.element,
        }
    }

    /// Makes one long row if a single part is the whole.
    pub(crate) const fn merged(mut self) -> Self {
        if self.rows().shortest() == self.width() {
            let mut nth = 0;
            while nth < N {
                self.runs[nth].start *= self.count;
                self.runs[nth].len *= self.count;
                nth += 1;
            }
            self.count = 1;
        }
        self
    }
}

/// The addresses of a task's buffers.
#[derive(Clone, Copy)]
pub struct Ends<const N: usize> {
    pub(crate) whole: *mut u8,
    pub(crate) parts: [*mut u8; N],
}

impl<const N: usize> Ends<N> {
    /// The source and the target of a part's run in a row.
    ///
    /// # Safety
    ///
    /// The buffers must be those of `rows`, the part must be kept, and `row`
    /// must be less than the count.
    #[inline(always)]
    pub(crate) const unsafe fn run(&self, rows: &Rows<'_>, row: usize, part: usize) -> (*const u8, *mut u8) {
        let run = &rows.runs[part];
        // SAFETY: both offsets are inside their buffers, by the caller's promise.
        let (in_whole, in_part) =
            unsafe { (self.whole.add(row * rows.width + run.start), self.parts[part].add(row * run.len)) };
        if rows.joins() { (in_part, in_whole) } else { (in_whole, in_part) }
    }
}
