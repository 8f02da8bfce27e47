//! The bounds proof: `const fn`s that either turn the real shapes of a call's
//! buffers into work for a kernel, or say why they do not fit together.
//!
//! They take nothing on trust from the generator or from `typecheck`.

mod copies;
mod permutation;
mod rows;
#[cfg(test)]
mod tests;

pub use copies::ListedCopy;
pub(crate) use copies::check_copies;
pub(crate) use permutation::prove_permutation;
pub(crate) use rows::prove_rows;

use crate::message::Message;
use crate::shape::{MAX_RANK, product};

/// `?` for constants.
macro_rules! attempt {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(message) => return Err(message),
        }
    };
}
pub(crate) use attempt;

macro_rules! require {
    ($condition:expr, $template:expr $(, $number:expr)* $(,)?) => {
        if !$condition {
            return Err($crate::message::Message::new($template, [$($number),*]));
        }
    };
}
use require;

const OVERFLOW: Message = Message::new("the shape's arithmetic overflows `usize`; use smaller lengths", []);

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    rank: usize,
    /// Padded with ones.
    lens: [usize; MAX_RANK],
}

/// One operand of a join, or one result of a split.
#[derive(Clone, Copy, Debug)]
pub enum Part {
    Buffer(Shape),
    /// A part of a split that nobody wants, with its length on the axis.
    Skipped(usize),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Element {
    pub(crate) size: usize,
    pub(crate) align: usize,
}

impl Shape {
    pub(crate) const fn new(given: &[usize]) -> Self {
        let mut lens = [1; MAX_RANK];
        lens.split_at_mut(given.len()).0.copy_from_slice(given);
        Self { rank: given.len(), lens }
    }

    /// The number of elements, which must fit `usize` even if they take no room.
    const fn count(&self) -> Result<usize, Message> {
        match product(&self.lens) {
            Some(count) => Ok(count),
            None => Err(OVERFLOW),
        }
    }

    const fn bytes(&self, element: Element) -> Result<usize, Message> {
        match attempt!(self.count()).checked_mul(element.size) {
            Some(bytes) => Ok(bytes),
            None => Err(OVERFLOW),
        }
    }
}
