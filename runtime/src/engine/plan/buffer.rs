//! What is known at compile time about the memory on each side of a copy.

use crate::base::shape::{Index, MAX_RANK, for_range};
use crate::base::stride::{Gaps, Offset, Stride};

#[derive(Clone, Copy, Debug)]
pub struct Element {
    pub(crate) size: usize,
    pub(crate) align: usize,
}

/// What becomes of a source's elements on the way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Conversion {
    None,
    Mapped,
    /// Mapped by a closure that also sees each element's index.
    Indexed,
}

/// Where a box of elements starts.
#[derive(Clone, Copy, Debug)]
pub struct End {
    /// Which of the call's buffers it is in: 0 is the whole, and the parts follow.
    pub(crate) slot: usize,
    /// In bytes, from the element at that buffer's index 0.
    pub(crate) start: Offset,
    pub(crate) element: Element,
    pub(crate) gaps: Gaps,
    /// Whether several indices may lead to one element, as in frames or a broadcast. Only a source's can.
    pub(crate) may_overlap: bool,
}

/// A box of elements, with strides in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Buffer {
    pub(crate) end: End,
    pub(crate) rank: usize,
    /// Padded with ones.
    pub(crate) lens: Index,
    pub(crate) strides: [Stride; MAX_RANK],
    /// The index that the box's first element has in the buffer it was cut from.
    pub(crate) first_index: Index,
    /// One bit for each axis on which that index is further moved at run time, as in a window of a roll.
    pub(crate) moved_axes: u8,
    pub(crate) conversion: Conversion,
}

impl Element {
    #[inline]
    pub(crate) const fn of<T>() -> Self {
        Self { size: size_of::<T>(), align: align_of::<T>() }
    }
}

impl Buffer {
    /// `strides` count elements.
    #[inline]
    pub(crate) const fn strided(shape: &[usize], strides: &[Stride], element: Element, gaps: Gaps) -> Self {
        let mut buffer = Self { rank: shape.len(), ..Self::skipped(1) };
        (buffer.end.element, buffer.end.gaps) = (element, gaps);
        for_range!(axis in 0, shape.len() => {
            buffer.lens[axis] = shape[axis];
            if element.size > 0 {
                buffer.strides[axis] = strides[axis].times(element.size as isize);
            }
        });
        buffer
    }

    #[inline]
    pub(crate) const fn dense(shape: &[usize], element: Element) -> Self {
        let (mut strides, mut axis) = ([Stride::known(1); MAX_RANK], shape.len());
        while axis > 1 {
            axis -= 1;
            strides[axis - 1] = strides[axis].times(shape[axis] as isize);
        }
        Self::strided(shape, &strides, element, Gaps::Borrowed)
    }

    /// A part of a split that nobody wants. It has a length, and no axes or memory.
    #[inline]
    pub(crate) const fn skipped(len: usize) -> Self {
        Self {
            end: End {
                slot: 0,
                start: Offset::ZERO,
                element: Element { size: 0, align: 1 },
                gaps: Gaps::Foreign,
                may_overlap: false,
            },
            rank: 0,
            lens: [len, 1, 1, 1, 1, 1],
            strides: [Stride::ZERO; MAX_RANK],
            first_index: [0; MAX_RANK],
            moved_axes: 0,
            conversion: Conversion::None,
        }
    }

    #[inline]
    pub(crate) const fn is_skipped(&self) -> bool {
        self.rank == 0
    }

    #[inline]
    pub(crate) const fn is_converted(&self) -> bool {
        !matches!(self.conversion, Conversion::None)
    }

    /// Whether the elements lie end to end in row-major order.
    #[inline]
    pub(crate) const fn is_dense(&self) -> bool {
        let (mut needed, mut axis) = (self.end.element.size, self.rank);
        while axis > 0 {
            axis -= 1;
            if self.lens[axis] != 1 && !self.strides[axis].is(needed) {
                return false;
            }
            needed = needed.wrapping_mul(self.lens[axis]);
        }
        true
    }

    /// `len` indices from `start` on one axis.
    #[inline]
    pub(crate) const fn window(mut self, axis: usize, start: usize, len: usize) -> Self {
        self.end.start.advance(start, self.strides[axis]);
        (self.first_index[axis], self.lens[axis]) = (self.first_index[axis] + start, len);
        self
    }

