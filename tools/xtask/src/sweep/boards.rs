//! Instructions of statements on a Cortex-M4 and a Cortex-M0.

use super::{Outcome, list, summarise, summary};
use crate::board::{self, CORES};
use crate::cost::measure::count;
use crate::image::Image;
use crate::table::{Docs, require_none};
use anyhow::Result;

/// The jobs whose figures are in the docs.
const HELD: &str = "table=board-sweep";

pub fn report(request: &str, docs: Docs) -> Result<()> {
    let (request, mut rows, mut problems) = (if request.is_empty() { HELD } else { request }, Vec::new(), Vec::new());
    for (core, (profile, level)) in
        CORES[..2].iter().flat_map(|core| [("release", "3"), ("smallest", "\"z\"")].map(|level| (core, level)))
    {
        let title = format!("{}, `opt-level = {level}`", core.name);
        let path = board::build_sweep(profile, core.target, request)?;
        let mut outcomes = Vec::new();
        for [(label, statement, _), (_, plain_loop, _)] in count(core, &path, &Image::read(&path)?)?.as_chunks().0 {
            let name = label.trim_end_matches(".statement").to_owned();
            let linked = statement.reach.needless_beside(&plain_loop.reach);
            problems.extend(linked.map(|code| format!("{title}: {name} links {code}, and its loop does not")));
            let [statement, plain_loop] = [statement, plain_loop].map(|cost| cost.instructions as f64);
            outcomes.push(Outcome { name, statement, plain_loop, memcpy: None });
        }
        list(&format!("On {title}, in instructions"), &mut outcomes);
        rows.push(summarise(&title, &outcomes));
    }
    problems.extend(summary("The sweep on boards", rows).publish("docs/embedded.md", docs)?);
    require_none(&problems)
}
