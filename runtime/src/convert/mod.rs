//! What becomes of elements on their way: closures and quantisation.

pub(crate) mod mapped;
pub(crate) mod quantization;
