//! What the images share: start-up, output, failure and memory for tensors.
//! None of it formats, so an image with no formatting code can use it.

#![no_std]

pub mod probe;

#[cfg(target_arch = "arm")]
pub use cortex_m_rt::entry;
#[cfg(target_arch = "riscv32")]
pub use riscv_rt::entry;
pub use semihosting::process::exit;

use semihosting::io::Write;

pub fn print(text: &[u8]) {
    if semihosting::io::stdout().and_then(|mut out| out.write(text)).is_err() {
        exit(2);
    }
}

/// Prints a line of a label and hexadecimal numbers.
#[inline(never)]
pub fn report<const N: usize>(label: &str, numbers: [u32; N]) {
    print(label.as_bytes());
    for number in numbers {
        print(b" ");
        print(&[28, 24, 20, 16, 12, 8, 4, 0].map(|shift| b"0123456789abcdef"[(number >> shift) as usize & 15]));
    }
    print(b"\n");
}

pub fn fail(reason: &str) -> ! {
    print(reason.as_bytes());
    exit(1)
}

#[panic_handler]
fn on_panic(_: &core::panic::PanicInfo) -> ! {
    fail("panicked\n")
}

#[cfg(target_arch = "arm")]
#[cortex_m_rt::exception]
unsafe fn HardFault(_: &cortex_m_rt::ExceptionFrame) -> ! {
    fail("hard fault\n")
}

#[cfg(target_arch = "riscv32")]
#[unsafe(export_name = "ExceptionHandler")]
fn on_exception(_: &riscv_rt::TrapFrame) -> ! {
    fail("exception\n")
}

pub const ARENA_BYTES: usize = 4096 + if cfg!(feature = "sweep") { 1024 } else { 512 };

#[repr(align(8))]
struct Arenas(#[expect(dead_code, reason = "reached only by address")] [u8; 2 * ARENA_BYTES]);

static mut ARENAS: Arenas = Arenas([0; 2 * ARENA_BYTES]);

/// The addresses of memory for the sources and for the targets.
pub fn arenas() -> [*mut u8; 2] {
    [0, ARENA_BYTES].map(|start| (&raw mut ARENAS).cast::<u8>().wrapping_add(start))
}

/// The addresses of a job's buffers, if they fit both arenas together.
///
/// # Safety
///
/// Nothing else may use the arenas while these are in use.
pub unsafe fn place(job: &jobs::Job) -> Option<jobs::Addresses> {
    // SAFETY: this is the whole static, and the caller vouches that it is free.
    job.place(unsafe { core::slice::from_raw_parts_mut((&raw mut ARENAS).cast(), 2 * ARENA_BYTES) })
}
