//! Checking each contender's output, and then timing them in turn.

use crate::arena::{Arena, Buffers, SHIFTS};
use crate::case::{Case, Contender, product};
use std::hint::black_box;
use std::slice;
use std::time::Instant;

/// Each pass has new memory and comes later, so that neither an unlucky set of
/// physical pages nor a busy moment decides a figure.
const PASSES: usize = 6;
const ROUNDS: usize = 10;

/// A sample copies about this many bytes, and runs at least `LEAST_REPEATS` times.
const SAMPLE_BYTES: usize = 2 << 20;
const LEAST_REPEATS: usize = 4;

/// The best time for one call of each contender, in nanoseconds.
pub struct Timing<'a> {
    pub case: &'a Case,
    pub memcpy: f64,
    pub out: f64,
    pub by_value: Option<f64>,
    pub hand: f64,
    pub ndarray: f64,
}

pub fn measure(cases: &[Case], skew: usize) -> Result<Vec<Timing<'_>>, String> {
    let never = f64::INFINITY;
    let untimed = |case| Timing { case, memcpy: never, out: never, by_value: None, hand: never, ndarray: never };
    let mut timings: Vec<_> = cases.iter().map(untimed).collect();
    for _ in 0..PASSES {
        timings.iter_mut().try_for_each(|timing| improve(timing, skew))?;
    }
    Ok(timings)
}

/// Keeps the best of the times so far and those of one more pass.
fn improve(timing: &mut Timing<'_>, skew: usize) -> Result<(), String> {
    let case = timing.case;
    let sizes = |shapes: &[&[usize]]| shapes.iter().map(|shape| product(shape) * case.element_size).collect::<Vec<_>>();
    let (sources, targets) = (sizes(case.problem.sources), sizes(case.problem.targets));
    let bytes = targets.iter().sum();
    let mut arena = Arena::new(bytes, skew);
    let contenders = [
        ("out =", Some(case.out)),
        ("by value", case.by_value),
        ("hand loop", Some(case.hand)),
        ("ndarray", Some(case.ndarray)),
    ];
    for (name, contender) in contenders {
        let buffers = arena.place(&sources, &targets, 0);
        if contender.is_some_and(|contender| !is_right(case, contender, &buffers)) {
            return Err(format!("{name} gives a wrong result for {}", case.name));
        }
    }

    let repeats = (SAMPLE_BYTES / bytes).max(LEAST_REPEATS) as u32;
    let mut best = [timing.out, timing.by_value.unwrap_or(f64::INFINITY), timing.hand, timing.ndarray];
    for shift in SHIFTS.into_iter().cycle().take(ROUNDS * SHIFTS.len()) {
        let buffers = arena.place(&sources, &targets, shift);
        // SAFETY: the arena has `bytes` initialised bytes from the first buffer
        // of each side, and has placed aligned buffers of the case's sizes.
        unsafe {
            timing.memcpy = timing.memcpy.min(time(repeats, |times| repeat_memcpy(&buffers, bytes, times)));
            for (best, (_, contender)) in best.iter_mut().zip(contenders) {
                if let Some(contender) = contender {
                    *best = best.min(time(repeats, |times| contender(&buffers, times)));
                }
            }
        }
    }
    let [out, by_value, hand, ndarray] = best;
    *timing = Timing { out, by_value: case.by_value.map(|_| by_value), hand, ndarray, ..*timing };
    Ok(())
}

fn time(repeats: u32, run: impl Fn(u32)) -> f64 {
    run(1);
    let start = Instant::now();
    run(repeats);
    start.elapsed().as_secs_f64() * 1e9 / f64::from(repeats)
}

/// The C library's `memcpy`, called through a pointer as the contenders are.
unsafe fn repeat_memcpy(buffers: &Buffers, bytes: usize, times: u32) {
    unsafe extern "C" {
        fn memcpy(target: *mut u8, source: *const u8, bytes: usize) -> *mut u8;
    }
    let (source, target) = (buffers.sources[0], buffers.targets[0]);
    let memcpy = black_box(memcpy as unsafe extern "C" fn(*mut u8, *const u8, usize) -> *mut u8);
    for _ in 0..times {
        // SAFETY: the caller vouches for `bytes` bytes on each side.
        unsafe { memcpy(target, source, bytes) };
    }
}

fn is_right(case: &Case, contender: Contender, buffers: &Buffers) -> bool {
    let bytes = |(&address, shape): (&*mut u8, &&[usize])| {
        // SAFETY: the arena placed an initialised buffer of this size here, and
        // each slice is gone before the next access to it.
        unsafe { slice::from_raw_parts_mut(address, product(shape) * case.element_size) }
    };
    let sources = buffers.sources.iter().zip(case.problem.sources).map(bytes);
    let targets = || buffers.targets.iter().zip(case.problem.targets).map(bytes);
    sources.enumerate().for_each(|(operand, bytes)| oracle::fill(bytes, operand));
    targets().for_each(|bytes| bytes.fill(0));
    // SAFETY: the arena placed aligned, initialised buffers of the case's sizes.
    unsafe { contender(buffers, 1) };
    targets().enumerate().all(|(target, bytes)| case.problem.is_solved_by(target, case.element_size, bytes))
}
