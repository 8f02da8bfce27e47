//! Checking each contender's output, and then timing them in turn.

use crate::case::{Case, product};
use race::{Buffers, Contender};
use race::{Entry, Race, THOROUGH};
use std::slice;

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
    for _ in 0..THOROUGH.passes {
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
    let mut race = Race::new(sources, targets, bytes, skew);
    let buffers = race.buffers();
    // SAFETY: the race places aligned, initialised buffers of the case's sizes.
    let repeat = |contender: Contender| move |buffers: &Buffers, times| unsafe { contender(buffers, times) };
    let [out, hand, ndarray] = [case.out, case.hand, case.ndarray].map(repeat);
    let check = |name: &str, contender: &dyn Fn(&Buffers, u32), results: &[*mut u8]| {
        let is_right = is_right(case, || contender(&buffers, 1), &buffers.sources, results);
        is_right.then_some(()).ok_or_else(|| format!("{name} gives a wrong result for {}", case.name))
    };
    for (name, contender) in [("out =", &out), ("hand loop", &hand), ("ndarray", &ndarray)] {
        check(name, contender, &buffers.targets)?;
    }
    let mut entries: Vec<Entry> =
        vec![(&out, &mut timing.out), (&hand, &mut timing.hand), (&ndarray, &mut timing.ndarray)];

    let returned;
    if let Some(by_value) = case.by_value {
        // SAFETY: as above, and the targets follow one another.
        returned = move |buffers: &Buffers, times| unsafe { by_value.repeat(buffers, times) };
        // SAFETY: so the first target has room for them all.
        check("by value", &returned, &unsafe { (by_value.parts)(buffers.targets[0]) })?;
        entries.push((&returned, timing.by_value.get_or_insert(f64::INFINITY)));
    }
    race.run(THOROUGH, &mut timing.memcpy, &mut entries);
    Ok(())
}

/// Whether `run` leaves the right targets at the addresses `results`.
fn is_right(case: &Case, run: impl FnOnce(), sources: &[*mut u8], results: &[*mut u8]) -> bool {
    let bytes = |(&address, shape): (&*mut u8, &&[usize])| {
        // SAFETY: the arena has an initialised buffer of this size here, and
        // each slice is gone before the next access to it.
        unsafe { slice::from_raw_parts_mut(address, product(shape) * case.element_size) }
    };
    let sources = sources.iter().zip(case.problem.sources).map(bytes);
    let targets = || results.iter().zip(case.problem.targets).map(bytes);
    sources.enumerate().for_each(|(operand, bytes)| oracle::fill(bytes, operand));
    targets().for_each(|bytes| bytes.fill(0));
    run();
    targets().enumerate().all(|(target, bytes)| case.problem.is_solved_by(target, case.element_size, bytes))
}
