//! From tensors and views to the engine's buffers, and the copies that need no macro.

mod assign;
mod build;
mod holder;
pub(crate) mod strided;

pub use assign::Source;
pub use build::is_small;
pub(crate) use build::{Filled, build};
pub(crate) use holder::{Dense, Elements, Leaf};
