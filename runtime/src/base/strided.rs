//! Checking a buffer that is described by a shape and strides.

use crate::base::extent::extent;
use crate::error::{Error, Fault};

/// A description whose rank and shape are those of a tensor.
pub(crate) struct Strided<'a> {
    shape: &'a [usize],
    strides: &'a [usize],
}

pub(crate) fn check_shape(needed: &[usize], found: &[usize]) -> Result<(), Error> {
    if found.len() != needed.len() {
        return Err(Error(Fault::ShapeRank { found: found.len(), needed: needed.len() }));
    }
    match found.iter().zip(needed).enumerate().find(|(_, (found, needed))| found != needed) {
        Some((axis, (&found, &needed))) => Err(Error(Fault::Shape { axis, found, needed })),
        None => Ok(()),
    }
}

impl<'a> Strided<'a> {
    pub(crate) fn new(tensor: &[usize], shape: &'a [usize], strides: &'a [usize]) -> Result<Self, Error> {
        check_shape(tensor, shape)?;
        if strides.len() != shape.len() {
            return Err(Error(Fault::StridesRank { found: strides.len(), needed: shape.len() }));
        }
        Ok(Self { shape, strides })
    }

    /// Checks that the buffer at `data` is laid out exactly as a tensor is.
    pub(crate) fn check_view<T>(&self, data: *const T) -> Result<(), Error> {
        if data.is_null() {
            return Err(Error(Fault::Null));
        }
        if !data.is_aligned() {
            return Err(Error(Fault::Misaligned { address: data.addr(), needed: align_of::<T>() }));
        }
        extent(self.shape, self.strides)?;
        let mut needed = 1usize;
        for (axis, (&len, &found)) in self.shape.iter().zip(self.strides).enumerate().rev() {
            if len != 1 && found != needed && !self.shape.contains(&0) {
                return Err(Error(Fault::NotDense { axis, found, needed }));
            }
            needed = needed.saturating_mul(len);
        }
        Ok(())
    }
}
