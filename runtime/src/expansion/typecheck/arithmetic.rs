//! Subtracting, comparing and dividing lengths, on the digits of [`super::sum`].

use super::sum::{Add, Added, Column, Digit, Digits, ToDigits};
use crate::expansion::call::{Pair, Type, ty};

/// Wraps round if `Right` is the larger.
pub struct Minus<Left, Right>(Left, Right);

/// 1 if `Left` is at least `Right`, and otherwise 0.
pub struct AtLeast<Left, Right>(Left, Right);

/// Rounds down. The divisor is from 1 to 8.
pub struct Divided<Dividend, const BY: usize>(Dividend);

/// A number above every length that the tables cover.
pub enum Huge {}

impl ToDigits for Huge {
    type Digits = Digits<7, 0, 0, 0>;
}

pub trait Complement {
    type Digit;
}

/// One step of a long division, whose `Result` is the remainder and a digit.
pub enum Share<const BY: usize, const REMAINDER: u8, const DIGIT: u8> {}

pub trait Divide {
    type Result;
}

tensorcat_macros::arithmetic_tables!();

pub trait Subtract {
    type Digits;
    type NoBorrow;
}

// Adds the complement and 1.
#[rustfmt::skip]
impl<
    Left, Right,
    const L3: u8, const L2: u8, const L1: u8, const L0: u8,
    const R3: u8, const R2: u8, const R1: u8, const R0: u8,
    const N3: u8, const N2: u8, const N1: u8, const N0: u8,
    const S3: u8, const S2: u8, const S1: u8, const S0: u8,
    const C4: u8, const C3: u8, const C2: u8, const C1: u8,
> Subtract for Minus<Left, Right>
where
    Left: ToDigits<Digits = Digits<L3, L2, L1, L0>>,
    Right: ToDigits<Digits = Digits<R3, R2, R1, R0>>,
    Digit<R0>: Complement<Digit = Digit<N0>>,
    Digit<R1>: Complement<Digit = Digit<N1>>,
    Digit<R2>: Complement<Digit = Digit<N2>>,
    Digit<R3>: Complement<Digit = Digit<N3>>,
    Column<L0, N0, 1>: Add<Sum = Added<C1, S0>>,
    Column<L1, N1, C1>: Add<Sum = Added<C2, S1>>,
    Column<L2, N2, C2>: Add<Sum = Added<C3, S2>>,
    Column<L3, N3, C3>: Add<Sum = Added<C4, S3>>,
{
    type Digits = Digits<S3, S2, S1, S0>;
    type NoBorrow = Digits<0, 0, 0, C4>;
}

impl<Left, Right> ToDigits for Minus<Left, Right>
where
    Self: Subtract,
{
    type Digits = <Self as Subtract>::Digits;
}

impl<Left, Right> ToDigits for AtLeast<Left, Right>
where
    Minus<Left, Right>: Subtract,
{
    type Digits = <Minus<Left, Right> as Subtract>::NoBorrow;
}

#[rustfmt::skip]
impl<
    Dividend, const BY: usize,
    const D3: u8, const D2: u8, const D1: u8, const D0: u8,
    const Q3: u8, const Q2: u8, const Q1: u8, const Q0: u8,
    const R3: u8, const R2: u8, const R1: u8, const R0: u8,
> ToDigits for Divided<Dividend, BY>
where
    Dividend: ToDigits<Digits = Digits<D3, D2, D1, D0>>,
    Share<BY, 0, D3>: Divide<Result = Added<R3, Q3>>,
    Share<BY, R3, D2>: Divide<Result = Added<R2, Q2>>,
    Share<BY, R2, D1>: Divide<Result = Added<R1, Q1>>,
    Share<BY, R1, D0>: Divide<Result = Added<R0, Q0>>,
{
    type Digits = Digits<Q3, Q2, Q1, Q0>;
}

pub fn plus<Left, Right>(_: Type<Left>, _: Type<Right>) -> Type<Pair<Left, Right>> {
    ty()
}

pub fn minus<Left, Right>(_: Type<Left>, _: Type<Right>) -> Type<Minus<Left, Right>> {
    ty()
}

pub fn at_least<Left, Right>(_: Type<Left>, _: Type<Right>) -> Type<AtLeast<Left, Right>> {
    ty()
}

pub fn divided<const BY: usize, Dividend>(_: Type<Dividend>) -> Type<Divided<Dividend, BY>> {
    ty()
}
