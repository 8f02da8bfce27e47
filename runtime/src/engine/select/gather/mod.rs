//! Programs for the gather kernel, which builds each vector of a target from
//! shuffled loads of the sources.

mod program;
mod steps;
#[cfg(test)]
mod tests;
mod wanted;

pub(crate) use program::Program;
pub(crate) use steps::{MAX_TAPS, SLOTS, Step};
