//! The jobs that the variable `SWEEP` asked for when this was built.

#![no_std]
#![allow(clippy::all, unused, reason = "the code is generated")]

// For `f32::round_ties_even`.
#[cfg(not(target_os = "none"))]
extern crate std;

use core::hint::black_box;
use jobs::{Job, MEAN, SCALE, job};
use tensorcat::{concat, *};

/// The table.
pub static JOBS: &[Job] = &include!(core::concat!(env!("OUT_DIR"), "/jobs.rs"));
