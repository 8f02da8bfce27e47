//! Joins and splits.

use super::Dice;
use super::model::Model;
use crate::kernel::gather::Gather;
use crate::kernel::path::{Path, portable};
use crate::kernel::words::pack::Pack;
use crate::kernel::{Direction, Ends, Rows, Table, Task, choose, constant, interleave, runs, words};
use crate::proof::{Element, Part, Shape, prove_rows};
use core::marker::PhantomData;
use oracle::{Operation, Problem};
use std::format;
use std::vec::Vec;

/// Matrices of `count` rows, side by side.
#[derive(Clone, Copy)]
struct Spec<const N: usize> {
    direction: Direction,
    element: Element,
    count: usize,
    lens: [usize; N],
    /// One bit for each part of a split that is not wanted.
    skipped: usize,
}

impl<const N: usize> Spec<N> {
    const fn new(direction: Direction, size: usize, count: usize, lens: [usize; N]) -> Self {
        Self { direction, element: Element { size, align: 1 << size.trailing_zeros() }, count, lens, skipped: 0 }
    }

    const fn random(seed: u64) -> Self {
        let mut dice = Dice(seed);
        let (direction, size) = (dice.pick(&[Direction::Join, Direction::Split]), dice.pick(&[1, 1, 1, 2, 2, 3, 4, 8]));
        let (longest, most_rows) = dice.pick(&[(2, 150), (3, 150), (5, 150), (9, 80), (40, 12), (150, 5)]);
        let mut spec = Self::new(direction, size, 1 + dice.below(most_rows), [0; N]);
        let mut nth = 0;
        while nth < N {
            spec.lens[nth] = if dice.below(10) == 0 { 0 } else { 1 + dice.below(longest) };
            spec.skipped |= ((matches!(direction, Direction::Split) && dice.below(6) == 0) as usize) << nth;
            nth += 1;
        }
        spec
    }

    const fn table(self) -> Table<N> {
        let (mut parts, mut total, mut nth) = ([Part::Skipped(0); N], 0, 0);
        while nth < N {
            parts[nth] = match self.skipped >> nth & 1 {
                0 => Part::Buffer(Shape::new(&[self.count, self.lens[nth]])),
                _ => Part::Skipped(self.lens[nth]),
            };
            total += self.lens[nth];
            nth += 1;
        }
        match prove_rows(self.direction, &parts, Shape::new(&[self.count, total]), 1, self.element) {
            Ok(table) => table.merged(),
            Err(message) => message.raise(),
        }
    }
}

type Kernel<const N: usize> = unsafe fn(Ends<N>);

trait Case<const N: usize> {
    const SPEC: Spec<N>;
}

struct Proven<C, const N: usize>(PhantomData<C>);

impl<C: Case<N>, const N: usize> Proven<C, N> {
    const TABLE: Table<N> = C::SPEC.table();
}

impl<C: Case<N>, const N: usize> Task for Proven<C, N> {
    const ROWS: Rows<'static> = Self::TABLE.rows();
}

fn check<C: Case<N>, const N: usize>() {
    let kernels: [(&str, Kernel<N>); 6] = [
        ("the chosen path", crate::kernel::rows::<Proven<C, N>, N>),
        ("the constant path", constant::<Proven<C, N>, N>),
        ("words", words::rows::<Proven<C, N>, N>),
        ("constant words", words::constant::<Proven<C, N>, N>),
        ("16-byte vectors", choose::zip_or_gather::<Model<16>, Proven<C, N>, N>),
        ("64-byte vectors", choose::gather_or_runs::<Model<64>, Proven<C, N>, N>),
    ];
    // SAFETY: `run` gives buffers of the task's sizes, and the paths run here.
    unsafe {
        kernels.into_iter().for_each(|(name, kernel)| run(C::SPEC, name, &|ends| kernel(ends)));
        run(C::SPEC, "the portable path", &|ends| portable::Path.rows::<Proven<C, N>, N>(ends));
        Path::available()
            .for_each(|path| run(C::SPEC, &format!("{path:?}"), &|ends| path.rows::<Proven<C, N>, N>(ends)));
    }
}

fn run<const N: usize>(spec: Spec<N>, name: &str, kernel: &dyn Fn(Ends<N>)) {
    let shapes = spec.lens.map(|len| [spec.count, len]);
    let parts: Vec<&[usize]> = shapes.iter().map(|shape| &shape[..]).collect();
    let whole: &[&[usize]] = &[&[spec.count, spec.lens.iter().sum()]];
    let problem = match spec.direction {
        Direction::Join => Problem { operation: Operation::Concat(1), sources: &parts, targets: whole },
        Direction::Split => Problem { operation: Operation::Split(1), sources: whole, targets: &parts },
    };
    super::buffer::check(name, problem, spec.element, &|part| spec.skipped >> part & 1 == 0, &|sources, targets| {
        let (parts, whole) = if spec.direction == Direction::Join { (sources, targets) } else { (targets, sources) };
        kernel(Ends { whole: whole[0], parts: parts.try_into().unwrap() });
    });
}

