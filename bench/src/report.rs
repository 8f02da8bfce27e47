//! Timings as a Markdown table, in multiples of one `memcpy`.

use crate::measure::Timing;
use oracle::Operation;
use race::geometric_mean;

pub fn table(timings: &[Timing]) -> String {
    let mut lines = vec![
        "| case | operation | operands | `memcpy`, ns | `out =` | by value | hand loop | ndarray |".to_owned(),
        "| --- | --- | --- | ---: | ---: | ---: | ---: | ---: |".to_owned(),
    ];
    for &Timing { case, memcpy, out, by_value, hand, ndarray } in timings {
        let shapes: Vec<_> = case
            .problem
            .sources
            .iter()
            .map(|shape| shape.iter().map(usize::to_string).collect::<Vec<_>>().join("×"))
            .collect();
        let operands = match shapes.as_slice() {
            [first, rest @ ..] if !rest.is_empty() && rest.iter().all(|shape| shape == first) => {
                format!("{} of {first}", shapes.len())
            }
            _ => shapes.join(", "),
        };
        let operation = match case.problem.operation {
            Operation::Concat(axis) => format!("concat {axis}"),
            Operation::Stack(axis) => format!("stack {axis}"),
            Operation::Split(axis) => format!("split {axis}"),
            Operation::Permute(axes) => format!("permute {axes:?}"),
            other => format!("{other:?}"),
        };
        let by_value = by_value.map(|time| format!("{:.2}", time / memcpy)).unwrap_or_default();
        let [out, hand, ndarray] = [out, hand, ndarray].map(|time| time / memcpy);
        lines.push(format!(
            "| {} | {} | `{}` {operands} | {memcpy:.1} | **{out:.2}** | {by_value} | {hand:.2} | {ndarray:.2} |",
            case.name, operation, case.element
        ));
    }
    let mean = |time: fn(&Timing) -> Option<f64>| {
        let mut ratios = timings.iter().filter_map(|timing| Some(time(timing)? / timing.memcpy)).peekable();
        if ratios.peek().is_some() { format!("{:.2}", geometric_mean(ratios)) } else { String::new() }
    };
    let (out, by_value) = (mean(|timing| Some(timing.out)), mean(|timing| timing.by_value));
    let (hand, ndarray) = (mean(|timing| Some(timing.hand)), mean(|timing| Some(timing.ndarray)));
    lines.push(format!("| geometric mean | | | | **{out}** | {by_value} | {hand} | {ndarray} |\n"));
    lines.join("\n")
}
