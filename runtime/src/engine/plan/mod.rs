//! The one description of a copy, and its proof.
//!
//! An [`Operation`] on some [`Buffer`]s is described as [`Nest`]s of loops, one
//! for each box of a target. They are normalised, grouped into stages and then
//! proven, all by `const fn`s that take nothing on trust from the generator or
//! from `typecheck`.

mod buffer;
mod describe;
mod group;
mod listed;
mod nest;
mod operation;
mod overlap;
mod pattern;
mod prove;
mod proven;
#[cfg(test)]
pub(crate) mod tests;

pub use buffer::{Buffer, Conversion, Element};
pub(crate) use buffer::{Buffers, End, Guess};
pub(crate) use group::{Grouping, MAX_INNER, MAX_MIXED, MAX_PARTS};
pub(crate) use listed::check_copies;
pub use nest::ConstNests;
pub(crate) use nest::{Action, Between, Loop, Nest};
pub use operation::Operation;
pub(crate) use operation::{Border, PAD_NESTS};
pub(crate) use pattern::Factor;
pub use pattern::Pattern;
pub(crate) use proven::Plan;
