//! Permutes.

use super::Dice;
use super::model::Model;
use crate::kernel::path::{Path, portable};
use crate::kernel::transpose::planes::{self, Planes};
use crate::kernel::transpose::{self, batch, squares, staged, tiles};
use crate::kernel::{Direction, Ends, Rows, Table, Task, Transposition, constant};
use crate::proof::{Element, Shape, prove_permutation};
use core::marker::PhantomData;
use oracle::{Operation, Problem};
use std::format;

#[derive(Clone, Copy)]
struct Spec {
    element: Element,
    shape: [usize; 6],
    order: [usize; 6],
}

impl Spec {
    const fn matrix(size: usize, rows: usize, columns: usize) -> Self {
        let element = Element { size, align: 1 << size.trailing_zeros() };
        Self { element, shape: [rows, columns, 1, 1, 1, 1], order: [1, 0, 2, 3, 4, 5] }
    }

    const fn random(seed: u64) -> Self {
        let mut dice = Dice(seed);
        let mut spec = Self::matrix(dice.pick(&[1, 1, 2, 3, 4, 8]), 1, 1);
        let (rank, longest) = dice.pick(&[(3, 20), (3, 20), (4, 9), (5, 5), (6, 4)]);
        let mut axis = 0;
        while axis < rank {
            spec.shape[axis] = 1 + dice.below(longest);
            spec.order.swap(axis, dice.below(axis + 1));
            axis += 1;
        }
        spec
    }

    const fn result(&self) -> [usize; 6] {
        let ([a, b, c, d, e, f], shape) = (self.order, self.shape);
        [shape[a], shape[b], shape[c], shape[d], shape[e], shape[f]]
    }
}

trait Case {
    const SPEC: Spec;
}

struct Proven<C>(PhantomData<C>);

impl<C: Case> Task for Proven<C> {
    const ROWS: Rows<'static> = const { Table::<0>::empty(Direction::Split, C::SPEC.element) }.rows();
    const TRANSPOSITION: Option<Transposition> = match prove_permutation(
        Shape::new(&C::SPEC.shape),
        Shape::new(&C::SPEC.result()),
        C::SPEC.order,
        C::SPEC.element,
    ) {
        Ok(plan) => Some(plan),
        Err(message) => message.raise(),
    };
}

fn check<C: Case>() {
    // SAFETY: `run` gives buffers of the task's sizes, and the paths run here.
    unsafe {
        run(C::SPEC, "the constant path", &|from, to| constant::<Proven<C>, 1>(Ends { whole: from, parts: [to] }));
        run(C::SPEC, "the portable path", &|from, to| portable::Path.transpose::<Proven<C>>(from, to));
        run(C::SPEC, "16-byte vectors", &|from, to| tiles::by_vectors::<Model<16>, Proven<C>>(from, to));
        if batch::applies::<Model<64>, Proven<C>>() {
            run(C::SPEC, "64-byte vectors", &|from, to| batch::run::<Model<64>, Proven<C>>(from, to));
        }
        run(C::SPEC, "the chosen path", &|from, to| crate::kernel::transpose::<Proven<C>>(from, to));
        for path in Path::available() {
            run(C::SPEC, &format!("{path:?}"), &|from, to| transpose::run::<Proven<C>>(path, from, to));
            run(C::SPEC, &format!("{path:?} tiles"), &|from, to| path.transpose::<Proven<C>>(from, to));
        }
    }
}

fn run(spec: Spec, name: &str, kernel: &dyn Fn(*mut u8, *mut u8)) {
    let problem =
        Problem { operation: Operation::Permute(&spec.order), sources: &[&spec.shape], targets: &[&spec.result()] };
    super::buffer::check(name, problem, spec.element, &|_| true, &|sources, targets| kernel(sources[0], targets[0]));
}

macro_rules! check {
    ($($spec:expr),+ $(,)?) => {$({
        struct This;
        impl Case for This {
            const SPEC: Spec = $spec;
        }
        check::<This>();
    })+};
}

