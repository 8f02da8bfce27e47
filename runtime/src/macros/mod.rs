//! The public macros. Each hands `$crate` to the generator, so that it
//! works through a renamed dependency or a re-export.

mod joins;
mod pad_shift_roll;
mod views;
