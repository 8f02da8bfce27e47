//! Each feature against the real crate. `defmt` needs a microcontroller, so
//! `cargo xtask boards` tests it.

mod bytemuck;
mod nalgebra;
mod ndarray;
mod serde;
