//! The jobs that are listed with NumPy's checksums.

use crate::Statement;
use toml::{Table, Value};

macro_rules! tables {
    ($($name:literal)+) => { &[$(($name, include_str!(concat!("../tables/", $name, ".toml")))),+] };
}

const TABLES: &[(&str, &str)] = tables!("sweep" "board-sweep" "views" "views-timed" "pastes" "pastes-timed");

pub fn read(name: &str) -> Result<Vec<Statement>, String> {
    let Some((_, text)) = TABLES.iter().find(|table| table.0 == name) else {
        return Err(format!(
            "there is no table `{name}`; use one of {:?}",
            Vec::from_iter(TABLES.iter().map(|table| table.0))
        ));
    };
    let table: Table = text.parse().map_err(|error| format!("{name}: {error}"))?;
    let jobs = table.get("job").and_then(Value::as_array).into_iter().flatten();
    jobs.map(|job| statement(job).ok_or_else(|| format!("{name} has a malformed job: {job:?}"))).collect()
}

fn statement(job: &Value) -> Option<Statement> {
    let text = |key: &str| job.get(key)?.as_str().map(String::from);
    let buffers = |key: &str| job.get(key)?.as_array()?.iter().map(buffer).collect::<Option<Vec<_>>>();
    let bytes = job.get("memcpy_bytes").and_then(Value::as_integer).and_then(|bytes| bytes.try_into().ok());
    Some(Statement {
        name: text("name")?,
        inputs: buffers("inputs")?,
        outputs: buffers("outputs")?,
        code: text("tensorcat")?,
        rival: text("loop").zip(bytes),
        crc32: u32::from_str_radix(&text("crc32")?, 16).ok()?,
    })
}

/// Reads `u8 3x4`.
fn buffer(text: &Value) -> Option<(String, Vec<usize>)> {
    let (element, shape) = text.as_str()?.split_once(' ')?;
    Some((element.into(), shape.split('x').map(|len| len.parse().ok()).collect::<Option<_>>()?))
}