    /// `len` indices from `start`, each `step` after the last.
    #[inline]
    pub(super) const fn stepped(mut self, axis: usize, start: usize, len: usize, step: isize) -> Self {
        self = self.window(axis, start, len);
        self.strides[axis] = if step == 0 { Stride::ZERO } else { self.strides[axis].times(step) };
        self
    }

    /// With the axis at `from[n]` as axis `n`.
    #[inline]
    pub(super) const fn reordered(self, from: &Index) -> Self {
        let mut result = self;
        for_range!(axis in 0, MAX_RANK => {
            (result.lens[axis], result.strides[axis]) = (self.lens[from[axis]], self.strides[from[axis]]);
        });
        result
    }

    /// The axis that is `nth` from the end, among those longer than 1.
    #[inline]
    pub(crate) const fn axis_from_end(&self, mut nth: usize) -> Option<usize> {
        let mut axis = self.rank;
        while axis > 0 {
            axis -= 1;
            if self.lens[axis] > 1 {
                if nth == 0 {
                    return Some(axis);
                }
                nth -= 1;
            }
        }
        None
    }

    /// Whether it has strides, and all of them are given at run time.
    #[inline]
    pub(crate) const fn is_erased(&self) -> bool {
        for_range!(axis in 0, self.rank => if self.lens[axis] > 1 && self.strides[axis].is_known() {
            return false;
        });
        self.axis_from_end(0).is_some()
    }
}

/// An assumption about erased buffers, which is tested at run time. It counts
/// axes as [`Buffer::axis_from_end`] does.
#[derive(Clone, Copy, Debug)]
pub struct Guess {
    /// The axis on which elements are neighbours.
    pub(crate) adjacent: usize,
    /// The elements from each to the next on that axis: 1, or -1 for reversed channels, or 2 for interleaved chroma.
    pub(crate) step: isize,
    /// Whether those runs lie end to end on the last of the other axes.
    pub(crate) packed: bool,
}

impl Guess {
    /// The two axes and their strides, if `buffer` has them. They are the same unless `packed`.
    #[inline]
    pub(crate) const fn strides(self, buffer: &Buffer) -> Option<[(usize, isize); 2]> {
        let (Some(axis), size) = (buffer.axis_from_end(self.adjacent), buffer.end.element.size as isize) else {
            return None;
        };
        match (self.packed, buffer.axis_from_end((self.adjacent == 0) as usize)) {
            (false, _) => Some([(axis, self.step * size); 2]),
            (true, Some(next)) => Some([(axis, self.step * size), (next, size * buffer.lens[axis] as isize)]),
            (true, None) => None,
        }
    }
}

/// The buffers of one call. The whole is a split's source, and otherwise the target.
#[derive(Clone, Copy, Debug)]
pub struct Buffers<'a> {
    pub(crate) whole: &'a Buffer,
    pub(crate) parts: &'a [Buffer],
    pub(crate) guess: Option<Guess>,
}

impl<'a> Buffers<'a> {
    /// The whole, and then the parts.
    #[inline]
    pub(crate) const fn of(buffers: &'a [Buffer]) -> Self {
        Self { whole: &buffers[0], parts: buffers.split_at(1).1, guess: None }
    }

    #[inline]
    pub(crate) const fn slots(&self) -> usize {
        1 + self.parts.len()
    }

    #[inline]
    pub(crate) const fn has_conversions(&self) -> bool {
        for_range!(slot in 0, self.slots() => if self.unguessed(slot).is_converted() {
            return true;
        });
        false
    }

    #[inline]
    pub(crate) const fn unguessed(&self, slot: usize) -> &'a Buffer {
        if slot == 0 { self.whole } else { &self.parts[slot - 1] }
    }

    #[inline]
    pub(crate) const fn guessed_strides(&self, buffer: &Buffer) -> Option<[(usize, isize); 2]> {
        match self.guess {
            Some(guess) if buffer.is_erased() => guess.strides(buffer),
            _ => None,
        }
    }

    #[inline]
    pub(crate) const fn get(&self, slot: usize) -> Buffer {
        let mut buffer = *self.unguessed(slot);
        buffer.end.slot = slot;
        if let Some([(axis, stride), (next, next_stride)]) = self.guessed_strides(&buffer) {
            (buffer.strides[axis], buffer.strides[next]) = (Stride::known(stride), Stride::known(next_stride));
        }
        buffer
    }
}
