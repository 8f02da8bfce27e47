//! The programs themselves, made at run time so that there can be thousands.

use super::plan::Program;
use super::taps::SLOTS;
use crate::kernel::vector::SKIP;
use crate::kernel::{Direction, Rows, Run};
use crate::proof::Element;
use Direction::{Join, Split};
use std::collections::BTreeMap;
use std::vec::Vec;

const NEON: (usize, usize) = (16, 16);
const AVX2: (usize, usize) = (32, 16);
const AVX512: (usize, usize) = (64, 64);

fn with_program<R>(
    direction: Direction,
    count: usize,
    lens: &[usize],
    (bytes, lane): (usize, usize),
    inspect: impl FnOnce(&Rows, &Program) -> R,
) -> R {
    let run = |nth: usize| Run { start: lens[..nth].iter().sum(), len: lens[nth], kept: true };
    let runs: Vec<_> = (0..lens.len()).map(run).collect();
    let rows = Rows { direction, count, width: lens.iter().sum(), runs: &runs, element: Element { size: 1, align: 1 } };
    inspect(&rows, &Program::new(&rows, bytes, lane))
}

/// The part and offset in it that the program pairs with each offset in the whole.
fn interpret(rows: &Rows, program: &Program, (bytes, lane): (usize, usize)) -> Vec<(usize, (usize, usize))> {
    let (mut pairs, mut built, mut saved) = (BTreeMap::new(), [None; 64], [(0, [0; 2]); SLOTS]);
    for tap in &program.taps[..program.len] {
        if !tap.reuses {
            saved[tap.slot] = (tap.part, tap.windows);
        }
        if tap.first {
            built = [None; 64];
        }
        let (part, windows) = saved[tap.slot];
        for byte in (0..bytes).filter(|&byte| tap.in_place || tap.mask.indices[byte] != SKIP) {
            let index = if tap.in_place { byte % lane } else { usize::from(tap.mask.indices[byte]) };
            assert!(index < lane && built[byte].replace((part, windows[byte / lane] + index)).is_none());
        }
        for (at, origin) in tap.store.iter().flat_map(|&start| (start..).zip(&built[..bytes])) {
            let (part, offset) = origin.unwrap();
            let (in_whole, in_part) = if rows.joins() { (at, (part, offset)) } else { (offset, (tap.part, at)) };
            assert_eq!(*pairs.entry(in_whole).or_insert(in_part), in_part);
        }
    }
    pairs.into_iter().collect()
}

#[test]
fn programs_pair_each_byte_with_its_place() {
    let (mut rng, mut applied) = (fastrand::Rng::with_seed(1), 0);
    let rounds = if cfg!(miri) { 10 } else { 1500 };
    for _ in 0..rounds {
        let longest = rng.choice([2, 4, 8, 20, 100]).unwrap();
        let lens: Vec<_> = (0..rng.usize(1..7)).map(|_| rng.usize(0..=longest)).collect();
        let (direction, vector) = (rng.choice([Join, Split]).unwrap(), rng.choice([NEON, AVX2, AVX512]).unwrap());
        with_program(direction, rng.usize(1..200), &lens, vector, |rows, program| {
            let places = (0..program.rows).flat_map(|row| {
                lens.iter().enumerate().flat_map(move |(part, &len)| (0..len).map(move |nth| (part, row * len + nth)))
            });
            assert_eq!(interpret(rows, program, vector), places.enumerate().collect::<Vec<_>>(), "{rows:?} {vector:?}");
            applied += usize::from(program.rows > 0);
        });
    }
    assert!(applied > rounds / 4);
}

/// A block's rows, vectors, shuffles and load instructions.
fn cost(direction: Direction, count: usize, lens: &[usize], vector: (usize, usize)) -> [usize; 4] {
    with_program(direction, count, lens, vector, |_, program| {
        let taps = &program.taps[..program.len];
        let loads = |[low, high]: [usize; 2]| if high == low || high == low + vector.1 { 1 } else { 2 };
        [
            program.rows,
            taps.iter().filter(|tap| tap.store.is_some()).count(),
            taps.iter().filter(|tap| !tap.in_place).count(),
            taps.iter().filter(|tap| !tap.reuses).map(|tap| loads(tap.windows)).sum(),
        ]
    })
}

#[test]
fn a_join_takes_one_shuffle_for_each_operand_in_a_vector() {
    assert_eq!(cost(Join, 999, &[2, 2], AVX2), [8, 1, 2, 2]);
    assert_eq!(cost(Join, 999, &[3, 1], NEON), [16, 4, 8, 5]);
    assert_eq!(cost(Join, 999, &[3, 1], AVX512), [64, 4, 8, 5]);
    assert_eq!(cost(Join, 999, &[1, 1, 1], NEON), [16, 3, 9, 3]);
    // Two of the three vectors lie inside one run, and are plain copies.
    assert_eq!(cost(Join, 999, &[24, 24], NEON)[..3], [1, 3, 2]);
    assert_eq!(cost(Join, 999, &[48, 48], AVX2), [1, 3, 2, 4]);
}

#[test]
fn the_parts_of_a_split_share_their_loads() {
    assert_eq!(cost(Split, 999, &[1, 1, 1], NEON), [16, 3, 9, 3]);
    assert_eq!(cost(Split, 999, &[1, 1, 1], AVX2), [32, 3, 9, 6]);
    assert_eq!(cost(Split, 999, &[2, 2], AVX2), [16, 2, 4, 4]);
    // On a grid, some of these lanes would take three windows.
    assert_eq!(cost(Split, 999, &[6, 6], AVX2)[..3], [16, 6, 12]);
}

#[test]
fn a_block_shrinks_to_fit_the_rows_and_the_budget() {
    assert_eq!(cost(Join, 20, &[1, 1, 1], AVX2)[0], 20);
    assert_eq!(cost(Join, 999, &[37, 21], AVX2)[0], 16);
    assert_eq!(cost(Join, 999, &[37, 22], AVX2)[0], 17);
    assert_eq!(cost(Join, 999, &[1; 13], AVX2)[0], 16);
    for (count, lens) in [(15, &[1, 1][..]), (999, &[64, 32]), (999, &[1; 30]), (999, &[0, 0]), (999, &[1, 999])] {
        assert_eq!(cost(Join, count, lens, AVX2), [0; 4], "{lens:?}");
    }
}
