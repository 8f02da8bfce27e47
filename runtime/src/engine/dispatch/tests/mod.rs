//! Every kernel, on every path that this machine has and on models of the others, against the oracle.
//!
//! A kernel is built for its task at compile time, so the cases are constants.

mod judge;
mod maps;
mod model;

use super::copies::{ConstUnit, Copies, constant_on, scalar_entry};
use super::description::{ConstDescription, PlanOf, UpTo};
use super::guess::entry;
use super::roll::wrapped;
use super::stages::{Best, PlainLoops, PlanEntry, StageHandler, stages};
use crate::base::message::Message;
use crate::engine::arch::{self, Multiversioned};
use crate::engine::arch::{ScalarUnit, Unit, WordUnit};
use crate::engine::kernel::{Converters, Interpreted, Memory, Unconverted};
use crate::engine::plan::tests::{Case, Cutting, MAX_SLOTS, roll_amount};
use crate::engine::plan::{Border, Buffers, ConstNests, Grouping, MAX_MIXED, Nest, Operation, Plan};
use crate::engine::select::needs_plain_loops;
use crate::engine::select::tests::SSE2;
use core::marker::PhantomData;
use model::Model;

const DENSE: Cutting = Cutting::DENSE;

/// A target with no vectors.
enum NoVectorUnit<const CONSTANT: bool, const INTERLEAVES: bool> {}

impl<const CONSTANT: bool, const INTERLEAVES: bool> ConstUnit for NoVectorUnit<CONSTANT, INTERLEAVES> {
    const UNIT: Unit = Unit::Scalar(ScalarUnit { constant: CONSTANT, interleaves: INTERLEAVES, ..SSE2 });
}

enum Microcontroller<const CONSTANT: bool, const UNALIGNED: bool> {}

impl<const CONSTANT: bool, const UNALIGNED: bool> ConstUnit for Microcontroller<CONSTANT, UNALIGNED> {
    const UNIT: Unit = Unit::Words(WordUnit { constant: CONSTANT, unaligned: UNALIGNED, is_arm: true });
}

/// The plain loops, wherever they can take a stage.
enum Floor {}

impl StageHandler for Floor {
    unsafe fn stage<S: ConstNests>(memory: Memory, moved_by: usize) {
        let entry: Option<unsafe fn((Memory, usize))> =
            const { if S::NESTS.len() <= MAX_MIXED { Some(PlainLoops::<S, Unconverted>::scalar) } else { None } };
        // SAFETY: the caller's promise is the one needed.
        unsafe {
            entry.map_or_else(|| Best::<Unconverted>::stage::<S>(memory, moved_by), |entry| entry((memory, moved_by)))
        }
    }
}

/// `memory` must hold the buffers of `D`.
unsafe fn by<D: ConstDescription, R: StageHandler>(memory: Memory) {
    // SAFETY: the caller's promise is passed on, and the amount is less than the axis.
    unsafe { (const { entry::<D, R>() })(memory, roll_amount(&D::OPERATION, D::BUFFERS.whole)) }
}

/// As [`by`], nest by nest, as an unoptimised build has them.
unsafe fn interpret<D: ConstDescription, C: Converters>(memory: Memory) {
    struct Ungrouped<D>(PhantomData<D>);
    impl<D: ConstDescription> Ungrouped<D> {
        const PLAN: &'static Result<Plan<MAX_SLOTS>, Message> =
            &Plan::new(&D::OPERATION, &D::BUFFERS, Grouping::Interpreted);
    }
    impl<D: ConstDescription> ConstNests for Ungrouped<D> {
        const NESTS: &'static [Nest] = if let Ok(plan) = Self::PLAN { plan.nests() } else { unreachable!() };
    }
    struct Interpreter<C>(PhantomData<C>);
    impl<C: Converters> StageHandler for Interpreter<C> {
        unsafe fn stage<S: ConstNests>(memory: Memory, up: usize) {
            // SAFETY: the caller's promise is the one needed.
            unsafe { (const { Interpreted::<S>::entry::<C>() })((memory, up)) }
        }
    }
    // SAFETY: as in `by`.
    unsafe {
        (const { stages::<Ungrouped<D>, Interpreter<C>>() })(memory, roll_amount(&D::OPERATION, D::BUFFERS.whole))
    }
}

