//! Runs and checks each job whose name contains the argument. Prints the name,
//! and the addresses of the statement, the plain loop and `memcpy`, which it
//! called once each and in that order.

#[cfg(not(feature = "sweep"))]
use jobs::phone::JOBS;
use std::hint::black_box;
use std::mem::MaybeUninit;
#[cfg(feature = "sweep")]
use sweep::JOBS;

#[inline(never)]
fn memcpy(target: &mut [MaybeUninit<u8>], source: &[MaybeUninit<u8>]) {
    target.copy_from_slice(source);
}

#[repr(align(64))]
#[derive(Clone, Copy)]
struct Memory([MaybeUninit<u8>; 64 << 10]);

fn main() {
    let filter = std::env::args().nth(1).unwrap_or_default();
    let [mut memory, spare] = [Memory([MaybeUninit::new(0); _]); 2];
    for job in JOBS.iter().filter(|job| job.name.contains(&filter)) {
        let addresses = job.place(&mut memory.0).expect("the job fits the memory");
        print!("{}", job.name);
        for function in [job.statement, job.plain_loop.expect("the job has a plain loop")] {
            // SAFETY: `place` gave the job's buffers, in memory that nothing else uses.
            let is_right = unsafe { job.check(black_box(function), addresses) };
            assert!(is_right, "{} does not give NumPy's result", job.name);
            print!(" {function:p}");
        }
        let memcpy = black_box(memcpy as fn(&mut [_], &[_]));
        memcpy(&mut memory.0[..job.memcpy_bytes], &spare.0[..job.memcpy_bytes]);
        println!(" {memcpy:p}");
    }
}
