//! What a macro call runs: it proves the call from the real types of its
//! buffers, and then hands their addresses to a kernel.
//!
//! Every public item here is safe for any caller. The traits are public only in
//! name: no path reaches them from outside, so none can gain an impl.

mod borrow;
mod plan;
mod run;
mod side;
mod unrolled;

pub(crate) use borrow::{Direct, Found, Uninit};
pub(crate) use plan::{Call, Join, Order, Split};
pub(crate) use side::Pair;

pub(crate) mod exports {
    pub use super::borrow::{place, reborrow, source};
    pub use super::plan::{Order, prove};
    pub use super::run::{by_value, into};
    pub use super::side::{Pair, Skip};
    pub use super::unrolled::{Listed, addresses_by_value, addresses_into, filled, prove_listed, ptr};
    pub use crate::proof::ListedCopy;
}
