//! Every kernel, on every path that this machine has, against the oracle.
//!
//! A kernel is specialised to a task at compile time, so the tasks are constants
//! made from seeds. Each runs on buffers of exact size, for the sanitizers, and
//! on misaligned ones between guard bytes.

mod buffer;
mod model;
mod rows;
mod transposes;

/// SplitMix64, as no crate's generator runs in constants.
struct Dice(u64);

impl Dice {
    const fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    const fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}
