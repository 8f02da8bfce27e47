//! The CPU time that the library, and calls of it, take to build.

use crate::scratch::{self, Scratch, TENSORCAT};
use anyhow::{Result, ensure};

const TRIES: usize = 5;

/// The most time for 100 statements, in debug and in release, as a multiple of the yardstick's in debug.
const STATEMENT_BUDGETS: [f64; 2] = [1.2, 3.0];
const YARDSTICK: &str = "syn = { version = '2', features = ['full', 'extra-traits', 'visit', 'fold'] }";

/// The times of a debug and of a release build of `source`.
fn build(scratch: &Scratch, source: &str) -> Result<[f64; 2]> {
    scratch.write("lib.rs", source)?;
    Ok([scratch.succeed("build")?, scratch.succeed("build --release")?])
}

/// The times of clean builds of everything, and of the library alone.
fn build_clean(scratch: &Scratch) -> Result<[f64; 2]> {
    scratch.write("lib.rs", "")?;
    scratch.succeed("clean --profile dev")?;
    let everything = scratch.succeed("build")?;
    scratch.succeed("clean --profile dev -p tensorcat -p tensorcat-macros")?;
    Ok([everything, scratch.succeed("build")?])
}

fn keep_best(best: &mut [f64; 2], times: [f64; 2]) {
    *best = [best[0].min(times[0]), best[1].min(times[1])];
}

/// A function that adds alpha to a frame. `options` follow the operands.
fn add_alpha(height: usize, width: usize, options: &str) -> String {
    let frame = |channels: usize| format!("tensorcat::Tensor3<u8, {height}, {width}, {channels}>");
    format!(
        "#[inline(never)] pub fn add_alpha_{height}(a: &{}, b: &{}, out: &mut {}) {{
            tensorcat::concat!(axis = 2, a: [{height}, {width}, 3], b: [{height}, {width}, 1], out = out, {options});
        }}",
        frame(3),
        frame(1),
        frame(4),
    )
}

pub fn report() -> Result<()> {
    let scratch = Scratch::new("build-cost", TENSORCAT)?;
    let calls = |count: usize| (0..count).map(|nth| add_alpha(64 + nth, 64, "")).collect::<String>();
    let many = format!(
        "pub fn many(a: &[[u8; 2]; 4]) -> [[u8; 512]; 4] {{ tensorcat::concat!(axis = 1, {}) }}",
        "a, ".repeat(256)
    );
    let sources = [
        ("one call, adding alpha to a 64×64 thumbnail", calls(1)),
        ("one call, adding alpha to a 1080p frame", add_alpha(1080, 1920, "")),
        ("10 calls, each on its own shape", calls(10)),
        ("100 calls, each on its own shape", calls(100)),
        ("one call with 256 operands", many),
    ];
    let mut clean = [f64::INFINITY; 2];
    let mut builds = sources.each_ref().map(|(name, _)| (name, [f64::INFINITY; 2]));
    build(&scratch, "")?;
    // The builds take turns, so that a slow minute does not fall on all the tries of one.
    for _ in 0..TRIES {
        keep_best(&mut clean, build_clean(&scratch)?);
        for ((_, source), (_, best)) in sources.iter().zip(&mut builds) {
            keep_best(best, build(&scratch, source)?);
        }
    }
    let (dependencies, library) = (clean[0] - clean[1], clean[1]);

    scratch.write("lib.rs", &add_alpha(1080, 1920, "unroll = full"))?;
    let (refusal, output) = scratch.cargo("build")?;

    println!("| build | debug, s | release, s |\n| --- | ---: | ---: |");
    println!("| syn, quote and proc-macro2, clean | {dependencies:.2} | |");
    println!("| what tensorcat adds to them | {library:.2} | |");
    builds.iter().for_each(|(name, [debug, release])| println!("| {name} | {debug:.2} | {release:.2} |"));
    println!("| refusing `unroll = full` on the 1080p frame | {refusal:.2} | |");

    ensure!(
        String::from_utf8_lossy(&output.stderr).contains("would emit 4147200 copies"),
        "`unroll = full` was not refused"
    );
    ensure!(library <= 1.5 * dependencies, "the library takes over 1.5 times as long as its dependencies");
    for profile in 0..2 {
        let [thumbnail, frame, ten, hundred, _] = builds.map(|(_, seconds)| seconds[profile]);
        ensure!(frame <= 1.5 * thumbnail, "a call's cost grows with the tensor");
        ensure!(hundred <= 10.0 * ten, "the cost grows faster than the number of calls");
    }
    Ok(())
}

/// Times 100 everyday statements beside a well-known crate, so that the figure carries between machines.
pub fn report_statements(tries: usize) -> Result<()> {
    let (ours, yardstick) = (Scratch::new("build-cost", TENSORCAT)?, Scratch::new("yardstick", YARDSTICK)?);
    let source = statements::functions(&scratch::select("table=sweep")?[..100], false);
    let (mut best, mut best_yardstick) = ([f64::INFINITY; 2], f64::INFINITY);
    build(&ours, "")?;
    yardstick.write("lib.rs", "")?;
    yardstick.succeed("build")?;
    for _ in 0..tries {
        keep_best(&mut best, build(&ours, &source)?);
        yardstick.succeed("clean -p syn --profile dev")?;
        best_yardstick = best_yardstick.min(yardstick.succeed("build")?);
    }
    let ratios = best.map(|seconds| seconds / best_yardstick);
    println!("| build | debug, s | release, s |\n| --- | ---: | ---: |");
    println!("| 100 everyday statements | {:.2} | {:.2} |", best[0], best[1]);
    println!("| syn 2, with `full`, `extra-traits`, `visit` and `fold` | {best_yardstick:.2} | |");
    println!("| the first, as a multiple of the second | {:.2} | {:.2} |", ratios[0], ratios[1]);
    ensure!(
        ratios.iter().zip(STATEMENT_BUDGETS).all(|(&ratio, most)| ratio <= most),
        "a ratio is over {STATEMENT_BUDGETS:?}"
    );
    Ok(())
}
