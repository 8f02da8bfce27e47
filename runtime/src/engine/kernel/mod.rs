//! The code that moves bytes. It knows runs and strides, never ranks or macros.
//!
//! # Safety
//!
//! Every `unsafe fn` here that takes a choice or nests as a type has this one contract:
//!
//! - The choice is what `select` chose for a stage of a proven plan, and the
//!   function is the kernel that it names. The processor supports any vector it names.
//! - The [`Memory`] holds the buffers that the plan was proven for, aligned for
//!   their elements. A roll's amount is less than its axis. Sources are valid for reading. Targets are valid for
//!   writing, and overlap no other buffer.
//!
//! In return, the function copies every cell of the stage. It reads between
//! cells only where a run `reads_gaps`, and changes only cells of the plan.
//! Bytes move only as `MaybeUninit`, so padding and pointers come through whole.

mod blocked;
mod convert;
mod converters;
mod cursors;
mod fields;
mod gather;
mod interleave;
mod interpret;
mod memory;
mod plain;
mod runs;
mod scratch;
mod single;
mod slide;
mod tiles;
mod walk;
mod words;
mod zip;

pub(crate) use blocked::{BlockedMap, ConstBlocks, Translate, TwoSteps};
pub use convert::Convert;
pub(crate) use convert::Table;
pub use converters::{Both, Converted, Converters, Unconverted};
pub(crate) use converters::{WithConverter, with_converter};
pub(crate) use cursors::ConstChoice;
pub(crate) use fields::Fields;
pub(crate) use gather::Gather;
pub(crate) use interleave::Interleave;
pub(crate) use interpret::Interpreted;
pub use memory::Memory;
pub(crate) use memory::Pointers;
pub(crate) use plain::Plain;
pub(crate) use runs::{Runs, runs};
pub(crate) use slide::Slide;
pub(crate) use tiles::{Cells, Squares, ViaScratch, cells};
pub(crate) use walk::walk;
pub(crate) use words::{Words, constant_words, copy_stretch};

pub use words::copy_nonoverlapping;
