//! Times tensorcat beside one `memcpy`, a hand-written loop and ndarray, and
//! prints Markdown tables.

#[macro_use]
mod by_value;
#[macro_use]
mod case;
mod cases;
mod chart;
mod measure;
mod report;

use std::error::Error;
use std::path::PathBuf;

const USAGE: &str = "usage: cargo run --release -p bench -- [--skew BYTES] [--chart FILE.svg] [--avx2] [--jobs] [NAME]
  --skew   start each buffer this far past a cache line: a multiple of 8 below 64
  --chart  also draw the first table
  --avx2   on x86-64, keep to AVX2 even if the processor has AVX-512
  --jobs   run only the tables of whole jobs
  NAME     run only the cases and jobs whose names contain this";

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = pico_args::Arguments::from_env();
    let skew: usize = arguments.opt_value_from_str("--skew")?.unwrap_or(0);
    let chart: Option<PathBuf> = arguments.opt_value_from_str("--chart")?;
    if arguments.contains("--avx2") {
        tensorcat::__private::avoid_avx512();
    }
    let only_jobs = arguments.contains("--jobs");
    let filter: String = arguments.opt_free_from_str()?.unwrap_or_default();
    let mut groups = cases::groups();
    groups.iter_mut().for_each(|(_, cases)| cases.retain(|case| case.name.contains(&filter)));
    groups.retain(|(_, cases)| !only_jobs && !cases.is_empty());
    let mut job_groups = [("Jobs", jobs::host::JOBS), ("Jobs of other types and sizes", jobs::alike::JOBS)]
        .into_iter()
        .map(|(title, jobs)| (title, jobs.iter().filter(|job| job.name.contains(&filter)).collect::<Vec<_>>()))
        .collect::<Vec<_>>();
    job_groups.retain(|(_, jobs)| !jobs.is_empty());
    if cfg!(debug_assertions)
        || (groups.is_empty() && job_groups.is_empty())
        || !skew.is_multiple_of(8)
        || skew >= 64
        || !arguments.finish().is_empty()
    {
        eprintln!("{USAGE}");
        std::process::exit(2);
    }
    for (nth, (title, cases)) in groups.iter().enumerate() {
        let timings = measure::measure(cases, skew)?;
        println!("### {title}\n\n{}", report::table(&timings));
        if let (0, Some(path)) = (nth, &chart) {
            std::fs::write(path, chart::svg(&timings))?;
        }
    }
    for (title, jobs) in job_groups {
        println!("### {title}\n\n{}", race::jobs::table(&race::jobs::time(&jobs, race::THOROUGH, skew)?));
    }
    Ok(())
}
