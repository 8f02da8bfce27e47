//! Timing statements on this machine, in any build profile.

use super::{Outcome, list, summarise, summary};
use crate::table::Docs;
use anyhow::{Context, Result, ensure};
use std::process::{Command, Stdio};

/// A name, a title, the profile that it changes, and how.
const PROFILES: [(&str, &str, &str, &[&str]); 8] = [
    ("release", "release", "release", &[]),
    (
        "checked",
        "release, with `debug-assertions` and `overflow-checks`",
        "release",
        &["debug-assertions=true", "overflow-checks=true"],
    ),
    ("s", "release, `opt-level = \"s\"`", "release", &["opt-level='s'"]),
    ("z", "release, `opt-level = \"z\"`", "release", &["opt-level='z'"]),
    ("dev", "dev", "dev", &[]),
    ("dev1", "dev, `opt-level = 1`", "dev", &["opt-level=1"]),
    ("dependencies", "dev, with dependencies at `opt-level = 3`", "dev", &["package.tensorcat.opt-level=3"]),
    (
        "unoptimised-caller",
        "release, with the caller at `opt-level = 0`",
        "release",
        &["package.sweep.opt-level=0", "package.jobs.opt-level=0"],
    ),
];

/// Lists the jobs of `request` in a release build, with each width of vector.
pub fn report(request: &str) -> Result<()> {
    let mut rows = Vec::new();
    for (title, options) in [("the widest vectors", &[][..]), ("AVX2", &["--avx2"])] {
        if options.is_empty() || has_avx512() {
            let mut outcomes = time("release", request, "timed", options)?;
            list(&format!("With {title}, in nanoseconds"), &mut outcomes);
            rows.push(summarise(title, &outcomes));
        }
    }
    summary("The sweep", rows).publish("", Docs::Ignore).map(drop)
}

/// With no `names`, sums up every profile on the standard jobs. Otherwise lists those of `request` in these profiles.
pub fn report_profiles(names: &[&str], request: &str) -> Result<()> {
    let known = PROFILES.map(|profile| profile.0);
    ensure!(names.iter().all(|name| known.contains(name)), "the profiles are {known:?}");
    let (request, features) = if request.is_empty() { ("table=sweep", "host") } else { (request, "timed") };
    let mut rows = Vec::new();
    for (name, title, ..) in PROFILES.into_iter().filter(|profile| names.is_empty() || names.contains(&profile.0)) {
        let mut outcomes = time(name, request, features, &[])?;
        if !names.is_empty() {
            list(title, &mut outcomes);
        }
        rows.push(summarise(title, &outcomes));
    }
    summary("Each profile", rows).publish("", Docs::Ignore).map(drop)
}

fn has_avx512() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx512vbmi");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

fn time(profile: &str, request: &str, features: &str, options: &[&str]) -> Result<Vec<Outcome>> {
    let (.., base, settings) = PROFILES.into_iter().find(|known| known.0 == profile).context("no such profile")?;
    // The timing itself is optimised in every profile, and the jobs' own package is built as a user's would be.
    let settings = settings.iter().copied().chain(["package.race.opt-level=3", "package.crc32fast.opt-level=3"]);
    let output = Command::new("cargo")
        .current_dir(crate::repository())
        .env("SWEEP", request)
        .env("CARGO_INCREMENTAL", "0")
        .args(["run", "--quiet", "--package", "sweep", "--features", features, "--profile", base])
        .args(["--target-dir", "target/sweep"])
        .args(settings.map(|setting| format!("--config=profile.{base}.{setting}")))
        .arg("--")
        .args(options)
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(output.status.success(), "the sweep failed");
    let outcome = |line: &str| {
        let mut words = line.split(' ');
        let (name, mut number) = (words.next()?.into(), || words.next()?.parse().ok());
        Some(Outcome { name, statement: number()?, plain_loop: number()?, memcpy: Some(number()?) })
    };
    String::from_utf8(output.stdout)?
        .lines()
        .map(|line| outcome(line).with_context(|| format!("bad figures: {line}")))
        .collect()
}
