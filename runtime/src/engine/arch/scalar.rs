//! What plain Rust compiles to on this target.

use super::target::{INTERLEAVES, MICROCONTROLLER, UNALIGNED_WORDS};
use crate::engine::arch::Unit;

pub(crate) const fn scalar_unit(constant: bool) -> Unit {
    match MICROCONTROLLER {
        true => Unit::Words { constant, unaligned: UNALIGNED_WORDS },
        false => Unit::Scalar { constant, interleaves: INTERLEAVES },
    }
}
