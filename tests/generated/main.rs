//! Random macro calls, written from a seed, compiled, and compared with the oracle.
//! They are built in the profile of this test, so `--release` optimises them.

#[path = "../scratch/mod.rs"]
mod scratch;

mod calls;
mod chains;
mod cuts;
mod dense;
mod layout;
mod views;

use fastrand::Rng;

/// Builds and runs a program of `count` expressions, each of which makes a call and checks it.
fn run(name: &str, count: usize, mut source: impl FnMut(&mut Rng) -> String) {
    let mut rng = Rng::with_seed(1);
    let calls: String = (0..count).map(|_| format!("    || {},\n", source(&mut rng))).collect();
    let program = format!("{}\nconst CALLS: [fn(); {count}] = [\n{calls}];\n", include_str!("harness.rs"));
    let profile = if cfg!(debug_assertions) { "dev" } else { "release" };
    let output = scratch::cargo(name, "main.rs", &program).args(["run", "--profile", profile]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let report = format!("{count} calls, debug assertions: {}\n", cfg!(debug_assertions));
    assert_eq!(String::from_utf8_lossy(&output.stdout), report);
}
