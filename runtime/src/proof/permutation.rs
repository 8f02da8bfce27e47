//! The proof for permutes.

use super::{Element, Shape, attempt, require};
use crate::kernel::{Loop, Transposition};
use crate::message::Message;
use crate::shape::{MAX_RANK, dense_strides};

/// Shows that `result` is `source` with its axes in `order`, and that the loops
/// planned for it visit every byte of each exactly once.
pub(crate) const fn prove_permutation(
    source: Shape,
    result: Shape,
    order: [usize; MAX_RANK],
    element: Element,
) -> Result<Transposition, Message> {
    require!(
        source.rank == result.rank,
        "the result has rank {}, but the operand has rank {}",
        result.rank,
        source.rank
    );
    let (mut seen, mut axis) = ([false; MAX_RANK], 0);
    while axis < MAX_RANK {
        let from = order[axis];
        require!(from < MAX_RANK && !seen[from], "axis {} is repeated or out of range", from);
        seen[from] = true;
        let (found, needed) = (result.lens[axis], source.lens[from]);
        require!(found == needed, "the result has length {} on axis {}, but needs {}", found, axis, needed);
        axis += 1;
    }
    let bytes = attempt!(source.bytes(element));
    if bytes == 0 {
        return Ok(Transposition::EMPTY);
    }
    let (from, to) = (dense_strides(source.lens), dense_strides(result.lens));
    let (mut loops, mut axis) = ([Loop::ONCE; MAX_RANK], 0);
    while axis < MAX_RANK {
        loops[axis] =
            Loop { len: result.lens[axis], from: from[order[axis]] * element.size, to: to[axis] * element.size };
        axis += 1;
    }
    let plan = Transposition::new(loops, element);
    attempt!(check_loops(&plan, bytes));
    Ok(plan)
}

/// On each side, the strides must count through `bytes` as the digits of a
/// number do: each is the span of all the smaller ones.
pub(super) const fn check_loops(plan: &Transposition, bytes: usize) -> Result<(), Message> {
    let [a, b, c, d] = plan.outer;
    let loops = [a, b, c, d, plan.rows, plan.columns];
    let (mut read, mut written, mut visited, mut round) = (plan.cell, plan.cell, plan.cell, 0);
    while round < MAX_RANK {
        visited = visited.saturating_mul(loops[round].len);
        let mut nth = 0;
        while nth < MAX_RANK {
            if loops[nth].from == read {
                read = read.saturating_mul(loops[nth].len);
            }
            if loops[nth].to == written {
                written = written.saturating_mul(loops[nth].len);
            }
            nth += 1;
        }
        round += 1;
    }
    let exact = read == bytes && written == bytes && visited == bytes;
    require!(exact, "bounds proof: the loops do not cover the {} bytes exactly once", bytes);
    Ok(())
}
