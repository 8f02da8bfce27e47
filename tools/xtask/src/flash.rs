//! The flash that statements add to an empty Cortex-M4 firmware, in each build profile.

use crate::board::CORTEX_M4;
use crate::scratch::{self, Scratch, TENSORCAT};
use crate::table::{Docs, Table, require_none};
use anyhow::Result;
use object::{Object, ObjectSection, SectionKind};
use statements::Statement;
use std::fs;

/// A title, the profile that it changes and how, and the most flash as a multiple of the plain loops'.
const PROFILES: [(&str, &str, &str, u64); 4] = [
    ("dev", "dev", "", 3),
    ("dev, `opt-level = 1`", "dev", "opt-level = 1", 2),
    ("dev, `opt-level = \"s\"`", "dev", "opt-level = 's'", 2),
    ("release, `opt-level = \"z\"`, with LTO", "release", "opt-level = 'z'\nlto = true\ncodegen-units = 1", 2),
];

/// Where the standard library is built from source, this builds it as rustup ships it.
const AS_SHIPPED: &str = "package.core = { opt-level = 3, debug-assertions = false, overflow-checks = false }
package.compiler_builtins = { opt-level = 3, debug-assertions = false, overflow-checks = false }";

/// What may be added to that multiple.
const ALLOWANCE: u64 = 2048;

pub fn report(docs: Docs) -> Result<()> {
    let profile = |(nth, (_, base, settings, _))| {
        format!("\n[profile.flash{nth}]\ninherits = '{base}'\n{settings}\n{AS_SHIPPED}")
    };
    let profiles: String = PROFILES.into_iter().enumerate().map(profile).collect();
    let scratch = Scratch::new("flash", &(TENSORCAT.to_owned() + &profiles))?;
    name_core_as_shipped(&scratch)?;
    let requests = ["table=board-sweep name=packet", "table=board-sweep seed=1 size=board count=8"];
    let sets = [scratch::select(requests[0])?, scratch::select(requests[1])?];
    let (mut rows, mut problems) = (Vec::new(), Vec::new());
    for (nth, (title, .., factor)) in PROFILES.into_iter().enumerate() {
        let (empty, mut row) = (size(&scratch, nth, &[], false)?, vec![title.to_owned()]);
        for jobs in &sets {
            let (ours, loops) = (size(&scratch, nth, jobs, false)? - empty, size(&scratch, nth, jobs, true)? - empty);
            let is_over = ours > factor * loops + ALLOWANCE;
            problems.extend(
                is_over.then(|| format!("{title}: {} jobs take {ours} bytes, and their loops {loops}", jobs.len())),
            );
            row.insert(row.len().div_ceil(2), ours.to_string());
            row.push(loops.to_string());
        }
        rows.push(row);
    }
    let columns = vec!["profile", "a packet", "40 jobs", "its loop", "their loops"];
    let table = Table { title: "Flash in each profile".into(), columns, rows, summary: Vec::new(), held: 1..3 };
    problems.extend(table.publish("docs/embedded.md", docs)?);
    require_none(&problems)
}

/// A panic holds the path of its source file. So where `core` is built from source,
/// its path is made as long as the shipped one, which has a commit's hash.
fn name_core_as_shipped(scratch: &Scratch) -> Result<()> {
    let shipped = format!("/rustc/{:040}/library", 0);
    let config = std::env::var("STD_SOURCE")
        .map(|source| format!("build.rustflags = ['--remap-path-prefix={source}={shipped}']"))
        .unwrap_or_default();
    fs::create_dir_all(scratch.0.join(".cargo"))?;
    Ok(fs::write(scratch.0.join(".cargo/config.toml"), config)?)
}

/// The bytes of code and constants in a firmware that keeps these jobs' statements, or else their plain loops.
fn size(scratch: &Scratch, profile: usize, jobs: &[Statement], are_plain: bool) -> Result<u64> {
    let kept: String = (0..jobs.len()).map(|nth| format!("black_box(job{nth} as *const ());")).collect();
    let start = format!("#[unsafe(no_mangle)] fn _start() -> ! {{ black_box(0 as *const ()); {kept} loop {{}} }}");
    let on_panic = "#[panic_handler] fn on_panic(_: &core::panic::PanicInfo) -> ! { loop {} }";
    scratch.write(
        "main.rs",
        &format!("#![no_std]\n#![no_main]\n{}{start}\n{on_panic}", statements::functions(jobs, are_plain)),
    )?;
    scratch.succeed(&format!("build --profile flash{profile} --target {}", CORTEX_M4.target))?;
    let bytes = fs::read(scratch.0.join(format!("target/{}/flash{profile}/flash", CORTEX_M4.target)))?;
    let in_flash = |kind| {
        matches!(kind, SectionKind::Text | SectionKind::ReadOnlyData | SectionKind::ReadOnlyString | SectionKind::Data)
    };
    Ok(object::File::parse(&*bytes)?
        .sections()
        .filter(|section| in_flash(section.kind()))
        .map(|section| section.size())
        .sum())
}
