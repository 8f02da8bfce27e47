//! Logging from firmware. A tensor prints as nested lists.

use crate::Error;
use crate::tensor::*;
use defmt::{Format, Formatter};

macro_rules! define {
    ($Tensor:ident, $rank:literal, [$($LEN:ident),+], $Array:ty) => {
        impl<T: Format, $(const $LEN: usize,)+ Names> Format for $Tensor<T, $($LEN,)+ Names> {
            fn format(&self, f: Formatter<'_>) {
                defmt::write!(f, "{}", self.as_array());
            }
        }
    };
}
for_each_rank!(define);

impl Format for Error {
    fn format(&self, f: Formatter<'_>) {
        defmt::write!(f, "{}", self.0);
    }
}
