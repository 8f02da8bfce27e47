//! Shapes to a list of copies. Plain integer arithmetic, in elements.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overflow;

/// What one part adds to each row of the whole.
#[derive(Clone, Copy, Debug)]
struct Run {
    len: u64,
    wanted: bool,
}

/// A whole of `count` rows, each made of one run from every part.
#[derive(Debug)]
pub struct Rows {
    count: u64,
    runs: Vec<Run>,
}

/// A run's place in its part and in the whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transfer {
    pub part: usize,
    pub in_part: u64,
    pub in_whole: u64,
    pub len: u64,
}

pub fn sum(lens: impl IntoIterator<Item = u64>) -> Result<u64, Overflow> {
    lens.into_iter().try_fold(0, u64::checked_add).ok_or(Overflow)
}

fn product(lens: &[u64]) -> Result<u64, Overflow> {
    if lens.contains(&0) {
        return Ok(0);
    }
    lens.iter().copied().try_fold(1, u64::checked_mul).ok_or(Overflow)
}

/// The position of `axis`, which counts from the end if it is negative.
pub fn position(axis: i128, rank: usize) -> Option<usize> {
    let from_front = if axis < 0 { axis + rank as i128 } else { axis };
    usize::try_from(from_front).ok().filter(|&position| position < rank)
}

impl Rows {
    /// Lays `parts`, each a length on the joined axis and whether it is wanted,
    /// between the axes `before` and `after` that they share.
    pub fn new(before: &[u64], parts: &[(u64, bool)], after: &[u64]) -> Result<Self, Overflow> {
        let joined = sum(parts.iter().map(|&(len, _)| len))?;
        if product(&[before, &[joined], after].concat())? == 0 {
            return Ok(Self { count: 0, runs: Vec::new() });
        }
        let step = product(after)?;
        let runs = parts.iter().map(|&(len, wanted)| Run { len: len * step, wanted }).collect();
        Ok(Self { count: product(before)?, runs })
    }

    /// How many transfers there are, found without listing them.
    pub fn transfer_count(&self) -> u64 {
        self.count * self.runs.iter().filter(|run| run.is_copied()).count() as u64
    }

    /// In the order of the whole's memory.
    pub fn transfers(&self) -> Vec<Transfer> {
        let (mut transfers, mut in_whole) = (Vec::new(), 0);
        // With nothing wanted, the rows may be too many to walk.
        for row in 0..self.count.min(self.transfer_count()) {
            for (part, run) in self.runs.iter().enumerate() {
                if run.is_copied() {
                    transfers.push(Transfer { part, in_part: row * run.len, in_whole, len: run.len });
                }
                in_whole += run.len;
            }
        }
        transfers
    }
}

impl Run {
    fn is_copied(&self) -> bool {
        self.wanted && self.len > 0
    }
}
