//! Modelled cycles for each job on three Arm cores.

use crate::llvm::{self, Disassembly};
use crate::table::{Docs, Table, geometric_mean, require_none};
use crate::trace::{self, Step};
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;

const TARGET: &str = "aarch64-unknown-linux-gnu";
const LINKER: &str = "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER";
const QEMU: &str = "qemu-aarch64";
pub const CPUS: [&str; 3] = ["cortex-a55", "neoverse-n1", "neoverse-v2"];

/// One figure for each of [`CPUS`].
pub type Cycles = [u64; 3];

/// libyuv at commit 44d9bc68, built by GCC 12 with `-O2`, on the same models.
const LIBYUV: [(&str, Cycles); 9] = [
    ("chroma", [5226, 795, 528]),
    ("chroma-apart", [3948, 791, 488]),
    ("rgb-to-chw", [2814, 498, 327]),
    ("rgba-to-chw", [4002, 630, 500]),
    ("gray-transpose", [5363, 822, 515]),
    ("bgr-to-rgb", [3691, 921, 639]),
    ("mirror", [4052, 603, 531]),
    ("opaque-alpha", [2924, 965, 788]),
    ("crop-to-chw", [1892, 287, 189]),
];

struct Row<'a> {
    name: &'a str,
    statement: Cycles,
    plain_loop: Cycles,
    libyuv: Option<Cycles>,
    memcpy: Cycles,
}

pub fn report(filter: &str, docs: Docs) -> Result<()> {
    ensure!(docs != Docs::Write || filter.is_empty(), "--write needs every job, so give no name");
    let jobs = measure(None, filter)?;
    let rows = jobs.iter().map(|&(ref name, [statement, plain_loop, memcpy])| {
        let libyuv = LIBYUV.iter().find(|(job, _)| job == name).map(|&(_, cycles)| cycles);
        Row { name, statement, plain_loop, libyuv, memcpy }
    });
    require_none(&table(&rows.collect::<Vec<_>>()).publish("tools/xtask/figures/phones.md", docs)?)
}

/// The cycles of the statement, the plain loop and `memcpy`, for each job whose name
/// contains `filter`. They are the program's own jobs, or those that `sweep` asks for.
pub fn measure(sweep: Option<&str>, filter: &str) -> Result<Vec<(String, [Cycles; 3])>> {
    let program = build(sweep)?;
    let emulate = |options: &[&str]| {
        let mut qemu = Command::new(QEMU);
        // The C library picks its `memcpy` by the processor.
        qemu.args(["-cpu", "neoverse-n1"]).args(options).arg(&program).arg(filter);
        qemu
    };
    let output = emulate(&[]).output().context("cannot run qemu-aarch64; install it with `apt install qemu-user`")?;
    ensure!(output.status.success(), "a job failed:\n{}", String::from_utf8_lossy(&output.stderr));
    let output = String::from_utf8(output.stdout)?;
    let (mut names, mut functions) = (Vec::new(), Vec::new());
    for word in output.split_whitespace() {
        match word.strip_prefix("0x") {
            Some(address) => functions.push(u64::from_str_radix(address, 16)?),
            None => names.push(word),
        }
    }
    ensure!(!names.is_empty(), "no job's name contains \"{filter}\"");

    let code = llvm::disassemble(&program)?;
    let calls = trace::calls(&mut emulate(&trace::options(QEMU, false)?), &code, &functions)?;
    let labels = names.iter().flat_map(|name| ["statement", "loop", "memcpy"].map(|form| format!("{name}.{form}")));
    let regions = labels.zip(&calls).map(|(label, steps)| region(&label, steps, &code));
    let listing = program.with_extension("s");
    std::fs::write(&listing, format!("here:\n{}", regions.collect::<Result<String>>()?))?;
    let cycles = model(&listing, calls.len())?;
    Ok(names.into_iter().map(String::from).zip(cycles.as_chunks().0.iter().copied()).collect())
}

