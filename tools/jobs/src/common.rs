//! The jobs that stand in more than one table.

use crate::Job;
use tensorcat::shift;

pub const WAKE_WORD: Job = job! {
    "wake-word": a0 i8 [1, 40] => o0 i8 [49, 40];
    crc32: 0x0e65011e,
    statement: {
        shift!(axis = 0, a0, into = o0);
    },
    plain_loop: {
        let o = o0.as_mut_array();
        o.copy_within(1.., 0);
        o[48..].copy_from_slice(a0.as_array());
    },
    memcpy_bytes: 1960,
};
