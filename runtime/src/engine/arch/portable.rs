//! What stands in where a processor has no known vectors, or only one kind.

#![allow(dead_code, reason = "a processor family may have its own")]

use super::vector::{Multiversioned, Vector};

/// Whether the target may turn out to have vectors.
pub(crate) const HAS_VECTORS: bool = false;

/// # Safety
///
/// As for the job.
#[inline(always)]
pub(crate) unsafe fn with_best<J: Multiversioned>(arguments: J::Arguments) {
    // SAFETY: the caller's promise is the one needed.
    unsafe { J::scalar(arguments) }
}

/// Unless something names the vector kernels, Rust 1.93 warns that they are dead code.
const fn with_vectors<J: Multiversioned, V: Vector>() -> unsafe fn(J::Arguments) {
    J::vectors::<V>
}

#[cfg(test)]
pub(crate) unsafe fn with_narrow<J: Multiversioned>(arguments: J::Arguments) {
    // SAFETY: the caller's promise is the one needed.
    unsafe { J::scalar(arguments) }
}

/// Keeps later calls to AVX2 on x86-64, so that a benchmark can time both widths.
pub fn avoid_avx512() {}
