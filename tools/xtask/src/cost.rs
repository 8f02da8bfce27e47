//! Instructions, flash and stack for each join on each core.

use crate::board::{CORES, CORTEX_M4, Core};
use crate::image::Image;
use anyhow::{Context, Result, bail, ensure};

/// Cortex-M4 instructions for Arm's CMSIS-NN at commit 99f736a6, built by GCC
/// with `-Ofast` and newlib's `memcpy`.
const BASELINE: [(&str, u64); 7] = [
    ("images", 470),
    ("fire", 4412),
    ("spectrogram", 1161),
    ("imu", 9596),
    ("rgba", 57916),
    ("lstm", 213),
    ("stereo", 15161),
];

const LEAST_MEAN_LEAD: f64 = 6.0;
const LEAST_LEAD: f64 = 2.0;
const MOST_FLASH: u64 = 512;
const MOST_STACK: u64 = 128;

#[derive(Clone, Copy)]
struct Cost {
    instructions: u64,
    flash: u64,
    stack: u64,
}

struct Row {
    name: &'static str,
    baseline: u64,
    out: Cost,
    value: Cost,
    plain_loop: Cost,
}

pub fn report(against_docs: bool) -> Result<()> {
    let docs = std::fs::read_to_string(crate::repository().join("docs/embedded.md"))?;
    let mut failures = Vec::new();
    let builds = CORES.iter().map(|core| (core, "release", "3")).chain([(&CORTEX_M4, "small", "\"s\"")]);
    for (core, profile, level) in builds {
        let (rows, has_baseline) = (measure(core, profile)?, core.name == CORTEX_M4.name);
        let title = format!("### {}, `opt-level = {level}`", core.name);
        println!("{title}\n\n{}", table(&rows, has_baseline));
        let mut problems = if has_baseline { over_budget(&rows, profile == "release") } else { Vec::new() };
        if against_docs {
            problems.extend(regressions(&rows, docs.split(&title).nth(1).unwrap_or_default()));
        }
        failures.extend(problems.iter().map(|problem| format!("{}, {profile}: {problem}", core.name)));
    }
    ensure!(failures.is_empty(), failures.join("\n"));
    Ok(())
}

fn measure(core: &Core, profile: &str) -> Result<Vec<Row>> {
    let path = core.build("tools/boards", "cost", profile)?;
    let (image, output) = (Image::read(&path)?, core.run_counting(&path)?);
    let unwanted = image.panic_or_formatting_code();
    ensure!(unwanted.is_empty(), "the {} {profile} image links panic or formatting code: {unwanted:?}", core.name);
    let cost = |symbol: String| {
        let line = output
            .lines()
            .find_map(|line| line.strip_prefix(&symbol))
            .with_context(|| format!("no figures for {symbol}"))?;
        let numbers =
            line.split_whitespace().map(|number| u64::from_str_radix(number, 16)).collect::<Result<Vec<_>, _>>()?;
        let [instructions, stack] = numbers[..] else { bail!("bad figures for {symbol}: {line}") };
        Ok(Cost { instructions, stack, flash: image.flash(&symbol)? })
    };
    let row = |(name, baseline): (&'static str, u64)| {
        let [out, value, plain_loop] = ["out", "value", "loop"].map(|form| cost(format!("{name}.{form}")));
        Ok(Row { name, baseline, out: out?, value: value?, plain_loop: plain_loop? })
    };
    BASELINE.into_iter().map(row).collect()
}

/// The geometric mean of the baseline's instructions over a form's.
fn mean_lead(rows: &[Row], form: fn(&Row) -> Cost) -> f64 {
    let logs = rows.iter().map(|row| (row.baseline as f64 / form(row).instructions as f64).ln());
    (logs.sum::<f64>() / rows.len() as f64).exp()
}

fn table(rows: &[Row], has_baseline: bool) -> String {
    let if_baseline = |cell: String| if has_baseline { cell } else { String::new() };
    let mut lines = vec![
        format!("| case | `out =` | by value | `copy_from_slice` loop |{}", if_baseline(" CMSIS-NN |".into())),
        format!("| --- | ---: | ---: | ---: |{}", if_baseline(" ---: |".into())),
    ];
    for row in rows {
        let cells = [row.out, row.value, row.plain_loop]
            .map(|cost| format!("{} / {} / {}", cost.instructions, cost.flash, cost.stack));
        lines.push(format!("| {} | {} |{}", row.name, cells.join(" | "), if_baseline(format!(" {} |", row.baseline))));
    }
    if has_baseline {
        let forms: [fn(&Row) -> Cost; 3] = [|row| row.out, |row| row.value, |row| row.plain_loop];
        let leads = forms.map(|form| format!("{:.1}×", mean_lead(rows, form)));
        lines.push(format!("| lead over CMSIS-NN, geometric mean | {} | |", leads.join(" | ")));
    }
    lines.join("\n") + "\n"
}

fn over_budget(rows: &[Row], for_speed: bool) -> Vec<String> {
    let mut problems = Vec::new();
    let mut require = |holds: bool, problem: String| problems.extend((!holds).then_some(problem));
    for &Row { name, baseline, out, value, .. } in rows {
        require(out.instructions.max(value.instructions) < baseline, format!("{name} is behind the baseline"));
        require(out.flash.max(value.flash) <= MOST_FLASH, format!("{name} takes over {MOST_FLASH} bytes of flash"));
        require(out.stack <= MOST_STACK, format!("{name} takes over {MOST_STACK} bytes of stack"));
        require(
            !for_speed || baseline as f64 >= LEAST_LEAD * out.instructions as f64,
            format!("{name} leads by less than {LEAST_LEAD}×"),
        );
    }
    require(
        !for_speed || mean_lead(rows, |row| row.out) >= LEAST_MEAN_LEAD,
        format!("the mean lead is less than {LEAST_MEAN_LEAD}×"),
    );
    problems
}

/// `docs` starts at the table for these rows.
fn regressions(rows: &[Row], docs: &str) -> Vec<String> {
    let is_held = |row: &Row| {
        let line = docs.lines().find_map(|line| line.strip_prefix(&format!("| {} |", row.name))).unwrap_or_default();
        let mut recorded = line.split(['|', '/']).filter_map(|cell| cell.trim().parse::<u64>().ok());
        let mut measured =
            [row.out, row.value].into_iter().flat_map(|cost| [cost.instructions, cost.flash, cost.stack]);
        measured.all(|figure| recorded.next().is_some_and(|recorded| figure <= recorded))
    };
    rows.iter()
        .filter(|row| !is_held(row))
        .map(|row| format!("{} is worse than in docs/embedded.md", row.name))
        .collect()
}
