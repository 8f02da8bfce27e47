//! Builds, runs and measures what `cargo test` cannot.

mod board;
mod build_cost;
mod cost;
mod image;

use anyhow::{Result, bail};
use board::{CORES, CORTEX_M4};
use std::path::Path;

const USAGE: &str = "usage: cargo xtask TASK
  firmware      run the example firmware on an emulated Cortex-M4
  boards        run the correctness cases on a Cortex-M4, a Cortex-M0 and RV32IMAC
  cost          print instructions, flash and stack, and check the budgets
  cost --check  also fail if a figure is worse than in docs/embedded.md
  build-cost    time builds of the library and of calls, and check the budgets";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["firmware"] => print!("{}", CORTEX_M4.run(&CORTEX_M4.build("examples/firmware", "firmware", "release")?)?),
        ["boards"] => {
            for (core, profile) in CORES.iter().flat_map(|core| [(core, "release"), (core, "small")]) {
                let output = core.run(&core.build("tools/boards", "correct", profile)?)?;
                println!("{}, {profile}: {} cases ok", core.name, output.lines().count());
            }
        }
        ["cost"] => cost::report(false)?,
        ["cost", "--check"] => cost::report(true)?,
        ["build-cost"] => build_cost::report()?,
        _ => bail!(USAGE),
    }
    Ok(())
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this package is two folders deep")
}
