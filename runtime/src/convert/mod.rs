//! What becomes of elements on their way: closures, quantisation and half floats.

mod any_rank;
pub(crate) mod half;
pub(crate) mod mapped;
pub(crate) mod quantization;
mod requantize;
