//! Prints `name.form instructions stack address` for each job's statement and
//! plain loop, and checks both against NumPy.

#![no_std]
#![no_main]

use boards::{fail, measure, print, probe, report};
use core::hint::black_box;
#[cfg(not(feature = "sweep"))]
use jobs::board::JOBS;
#[cfg(feature = "sweep")]
use sweep::JOBS;

/// # Safety
///
/// The addresses must be of the filled buffers of the job that has this function.
#[inline(never)]
unsafe fn report_on(form: &str, function: jobs::Function, [a, b, c, d]: jobs::Addresses) {
    let report = |[instructions, stack]: [u32; 2]| report(form, [instructions, stack, function as usize as u32]);
    // SAFETY: the caller vouches for the buffers.
    measure!(unsafe { function(a, b, c, d) }, report);
}

#[boards::entry]
fn main() -> ! {
    probe::start_counting();
    for job in JOBS {
        // SAFETY: one job runs at a time.
        let (Some(addresses), Some(plain_loop)) = (unsafe { boards::place(job) }, job.plain_loop) else {
            fail("a job does not fit, or has no plain loop\n")
        };
        for (form, function) in [(".statement", job.statement), (".loop", plain_loop)] {
            print(job.name.as_bytes());
            // SAFETY: the function is the job's, and `is_done_by` fills its buffers first.
            let run = || unsafe { report_on(form, black_box(function), addresses) };
            // SAFETY: `place` gave the job's buffers, in memory that nothing else uses.
            if !unsafe { job.is_done_by(addresses, run) } {
                fail("that is not NumPy's result\n");
            }
        }
    }
    boards::exit(0)
}
