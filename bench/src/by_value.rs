//! Timing a call that returns its result, with no assignment after it.
//!
//! `*target = make()` builds the result on the stack and then copies it, and
//! `let result = make()` leaves its address to the compiler. But a C function
//! returns a large value at an address that its caller passes, so one
//! instruction of assembly can have it built in a buffer that we placed.

use race::Buffers;

/// Smaller results may be returned in registers.
const SMALLEST: usize = 65;

/// The main thread's stack holds several, should a call build its result there.
const LARGEST: usize = 1 << 20;

const MOST_OPERANDS: usize = 5;

pub const fn is_timed(operands: usize, bytes: usize) -> bool {
    cfg!(any(all(target_arch = "x86_64", unix), target_arch = "aarch64"))
        && operands <= MOST_OPERANDS
        && SMALLEST <= bytes
        && bytes <= LARGEST
}

#[derive(Clone, Copy)]
pub struct ByValue {
    /// An `extern "C"` function that [`is_timed`], from references to the result.
    pub make: *const (),
    /// Where each target lies in the result, which for a split is a tuple. It
    /// needs the address of aligned, initialised memory for one.
    pub parts: unsafe fn(*mut u8) -> Vec<*mut u8>,
}

impl ByValue {
    /// Builds the result this many times, starting at the first target.
    ///
    /// # Safety
    ///
    /// As for a [`Contender`](race::Contender), and the targets must
    /// follow one another.
    #[inline(never)]
    pub unsafe fn repeat(self, buffers: &Buffers, times: u32) {
        let [a, b, c, d, e]: [_; MOST_OPERANDS] =
            std::array::from_fn(|nth| buffers.sources.get(nth).copied().unwrap_or_default());
        let (make, result) = (self.make, buffers.targets[0]);
        for _ in 0..times {
            // SAFETY: these are the C convention's registers for the result's
            // address and for the arguments, of which `make` ignores any extra.
            // The caller vouches for the buffers, and `make` cannot unwind.
            unsafe {
                #[cfg(all(target_arch = "x86_64", unix))]
                std::arch::asm!("call {}", in(reg) make, in("rdi") result,
                    in("rsi") a, in("rdx") b, in("rcx") c, in("r8") d, in("r9") e, clobber_abi("C"));
                #[cfg(target_arch = "aarch64")]
                std::arch::asm!("blr {}", in(reg) make, in("x8") result,
                    in("x0") a, in("x1") b, in("x2") c, in("x3") d, in("x4") e, clobber_abi("C"));
            }
        }
    }
}

/// Makes `$body` the result of a function that is never inlined.
macro_rules! by_value {
    ($T:ty, [$($source:ident $from:tt)+], [$($target:ident $to:tt)+], $body:expr) => {{
        #[allow(unused_parens)]
        type Made = ($(oracle::tensor!($T, $to)),+);

        #[inline(never)]
        #[allow(improper_ctypes_definitions)]
        extern "C" fn make($($source: &oracle::tensor!($T, $from)),+) -> Made {
            $body
        }
        #[allow(unused_parens)]
        unsafe fn parts(made: *mut u8) -> Vec<*mut u8> {
            // SAFETY: the caller vouches for the memory, and any bytes are valid numbers.
            let ($($target),+) = unsafe { &*made.cast::<Made>() };
            vec![$(made.with_addr(std::ptr::from_ref($target).addr())),+]
        }
        if const { $crate::by_value::is_timed([$(stringify!($source)),+].len(), size_of::<Made>()) } {
            Some($crate::by_value::ByValue { make: make as *const (), parts })
        } else {
            None
        }
    }};
}
