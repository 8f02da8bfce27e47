//! Views: a pointer, and strides that are mostly in its type.
//!
//! Each way to make one checks its own bounds, from the real types, so that a
//! view's indices always lead to distinct, valid elements.

mod borrowed;
mod cut;
mod dense;
mod elements;
mod iter;
mod operand;
mod raw;
mod slice;
mod split;
mod strides;
mod window;

pub use borrowed::{View, ViewMut};
pub(crate) use cut::Take;
pub(crate) use operand::Shared;
pub(crate) use strides::RowMajor;
pub use strides::Strides;

pub(crate) mod exports {
    pub use super::cut::{Bound::*, Cut, Take::*};
    pub use super::operand::temporary;
    pub use super::split::Partition;
    pub use super::strides::By;
}
