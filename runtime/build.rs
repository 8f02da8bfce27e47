//! Tells the library which build profile it is in, so that it builds only what pays there.
//!
//! Generic code is compiled at its caller's level of optimisation, but only the
//! library's own level shows here. So these are hints: each choice is right in any build.

use std::env;

fn main() {
    let level = env::var("OPT_LEVEL").unwrap_or_default();
    let is_release = env::var("PROFILE").is_ok_and(|profile| profile == "release");
    let is_bare_metal = env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "none");
    // In a debug profile, a level above 1 is most often set for dependencies alone.
    // And a debug firmware needs its flash more than it needs speed.
    let uses_kernels = level != "0" && (is_release || (level == "1" && !is_bare_metal));
    let hints = [
        ("unoptimised", level == "0"),
        ("plain_loops_only", !uses_kernels),
        ("loops_stay_scalar", level == "1" || level == "z"),
    ];
    println!("cargo::rerun-if-changed=build.rs");
    for (name, holds) in hints {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if holds {
            println!("cargo::rustc-cfg={name}");
        }
    }
}
