//! Running a description of a copy: each stage of its proven plan, by the kernel
//! that `select` picks for this processor.
//!
//! Kernels are reached through function pointers that are constants. The calls
//! are direct, and only the kernels that were picked are ever built.
//!
//! # Safety
//!
//! Every `unsafe fn` here needs a `Memory` that holds the buffers of the
//! description, as in [`crate::engine::kernel`], and the converters of its sources.

mod blocks;
mod boxes;
mod copies;
mod description;
mod guess;
mod paste;
mod roll;
mod stages;
#[cfg(test)]
mod tests;

pub(crate) use boxes::Boxes;
pub use boxes::Located;
pub(crate) use copies::constant;
pub use description::{Capacity, ConstDescription, UpTo};
pub(crate) use description::{ConstPlan, PlanOf};
pub(crate) use guess::perform;
pub use paste::Facts;
pub(crate) use paste::{ConstPaste, Paste};