#[test]
fn seeded_tasks() {
    macro_rules! seeds {
        ($($seed:literal)+) => { check!($(Spec::random($seed)),+) };
    }
    seeds!(1 2 3 4 5 6 7 8 9 10 11 12);
}

#[test]
fn squares_of_each_cell_size() {
    check!(
        Spec::matrix(1, 35, 70),
        Spec::matrix(2, 17, 9),
        Spec::matrix(4, 135, 21),
        Spec::matrix(8, 5, 11),
        Spec::matrix(16, 5, 6)
    );
}

#[test]
fn squares_of_padded_cells() {
    check!(Spec::matrix(3, 6, 13), Spec::matrix(3, 25, 3), Spec::matrix(3, 9, 23), Spec::matrix(5, 4, 17));
    check!(Spec::matrix(5, 35, 2), Spec::matrix(6, 131, 9), Spec::matrix(7, 3, 22), Spec::matrix(9, 18, 17));
}

#[test]
#[cfg_attr(miri, ignore = "too large to interpret")]
fn rows_that_collide_in_the_cache() {
    check!(Spec::matrix(4, 9, 1024), Spec::matrix(4, 1024, 19), Spec::matrix(1, 4096, 9), Spec::matrix(1, 35, 1024));
    // Both sides, and staged rows that are shorter than a vector.
    check!(
        Spec { shape: [16, 64, 16, 1, 1, 1], order: [2, 1, 0, 3, 4, 5], ..Spec::matrix(4, 1, 1) },
        Spec { shape: [9, 1024, 3, 1, 1, 1], order: [2, 1, 0, 3, 4, 5], ..Spec::matrix(4, 1, 1) },
    );
}

#[test]
fn batches_of_small_matrices() {
    const fn spec(size: usize, shape: [usize; 4], order: [usize; 4]) -> Spec {
        let ([a, b, c, d], [e, f, g, h]) = (shape, order);
        Spec { shape: [a, b, c, d, 1, 1], order: [e, f, g, h, 4, 5], ..Spec::matrix(size, 1, 1) }
    }
    check!(
        spec(4, [1, 21, 3, 3], [0, 1, 3, 2]),
        spec(1, [1, 5, 8, 8], [0, 1, 3, 2]),
        spec(3, [1, 9, 2, 5], [0, 1, 3, 2])
    );
    // Matrices that do not lie end to end, and ones too small for a vector.
    check!(spec(4, [2, 3, 4, 5], [1, 0, 3, 2]), spec(1, [2, 3, 2, 3], [1, 0, 3, 2]));
}

#[test]
fn short_and_narrow_matrices() {
    check!(
        Spec::matrix(1, 21, 40),
        Spec::matrix(1, 50, 9),
        Spec::matrix(1, 17, 15),
        Spec::matrix(1, 16, 15),
        Spec::matrix(1, 33, 8)
    );
    check!(Spec::matrix(2, 3, 40), Spec::matrix(4, 40, 3), Spec::matrix(3, 130, 18), Spec::matrix(72, 5, 6));
}

#[test]
fn matrices_just_over_a_tile() {
    check!(Spec::matrix(1, 16, 32), Spec::matrix(1, 17, 75), Spec::matrix(1, 17, 31), Spec::matrix(1, 33, 18));
    check!(Spec::matrix(2, 9, 67), Spec::matrix(4, 5, 65), Spec::matrix(3, 6, 64), Spec::matrix(1, 34, 13));
}

#[test]
fn batches_and_trivial_orders() {
    check!(
        Spec { shape: [2, 3, 33, 1, 1, 1], order: [0, 2, 1, 3, 4, 5], ..Spec::matrix(1, 1, 1) },
        Spec { shape: [9, 2, 10, 1, 1, 1], order: [2, 1, 0, 3, 4, 5], ..Spec::matrix(4, 1, 1) },
        Spec { shape: [2; 6], order: [5, 4, 3, 2, 1, 0], ..Spec::matrix(2, 1, 1) },
        Spec::matrix(2, 1, 50),
        Spec::matrix(4, 0, 5),
    );
}

