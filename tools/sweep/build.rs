//! Writes the jobs that the variable `SWEEP` asks for. See `statements::select`.

use std::{env, error::Error, fs, path::Path};

/// What `cargo test` checks.
const DEFAULT: &str = "table=views table=views-timed table=pastes table=pastes-timed seed=1 size=board count=40";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=SWEEP");
    let jobs = statements::select(&env::var("SWEEP").unwrap_or(DEFAULT.into()))?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("jobs.rs"), statements::source(&jobs))?)
}
