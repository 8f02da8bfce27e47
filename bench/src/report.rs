//! Timings as a Markdown table, in multiples of one `memcpy`.

use crate::measure::Timing;
use oracle::Operation;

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
        };
        let by_value = by_value.map(|time| format!("{:.2}", time / memcpy)).unwrap_or_default();
        let [out, hand, ndarray] = [out, hand, ndarray].map(|time| time / memcpy);
        lines.push(format!(
            "| {} | {} | `{}` {operands} | {memcpy:.1} | **{out:.2}** | {by_value} | {hand:.2} | {ndarray:.2} |",
            case.name, operation, case.element
        ));
    }
    let mean = |time: fn(&Timing) -> f64| {
        (timings.iter().map(|timing| (time(timing) / timing.memcpy).ln()).sum::<f64>() / timings.len() as f64).exp()
    };
    let (out, hand, ndarray) = (mean(|timing| timing.out), mean(|timing| timing.hand), mean(|timing| timing.ndarray));
    lines.push(format!("| geometric mean | | | | **{out:.2}** | | {hand:.2} | {ndarray:.2} |\n"));
    lines.join("\n")
}