macro_rules! paths {
    ($($Path:ident: $run:expr;)+) => {
        $(
            enum $Path {}

            impl StageHandler for $Path {
                unsafe fn stage<S: ConstNests>(memory: Memory, moved_by: usize) {
                    unsafe fn by_kernel<S: ConstNests>(memory: Memory, _: usize) {
                        // SAFETY: the caller's promise is passed on, and each path runs here.
                        unsafe { $run(memory) }
                    }
                    let entry: PlanEntry = const { if needs_plain_loops(S::NESTS) { Floor::stage::<S> } else { by_kernel::<S> } };
                    // SAFETY: the caller's promise is the one needed.
                    unsafe { entry(memory, moved_by) }
                }
            }
        )+

        fn check<D: ConstDescription>(case: &Case) {
            judge::check(case, &[$((stringify!($Path), by::<D, $Path>)),+]);
            judge::check(case, &[("the best", by::<D, Best<Unconverted>>), ("plain loops", by::<D, Floor>), ("the interpreter", interpret::<D, Unconverted>)]);
            if !matches!(case.operation, Operation::Shift(_) | Operation::Roll(_)) {
                judge::check(case, &[
                    ("a constant", constant_on::<PlanOf<D>, NoVectorUnit<true, true>>),
                    ("a constant on a microcontroller", constant_on::<PlanOf<D>, Microcontroller<true, true>>),
                    ("a constant with aligned words", constant_on::<PlanOf<D>, Microcontroller<true, false>>),
                ]);
            }
        }
    };
}

paths! {
    Widest: arch::with_best::<Copies<S>>;
    Narrow: arch::with_narrow::<Copies<S>>;
    Model16: Copies::<S>::vectors::<Model<16>>;
    Model64: Copies::<S>::vectors::<Model<64>>;
    NoVectors: (const { scalar_entry::<S, NoVectorUnit<false, false>>() });
    Words: (const { scalar_entry::<S, Microcontroller<false, true>>() });
    AlignedWords: (const { scalar_entry::<S, Microcontroller<false, false>>() });
}

macro_rules! check {
    ($($case:expr),+ $(,)?) => {$({
        const CASE: &Case = &$case;
        enum This {}
        impl ConstDescription for This {
            const OPERATION: Operation = CASE.operation;
            const BUFFERS: Buffers<'static> = CASE.buffers();
            type Capacity = UpTo<MAX_SLOTS>;
        }
        check::<This>(CASE);
    })+};
}

#[test]
fn seeded_cases() {
    macro_rules! seeds {
        ($($seed:literal)+) => { check!($(Case::large($seed)),+) };
    }
    seeds!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30);
    check!(Case::small(1), Case::small(2), Case::small(3), Case::permute(2, &[2; 6], &[5, 4, 3, 2, 1, 0], DENSE));
}

#[test]
fn sources_that_overlap() {
    macro_rules! seeds {
        ($($seed:literal)+) => { check!($(Case::large($seed).overlapping($seed)),+) };
    }
    seeds!(31 32 33 34 35 36 37 38);
    // The cells of a row add up to its span, and yet leave gaps.
    const fn frames_of_frames(gaps: Cutting) -> Case {
        let mut case = Case::permute(1, &[90, 3, 3], &[0, 1, 2], gaps);
        case.all[1].end.may_overlap = true;
        (case.all[1].strides[0].by, case.all[1].strides[1].by, case.all[1].strides[2].by) = (8, 2, 2);
        case
    }
    check!(frames_of_frames(DENSE), frames_of_frames(DENSE.foreign()));
}

