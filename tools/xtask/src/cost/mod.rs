//! Instructions, flash, stack and modelled cycles on each microcontroller.

mod jobs;
mod joins;
pub mod measure;

use crate::board::{CORES, CORTEX_M4};
use crate::table::{Docs, require_none};
use anyhow::{Result, ensure};

/// Only the tables whose titles contain `filter`.
pub fn report(filter: &str, docs: Docs) -> Result<()> {
    let (mut failures, mut tables) = (Vec::new(), 0);
    for (kind, measure) in [("Joins", joins::measure as fn(_, _, _) -> _), ("Jobs", jobs::measure)] {
        let builds = CORES.iter().map(|core| (core, "release", "3")).chain([(&CORTEX_M4, "small", "\"s\"")]);
        for (core, profile, level) in builds {
            let title = format!("{kind} on {}, `opt-level = {level}`", core.name);
            if !title.contains(filter) {
                continue;
            }
            tables += 1;
            let (table, problems) = measure(core, profile, title)?;
            failures.extend(problems.iter().map(|problem| format!("{}: {problem}", table.title)));
            failures.extend(table.publish("tools/xtask/figures/boards.md", docs)?);
        }
    }
    ensure!(tables > 0, "no table has {filter:?} in its title; try Jobs, Joins, M4, M0 or RV32");
    require_none(&failures)
}