#[test]
fn neighbouring_matrices_share_a_vector() {
    struct This;
    impl Case for This {
        const SPEC: Spec = Spec { shape: [21, 2, 3, 1, 1, 1], order: [0, 2, 1, 3, 4, 5], ..Spec::matrix(1, 1, 1) };
    }
    assert!(batch::applies::<Model<16>, Proven<This>>());
    check::<This>();
}

/// Any route gives the right bytes, so only this shows that the fast one is taken.
#[test]
fn the_route_follows_from_the_matrix() {
    macro_rules! route {
        ($size:literal, $rows:literal, $columns:literal) => {{
            struct This;
            impl Case for This {
                const SPEC: Spec = Spec::matrix($size, $rows, $columns);
            }
            let (plan, rows) = (transpose::plan_of::<Proven<This>>(), Planes::<Proven<This>>::ROWS);
            match format!("{:?} {}", rows.direction, rows.runs.len()) {
                route if planes::always_win(&plan) => route,
                route if planes::win_if_wide(&plan) => format!("wide {route}"),
                _ if batch::applies::<Model<16>, Proven<This>>() => "batch".into(),
                _ if staged::applies(&plan) => "staged".into(),
                _ if squares::fit(&plan) && squares::abreast(&plan) => "abreast".into(),
                _ if squares::fit(&plan) => "squares".into(),
                _ => "cells".into(),
            }
        }};
    }
    assert_eq!([route!(1, 3, 99), route!(1, 99, 3), route!(2, 1, 99)], ["Join 3", "Split 3", "Join 1"]);
    assert_eq!([route!(20, 6, 5), route!(20, 5, 5), route!(20, 5, 6)], ["Split 5", "Join 5", "Join 5"]);
    assert_eq!([route!(1, 8, 8), route!(1, 5, 13), route!(20, 4, 4)], ["batch", "Join 5", "cells"]);
    assert_eq!([route!(15, 2, 9), route!(16, 4, 16), route!(16, 4, 17)], ["batch", "squares", "Join 4"]);
    assert_eq!([route!(3, 5, 99), route!(3, 6, 63), route!(3, 17, 17)], ["Join 5", "squares", "squares"]);
    assert_eq!([route!(4, 4, 99), route!(4, 5, 63), route!(9, 17, 17)], ["Join 4", "abreast", "cells"]);
    assert_eq!([route!(1, 15, 99), route!(1, 16, 99), route!(1, 16, 16)], ["Join 15", "abreast", "squares"]);
    assert_eq!([route!(1, 17, 32), route!(1, 17, 31), route!(1, 18, 32)], ["abreast", "squares", "squares"]);
    assert_eq!([route!(8, 3, 9), route!(16, 2, 9), route!(16, 1, 9)], ["batch", "squares", "Join 1"]);
    assert_eq!([route!(1, 99, 8), route!(1, 99, 9), route!(1, 16, 9)], ["Split 8", "squares", "Split 9"]);
    assert_eq!([route!(4, 5, 64), route!(4, 10, 64), route!(4, 11, 64)], ["wide Join 5", "wide Join 10", "squares"]);
    assert_eq!([route!(8, 6, 99), route!(16, 6, 99), route!(4, 99, 6)], ["wide Join 6", "squares", "squares"]);
    assert_eq!([route!(2, 16, 1024), route!(2, 17, 1024), route!(4, 99, 512)], ["squares", "staged", "squares"]);
    assert_eq!([route!(1, 1024, 32), route!(1, 1024, 33), route!(3, 4096, 99)], ["squares", "staged", "squares"]);
    assert_eq!([route!(48, 6, 99), route!(48, 16, 99), route!(64, 6, 99)], ["Join 6", "Join 16", "cells"]);
}
