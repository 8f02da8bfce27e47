//! The proof accepts what is right, and rejects each kind of corruption.

use super::permutation::check_loops;
use super::*;
use crate::kernel::Direction::{Join, Split};
use crate::kernel::{Direction, Loop, Run, Table};
use std::vec::Vec;

const WORD: Element = Element { size: 4, align: 4 };
const NOTHING: Element = Element { size: 0, align: 1 };

fn part(lens: &[usize]) -> Part {
    Part::Buffer(Shape::new(lens))
}

fn images(direction: Direction) -> Table<2> {
    prove_rows(direction, &[part(&[3, 4, 5]), part(&[3, 2, 5])], Shape::new(&[3, 6, 5]), 1, WORD).unwrap()
}

fn copies(direction: Direction) -> Vec<ListedCopy> {
    let listed = [(0, 0, 0, 20), (1, 0, 20, 10), (0, 20, 30, 20), (1, 10, 50, 10), (0, 40, 60, 20), (1, 20, 80, 10)];
    let copy = |(part, in_part, in_whole, len)| match direction {
        Join => ListedCopy { part, read: in_part, write: in_whole, len },
        Split => ListedCopy { part, read: in_whole, write: in_part, len },
    };
    listed.map(copy).into()
}

#[test]
fn matching_shapes_give_rows_of_runs() {
    let table = images(Join);
    assert_eq!(table.count, 3);
    assert_eq!(table.runs, [Run { start: 0, len: 80, kept: true }, Run { start: 80, len: 40, kept: true }]);
    let stacked = prove_rows(Join, &[part(&[2, 3, 5]); 4], Shape::new(&[2, 4, 3, 5]), 1, WORD).unwrap();
    assert_eq!((stacked.count, stacked.runs[3]), (2, Run { start: 180, len: 60, kept: true }));
    let batch = prove_rows(Join, &[part(&[2, 3]); 4], Shape::new(&[4, 2, 3]), 0, WORD).unwrap();
    assert_eq!((batch.count, batch.runs[3]), (1, Run { start: 72, len: 24, kept: true }));
}

#[test]
fn a_lone_part_is_one_long_run() {
    let table = prove_rows(Join, &[part(&[3, 0]), part(&[3, 5]), part(&[3, 0])], Shape::new(&[3, 5]), 1, WORD)
        .unwrap()
        .merged();
    assert_eq!((table.count, table.width(), table.runs[1].len), (1, 60, 60));
    assert_eq!(images(Join).merged().count, 3);
}

#[test]
fn shapes_that_do_not_fit_are_rejected() {
    let fits = |direction, parts: [Part; 2], whole: &[usize], axis| {
        prove_rows(direction, &parts, Shape::new(whole), axis, WORD).is_ok()
    };
    let (a, b) = (part(&[2, 3]), part(&[2, 4]));
    assert!(fits(Join, [a, b], &[2, 7], 1) && fits(Split, [a, Part::Skipped(4)], &[2, 7], 1));
    assert!(!fits(Join, [a, Part::Skipped(4)], &[2, 7], 1));
    for (whole, axis) in [(&[2, 6][..], 1), (&[2, 8], 1), (&[3, 7], 1), (&[4, 3], 0), (&[2, 7, 1, 1], 1), (&[14], 0)] {
        assert!(!fits(Join, [a, b], whole, axis), "{whole:?}");
    }
    assert!(!fits(Join, [a, Part::Buffer(Shape { rank: 2, lens: [2, 3, 0, 1, 1, 1] })], &[2, 3], 2));
    assert!(!fits(Join, [part(&[0, 3]), part(&[0, 4])], &[0, 8], 1), "a wrong sum counts even when empty");
}

#[test]
fn arithmetic_that_overflows_is_rejected() {
    let (huge, half) = (usize::MAX, usize::MAX / 2);
    let verdict = |parts: [&[usize]; 2], whole: &[usize], element| {
        prove_rows(Join, &parts.map(part), Shape::new(whole), 0, element).err()
    };
    assert_eq!(verdict([&[huge], &[1]], &[0], NOTHING), Some(OVERFLOW));
    assert_eq!(verdict([&[1, huge], &[1, huge]], &[2, huge], NOTHING), Some(OVERFLOW));
    assert_eq!(verdict([&[half], &[0]], &[half], WORD), Some(OVERFLOW));
    assert_eq!(verdict([&[half, huge, 0], &[half, huge, 0]], &[2 * half, huge, 0], WORD), None);
}