#[test]
fn dense_rows() {
    check!(
        Case::rows(false, 1, 77, &[3, 1]),
        Case::rows(true, 1, 70, &[3, 1]).skipping(1),
        Case::rows(true, 2, 67, &[3, 3])
    );
    check!(Case::rows(false, 1, 5, &[64, 420]), Case::rows(true, 1, 3, &[2100, 3]), Case::rows(false, 72, 2, &[1, 2]));
    check!(
        Case::rows(false, 4, 0, &[1, 2]),
        Case::rows(false, 1, 35, &[1; 19]),
        Case::rows(false, 1, 41, &[7, 3, 2, 1])
    );
}

#[test]
fn equal_planes() {
    check!(Case::rows(false, 1, 77, &[1; 4]), Case::rows(false, 4, 19, &[1; 16]), Case::rows(true, 2, 21, &[1; 8]));
    check!(Case::rows(true, 8, 5, &[1; 4]), Case::rows(false, 1, 33, &[1; 9]), Case::rows(false, 2, 17, &[1; 5]));
}

#[test]
fn structures() {
    check!(Case::rows(false, 2, 45, &[1, 2, 1]), Case::rows(false, 4, 23, &[1, 3]), Case::rows(false, 8, 9, &[2, 2]));
    check!(
        Case::rows(true, 1, 99, &[1, 3]),
        Case::rows(true, 2, 45, &[2, 1, 1]).skipping(0),
        Case::rows(true, 4, 23, &[1, 1])
    );
}

#[test]
fn mirrored_structures() {
    const MIRRORED: Cutting = DENSE.step(0, -1);
    check!(
        Case::permute(1, &[77, 4], &[1, 0], MIRRORED),
        Case::permute(2, &[45, 2], &[1, 0], MIRRORED.pad(1, 1)),
        Case::permute(4, &[3, 23], &[1, 0], DENSE.step(1, -1)),
        Case::new(Operation::Join(1)).with(8, &[9, 3], DENSE).with(8, &[9, 2], MIRRORED.pad(1, 2)).with(
            8,
            &[9, 1],
            DENSE
        ),
    );
}

#[test]
fn squares() {
    check!(
        Case::transpose(1, 35, 70),
        Case::transpose(2, 17, 9),
        Case::transpose(4, 135, 21),
        Case::transpose(8, 5, 11)
    );
    check!(
        Case::transpose(16, 5, 6),
        Case::transpose(1, 50, 9),
        Case::transpose(1, 17, 75),
        Case::transpose(1, 33, 18)
    );
    check!(
        Case::transpose(3, 6, 13),
        Case::transpose(5, 35, 17),
        Case::transpose(9, 18, 17),
        Case::transpose(72, 5, 6)
    );
}

#[test]
#[cfg_attr(miri, ignore = "too large to interpret")]
fn rows_that_collide_in_the_cache() {
    check!(Case::permute(4, &[19, 40], &[1, 0], DENSE.pad(1, 984).given(1)));
    check!(
        Case::transpose(4, 19, 1024),
        Case::transpose(1, 4096, 9),
        Case::permute(1, &[35, 1024], &[1, 0], DENSE.step(1, -1))
    );
    check!(Case::permute(4, &[16, 64, 16], &[2, 1, 0], DENSE), Case::permute(4, &[9, 1024, 3], &[2, 1, 0], DENSE));
}

#[test]
fn small_loops() {
    check!(Case::permute(4, &[21, 3, 3], &[0, 2, 1], DENSE), Case::permute(3, &[9, 2, 5], &[0, 2, 1], DENSE));
    check!(Case::permute(1, &[2, 70, 3], &[0, 1, 2], DENSE.step(2, -1).pad(2, 1).given(1)));
}

/// Each case once with gaps that may be read, and once with gaps that may not.
macro_rules! with_either_owner {
    ($($size:literal, $shape:expr, $axes:expr, $cutting:expr;)+) => {
        check!($(Case::permute($size, &$shape, &$axes, $cutting), Case::permute($size, &$shape, &$axes, $cutting.foreign())),+)
    };
}

