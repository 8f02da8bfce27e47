//! Whole statements, each beside the plain loop that a user would write instead
//! and the checksum of NumPy's result. Tests, benchmarks and boards share them.

#![no_std]
#![allow(clippy::needless_range_loop, clippy::manual_memcpy, reason = "the loops are as users write them")]

// For `f32::round`.
#[cfg(feature = "host")]
extern crate std;

#[macro_use]
mod job;

#[cfg(feature = "host")]
pub mod alike;
#[cfg(feature = "board")]
pub mod board;
#[cfg(any(feature = "board", feature = "host"))]
mod common;
#[cfg(feature = "edges")]
pub mod edges;
#[cfg(feature = "host")]
pub mod host;
#[cfg(feature = "phone")]
pub mod phone;

pub use job::{Addresses, Buffer, Function, Job};

/// ImageNet's mean of each channel, for jobs that normalise bytes.
pub const MEAN: [f32; 3] = [123.675, 116.28, 103.53];

/// What those jobs then multiply each channel by.
pub const SCALE: [f32; 3] = [0.0171, 0.0175, 0.0174];