#[test]
fn any_change_to_a_plan_is_rejected() {
    for direction in [Join, Split] {
        let (table, right) = (images(direction), copies(direction));
        assert_eq!(check_copies(&right, &table), Ok(()));
        for nth in 0..right.len() {
            let rejects = |corrupt: &dyn Fn(&mut Vec<ListedCopy>)| {
                let mut wrong = right.clone();
                corrupt(&mut wrong);
                assert!(check_copies(&wrong, &table).is_err(), "{wrong:?}");
            };
            rejects(&|plan| _ = plan.remove(nth));
            rejects(&|plan| plan.insert(nth, plan[nth]));
            for shift in [-20, -1, 1, 2, 20] {
                rejects(&|plan| plan[nth].part = plan[nth].part.wrapping_add_signed(shift));
                rejects(&|plan| plan[nth].read = plan[nth].read.wrapping_add_signed(shift));
                rejects(&|plan| plan[nth].write = plan[nth].write.wrapping_add_signed(shift));
                rejects(&|plan| plan[nth].len = plan[nth].len.wrapping_add_signed(shift));
            }
        }
    }
}

#[test]
fn a_run_may_be_cut_but_not_crossed() {
    let (table, mut plan) = (images(Join), copies(Join));
    plan[0].len = 5;
    plan.insert(1, ListedCopy { part: 0, read: 5, write: 5, len: 15 });
    assert_eq!(check_copies(&plan, &table), Ok(()));
    plan[1].len = 16;
    plan[3] = ListedCopy { part: 0, read: 21, write: 31, len: 19 };
    assert_eq!(check_copies(&plan, &table), Err(Message::new("bounds proof: copy {} overruns part {}", [2, 1])));
}

#[test]
fn the_classic_loop_to_eight_is_rejected() {
    let table = prove_rows(Join, &[part(&[3, 4, 5]); 2], Shape::new(&[3, 8, 5]), 1, WORD).unwrap();
    let copy = |nth: usize| ListedCopy { part: nth % 2, read: nth / 2 * 20, write: nth * 20, len: 20 };
    let verdict = check_copies(&(0..16).map(copy).collect::<Vec<_>>(), &table);
    assert_eq!(verdict, Err(Message::new("bounds proof: copy {} overruns part {}", [7, 1])));
}

#[test]
fn nothing_is_copied_where_there_is_no_memory() {
    let skipping = prove_rows(Split, &[part(&[3, 4, 5]), Part::Skipped(2)], Shape::new(&[3, 6, 5]), 1, WORD).unwrap();
    let (all, wanted) = (copies(Split), copies(Split).into_iter().step_by(2).collect::<Vec<_>>());
    assert_eq!(check_copies(&wanted, &skipping), Ok(()));
    assert!(check_copies(&all, &skipping).is_err());
    let empty = prove_rows(Join, &[part(&[0, 4]); 2], Shape::new(&[0, 8]), 1, WORD).unwrap();
    assert!(check_copies(&all[..1], &empty).is_err());
}

#[test]
fn permutes_merge_neighbouring_axes() {
    let plan =
        prove_permutation(Shape::new(&[2, 3, 1, 5, 7, 4]), Shape::new(&[2, 5, 7, 1, 3, 4]), [0, 3, 4, 2, 1, 5], WORD)
            .unwrap();
    assert_eq!(plan.cell, 16);
    assert_eq!((plan.rows, plan.columns), (Loop { len: 3, from: 560, to: 16 }, Loop { len: 35, from: 16, to: 48 }));
    assert_eq!(plan.outer.map(|outer| outer.len), [1, 1, 1, 2]);
}

#[test]
fn wrong_permutes_are_rejected() {
    let fits =
        |result: &[usize], order| prove_permutation(Shape::new(&[2, 2, 4]), Shape::new(result), order, WORD).is_ok();
    assert!(fits(&[4, 2, 2], [2, 0, 1, 3, 4, 5]));
    assert!(!fits(&[2, 4, 2], [2, 0, 1, 3, 4, 5]));
    assert!(!fits(&[4, 2, 2, 1], [2, 0, 1, 3, 4, 5]));
    assert!(!fits(&[4, 2, 2], [2, 0, 0, 3, 4, 5]));
    assert!(!fits(&[4, 2, 2], [2, 0, 1, 3, 4, 6]));
}

#[test]
fn any_change_to_a_permutes_loops_is_rejected() {
    let plan = prove_permutation(Shape::new(&[2, 3, 5]), Shape::new(&[5, 3, 2]), [2, 1, 0, 3, 4, 5], WORD).unwrap();
    let corruptions: [fn(&mut crate::kernel::Transposition); 6] = [
        |plan| plan.rows.len += 1,
        |plan| plan.rows.from -= 4,
        |plan| plan.columns.to += 4,
        |plan| plan.cell = 8,
        |plan| plan.outer[3].from = 4,
        |plan| plan.outer[0].len = 2,
    ];
    for corrupt in corruptions {
        let mut wrong = plan;
        corrupt(&mut wrong);
        assert!(check_loops(&wrong, 120).is_err(), "{wrong:?}");
    }
}
