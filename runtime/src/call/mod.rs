//! What a macro call runs: it proves the call from the real types of its
//! buffers, and then hands their addresses to a kernel.
//!
//! Every public item here is safe for any caller. The traits that soundness
//! rests on are `unsafe`, or have no path from outside and so can gain no impl.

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
    pub use super::plan::{Order, Plan, prove};
    pub use super::run::{by_value, into, is_small};
    pub use super::side::{Owned, Pair, Skip};
    pub use super::unrolled::{
        Listed, ListedProof, addresses_by_value, addresses_into, filled, prove_listed, ptr, uninit,
    };
    pub use crate::proof::ListedCopy;
}
