//! Whether each family of targets takes the right path, and keeps up with the plain loop.

mod counts;
mod paths;

use crate::table::{Docs, require_none};
use anyhow::{Result, ensure};

/// Counts instructions on the targets whose names contain one of `filters`, or on all if there is none.
pub fn report(filters: &[&str]) -> Result<()> {
    let names = counts::TARGETS.map(|(target, _)| target);
    for filter in filters {
        ensure!(names.iter().any(|name| name.contains(filter)), "{filter:?} is in none of {names:?}");
    }
    let is_chosen = |target: &str| filters.is_empty() || filters.iter().any(|filter| target.contains(filter));
    let mut failures = paths::check()?;
    for (target, qemu) in counts::TARGETS.into_iter().filter(|(target, _)| is_chosen(target)) {
        let (table, problems) = counts::measure(target, qemu)?;
        failures.extend(problems.into_iter().chain(table.publish("docs/embedded.md", Docs::Ignore)?));
    }
    require_none(&failures)
}
