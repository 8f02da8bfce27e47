//! Timing contenders in turn on the same memory, beside one `memcpy`.

mod arena;
pub mod jobs;

pub use arena::{Buffers, Contender};

use arena::{Arena, SHIFTS};
use std::hint::black_box;
use std::time::Instant;

/// How many samples a best time is taken from.
#[derive(Clone, Copy)]
pub struct Effort {
    /// Each pass has new memory and comes later, so that neither an unlucky set of
    /// physical pages nor a busy moment decides a figure.
    pub passes: usize,
    rounds: usize,
    /// A sample copies about this many bytes, and runs at least `least_repeats` times.
    sample_bytes: usize,
    least_repeats: usize,
}

/// For the benchmark's few dozen cases.
pub const THOROUGH: Effort = Effort { passes: 6, rounds: 10, sample_bytes: 2 << 20, least_repeats: 4 };

/// For hundreds of statements, which may not be optimised.
pub const QUICK: Effort = Effort { passes: 4, rounds: 1, sample_bytes: 128 << 10, least_repeats: 1 };

/// Runs a contender this many times, and holds its best time in nanoseconds.
pub type Entry<'a> = (&'a dyn Fn(&Buffers, u32), &'a mut f64);

/// One pass over buffers of fixed sizes.
pub struct Race {
    arena: Arena,
    sources: Vec<usize>,
    targets: Vec<usize>,
    memcpy_bytes: usize,
}

impl Race {
    /// With buffers of these sizes, each `skew` bytes past a cache line.
    pub fn new(sources: Vec<usize>, targets: Vec<usize>, memcpy_bytes: usize, skew: usize) -> Self {
        let side = memcpy_bytes.max(sources.iter().sum()).max(targets.iter().sum());
        Self { arena: Arena::new(side, skew), sources, targets, memcpy_bytes }
    }

    /// Buffers to check a contender in. The sources keep their place and data in every round.
    pub fn buffers(&mut self) -> Buffers {
        self.arena.place(&self.sources, &self.targets, 0)
    }

    /// Lowers each best time, if this pass does better.
    pub fn run(&mut self, effort: Effort, memcpy: &mut f64, entries: &mut [Entry<'_>]) {
        let repeats = (effort.sample_bytes / self.memcpy_bytes).max(effort.least_repeats) as u32;
        for shift in SHIFTS.into_iter().cycle().take(effort.rounds * SHIFTS.len()) {
            let buffers = self.arena.place(&self.sources, &self.targets, shift);
            // SAFETY: the arena has this many bytes from the first buffer of each side.
            *memcpy = memcpy.min(time(repeats, |times| unsafe { repeat_memcpy(&buffers, self.memcpy_bytes, times) }));
            for (contender, best) in &mut *entries {
                **best = best.min(time(repeats, |times| contender(&buffers, times)));
            }
        }
    }
}

/// The mean that suits ratios.
pub fn geometric_mean(ratios: impl Iterator<Item = f64>) -> f64 {
    let logs: Vec<_> = ratios.map(f64::ln).collect();
    (logs.iter().sum::<f64>() / logs.len() as f64).exp()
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
    let (source, target) = (buffers.start, buffers.targets[0]);
    let memcpy = black_box(memcpy as unsafe extern "C" fn(*mut u8, *const u8, usize) -> *mut u8);
    for _ in 0..times {
        // SAFETY: the caller vouches for `bytes` bytes on each side.
        unsafe { memcpy(target, source, bytes) };
    }
}
