//! Whole statements, each beside the plain loop that a user would write instead
//! and the checksum of NumPy's result. Tests, benchmarks and boards share them.

#![no_std]
#![allow(clippy::needless_range_loop, clippy::manual_memcpy, reason = "the loops are as users write them")]

// For `f32::round`.
#[cfg(any(feature = "alike", feature = "host"))]
extern crate std;

#[macro_use]
mod job;

#[cfg(feature = "alike")]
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

pub use job::{Addresses, Buffer, Function, Job, fill};
pub use oracle::{MEAN, SCALE};
