//! The public API, one topic to a module.

mod concat;
mod elements;
mod family;
mod names;
mod strided;
mod tensor;