#[test]
fn sources_with_gaps() {
    with_either_owner! {
        1, [70, 3], [0, 1], DENSE.pad(1, 1);
        1, [70, 3], [1, 0], DENSE.pad(1, 1).step(0, -1);
        3, [21, 22], [1, 0], DENSE.pad(1, 2);
        3, [21, 22], [1, 0], DENSE.step(0, -1).step(1, -1);
        1, [40, 12], [1, 0], DENSE.pad(1, 2);
        9, [18, 17], [1, 0], DENSE.pad(1, 1);
    }
}

#[test]
fn rows_that_fill_only_a_lane() {
    check!(
        Case::permute(1, &[5, 16, 4], &[2, 0, 1], DENSE.pad(1, 1).given(1).foreign()),
        Case::permute(1, &[3, 27, 3], &[0, 2, 1], DENSE.step(1, -1)),
        Case::permute(2, &[9, 11], &[0, 1], DENSE.step(1, 2).given(1)),
    );
}

#[test]
fn targets_with_gaps() {
    const fn join(cutting: Cutting) -> Case {
        Case::new(Operation::Join(1)).with(1, &[70, 5], cutting).with(1, &[70, 3], DENSE).with(1, &[70, 2], DENSE)
    }
    const fn planes(size: usize, count: usize, cutting: Cutting) -> Case {
        Case::new(Operation::Permute([1, 0, 2, 3, 4, 5])).with(size, &[70, count], cutting).with(
            size,
            &[count, 70],
            DENSE,
        )
    }
    check!(
        planes(1, 3, DENSE.pad(1, 1)),
        planes(1, 3, DENSE.pad(1, 1).foreign()),
        planes(2, 2, DENSE.step(1, 2)),
        planes(4, 1, DENSE.pad(1, 2))
    );
    check!(
        join(DENSE.pad(1, 1).foreign()),
        join(DENSE.pad(1, 1)),
        join(DENSE.step(1, -1)),
        join(DENSE.given(1).pad(1, 3))
    );
    check!(Case::new(Operation::Permute([1, 0, 2, 3, 4, 5])).with(3, &[22, 21], DENSE.pad(1, 1).given(1)).with(
        3,
        &[21, 22],
        DENSE
    ));
}

#[test]
fn erased_strides() {
    check!(
        Case::permute(1, &[3, 70, 3], &[2, 0, 1], DENSE.pad(1, 2).given(3)),
        Case::permute(4, &[20, 9], &[1, 0], DENSE.given(2))
    );
    check!(Case::permute(2, &[20, 9], &[0, 1], DENSE.step(1, 2).given(2)));
    check!(Case::permute(1, &[99, 3], &[0, 1], DENSE.step(1, -1).given(2).foreign()));
}

#[test]
fn borders() {
    const fn pad(size: usize, widths: [usize; 3], border: Border) -> Case {
        let [height, width, depth] = widths;
        let case =
            Case::new(Operation::Pad([[height, width, 0, 0, 0, 0], [height, width + 1, depth, 0, 0, 0]], border))
                .with(size, &[3 + 2 * height, 41 + 2 * width, 3 + depth], DENSE)
                .with(size, &[3, 40, 3], DENSE);
        if matches!(border, Border::Value) { case.with(size, &[1], DENSE) } else { case }
    }
    check!(pad(1, [0, 0, 1], Border::Value), pad(1, [1, 21, 0], Border::Value), pad(4, [1, 7, 0], Border::Value));
    check!(pad(3, [2, 9, 0], Border::Value), pad(1, [1, 30, 0], Border::Edge), pad(2, [2, 2, 2], Border::Reflect));
}

