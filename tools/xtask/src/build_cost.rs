//! The CPU time that the library, and calls of it, take to build. Unlike the
//! time on the clock, it does not count waiting for a busy machine.

use anyhow::{Result, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

const TRIES: usize = 5;
const MEMORY_CAP_KB: u32 = 2 << 20;

/// A throwaway package that depends on tensorcat.
struct Scratch(PathBuf);

impl Scratch {
    fn new() -> Result<Self> {
        let folder = crate::repository().join("target/build-cost");
        fs::create_dir_all(folder.join("src"))?;
        let dependency = r#"tensorcat = { path = "../../runtime" }"#;
        fs::write(
            folder.join("Cargo.toml"),
            format!("[package]\nname = \"scratch\"\nedition = \"2024\"\n[workspace]\n[dependencies]\n{dependency}\n"),
        )?;
        fs::copy(crate::repository().join("Cargo.lock"), folder.join("Cargo.lock"))?;
        fs::write(folder.join("src/lib.rs"), "")?;
        Ok(Self(folder))
    }

    /// Runs cargo under the memory cap, and gives its CPU time in seconds.
    fn cargo(&self, arguments: &str) -> Result<(f64, Output)> {
        let start = cpu_seconds()?;
        let output = Command::new("sh")
            .args(["-c", &format!("ulimit -d {MEMORY_CAP_KB} && cargo {arguments} --quiet --target-dir target")])
            .env("CARGO_INCREMENTAL", "0")
            .current_dir(&self.0)
            .output()?;
        Ok((cpu_seconds()? - start, output))
    }

    fn succeed(&self, arguments: &str) -> Result<f64> {
        let (seconds, output) = self.cargo(arguments)?;
        ensure!(output.status.success(), "cargo {arguments} failed:\n{}", String::from_utf8_lossy(&output.stderr));
        Ok(seconds)
    }

    /// The times of a debug and of a release build of `source`.
    fn build(&self, source: &str) -> Result<[f64; 2]> {
        fs::write(self.0.join("src/lib.rs"), source)?;
        Ok([self.succeed("build")?, self.succeed("build --release")?])
    }

    /// The times of clean builds of everything, and of the library alone.
    fn build_clean(&self) -> Result<[f64; 2]> {
        self.succeed("clean --profile dev")?;
        let everything = self.succeed("build")?;
        self.succeed("clean --profile dev -p tensorcat -p tensorcat-macros")?;
        let library = self.succeed("build")?;
        Ok([everything, library])
    }
}

/// Of all the processes that this one has waited for.
fn cpu_seconds() -> Result<f64> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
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
    let scratch = Scratch::new()?;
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
    scratch.succeed("build --release")?;
    // The builds take turns, so that a slow minute does not fall on all the tries of one.
    for _ in 0..TRIES {
        keep_best(&mut clean, scratch.build_clean()?);
        for ((_, source), (_, best)) in sources.iter().zip(&mut builds) {
            keep_best(best, scratch.build(source)?);
        }
    }
    let (dependencies, library) = (clean[0] - clean[1], clean[1]);

    fs::write(scratch.0.join("src/lib.rs"), add_alpha(1080, 1920, "unroll = full"))?;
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
