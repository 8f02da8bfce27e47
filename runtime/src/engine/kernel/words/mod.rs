//! The kernel for microcontrollers, which have no vectors and a slow `memcpy`.
//!
//! Aligned runs move in multi-word copies, and borders are filled by words. Short
//! runs are packed into words, or written out as single moves.

mod copy;
mod forward;
mod misaligned;
mod pack;
mod rounds;
mod rows;
mod stepping;
mod written_out;

pub(super) use forward::forward;
pub(crate) use rows::{Words, constant_words};

crate::engine::arch::if_microcontroller! {
    pub use copy::copy_nonoverlapping;
    pub use core::ptr::copy_nonoverlapping;
}
