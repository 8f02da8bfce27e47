//! Distances in memory, known at compile time or given at run time.

use crate::base::shape::{MAX_RANK, for_range};

pub(crate) const SCALES: usize = 1 + MAX_RANK;

/// `by` times one of a buffer's scales. Scale 0 is the number 1, so that stride
/// is known. Scales 1 to 6 are numbers that the buffer gives at run time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stride {
    pub(crate) by: isize,
    pub(crate) scale: usize,
}

/// A sum of strides: how many of each scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offset(pub(crate) [isize; SCALES]);

/// Who owns the bytes that lie between a buffer's elements.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gaps {
    /// They are borrowed with the elements, so a copy may read them and, in a
    /// target, write them back as they were.
    Borrowed,
    /// Another thread may be writing them, so a copy must not touch them.
    Foreign,
}

impl Stride {
    pub(crate) const ZERO: Self = Self::known(0);

    pub(crate) const fn known(by: isize) -> Self {
        Self { by, scale: 0 }
    }

    /// Wraps, as an axis that is never stepped along may have any stride.
    pub(crate) const fn times(self, factor: isize) -> Self {
        Self { by: self.by.wrapping_mul(factor), ..self }
    }

    pub(crate) const fn is_known(self) -> bool {
        self.scale == 0
    }

    /// Whether this is known to be `by`.
    pub(crate) const fn is(self, by: usize) -> bool {
        self.scale == 0 && self.by == by as isize
    }

    /// Whether this is one step past `len` steps of `inner`.
    pub(crate) const fn continues(self, len: usize, inner: Self) -> bool {
        self.scale == inner.scale && self.by == inner.by * len as isize
    }

    /// Whether this is the longer, taking a lower scale to be longer than a
    /// higher one, and any given stride to be longer than a known one.
    pub(crate) const fn is_outside(self, other: Self) -> bool {
        if self.scale == other.scale {
            return self.by.unsigned_abs() > other.by.unsigned_abs();
        }
        other.scale == 0 || (self.scale != 0 && self.scale < other.scale)
    }
}

impl Offset {
    pub(crate) const ZERO: Self = Self([0; SCALES]);

    pub(crate) const fn advance(&mut self, steps: usize, stride: Stride) {
        self.0[stride.scale] = self.0[stride.scale].wrapping_add(stride.by.wrapping_mul(steps as isize));
    }

    /// How far past `origin` this is, if that is known.
    pub(crate) const fn since(&self, origin: &Self) -> Option<isize> {
        for_range!(scale in 1, SCALES => if self.0[scale] != origin.0[scale] {
            return None;
        });
        Some(self.0[0] - origin.0[0])
    }
}
