//! The cache-blocked transposes: cell by cell, by squares in registers, and through the stack.

mod cells;
mod corner;
mod cover;
mod squares;
mod via_scratch;

pub(crate) use cells::{Cells, cells};
pub(crate) use squares::Squares;
pub(crate) use via_scratch::ViaScratch;
