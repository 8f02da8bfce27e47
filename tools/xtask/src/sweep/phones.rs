//! Modelled cycles of statements on three Arm cores.

use super::{Outcome, list, summarise, summary};
use crate::phone::{self, CPUS};
use crate::table::{Docs, require_none};
use anyhow::Result;

/// The jobs whose figures are in the docs.
const HELD: &str = "seed=1 size=phone count=40";

pub fn report(request: &str, docs: Docs) -> Result<()> {
    let jobs = phone::measure(Some(if request.is_empty() { HELD } else { request }), "")?;
    let mut rows = Vec::new();
    for (nth, cpu) in CPUS.into_iter().enumerate() {
        let outcome = |(name, cycles): &(String, [phone::Cycles; 3])| {
            let [statement, plain_loop, memcpy] = cycles.map(|cycles| cycles[nth] as f64);
            Outcome { name: name.clone(), statement, plain_loop, memcpy: Some(memcpy) }
        };
        let mut outcomes: Vec<_> = jobs.iter().map(outcome).collect();
        list(&format!("On {cpu}, in cycles"), &mut outcomes);
        rows.push(summarise(cpu, &outcomes));
    }
    require_none(&summary("The sweep on phones", rows).publish("docs/phones.md", docs)?)
}