#[test]
fn slides() {
    const fn shift(size: usize, axis: usize, new: usize, cutting: Cutting) -> Case {
        let mut operand = [9, 44];
        operand[axis] = new;
        Case::new(Operation::Shift(axis)).with(size, &[9, 44], cutting).with(size, &operand, DENSE)
    }
    check!(shift(1, 0, 1, DENSE), shift(1, 1, 4, DENSE), shift(4, 1, 30, DENSE), shift(1, 1, 1, DENSE.pad(1, 4)));
    check!(shift(1, 1, 41, DENSE.pad(1, 4)), shift(4, 1, 40, DENSE));
    check!(shift(2, 0, 2, DENSE.step(0, -1)), shift(2, 1, 3, DENSE.step(1, -1).given(2)));
}

#[test]
fn runs_that_start_between_words() {
    check!(
        Case::rows(false, 1, 5, &[17, 38, 21]),
        Case::rows(true, 1, 4, &[2, 67, 19]),
        Case::rows(true, 2, 5, &[9, 41])
    );
    const fn pad(size: usize, before: usize, after: usize) -> Case {
        Case::new(Operation::Pad([[1, before, 0, 0, 0, 0], [1, after, 0, 0, 0, 0]], Border::Value))
            .with(size, &[5, before + 20 + after], DENSE)
            .with(size, &[3, 20], DENSE)
            .with(size, &[1], DENSE)
    }
    check!(
        Case::permute(1, &[8, 5], &[0, 1], DENSE.pad(1, 7)),
        Case::permute(2, &[8, 7], &[0, 1], DENSE.pad(1, 2).given(1))
    );
    check!(pad(1, 18, 42), pad(1, 9, 11), pad(2, 5, 7), pad(2, 9, 8));
}

#[test]
fn transposes_in_two_steps() {
    check!(
        Case::permute(1, &[70, 45, 3], &[2, 1, 0], DENSE.pad(2, 1).step(0, -1).given(1)),
        Case::permute(1, &[20, 37, 3], &[1, 0, 2], DENSE.step(2, -1)),
        Case::permute(2, &[33, 50], &[1, 0], DENSE.step(1, -2)),
        Case::permute(1, &[14, 11, 14, 3], &[1, 3, 0, 2], DENSE),
        Case::permute(1, &[70, 11, 3], &[2, 1, 0], DENSE.pad(1, 1).given(1).foreign()),
        Case::permute(2, &[6, 23, 40], &[2, 1, 0], DENSE.step(2, -1).pad(2, 1).foreign()),
    );
}

#[test]
fn rolls() {
    const fn roll(size: usize, shape: &[usize], axis: usize, target: Cutting, source: Cutting) -> Case {
        Case::new(Operation::Roll(axis)).with(size, shape, target).with(size, shape, source)
    }
    check!(
        roll(1, &[9, 3], 1, DENSE, DENSE.pad(1, 1).foreign()),
        roll(2, &[5, 13], 1, DENSE.step(1, -1), DENSE.step(1, -1).given(1)),
        roll(4, &[7, 40], 0, DENSE, DENSE),
        roll(1, &[3, 21], 1, DENSE.pad(1, 2).foreign(), DENSE.step(1, 2)),
        roll(1, &[61, 24, 3], 0, DENSE, DENSE.step(2, -1)),
        roll(1, &[3, 61], 1, DENSE, DENSE.step(1, -1)),
        roll(1, &[2, 5, 17], 2, DENSE.pad(1, 1).foreign(), DENSE.pad(1, 2).foreign()),
        roll(2, &[6, 5], 1, DENSE.step(0, -1).step(1, -1), DENSE.step(0, -1).step(1, -1)),
    );
}

#[test]
fn an_amount_wraps_alike_with_and_without_a_division() {
    for (by, len) in
        (-70..70).chain([isize::MIN, isize::MAX]).flat_map(|by| [1, 2, 3, 19, 64, usize::MAX / 2].map(|len| (by, len)))
    {
        let found = [NoVectorUnit::<false, false>::UNIT, Microcontroller::<false, false>::UNIT]
            .map(|unit| wrapped(by, len, unit));
        assert_eq!(found, [by.rem_euclid(len as isize) as usize; 2], "{by} on {len}");
    }
}
