//! The hidden entry points, called from safe code with buffers in roles that no macro gives them.
//!
//! Outside a constant, a proof that fails is a panic with the compiler's message.

#![forbid(unsafe_code)]

use super::exports::*;
use super::{Call, Direct, Found, Join, Length, Roll, Shift, Split, Uninit};
use crate::{Tensor1, Tensor2};
use core::convert::Infallible;
use core::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::string::String;

const WRONG_ROLES: &str = "the buffers are not those of the operation";

/// A value of no size, which safe code must not be able to forge.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Token;

const NONE: &[Infallible; 0] = &[];

type PadBefore<Mode> = Pad<Widths<1>, Widths<0>, Mode>;

/// The result of `$Op` on `$sources`, as a `$Value`, or else the proof's message.
macro_rules! by_value {
    ($Op:ty, $parts:literal, $T:ty, [$from:literal => $to:literal], $sources:expr => $Value:ty) => {
        outcome(|| at_run_time::<Call<$Op, $T, $from, $to>, _, $Value, $parts>(prove(), ty(), $sources, 1))
    };
}

fn outcome<Value>(call: impl FnOnce() -> Value) -> Result<Value, String> {
    catch_unwind(AssertUnwindSafe(call)).map_err(|panic| *panic.downcast().unwrap())
}

#[track_caller]
fn assert_refused<Value>(outcome: Result<Value, String>, expected: &str) {
    let message = outcome.err().expect("the call was accepted");
    assert!(message.contains(expected), "{message}");
}

#[test]
fn the_value_of_a_pad_is_one_element() {
    let padded = by_value!(PadBefore<WithValue>, 2, Token, [1 => 1], Pair(&[Token; 0], Value(&Token)) => [Token; 1]);
    assert_eq!(padded, Ok([Token]));

    macro_rules! refuse {
        ($T:ty, $none:expr, $value:expr) => {
            assert_refused(by_value!(PadBefore<WithValue>, 2, $T, [1 => 1], Pair($none, $value) => [$T; 1]), WRONG_ROLES)
        };
    }
    let (empty, byte) = (Tensor1::<u8, 0>::new([]), Tensor1::new([0u8]));
    refuse!(Infallible, NONE, NONE);
    refuse!(Token, &[Token; 0], &[Token; 0]);
    refuse!(u8, &[0; 0], &[0; 0]);
    refuse!(u8, &[0; 0], &[0; 2]);
    refuse!(Infallible, NONE, &Tensor1::ref_from_array(NONE).window::<0>([0]).unwrap());
    refuse!(Infallible, NONE, &empty.mapped(|_| -> Infallible { unreachable!() }));
    refuse!(u8, &[0; 0], &byte.mapped(|byte| byte));
}

#[test]
fn no_operation_makes_an_element_from_an_empty_axis() {
    type One = [Infallible; 1];
    assert_refused(by_value!(PadBefore<WithEdge>, 1, Infallible, [1 => 1], NONE => One), "has no edge");
    assert_refused(by_value!(PadBefore<WithReflection>, 1, Infallible, [1 => 1], NONE => One), "does not fit");
    assert_refused(by_value!(Join<0, 2>, 2, Infallible, [1 => 1], Pair(NONE, NONE) => One), "add up to length 0");
    assert_refused(by_value!(Join<0, 1>, 1, Infallible, [1 => 2], NONE => [One; 1]), "needs length 1");
    assert_refused(by_value!(Split<0, 1>, 1, Infallible, [1 => 1], NONE => One), "add up to length 1");
    assert_refused(by_value!(Order<0>, 1, Infallible, [1 => 1], NONE => One), "but needs 0");
    assert_refused(by_value!(Order<1, 0>, 1, Infallible, [1 => 1], NONE => One), "but needs 0");
    assert_refused(by_value!(Roll<0>, 1, Infallible, [1 => 1], NONE => One), "but needs 0");
    let rows = &Tensor2::<Infallible, 1, 0>::new([[]]);
    assert_refused(by_value!(Join<0, 1>, 1, Infallible, [2 => 2], rows => [One; 1]), "needs length 1");
}

#[test]
fn the_buffers_are_counted() {
    assert_refused(by_value!(Join<0, 2>, 2, u8, [1 => 1], &[0] => [u8; 1]), WRONG_ROLES);
    assert_refused(by_value!(Join<0, 1>, 1, u8, [1 => 1], &[0] => ([u8; 1], [u8; 1])), WRONG_ROLES);
    assert_refused(by_value!(Split<0, 1>, 1, u8, [1 => 1], Pair(&[0], &[0]) => [u8; 1]), WRONG_ROLES);
}

#[test]
fn a_shift_needs_a_window_that_holds_elements() {
    assert_refused(by_value!(Shift<0>, 1, Infallible, [1 => 1], NONE => [Infallible; 1]), WRONG_ROLES);
    let mut window = MaybeUninit::<[Infallible; 1]>::uninit();
    let window = target(ty::<Found<[Infallible; 1], Uninit, ()>>(), &mut window);
    assert_refused(
        outcome(|| into::<Call<Shift<0>, Infallible, 1, 1>, _, _, 1>(prove(), ty(), NONE, 0, window)),
        WRONG_ROLES,
    );
}

#[test]
fn only_a_part_of_a_split_may_be_skipped() {
    enum One {}
    impl Length for One {
        const LEN: usize = 1;
    }
    let skipped = || skip(ty::<One>());
    assert_refused(
        outcome(|| into::<Call<Order<0>, u8, 1, 1>, _, _, 1>(prove(), ty(), &[7], 0, skipped())),
        WRONG_ROLES,
    );
    assert_refused(
        outcome(|| into::<Call<Join<0, 1>, u8, 1, 1>, _, _, 1>(prove(), ty(), &[7], 0, skipped())),
        WRONG_ROLES,
    );

    let mut second = [0];
    let places = Pair(skipped(), target(ty::<Found<[u8; 1], Direct, ()>>(), &mut second));
    into::<Call<Split<0, 2>, u8, 1, 1>, _, _, 2>(prove(), ty(), &[7, 8], 0, places);
    assert_eq!(second, [8]);
}
