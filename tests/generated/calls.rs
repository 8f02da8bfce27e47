//! Random operations and their shapes.

use fastrand::Rng;

pub type Shape = Vec<usize>;

pub struct Call {
    pub name: &'static str,
    /// As the oracle spells it.
    pub operation: String,
    pub options: String,
    pub sources: Vec<Shape>,
    pub targets: Vec<Shape>,
}

impl Call {
    /// As the oracle spells it.
    pub fn problem(&self) -> String {
        let [sources, targets] =
            [&self.sources, &self.targets].map(|shapes| each(shapes, |_, shape| format!("&{shape:?},")));
        format!("Problem {{ operation: Operation::{}, sources: &[{sources}], targets: &[{targets}] }}", self.operation)
    }

    /// Binds the results to `part0`, `part1` and so on.
    pub fn pattern(&self) -> String {
        let parts = each(&self.targets, |nth, _| format!("part{nth},"));
        if self.name == "split" { format!("({parts})") } else { "part0".into() }
    }
}

pub fn each<T>(items: &[T], mut text: impl FnMut(usize, &T) -> String) -> String {
    items.iter().enumerate().map(|(nth, item)| text(nth, item)).collect()
}

/// `longest` has the greatest length of an axis for each rank. The last source of
/// a shift is its window, and that of a pad with a value is the value.
pub fn random_call(rng: &mut Rng, names: &[&'static str], longest: [usize; 6]) -> Call {
    let name = *rng.choice(names).unwrap();
    let rank = rng.usize(1..=if name == "stack" { 5 } else { 6 });
    let len = |rng: &mut Rng| if rng.u8(..20) == 0 { 0 } else { rng.usize(1..=longest[rank - 1]) };
    let shape: Shape = (0..rank).map(|_| len(rng)).collect();
    let axes = rank + usize::from(name == "stack");
    let axis = rng.usize(..axes);
    let options = format!("axis = {}", axis as isize - rng.choice([0, axes as isize]).unwrap());
    let with_len = |len: usize| [&shape[..axis], &[len], &shape[axis + 1..]].concat();
    match name {
        "stack" => {
            let count = rng.usize(2..=4);
            let targets = vec![[&shape[..axis], &[count], &shape[axis..]].concat()];
            Call { name, operation: format!("Stack({axis})"), options, sources: vec![shape; count], targets }
        }
        "permute" => {
            let mut order: Vec<_> = (0..rank).collect();
            rng.shuffle(&mut order);
            let targets = vec![order.iter().map(|&axis| shape[axis]).collect()];
            Call {
                name,
                operation: format!("Permute(&{order:?})"),
                options: format!("axes = {order:?}"),
                sources: vec![shape],
                targets,
            }
        }
        "copy_from" => {
            let operation = format!("Permute(&{:?})", Vec::from_iter(0..rank));
            Call { name, operation, options: String::new(), sources: vec![shape.clone()], targets: vec![shape] }
        }
        "pad" => pad(rng, shape),
        "shift" => {
            let new = if rng.bool() { shape[axis].min(1) } else { rng.usize(..=shape[axis]) };
            let sources = vec![with_len(new), shape.clone()];
            Call { name, operation: format!("Shift({axis})"), options, sources, targets: vec![shape] }
        }
        "roll" => {
            let amounts = [
                isize::MIN,
                isize::MAX,
                shape[axis] as isize,
                rng.isize(-3..3),
                rng.isize(-999..999),
                rng.i32(..) as isize,
            ];
            let by = rng.choice(amounts).unwrap();
            let (operation, options) = (format!("Roll({axis}, {by})"), format!("{options}, by = black_box({by})"));
            Call { name, operation, options, sources: vec![shape.clone()], targets: vec![shape] }
        }
        _ => {
            let lens: Vec<_> = (0..rng.usize(1..=4)).map(|_| rng.usize(0..5)).collect();
            let (parts, whole) = (lens.iter().map(|&len| with_len(len)).collect(), vec![with_len(lens.iter().sum())]);
            if name == "concat" {
                return Call { name, operation: format!("Concat({axis})"), options, sources: parts, targets: whole };
            }
            let mut sizes: Vec<_> = lens.iter().map(usize::to_string).collect();
            if let Some(rest) = sizes.get_mut(rng.usize(..5)) {
                *rest = "_".into();
            }
            let options = format!("{options}, sizes = [{}]", sizes.join(", "));
            Call { name, operation: format!("Split({axis})"), options, sources: whole, targets: parts }
        }
    }
}

fn pad(rng: &mut Rng, shape: Shape) -> Call {
    let (border, option) =
        rng.choice([("Value", "value = value()"), ("Edge", "mode = edge"), ("Reflect", "mode = reflect")]).unwrap();
    let mut width = |len: usize| {
        let widest = match border {
            "Reflect" => len.saturating_sub(1),
            "Edge" if len == 0 => 0,
            _ => 70 / shape.len().pow(2),
        };
        rng.usize(..=widest).min([0, 1, 3, widest][rng.usize(..4)])
    };
    let widths: Vec<_> = shape.iter().map(|&len| (width(len), width(len))).collect();
    let targets = vec![shape.iter().zip(&widths).map(|(len, (before, after))| before + len + after).collect()];
    let (operation, options) =
        (format!("Pad(&{widths:?}, Border::{border})"), format!("widths = {widths:?}, {option}"));
    let sources = if border == "Value" { vec![shape, vec![1]] } else { vec![shape] };
    Call { name: "pad", operation, options, sources, targets }
}
