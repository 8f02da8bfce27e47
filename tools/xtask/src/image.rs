//! What a linked image holds, read from its symbols and relocations.

use anyhow::{Context, Result, ensure};
use object::{Object, ObjectSection, ObjectSymbol, RelocationTarget, SymbolKind};
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

pub struct Image {
    functions: Vec<(String, Range<u64>)>,
    /// From the address of an instruction to the address that it refers to.
    references: Vec<(u64, u64)>,
}

impl Image {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path)?;
        let file = object::File::parse(&*bytes)?;
        // The low bit of an address marks Thumb code.
        let start = |symbol: &object::Symbol| symbol.address() & !1;
        let functions = file.symbols().filter(|symbol| symbol.kind() == SymbolKind::Text);
        let functions =
            functions.map(|symbol| Ok((symbol.name()?.to_owned(), start(&symbol)..start(&symbol) + symbol.size())));
        let mut references = Vec::new();
        for (from, relocation) in file.section_by_name(".text").context("the image has no code")?.relocations() {
            if let RelocationTarget::Symbol(index) = relocation.target() {
                references.push((from, start(&file.symbol_by_index(index)?)));
            }
        }
        ensure!(!references.is_empty(), "the image was linked without --emit-relocs");
        Ok(Self { functions: functions.collect::<Result<_>>()?, references })
    }

    /// The bytes of a function and of all that it calls, `memcpy` included.
    pub fn flash(&self, name: &str) -> Result<u64> {
        let (_, root) =
            self.functions.iter().find(|(found, _)| found == name).with_context(|| format!("no symbol {name}"))?;
        let (mut seen, mut pending) = (BTreeSet::new(), vec![root]);
        while let Some(function) = pending.pop() {
            if seen.insert((function.start, function.end)) {
                for (_, to) in self.references.iter().filter(|(from, _)| function.contains(from)) {
                    let callee = self.functions.iter().find(|(_, range)| range.contains(to));
                    pending.push(
                        &callee.with_context(|| format!("{name} uses data at {to:#x}, which has no known size"))?.1,
                    );
                }
            }
        }
        Ok(seen.iter().map(|(start, end)| end - start).sum())
    }

    pub fn panic_or_formatting_code(&self) -> Vec<&str> {
        let names = self.functions.iter().map(|(name, _)| name.as_str());
        names.filter(|name| ["panic", "fmt", "unwind"].iter().any(|word| name.contains(word))).collect()
    }
}
