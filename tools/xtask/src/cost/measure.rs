//! The cost of each call that an image reports on.

use crate::board::{CORTEX_M4, Core};
use crate::image::{Image, Reach};
use crate::{llvm, m4_cycles};
use anyhow::{Context, Result, bail, ensure};
use std::fmt;
use std::path::Path;

/// The clock also counts the instructions that set up a call's arguments.
const MOST_SET_UP: u64 = 16;

#[derive(Clone, Copy)]
pub struct Cost {
    pub instructions: u64,
    pub stack: u64,
    pub reach: Reach,
    /// On the Cortex-M4 alone.
    pub cycles: Option<u64>,
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} / {} / {}", self.instructions, self.reach.flash, self.stack)?;
        self.cycles.map_or(Ok(()), |cycles| write!(f, " ({cycles})"))
    }
}

/// The label, the cost but for cycles, and the address of each function that is called. The image prints
/// `label instructions stack` for each and then, unless the label is the function's symbol, its address.
pub fn count(core: &Core, path: &Path, image: &Image) -> Result<Vec<(String, Cost, u64)>> {
    let mut costs = Vec::new();
    for line in core.run_counting(path)?.lines() {
        let mut words = line.split(' ');
        let label = words.next().context("an empty line")?;
        let numbers = words.map(|number| u64::from_str_radix(number, 16)).collect::<Result<Vec<_>, _>>()?;
        let (instructions, stack, function) = match numbers[..] {
            [instructions, stack] => (instructions, stack, image.address_of(label)?),
            // The low bit marks Thumb code.
            [instructions, stack, address] => (instructions, stack, address & !1),
            _ => bail!("bad figures: {line}"),
        };
        costs.push((
            label.to_owned(),
            Cost { instructions, stack, reach: image.reach(function)?, cycles: None },
            function,
        ));
    }
    Ok(costs)
}

/// As [`count`], with cycles.
pub fn calls(core: &Core, path: &Path, image: &Image) -> Result<Vec<(String, Cost)>> {
    let (mut costs, mut functions) = (Vec::new(), Vec::new());
    for (label, cost, function) in count(core, path, image)? {
        let has_known_size = !cost.reach.uses_data || cost.reach.panics || label.ends_with(".loop");
        ensure!(has_known_size, "{label} uses data in flash, which has no known size");
        costs.push((label, cost));
        functions.push(function);
    }
    if core.name == CORTEX_M4.name {
        let code = llvm::disassemble(path)?;
        for ((label, cost), steps) in costs.iter_mut().zip(core.trace(path, &code, &functions)?) {
            let set_up = cost.instructions.checked_sub(steps.len() as u64);
            ensure!(
                set_up.is_some_and(|set_up| set_up <= MOST_SET_UP),
                "the trace of {label} is not what the clock counted"
            );
            cost.cycles = Some(m4_cycles::of_call(&steps, &code)?);
        }
    }
    Ok(costs)
}