macro_rules! check {
    ($($parts:literal: $spec:expr),+ $(,)?) => {$({
        struct This;
        impl Case<$parts> for This {
            const SPEC: Spec<$parts> = $spec;
        }
        check::<This, $parts>();
    })+};
}

#[test]
fn seeded_tasks() {
    macro_rules! seeds {
        ($($parts:literal: $($seed:literal)+;)+) => { $($(check!($parts: Spec::random($seed));)+)+ };
    }
    seeds! {
        1: 1 2;
        2: 10 11 12 13 14 15 16 17 18 19 20 21;
        3: 30 31 32 33 34 35 36 37;
        4: 40 41 42 43;
        7: 70 71;
    }
}

#[test]
fn equal_planes() {
    use Direction::{Join, Split};
    check!(4: Spec::new(Join, 1, 77, [1; 4]), 8: Spec::new(Join, 2, 16, [1; 8]), 16: Spec::new(Join, 4, 19, [1; 16]));
    check!(4: Spec::new(Join, 8, 9, [1; 4]), 4: Spec::new(Split, 1, 77, [1; 4]));
    check!(8: Spec::new(Split, 2, 21, [1; 8]), 16: Spec::new(Split, 1, 33, [1; 16]), 4: Spec::new(Split, 8, 5, [1; 4]));
    // Padded rows, of which the last is not zipped.
    check!(9: Spec::new(Join, 1, 33, [1; 9]), 15: Spec::new(Join, 1, 70, [1; 15]), 5: Spec::new(Join, 2, 16, [1; 5]));
    // Nearly equal planes, which must not be zipped.
    check!(4: Spec::new(Join, 1, 40, [1, 2, 0, 1]), 4: Spec::new(Join, 1, 40, [3; 4]), 4: Spec::new(Join, 1, 15, [1; 4]));
    check!(4: Spec::new(Join, 8, 9, [2; 4]), 3: Spec::new(Join, 1, 67, [1; 3]));
    check!(4: Spec { skipped: 0b100, ..Spec::new(Split, 1, 40, [1; 4]) }, 9: Spec::new(Split, 1, 40, [1; 9]));
}

#[test]
fn extremes() {
    use Direction::{Join, Split};
    check!(2: Spec::new(Join, 4, 0, [1, 2]), 2: Spec::new(Split, 1, 3, [2100, 3]), 19: Spec::new(Join, 1, 35, [1; 19]));
    check!(2: Spec::new(Join, 1, 5, [64, 420]), 2: Spec::new(Split, 4, 3, [1, 150]), 2: Spec::new(Join, 72, 2, [1, 2]));
    check!(2: Spec { skipped: 0b10, ..Spec::new(Split, 1, 70, [3, 1]) }, 2: Spec { skipped: 0b11, ..Spec::new(Split, 1, 70, [3, 1]) });
}

/// Any kernel gives the right bytes, so only this shows that the fast one runs.
#[test]
fn the_kernel_follows_from_the_runs() {
    use Direction::{Join, Split};
    macro_rules! chosen {
        ($direction:ident, $size:literal, $count:literal, $lens:expr) => {{
            const N: usize = $lens.len();
            struct This;
            impl Case<N> for This {
                const SPEC: Spec<N> = Spec::new($direction, $size, $count, $lens);
            }
            type W = Proven<This, N>;
            let applies =
                [runs::is_plain(&W::ROWS), interleave::applies(&W::ROWS, 16), Gather::<Model<16>, W>::APPLIES, true];
            let vector = ["plain", "zip", "gather", "runs"][applies.iter().position(|&applies| applies).unwrap()];
            (vector, Pack::<W>::APPLIES)
        }};
    }
    assert_eq!(chosen!(Join, 1, 16, [3, 1]), ("plain", true));
    assert_eq!(chosen!(Join, 1, 17, [3, 1]), ("gather", true));
    assert_eq!(chosen!(Join, 1, 4, [3, 5]), ("plain", true));
    assert_eq!(chosen!(Join, 1, 3, [3, 5]), ("plain", false));
    assert_eq!(chosen!(Join, 1, 99, [4, 5]), ("gather", false));
    assert_eq!(chosen!(Join, 2, 99, [3, 5]), ("gather", true));
    assert_eq!(chosen!(Join, 4, 9, [512, 600]), ("plain", false));
    assert_eq!(chosen!(Join, 4, 9, [508, 600]), ("runs", false));
    assert_eq!(chosen!(Join, 8, 3, [1; 4]), ("zip", false));
    assert_eq!(chosen!(Join, 1, 16, [1; 8]), ("zip", true));
    assert_eq!(chosen!(Split, 2, 99, [1; 4]), ("zip", true));
    assert_eq!([chosen!(Join, 1, 17, [1; 9]).0, chosen!(Join, 1, 16, [1; 9]).0], ["zip", "gather"]);
    assert_eq!([chosen!(Join, 2, 99, [1; 5]).0, chosen!(Join, 1, 99, [1; 7]).0], ["zip", "gather"]);
    assert_eq!([chosen!(Join, 4, 99, [1; 3]).0, chosen!(Join, 4, 99, [1; 5]).0], ["gather", "gather"]);
}
