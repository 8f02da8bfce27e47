//! Adding lengths, which stable Rust cannot do on const parameters.
//!
//! A generated table maps each length up to the limit to four octal digits and
//! back, and the digits are added by a second table. A length that is generic
//! or past the limit makes the sum [`Unknown`].

use super::dims::Len;
use crate::expansion::call::{Pair, Type, ty};
use core::ops::Deref;

pub enum Digit<const D: u8> {}

/// Most significant first. The table names each digit by an alias, as every
/// literal const argument is one more body for the compiler to check.
pub struct Octal<D3, D2, D1, D0>(D3, D2, D1, D0);

pub type Digits<const D3: u8, const D2: u8, const D1: u8, const D0: u8> =
    Octal<Digit<D3>, Digit<D2>, Digit<D1>, Digit<D0>>;

pub trait ToDigits {
    type Digits;
}

pub trait ToLen {
    type Len;
}

pub enum Column<const LEFT: u8, const RIGHT: u8, const CARRY: u8> {}
pub enum Added<const CARRY: u8, const DIGIT: u8> {}

pub trait Add {
    type Sum;
}

tensorcat_macros::length_tables!();

#[rustfmt::skip]
impl<
    Left, Right,
    const L3: u8, const L2: u8, const L1: u8, const L0: u8,
    const R3: u8, const R2: u8, const R1: u8, const R0: u8,
    const S3: u8, const S2: u8, const S1: u8, const S0: u8,
    const C3: u8, const C2: u8, const C1: u8,
> ToDigits for Pair<Left, Right>
where
    Left: ToDigits<Digits = Digits<L3, L2, L1, L0>>,
    Right: ToDigits<Digits = Digits<R3, R2, R1, R0>>,
    Column<L0, R0, 0>: Add<Sum = Added<C1, S0>>,
    Column<L1, R1, C1>: Add<Sum = Added<C2, S1>>,
    Column<L2, R2, C2>: Add<Sum = Added<C3, S2>>,
    Column<L3, R3, C3>: Add<Sum = Added<0, S3>>,
{
    type Digits = Digits<S3, S2, S1, S0>;
}

pub enum Unknown {}

/// A tree of lengths. Method lookup finds its own `total` if the tables cover
/// the tree, and otherwise that of [`Uncounted`].
pub struct Lens<Tree>(Type<Tree>);

pub struct Uncounted;

pub fn lens<Tree>(tree: Type<Tree>) -> Lens<Tree> {
    Lens(tree)
}

impl<Tree: ToDigits<Digits: ToLen>> Lens<Tree> {
    pub fn total(&self) -> Type<<Tree::Digits as ToLen>::Len> {
        ty()
    }
}

impl<Tree> Deref for Lens<Tree> {
    type Target = Uncounted;

    fn deref(&self) -> &Uncounted {
        &Uncounted
    }
}

impl Uncounted {
    pub fn total(&self) -> Type<Unknown> {
        ty()
    }
}
