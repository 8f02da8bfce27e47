//! Small things that every floor uses.

pub(crate) mod extent;
pub(crate) mod message;
pub(crate) mod shape;
pub(crate) mod stride;
pub(crate) mod strided;
pub(crate) mod unchecked;
pub(crate) mod unroll;
