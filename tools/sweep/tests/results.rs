//! Each statement and each plain loop against its checksum, on a small stack.

use std::mem::MaybeUninit;

#[test]
fn every_job_gives_its_checksum() {
    assert!(!sweep::JOBS.is_empty());
    let check_all = || {
        for job in sweep::JOBS {
            assert_eq!(job.wrong_form(&mut vec![MaybeUninit::uninit(); job.bytes()]), None, "{}", job.name);
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(check_all).unwrap().join().unwrap();
}
