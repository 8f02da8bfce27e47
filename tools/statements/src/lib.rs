//! Writes jobs as Rust: random ones from a seed, and those of the tables.

mod calls;
mod element;
mod operand;
mod random;
mod shapes;
mod table;

use shapes::Size;

/// A statement, the plain loop that does the same, and the checksum of their result.
pub struct Statement {
    /// Unique among those of its table or seed.
    pub name: String,
    /// The element type and the shape of `a0`, `a1` and so on.
    pub inputs: Vec<(String, Vec<usize>)>,
    /// Those of `o0` and so on.
    pub outputs: Vec<(String, Vec<usize>)>,
    /// The job done with tensorcat.
    pub code: String,
    /// The plain loop, and the bytes of a `memcpy` with the same traffic. A job that is only a test has none.
    pub rival: Option<(String, usize)>,
    /// Of the outputs, one after another.
    pub crc32: u32,
}

/// The jobs that `request` asks for, by words of these forms:
///
/// | word | meaning |
/// | --- | --- |
/// | `table=NAME` | the jobs of `tables/NAME.toml` |
/// | `seed=N` | random jobs |
/// | `size=host`, `phone` or `board` | their size; `host` if left out |
/// | `count=N` | how many of them; 150 if left out |
/// | `name=A,B` | only the jobs whose names contain one of these |
pub fn select(request: &str) -> Result<Vec<Statement>, String> {
    let (mut jobs, mut seeds, mut size, mut count, mut names) = (Vec::new(), Vec::new(), Size::Host, 150, "");
    for word in request.split_whitespace() {
        let wrong = || format!("`{word}` is none of table=NAME, seed=N, size=host|phone|board, count=N and name=A,B");
        match word.split_once('=').ok_or_else(wrong)? {
            ("table", name) => jobs.extend(table::read(name)?),
            ("seed", number) => seeds.push(number.parse().map_err(|_| wrong())?),
            ("size", "host") => size = Size::Host,
            ("size", "phone") => size = Size::Phone,
            ("size", "board") => size = Size::Board,
            ("count", number) => count = number.parse().map_err(|_| wrong())?,
            ("name", list) => names = list,
            _ => return Err(wrong()),
        }
    }
    jobs.extend(seeds.into_iter().flat_map(|seed| (0..count).map(move |nth| random::statement(seed, nth, size))));
    jobs.retain(|job| names.split(',').any(|name| job.name.contains(name)));
    if jobs.is_empty() { Err(format!("`{request}` selects no job")) } else { Ok(jobs) }
}

/// Public functions `job0`, `job1` and so on, of the statements or else of the plain loops, with their imports.
pub fn functions(jobs: &[Statement], are_plain: bool) -> String {
    let function = |(number, job): (usize, &Statement)| {
        let parameters = [("a", "&", &job.inputs), ("o", "&mut ", &job.outputs)].map(|(letter, borrow, buffers)| {
            let each = |(nth, (element, shape)): (usize, &(String, Vec<usize>))| {
                format!("{letter}{nth}: {borrow}{}, ", operand::tensor_type(element, shape))
            };
            buffers.iter().enumerate().map(each).collect::<String>()
        });
        let body = job.rival.as_ref().filter(|_| are_plain).map_or(&job.code, |(plain_loop, _)| plain_loop);
        format!("#[inline(never)] pub fn job{number}({}) {{ {body} }}\n", parameters.concat())
    };
    let constants = format!("const MEAN: [f32; 3] = {:?}; const SCALE: [f32; 3] = {:?};", oracle::MEAN, oracle::SCALE);
    let functions: String = jobs.iter().enumerate().map(function).collect();
    format!("#![allow(unused)]\nuse core::hint::black_box;\nuse tensorcat::{{concat, *}};\n{constants}\n{functions}")
}

/// An array of calls of `jobs::job!`.
pub fn source(jobs: &[Statement]) -> String {
    let call = |job: &Statement| {
        let list = |letter: char, buffers: &[(String, Vec<usize>)]| {
            let each =
                buffers.iter().enumerate().map(|(nth, (element, shape))| format!("{letter}{nth} {element} {shape:?}"));
            each.collect::<Vec<_>>().join(", ")
        };
        let (Statement { name, code, crc32, .. }, inputs, outputs) =
            (job, list('a', &job.inputs), list('o', &job.outputs));
        let rival = job.rival.as_ref().map(|(code, bytes)| format!("plain_loop: {{ {code} }}, memcpy_bytes: {bytes},"));
        let rival = rival.unwrap_or_default();
        format!("job! {{ {name:?}: {inputs} => {outputs}; crc32: {crc32},\n  statement: {{ {code} }},\n  {rival} }},\n")
    };
    format!("[\n{}]\n", jobs.iter().map(call).collect::<String>())
}
