//! The programs themselves, made at run time so that there can be thousands.

use super::plan::Program;
use super::taps::{SLOTS, Step};
use crate::kernel::vector::{SKIP, Unit};
use crate::kernel::{Direction, Loop, Rows, Run, Transposition};
use crate::proof::Element;
use Direction::{Join, Split};
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::vec::Vec;

const NEON: Unit = Unit { bytes: 16, lane: 16, pairs: false };
const AVX2: Unit = Unit { bytes: 32, lane: 16, pairs: false };
const AVX512: Unit = Unit { bytes: 64, lane: 64, pairs: true };

fn with_program<R>(
    direction: Direction,
    count: usize,
    lens: &[usize],
    unit: Unit,
    inspect: impl FnOnce(&Rows, &mut Program) -> R,
) -> R {
    let run = |nth: usize| Run { start: lens[..nth].iter().sum(), len: lens[nth], kept: true };
    let runs: Vec<_> = (0..lens.len()).map(run).collect();
    let rows = Rows { direction, count, width: lens.iter().sum(), runs: &runs, element: Element { size: 1, align: 1 } };
    inspect(&rows, &mut Program::new(&rows, None, unit))
}

/// The part and offset in it that the program pairs with each offset in the whole.
fn interpret(
    rows: &Rows,
    program: &Program,
    Unit { bytes, lane, pairs: masked }: Unit,
) -> Vec<(usize, (usize, usize))> {
    let (mut pairs, mut built, mut saved) = (BTreeMap::new(), [None; 64], [(0, [0; 2]); SLOTS]);
    let mut held = saved[0];
    for tap in &program.taps[..program.len] {
        if !tap.reuses {
            saved[tap.slot] = (tap.part, tap.windows);
        }
        let loads = [if tap.step == Step::Pair { held } else { saved[tap.slot] }, saved[tap.slot]];
        held = saved[tap.slot];
        if tap.step == Step::Hold {
            continue;
        }
        if tap.first {
            built = [None; 64];
        }
        for (byte, &index) in tap.mask.indices[..bytes].iter().enumerate() {
            let index = match tap.step {
                Step::Keep => byte % lane,
                _ if masked && tap.mask.selected >> byte & 1 == 0 || index == SKIP => continue,
                _ => usize::from(index),
            };
            assert!(index < lane || tap.step == Step::Pair);
            let (part, windows) = loads[index / lane];
            assert!(built[byte].replace((part, windows[byte / lane] + index % lane)).is_none());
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

#[test]
fn programs_transpose_small_matrices() {
    let (mut rng, mut applied) = (fastrand::Rng::with_seed(2), 0);
    let rounds = if cfg!(miri) { 4 } else { 400 };
    for _ in 0..rounds {
        let (height, width, cell) = (rng.usize(2..9), rng.usize(2..9), rng.usize(1..6));
        let matrix = Transposition {
            rows: Loop { len: height, from: width * cell, to: cell },
            columns: Loop { len: width, from: cell, to: height * cell },
            cell,
            ..Transposition::EMPTY
        };
        let (len, unit) = (height * width * cell, rng.choice([NEON, AVX2, AVX512]).unwrap());
        with_program(Split, rng.usize(1..40), &[len], unit, |rows, _| {
            let program = Program::new(rows, Some(matrix), unit);
            let place = |byte: usize| {
                let (row, column) = (byte % len / cell / width, byte / cell % width);
                (byte, (0, byte / len * len + (column * height + row) * cell + byte % cell))
            };
            let places: Vec<_> = (0..program.rows * len).map(place).collect();
            assert_eq!(interpret(rows, &program, unit), places, "{matrix:?} {unit:?}");
            applied += usize::from(program.rows > 0);
        });
    }
    assert!(applied > rounds / 2);
}

#[test]
fn a_program_that_leaves_its_block_is_refused() {
    // 16 rows: 48 and 16 bytes of sources, and 64 of target.
    let is_refused = |corrupt: fn(&mut Program)| {
        with_program(Join, 16, &[3, 1], NEON, |rows, program| {
            corrupt(program);
            catch_unwind(AssertUnwindSafe(|| program.check(rows))).is_err()
        })
    };
    assert!(!is_refused(|program| program.taps[0].windows = [32; 2]));
    assert!(is_refused(|program| program.taps[0].windows = [33, 0]));
    assert!(is_refused(|program| program.taps[program.len - 1].windows = [0, 1]));
    assert!(!is_refused(|program| program.taps[0].store = Some(48)));
    assert!(is_refused(|program| program.taps[0].store = Some(49)));
    assert!(is_refused(|program| program.rows = 17));
}

/// A block's rows, vectors, shuffles and load instructions.
fn cost(direction: Direction, count: usize, lens: &[usize], vector: Unit) -> [usize; 4] {
    with_program(direction, count, lens, vector, |_, program| {
        let taps = &program.taps[..program.len];
        let loads = |[low, high]: [usize; 2]| if high == low || high == low + vector.lane { 1 } else { 2 };
        [
            program.rows,
            taps.iter().filter(|tap| tap.store.is_some()).count(),
            taps.iter().filter(|tap| matches!(tap.step, Step::Shuffle | Step::Pair)).count(),
            taps.iter().filter(|tap| !tap.reuses).map(|tap| loads(tap.windows)).sum(),
        ]
    })
}

#[test]
fn a_join_takes_at_most_one_shuffle_for_each_operand_in_a_vector() {
    assert_eq!(cost(Join, 999, &[2, 2], AVX2), [8, 1, 2, 2]);
    assert_eq!(cost(Join, 999, &[3, 1], NEON), [16, 4, 8, 5]);
    assert_eq!(cost(Join, 999, &[3, 1], AVX512), [64, 4, 4, 5]);
    assert_eq!(cost(Join, 999, &[1, 1, 1], AVX512), [64, 3, 6, 3]);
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
    // Blocks of 32 would do 96 rows' work for 70, and 384 for 353 is near enough.
    assert_eq!([70, 353].map(|count| cost(Join, count, &[1, 1, 1], AVX2)[0]), [70, 32]);
    assert_eq!(cost(Join, 33, &[30, 2], AVX2)[0], 17);
    assert_eq!(cost(Join, 999, &[37, 21], AVX2)[0], 16);
    assert_eq!(cost(Join, 999, &[37, 22], AVX2)[0], 17);
    assert_eq!(cost(Join, 999, &[1; 13], AVX2)[0], 16);
    for (count, lens) in [(15, &[1, 1][..]), (999, &[64, 32]), (999, &[1; 30]), (999, &[0, 0]), (999, &[1, 999])] {
        assert_eq!(cost(Join, count, lens, AVX2), [0; 4], "{lens:?}");
    }
}
