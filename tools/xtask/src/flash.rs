//! The flash that statements add to an empty Cortex-M4 firmware, in each build profile.

use crate::board::CORTEX_M4;
use crate::scratch::{self, Scratch, TENSORCAT};
use crate::table::{Docs, Table, require_none};
use anyhow::{Context, Result, ensure};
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

const LINKER_MAP: &str = "flash.map";

pub fn report(docs: Docs) -> Result<()> {
    let requests = ["table=board-sweep name=packet", "table=board-sweep seed=1 size=board count=8"];
    let sets = [scratch::select(requests[0])?, scratch::select(requests[1])?];
    let (mut rows, mut problems) = (Vec::new(), Vec::new());
    for (title, profile, settings, factor) in PROFILES {
        // Profiles of one name share a folder, and so one build of `core` and the macros.
        let scratch = Scratch::new("flash", &format!("{TENSORCAT}\n[profile.{profile}]\n{settings}\n{AS_SHIPPED}"))?;
        configure(&scratch)?;
        let size = |jobs, are_plain| size(&scratch, profile, jobs, are_plain);
        let (empty, mut row) = (size(&[], false)?, vec![title.to_owned()]);
        for jobs in &sets {
            let (ours, loops) = (size(jobs, false)? - empty, size(jobs, true)? - empty);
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

/// Asks for the linker's map, and keeps the place of `core`'s source out of the firmware.
fn configure(scratch: &Scratch) -> Result<()> {
    let mut flags = vec![format!("-Clink-arg=-Map={LINKER_MAP}")];
    // A panic holds its file's path. As shipped, that has a commit's hash of 40 digits.
    let remap = |source| format!("--remap-path-prefix={source}=/rustc/{:040}/library", 0);
    flags.extend(std::env::var("STD_SOURCE").map(remap));
    fs::create_dir_all(scratch.0.join(".cargo"))?;
    Ok(fs::write(scratch.0.join(".cargo/config.toml"), format!("build.rustflags = {flags:?}"))?)
}

/// The bytes of code and constants in a firmware that keeps these jobs' statements, or else their plain loops.
fn size(scratch: &Scratch, profile: &str, jobs: &[Statement], are_plain: bool) -> Result<u64> {
    let kept: String = (0..jobs.len()).map(|nth| format!("black_box(job{nth} as *const ());")).collect();
    let start = format!("#[unsafe(no_mangle)] fn _start() -> ! {{ black_box(0 as *const ()); {kept} loop {{}} }}");
    let on_panic = "#[panic_handler] fn on_panic(_: &core::panic::PanicInfo) -> ! { loop {} }";
    scratch.write(
        "main.rs",
        &format!("#![no_std]\n#![no_main]\n{}{start}\n{on_panic}", statements::functions(jobs, are_plain)),
    )?;
    scratch.succeed(&format!("build --profile {profile} --target {}", CORTEX_M4.target))?;
    bytes_in_flash(&fs::read_to_string(scratch.0.join(LINKER_MAP))?)
}

/// Adds up the pieces in a map of LLD's. The padding between them is left out: it follows
/// from their order, and that from a hash of the place of `core`'s source.
fn bytes_in_flash(map: &str) -> Result<u64> {
    let is_in_flash = |line: &&str| [":(.text", ":(.rodata", ":(.data"].iter().any(|section| line.contains(section));
    let mut bytes = 0;
    for line in map.lines().filter(is_in_flash) {
        bytes += u64::from_str_radix(line.split_whitespace().nth(2).context("a piece has no size")?, 16)?;
    }
    ensure!(bytes > 0, "the linker's map lists no code");
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_count_once_and_padding_does_not() {
        let map = "     VMA      LMA     Size Align Out     In      Symbol
     100      100       21     1 .rodata
     100      100       21     1         <internal>:(.rodata.str1.1)
     124      124       18     4 .text
     124      124        6     2         main.o:(.text.first)
     125      125        6     1                 first
     12c      12c       10     4         core.rlib(core.o):(.text.second)
       0        0      400     1         main.o:(.debug_info)";
        assert_eq!(bytes_in_flash(map).unwrap(), 33 + 6 + 16);
        assert!(bytes_in_flash("").is_err());
    }
}
