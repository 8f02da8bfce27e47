//! The code that moves bytes. It knows runs and strides, never ranks or macros.
//!
//! # Safety
//!
//! Every `unsafe fn` here that takes a [`Task`] has this one contract. Each
//! address it is given points to a buffer that:
//!
//! - has the size that the task gives it (a part that is not kept has none);
//! - is aligned for the task's elements;
//! - is valid for reading if it is a source, and for writing if it is a target;
//! - overlaps no other buffer if it is a target.
//!
//! In return, the function fills the targets and touches nothing else. Bytes
//! move only as `MaybeUninit`, so padding and pointers come through whole.

#[allow(dead_code, reason = "some processors have no vectors")]
mod choose;
mod gather;
mod interleave;
mod path;
mod plain;
mod runs;
mod table;
#[cfg(test)]
mod tests;
mod transpose;
mod unroll;
mod vector;
mod words;

pub use table::{Direction, Ends, Rows, Run, Table};
pub use transpose::{Loop, Transposition};

#[cfg(not(all(target_os = "none", target_pointer_width = "32")))]
pub use core::ptr::copy_nonoverlapping;
#[cfg(all(target_os = "none", target_pointer_width = "32"))]
pub use words::copy_nonoverlapping;

use path::Path;

/// Whether the target is a microcontroller, with no vectors and a slow `memcpy`.
const MICROCONTROLLER: bool = cfg!(all(target_os = "none", target_pointer_width = "32"));

/// Proven work, known at compile time.
pub trait Task {
    const ROWS: Rows<'static>;
    /// Takes the place of the rows, from the whole to the only part.
    const TRANSPOSITION: Option<Transposition> = None;
}

/// Does a task in a way that also works in constants.
///
/// # Safety
///
/// See the [module](self).
#[inline(always)]
pub(crate) const unsafe fn constant<W: Task, const N: usize>(ends: Ends<N>) {
    // SAFETY: the contract is passed on.
    unsafe {
        if const { W::TRANSPOSITION.is_some() } {
            plain::transpose::<W>(ends.whole, ends.parts[0]);
        } else if const { MICROCONTROLLER } {
            words::constant::<W, N>(ends);
        } else {
            plain::rows::<W, N>(ends);
        }
    }
}

/// Joins or splits as fast as this processor can.
///
/// # Safety
///
/// See the [module](self).
#[inline(always)]
pub(crate) unsafe fn rows<W: Task, const N: usize>(ends: Ends<N>) {
    // SAFETY: the contract is passed on, and `best` is a path that runs here.
    unsafe {
        if const { MICROCONTROLLER } {
            words::rows::<W, N>(ends);
        } else if const { runs::is_plain(&W::ROWS) } {
            plain::rows::<W, N>(ends);
        } else {
            Path::best().rows::<W, N>(ends);
        }
    }
}

/// Permutes as fast as this processor can.
///
/// # Safety
///
/// See the [module](self).
#[inline(always)]
pub(crate) unsafe fn transpose<W: Task>(source: *mut u8, target: *mut u8) {
    // SAFETY: the contract is passed on, and `best` is a path that runs here.
    unsafe { transpose::run::<W>(Path::best(), source, target) }
}
