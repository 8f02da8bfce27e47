//! Everyday statements beside their plain loops, on this machine, on phones and on boards.

pub mod boards;
pub mod host;
pub mod phones;

use crate::table::{Table, geometric_mean};

/// A statement is behind if it takes more than this many times its loop.
const BEHIND: f64 = 1.25;

/// The time, cycles or instructions of a job's two forms.
pub struct Outcome {
    pub name: String,
    pub statement: f64,
    pub plain_loop: f64,
    pub memcpy: Option<f64>,
}

impl Outcome {
    fn lag(&self) -> f64 {
        self.statement / self.plain_loop
    }
}

/// Prints each job, the worst first.
fn list(title: &str, outcomes: &mut [Outcome]) {
    outcomes.sort_by(|first, second| second.lag().total_cmp(&first.lag()));
    println!(
        "### {title}\n\n| job | × its loop | × `memcpy` | tensorcat | plain loop |\n| --- | ---: | ---: | ---: | ---: |"
    );
    for outcome @ Outcome { name, statement, plain_loop, memcpy } in &*outcomes {
        let to_memcpy = memcpy.map(|memcpy| format!("{:.2}", statement / memcpy)).unwrap_or_default();
        println!("| {name} | {:.2} | {to_memcpy} | {statement:.0} | {plain_loop:.0} |", outcome.lag());
    }
    println!();
}

/// A row of a [`summary`].
fn summarise(title: &str, outcomes: &[Outcome]) -> Vec<String> {
    let lags = || outcomes.iter().map(Outcome::lag);
    let to_memcpy: Option<Vec<_>> = outcomes.iter().map(|outcome| Some(outcome.statement / outcome.memcpy?)).collect();
    vec![
        title.into(),
        format!("{:.2}", 1.0 / geometric_mean(lags())),
        format!("{:.0}%", 100.0 * geometric_mean(lags())),
        format!("{} of {}", lags().filter(|&lag| lag > BEHIND).count(), outcomes.len()),
        format!("{:.0}%", 100.0 * lags().fold(0.0, f64::max)),
        to_memcpy.map(|ratios| format!("{:.2}", geometric_mean(ratios))).unwrap_or_default(),
    ]
}

fn summary(title: &str, rows: Vec<Vec<String>>) -> Table {
    let columns = vec!["where", "lead", "mean, of its loop", "over 125%", "worst", "× `memcpy`"];
    Table { title: title.into(), columns, rows, summary: Vec::new(), held: 2..5 }
}
