//! Whole jobs: checking and timing each statement beside its plain loop.

use crate::{Buffers, Effort, Race, geometric_mean};
use jobs::{Addresses, Function, Job};
use std::hint::black_box;

/// The best time for one call of each contender, in nanoseconds.
pub struct Timing {
    /// The job's.
    pub name: &'static str,
    /// Of a copy with the same traffic.
    pub memcpy: f64,
    /// With tensorcat.
    pub statement: f64,
    /// Without it.
    pub plain_loop: f64,
}

/// Checks and times each job.
pub fn time(jobs: &[&Job], effort: Effort, skew: usize) -> Result<Vec<Timing>, String> {
    let never = f64::INFINITY;
    let untimed = |job: &&Job| Timing { name: job.name, memcpy: never, statement: never, plain_loop: never };
    let mut timings: Vec<_> = jobs.iter().map(untimed).collect();
    for _ in 0..effort.passes {
        jobs.iter().zip(&mut timings).try_for_each(|(job, timing)| improve(job, timing, effort, skew))?;
    }
    Ok(timings)
}

/// A Markdown table, in multiples of one `memcpy`.
pub fn table(timings: &[Timing]) -> String {
    let mut table = "| job | `memcpy`, ns | tensorcat | plain loop |\n| --- | ---: | ---: | ---: |\n".to_owned();
    for Timing { name, memcpy, statement, plain_loop } in timings {
        table += &format!("| {name} | {memcpy:.1} | **{:.2}** | {:.2} |\n", statement / memcpy, plain_loop / memcpy);
    }
    let statement = geometric_mean(timings.iter().map(|timing| timing.statement / timing.memcpy));
    let plain_loop = geometric_mean(timings.iter().map(|timing| timing.plain_loop / timing.memcpy));
    table + &format!("| geometric mean | | **{statement:.2}** | {plain_loop:.2} |\n")
}

fn improve(job: &Job, timing: &mut Timing, effort: Effort, skew: usize) -> Result<(), String> {
    let plain_loop = job.plain_loop.ok_or_else(|| format!("{} has no plain loop", job.name))?;
    let sizes = |buffers: &[jobs::Buffer]| buffers.iter().map(|buffer| buffer.bytes).collect();
    let mut race = Race::new(sizes(job.inputs), sizes(job.outputs), job.memcpy_bytes, skew);
    for (name, function) in [("tensorcat", job.statement), ("the plain loop", plain_loop)] {
        // SAFETY: the race places aligned, disjoint buffers of the job's sizes.
        if !unsafe { job.check(function, addresses(&race.buffers())) } {
            return Err(format!("{name} gives a wrong result for {}", job.name));
        }
    }
    let repeat = |function: Function| {
        move |buffers: &Buffers, times| {
            let (function, [a, b, c, d]) = (black_box(function), addresses(buffers));
            for _ in 0..times {
                // SAFETY: as above, and all of the race's memory is initialised.
                unsafe { function(a, b, c, d) };
            }
        }
    };
    race.run(
        effort,
        &mut timing.memcpy,
        &mut [(&repeat(job.statement), &mut timing.statement), (&repeat(plain_loop), &mut timing.plain_loop)],
    );
    Ok(())
}

fn addresses(buffers: &Buffers) -> Addresses {
    let mut placed = buffers.sources.iter().chain(&buffers.targets).copied();
    std::array::from_fn(|_| placed.next().unwrap_or_default())
}
