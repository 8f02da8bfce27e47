//! Uses tensorcat from edition 2021 under another name, and re-exports it.

#![no_std]
#![no_implicit_prelude]

use ::renamed as library;
pub use ::renamed::concat as reexported_concat;

#[path = "../strict.rs"]
pub mod strict;