/// Linked statically, so that one disassembly has `memcpy` too.
fn build(sweep: Option<&str>) -> Result<PathBuf> {
    let target_dir = crate::repository().join("target");
    let status = Command::new("cargo")
        .current_dir(crate::repository())
        .env(LINKER, std::env::var_os(LINKER).unwrap_or("aarch64-linux-gnu-gcc".into()))
        .args(["rustc", "--quiet", "--package", "phone", "--release", "--target", TARGET, "--target-dir"])
        .arg(&target_dir)
        .args(sweep.iter().flat_map(|_| ["--no-default-features", "--features=sweep"]))
        .envs(sweep.map(|request| ("SWEEP", request)))
        .args(["--", "-Ctarget-feature=+crt-static"])
        .status()?;
    ensure!(status.success(), "tools/phone does not build; docs/phones.md lists what it needs");
    Ok(target_dir.join(TARGET).join("release/phone"))
}

/// A call's instructions as straight-line code, in which targets do not matter.
fn region(label: &str, steps: &[Step], code: &Disassembly) -> Result<String> {
    let mut lines = format!("# LLVM-MCA-BEGIN {label}\n");
    for step in steps {
        let text = &code.get(&step.address).with_context(|| format!("no code at {:#x}", step.address))?.text;
        let before_target = text.split_once(" <").and_then(|(text, _symbol)| text.rsplit_once("0x"));
        lines += &match (text.split(' ').next(), before_target) {
            // llvm-mca would charge a call 100 cycles.
            (Some("bl" | "blr" | "ret"), _) => "b here\n".into(),
            (_, Some((start, _))) => format!("{start}here\n"),
            _ => format!("{text}\n"),
        };
    }
    Ok(lines + "# LLVM-MCA-END\n")
}

fn model(listing: &Path, regions: usize) -> Result<Vec<Cycles>> {
    let results = std::thread::scope(|scope| {
        CPUS.map(|cpu| scope.spawn(move || llvm::schedule(listing, cpu))).map(|thread| thread.join())
    });
    let mut cycles = vec![Cycles::default(); regions];
    for (cpu, result) in results.into_iter().enumerate() {
        let Ok(found) = result else { bail!("the model of {} panicked", CPUS[cpu]) };
        let found = found?;
        ensure!(found.len() == regions, "llvm-mca modelled {} of {regions} calls", found.len());
        cycles.iter_mut().zip(found).for_each(|(cycles, found)| cycles[cpu] = found);
    }
    Ok(cycles)
}

fn ratio(of: Cycles, to: Cycles) -> f64 {
    geometric_mean(of.into_iter().zip(to).map(|(of, to)| of as f64 / to as f64))
}

fn table(rows: &[Row]) -> Table {
    let cell = |cycles: Cycles| cycles.map(|cycles| cycles.to_string()).join(" / ");
    let to_memcpy = |row: &Row| ratio(row.statement, row.memcpy);
    let to_best = |row: &Row| {
        [row.plain_loop].into_iter().chain(row.libyuv).map(|rival| ratio(row.statement, rival)).fold(0.0, f64::max)
    };
    let line = |row: &Row| {
        let cycles = [Some(row.statement), Some(row.plain_loop), row.libyuv, Some(row.memcpy)];
        let ratios = [to_memcpy(row), to_best(row)].map(|ratio| format!("{ratio:.2}"));
        [row.name.to_owned()]
            .into_iter()
            .chain(cycles.map(|found| found.map(cell).unwrap_or_default()))
            .chain(ratios)
            .collect()
    };
    let mean = |(name, by_value): (&str, bool)| {
        let rows: Vec<_> = rows.iter().filter(|row| row.name.ends_with("-by-value") == by_value).collect();
        let means = [to_memcpy, to_best].map(|ratio| geometric_mean(rows.iter().copied().map(ratio)));
        let start = [name, "", "", "", ""].map(String::from);
        (!rows.is_empty()).then(|| start.into_iter().chain(means.map(|mean| format!("{mean:.2}"))).collect())
    };
    Table {
        title: "Modelled cycles".into(),
        columns: vec!["job", "tensorcat", "plain loop", "libyuv", "`memcpy`", "× `memcpy`", "× best rival"],
        rows: rows.iter().map(line).collect(),
        summary: [("geometric mean, in place", false), ("geometric mean, by value", true)]
            .into_iter()
            .filter_map(mean)
            .collect(),
        held: 1..2,
    }
}
