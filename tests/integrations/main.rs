//! Each feature against the real crate.

mod bytemuck;
mod defmt;
mod nalgebra;
mod ndarray;
mod serde;
