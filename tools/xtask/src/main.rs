//! Builds, runs and measures what `cargo test` cannot.

mod board;
mod build_cost;
mod cost;
mod firmware;
mod flash;
mod image;
mod llvm;
mod m4_cycles;
mod phone;
mod scratch;
mod sweep;
mod table;
mod targets;
mod trace;

use anyhow::{Result, bail};
use board::CORES;
use std::path::Path;
use table::Docs;

const USAGE: &str = "usage: cargo xtask TASK
  firmware      run the example firmware on an emulated Cortex-M4, and check its stack
  boards        run the correctness cases on a Cortex-M4, a Cortex-M0 and RV32IMAC
  cost [NAME]   print instructions, flash, stack and cycles on those, in the tables whose
                titles contain NAME, and check the budgets
  phone [NAME]  print modelled cycles on three Arm cores, for the jobs whose names contain NAME
  targets [NAME..]
                check the path that each target takes, and count instructions on those
                with no board, or only on those whose names contain a NAME
  build-cost    time builds of the library and of calls, and check the budgets
  statement-cost [TRIES]
                time builds of 100 everyday statements, and check the budgets
  flash         print the flash that statements add on a Cortex-M4, in each build profile
  sweep [phone|boards] [JOBS..]
                compare statements with their plain loops, and list the worst first
  profiles [PROFILE.. [JOBS..]]
                sum that up in every build profile, or list it in these

JOBS are words such as `seed=7`, `size=phone`, `count=40`, `table=sweep` and `name=roll,pad`.

`cost`, `phone`, `flash`, `sweep phone` and `sweep boards` may end with one of:
  --check       also fail if a figure is worse than in the docs
  --write       rewrite the tables in the docs";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    let (task, docs) = match &arguments[..] {
        [task @ .., "--check"] => (task, Docs::Check),
        [task @ .., "--write"] => (task, Docs::Write),
        task => (task, Docs::Ignore),
    };
    match (task, docs) {
        (["firmware"], Docs::Ignore) => firmware::run()?,
        (["boards"], Docs::Ignore) => {
            for (core, profile) in CORES.iter().flat_map(|core| [(core, "release"), (core, "small")]) {
                let passed = core.run(&core.build("tools/boards", "correct", profile)?)?.lines().count();
                println!("{}, {profile}: {passed} cases ok", core.name);
            }
        }
        (["cost"], _) => cost::report("", docs)?,
        (["cost", name], _) if !name.starts_with('-') => cost::report(name, docs)?,
        (["phone"], _) => phone::report("", docs)?,
        (["phone", name], _) if !name.starts_with('-') => phone::report(name, docs)?,
        (["targets", names @ ..], Docs::Ignore) => targets::report(names)?,
        (["build-cost"], Docs::Ignore) => build_cost::report()?,
        (["statement-cost"], Docs::Ignore) => build_cost::report_statements(3)?,
        (["statement-cost", tries], Docs::Ignore) => build_cost::report_statements(tries.parse()?)?,
        (["flash"], _) => flash::report(docs)?,
        (["sweep", "phone"], _) => sweep::phones::report("", docs)?,
        (["sweep", "boards"], _) => sweep::boards::report("", docs)?,
        (["sweep", "phone", jobs @ ..], Docs::Ignore) => {
            sweep::phones::report(&format!("size=phone {}", jobs.join(" ")), docs)?
        }
        (["sweep", "boards", jobs @ ..], Docs::Ignore) => {
            sweep::boards::report(&format!("size=board {}", jobs.join(" ")), docs)?
        }
        (["sweep"], Docs::Ignore) => sweep::host::report("table=sweep")?,
        (["sweep", jobs @ ..], Docs::Ignore) => sweep::host::report(&jobs.join(" "))?,
        (["profiles", words @ ..], Docs::Ignore) => {
            let (jobs, names): (Vec<_>, Vec<_>) = words.iter().partition(|word| word.contains('='));
            sweep::host::report_profiles(&names, &jobs.join(" "))?;
        }
        _ => bail!(USAGE),
    }
    Ok(())
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this package is two folders deep")
}
