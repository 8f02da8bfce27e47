//! The shape that an operand or a destination needs: that of a model, but for
//! the length on one axis.

use super::dims::{Axis, Len};
use super::sum::Unknown;
use crate::expansion::call::{Type, ty};

/// The model's own length.
pub enum Same {}

pub const SAME_LEN: Type<Same> = ty();
pub const ANY_LEN: Type<Unknown> = ty();

/// Implemented by what stands for the length on `AXIS`.
pub trait Needs<const AXIS: usize, Found, Model> {
    type Dims;
}

impl<Found, Model, const AXIS: usize> Needs<AXIS, Found, Model> for Same {
    type Dims = Model;
}

impl<Found, Model: Axis<AXIS>, const AXIS: usize, const N: usize> Needs<AXIS, Found, Model> for Len<N> {
    type Dims = Model::Replaced<N>;
}

/// An unknown sum is taken on trust here, and left to the proof.
impl<Found, Model, const AXIS: usize, const N: usize> Needs<AXIS, Found, Model> for Unknown
where
    Found: Axis<AXIS, Len = Len<N>>,
    Model: Axis<AXIS>,
{
    type Dims = Model::Replaced<N>;
}
