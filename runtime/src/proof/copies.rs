//! The proof for a list of copies with literal offsets.

use super::require;
use crate::kernel::{Direction, Table};
use crate::message::Message;

/// One `copy_nonoverlapping` between the whole and a part. All in elements.
#[derive(Clone, Copy, Debug)]
pub struct ListedCopy {
    pub part: usize,
    pub read: usize,
    pub write: usize,
    pub len: usize,
}

/// Shows that `copies` do exactly what the proven `table` describes: they walk
/// each wanted part from end to end with no gap or overlap, and pair every
/// element with its own place in the whole.
pub(crate) const fn check_copies<const N: usize>(copies: &[ListedCopy], table: &Table<N>) -> Result<(), Message> {
    if table.element.size == 0 {
        // Offsets and copies of zero-sized elements touch no memory.
        return Ok(());
    }
    let (size, width) = (table.element.size, table.width() / table.element.size);
    let (mut walked, mut nth) = ([0; N], 0);
    while nth < copies.len() {
        let ListedCopy { part, read, write, len } = copies[nth];
        nth += 1;
        require!(
            part < N && table.runs[part].is_copied(),
            "bounds proof: copy {} uses part {}, which has no memory",
            nth,
            part.saturating_add(1)
        );
        let (in_part, in_whole) = match table.direction {
            Direction::Join => (read, write),
            Direction::Split => (write, read),
        };
        let (run, start) = (table.runs[part].len / size, table.runs[part].start / size);
        require!(
            in_part <= walked[part],
            "bounds proof: copy {} leaves a gap at element {} of part {}",
            nth,
            walked[part],
            part + 1
        );
        require!(
            in_part == walked[part],
            "bounds proof: copy {} overlaps another at element {} of part {}",
            nth,
            in_part,
            part + 1
        );
        let (row, column) = (in_part / run, in_part % run);
        require!(row < table.count && len <= run - column, "bounds proof: copy {} overruns part {}", nth, part + 1);
        let place = row * width + start + column;
        require!(in_whole == place, "bounds proof: copy {} has offset {} in place of {}", nth, in_whole, place);
        walked[part] += len;
    }
    let mut part = 0;
    while part < N {
        let needed = if table.runs[part].kept { table.count * table.runs[part].len / size } else { 0 };
        require!(
            walked[part] == needed,
            "bounds proof: the copies cover {} of the {} elements of part {}",
            walked[part],
            needed,
            part + 1
        );
        part += 1;
    }
    Ok(())
}
