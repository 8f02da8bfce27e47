//! AVX2 and AVX-512, found at run time.

mod avx2;
mod avx512;
mod detect;

pub use detect::avoid_avx512;

use super::vector::Multiversioned;
use avx2::Avx2;
use avx512::Avx512;
use detect::Path;

pub(crate) const HAS_VECTORS: bool = true;

/// # Safety
///
/// As for the job.
#[inline(always)]
pub(crate) unsafe fn with_best<J: Multiversioned>(arguments: J::Arguments) {
    // SAFETY: the caller's promise is passed on, and the processor has the features of its path.
    unsafe {
        match detect::cached() {
            Path::Avx512 => J::vectors::<Avx512>(arguments),
            Path::Avx2 => J::vectors::<Avx2>(arguments),
            Path::Portable => without_vectors::<J>(arguments),
        }
    }
}

/// Out of line, so that a call site is only the choice of path.
#[inline(never)]
unsafe fn without_vectors<J: Multiversioned>(arguments: J::Arguments) {
    // SAFETY: the caller's promise is the one needed.
    unsafe { J::scalar(arguments) }
}

/// [`with_best`], but never with AVX-512.
#[cfg(test)]
pub(crate) unsafe fn with_narrow<J: Multiversioned>(arguments: J::Arguments) {
    // SAFETY: the caller's promise is passed on, and every other path has AVX2.
    unsafe { if detect::cached() == Path::Portable { J::scalar(arguments) } else { J::vectors::<Avx2>(arguments) } }
}
