//! Every statement and every plain loop against NumPy's checksum.

use jobs::Job;
use std::mem::MaybeUninit;

fn is_right(job: &Job, function: jobs::Function) -> bool {
    let mut memory = vec![MaybeUninit::uninit(); job.bytes()];
    // SAFETY: `place` gives the job's buffers, in memory that nothing else uses,
    // and each caller passes a function with the job's parameters.
    unsafe { job.check(function, job.place(&mut memory).unwrap()) }
}

macro_rules! tables {
    ($($table:ident),+) => {$(
        #[test]
        fn $table() {
            for job in jobs::$table::JOBS {
                assert_eq!(job.wrong_form(&mut vec![MaybeUninit::uninit(); job.bytes()]), None, "{}", job.name);
            }
        }
    )+};
}

tables!(alike, board, edges, host, phone);

#[test]
fn doing_nothing_passes_no_measured_job() {
    for job in [jobs::alike::JOBS, jobs::board::JOBS, jobs::host::JOBS, jobs::phone::JOBS].into_iter().flatten() {
        assert!(!is_right(job, |_, _, _, _| ()), "{}", job.name);
    }
}
