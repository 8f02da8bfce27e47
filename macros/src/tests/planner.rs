//! The planner against the oracle.

use crate::plan::{Overflow, Rows, position};
use oracle::{Operation, Problem};

#[test]
fn transfers_pair_each_wanted_element_with_its_place() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let lens =
            |rng: &mut fastrand::Rng, count: usize| (0..count).map(|_| rng.u64(0..13).div_ceil(4)).collect::<Vec<_>>();
        let (rank, operands) = (rng.usize(1..=6), rng.usize(1..=5));
        let axis = rng.usize(..rank);
        let (before, after) = (lens(&mut rng, axis), lens(&mut rng, rank - axis - 1));
        let parts: Vec<_> = lens(&mut rng, operands).into_iter().map(|len| (len, rng.u8(..5) > 0)).collect();
        let shape =
            |len: u64| [&before[..], &[len], &after].concat().into_iter().map(|len| len as usize).collect::<Vec<_>>();
        let shapes: Vec<_> = parts.iter().map(|&(len, _)| shape(len)).collect();
        let whole = shape(parts.iter().map(|&(len, _)| len).sum());
        let sources: Vec<_> = shapes.iter().map(Vec::as_slice).collect();
        let problem = Problem { operation: Operation::Concat(axis), sources: &sources, targets: &[&whole] };

        let rows = Rows::new(&before, &parts, &after).unwrap();
        let transfers = rows.transfers();
        let planned = transfers.iter().flat_map(|copy| {
            (0..copy.len).map(|nth| ((copy.in_whole + nth) as usize, (copy.part, (copy.in_part + nth) as usize)))
        });
        let expected =
            (0..whole.iter().product()).map(|at| (at, problem.origin(0, at))).filter(|(_, (part, _))| parts[*part].1);
        assert!(planned.eq(expected), "{problem:?} {parts:?}");
        assert_eq!(rows.transfer_count(), transfers.len() as u64);
        assert!(transfers.iter().all(|copy| copy.len > 0));
    }
}

#[test]
fn overflow_is_refused_unless_the_result_is_empty() {
    assert_eq!(Rows::new(&[], &[(u64::MAX, true), (1, true)], &[]).err(), Some(Overflow));
    assert_eq!(Rows::new(&[1 << 32], &[(1, true)], &[1 << 32]).err(), Some(Overflow));
    assert_eq!(Rows::new(&[u64::MAX, u64::MAX], &[(1, true)], &[0]).unwrap().transfers(), []);
    assert_eq!(Rows::new(&[u64::MAX], &[(1, false)], &[]).unwrap().transfers(), []);
}

#[test]
fn axes_count_from_either_end() {
    let positions = [-4, -3, -1, 0, 2, 3, i128::MIN, i128::MAX].map(|axis| position(axis, 3));
    assert_eq!(positions, [None, Some(0), Some(2), Some(0), Some(2), None, None, None]);
}
