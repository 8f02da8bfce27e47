//! Checks and times each job, and prints its name and the nanoseconds of its
//! statement, its plain loop and `memcpy`. With `--avx2`, it keeps to AVX2.

fn main() -> Result<(), String> {
    if std::env::args().any(|argument| argument == "--avx2") {
        tensorcat::__private::avoid_avx512();
    }
    let jobs = sweep::JOBS.iter();
    #[cfg(feature = "host")]
    let jobs = jobs.chain(jobs::host::JOBS);
    // So that every profile shows that its statements fit a small stack.
    let timer = std::thread::Builder::new().stack_size(256 << 10);
    let timer = timer.spawn(|| race::jobs::time(&jobs.collect::<Vec<_>>(), race::QUICK, 0));
    for timing in timer.map_err(|error| error.to_string())?.join().map_err(|_| "a job panicked")?? {
        println!("{} {} {} {}", timing.name, timing.statement, timing.plain_loop, timing.memcpy);
    }
    Ok(())
}
