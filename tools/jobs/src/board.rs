//! The jobs of `cargo xtask cost`.

use crate::Job;
use core::hint::black_box;
use tensorcat::{concat, pad, permute, roll, shift, view};

/// The table.
pub static JOBS: &[Job] = &[
    job! {
        "imu": a0 i16 [128, 3], a1 i16 [128, 3] => o0 i16 [128, 6];
        crc32: 0x7ec5bb50,
        statement: {
            concat!(axis = 1, a0, a1, out = o0);
        },
        plain_loop: {
            for r in 0..128 {
                o0.as_mut_array()[r] = [
                    a0.as_array()[r][0],
                    a0.as_array()[r][1],
                    a0.as_array()[r][2],
                    a1.as_array()[r][0],
                    a1.as_array()[r][1],
                    a1.as_array()[r][2],
                ];
            }
        },
        memcpy_bytes: 1536,
    },
    job! {
        "rgba": a0 u8 [1024, 3], a1 u8 [1024, 1] => o0 u8 [1024, 4];
        crc32: 0x7eddef15,
        statement: {
            concat!(axis = 1, a0, a1, out = o0);
        },
        plain_loop: {
            for r in 0..1024 {
                o0.as_mut_array()[r] =
                    [a0.as_array()[r][0], a0.as_array()[r][1], a0.as_array()[r][2], a1.as_array()[r][0]];
            }
        },
        memcpy_bytes: 4096,
    },
    job! {
        "stereo": a0 i16 [256, 1], a1 i16 [256, 1] => o0 i16 [256, 2];
        crc32: 0x78f9929e,
        statement: {
            concat!(axis = 1, a0, a1, out = o0);
        },
        plain_loop: {
            for r in 0..256 {
                o0.as_mut_array()[r] = [a0.as_array()[r][0], a1.as_array()[r][0]];
            }
        },
        memcpy_bytes: 1024,
    },
    job! {
        "rgb-to-chw": a0 u8 [1024, 3] => o0 u8 [3, 1024];
        crc32: 0x5794ffa2,
        statement: {
            permute!(a0, axes = [1, 0], out = o0);
        },
        plain_loop: {
            let (a, o) = (a0.as_array(), o0.as_mut_array());
            for i in 0..1024 {
                o[0][i] = a[i][0];
                o[1][i] = a[i][1];
                o[2][i] = a[i][2];
            }
        },
        memcpy_bytes: 3072,
    },
    job! {
        "luma-to-int8": a0 u8 [48, 64, 2] => o0 i8 [34, 34];
        crc32: 0x1439e10e,
        statement: {
            let luma = view!(a0[8..40, 16..48;-1, 0]);
            pad!(luma.mapped(|y| (y ^ 0x80) as i8), widths = [(1, 1), (1, 1)], value = -128, out = o0);
        },
        plain_loop: {
            let (a, o) = (a0.as_array(), o0.as_mut_array());
            for y in 0..32 {
                for x in 0..32 {
                    o[y + 1][x + 1] = (a[8 + y][47 - x][0] ^ 0x80) as i8;
                }
            }
            o[0].fill(-128);
            o[33].fill(-128);
            for row in o {
                row[0] = -128;
                row[33] = -128;
            }
        },
        memcpy_bytes: 1536,
    },
    crate::common::WAKE_WORD,
    job! {
        "conv-state": a0 i8 [32, 4] => o0 i8 [32, 24];
        crc32: 0x72d0a18e,
        statement: {
            shift!(axis = 1, a0, into = o0);
        },
        plain_loop: {
            for (o, a) in o0.as_mut_array().iter_mut().zip(a0.as_array()) {
                o.copy_within(4.., 0);
                o[20..].copy_from_slice(a);
            }
        },
        memcpy_bytes: 768,
    },
    job! {
        "ring": a0 i16 [128, 6] => o0 i16 [128, 6];
        crc32: 0xd948c274,
        statement: {
            roll!(axis = 0, a0, by = black_box(-38), out = o0);
        },
        plain_loop: {
            let (new, old) = a0.as_array().split_at(black_box(38));
            let (first, second) = o0.as_mut_array().split_at_mut(old.len());
            first.copy_from_slice(old);
            second.copy_from_slice(new);
        },
        memcpy_bytes: 1536,
    },
    job! {
        "letterbox": a0 u8 [32, 20, 3] => o0 u8 [32, 32, 3];
        crc32: 0x07fe7526,
        statement: {
            pad!(a0, widths = [(0, 0), (6, 6), (0, 0)], value = 114, out = o0);
        },
        plain_loop: {
            for (o, a) in o0.as_mut_array().iter_mut().zip(a0.as_array()) {
                o[..6].as_flattened_mut().fill(114);
                o[6..26].copy_from_slice(a);
                o[26..].as_flattened_mut().fill(114);
            }
        },
        memcpy_bytes: 2496,
    },
];
