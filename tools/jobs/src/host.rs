//! The jobs of the host benchmark.

use crate::{Job, MEAN, SCALE};
use core::hint::black_box;
use tensorcat::{Quantization, Tensor2, Tensor3, concat, pad, permute, roll, shift, view, view_mut};

/// The table.
pub static JOBS: &[Job] = &[
    job! {
        "camera-to-nchw": a0 u8 [1290240] => o0 f32 [1, 3, 640, 640];
        crc32: 0x991fe00e,
        statement: {
            let bgra = Tensor3::<u8, 480, 640, 4>::view_from_slice(a0.as_slice(), [black_box(2688)]).unwrap();
            let rgb = view!(bgra[.., .., ..3;-1]);
            permute!(
                rgb.mapped_indexed(|[_, _, c], x| (x as f32 - MEAN[c]) * SCALE[c]),
                axes = [2, 0, 1],
                out = view_mut!(o0[0, .., 80..560])
            );
        },
        plain_loop: {
            let ([r, g, b], pitch) = (&mut o0.as_mut_array()[0], black_box(2688));
            for y in 0..480 {
                let row = &a0.as_slice()[y * pitch..][..2560];
                for (x, p) in row.chunks_exact(4).enumerate() {
                    r[80 + y][x] = (p[2] as f32 - MEAN[0]) * SCALE[0];
                    g[80 + y][x] = (p[1] as f32 - MEAN[1]) * SCALE[1];
                    b[80 + y][x] = (p[0] as f32 - MEAN[2]) * SCALE[2];
                }
            }
        },
        memcpy_bytes: 2457600,
    },
    job! {
        "camera-to-nhwc": a0 u8 [224, 224, 4] => o0 f32 [224, 224, 3];
        crc32: 0xa0f62a87,
        statement: {
            o0.copy_from(view!(a0[.., .., ..3]).mapped_indexed(|[_, _, c], x| (x as f32 - MEAN[c]) * SCALE[c]));
        },
        plain_loop: {
            let (a, o) = (a0.as_array(), o0.as_mut_array());
            for y in 0..224 {
                for x in 0..224 {
                    for c in 0..3 {
                        o[y][x][c] = (a[y][x][c] as f32 - MEAN[c]) * SCALE[c];
                    }
                }
            }
        },
        memcpy_bytes: 401408,
    },
    job! {
        "luma-to-int8": a0 u8 [120, 160, 2] => o0 i8 [98, 98];
        crc32: 0xafb0c6bb,
        statement: {
            let luma = view!(a0[12..108, 32..128;-1, 0]);
            pad!(luma.mapped(|y| (y ^ 0x80) as i8), widths = [(1, 1), (1, 1)], value = -128, out = o0);
        },
        plain_loop: {
            let (a, o) = (a0.as_array(), o0.as_mut_array());
            for y in 0..96 {
                for x in 0..96 {
                    o[y + 1][x + 1] = (a[12 + y][127 - x][0] ^ 0x80) as i8;
                }
            }
            o[0].fill(-128);
            o[97].fill(-128);
            for row in o {
                row[0] = -128;
                row[97] = -128;
            }
        },
        memcpy_bytes: 13824,
    },
    job! {
        "bgr-to-rgb": a0 u8 [224, 224, 3] => o0 u8 [224, 224, 3];
        crc32: 0x93bd7f5c,
        statement: {
            o0.copy_from(view!(a0[.., .., ..;-1]));
        },
        plain_loop: {
            let (a, o) = (a0.as_array(), o0.as_mut_array());
            for y in 0..224 {
                for x in 0..224 {
                    let [b, g, r] = a[y][x];
                    o[y][x] = [r, g, b];
                }
            }
        },
        memcpy_bytes: 150528,
    },
    job! {
        "mirror": a0 u8 [240, 320, 4] => o0 u8 [240, 320, 4];
        crc32: 0xa837306d,
        statement: {
            o0.copy_from(view!(a0[.., ..;-1]));
        },
        plain_loop: {
            let (a, o) = (a0.as_array(), o0.as_mut_array());
            for y in 0..240 {
                for x in 0..320 {
                    o[y][x] = a[y][319 - x];
                }
            }
        },
        memcpy_bytes: 307200,
    },
    job! {
        "rotate": a0 u8 [480, 640, 1] => o0 u8 [640, 480, 1];
        crc32: 0x8b1cf128,
        statement: {
            permute!(view!(a0[..;-1]), axes = [1, 0, 2], out = o0);
        },
        plain_loop: {
            let (a, o) = (a0.as_array(), o0.as_mut_array());
            for y in 0..640 {
                for x in 0..480 {
                    o[y][x] = a[479 - x][y];
                }
            }
        },
        memcpy_bytes: 307200,
    },
    job! {
        "crop-to-chw": a0 u8 [480, 640, 3] => o0 u8 [3, 224, 224];
        crc32: 0xf43a4be4,
        statement: {
            let crop = a0.window::<224, 224, 3>(black_box([85, 209, 0])).unwrap();
            permute!(crop, axes = [2, 0, 1], out = o0);
        },
        plain_loop: {
            let ([top, left], [r, g, b]) = (black_box([85, 209]), o0.as_mut_array());
            for y in 0..224 {
                for (x, p) in a0.as_array()[top + y][left..][..224].iter().enumerate() {
                    r[y][x] = p[0];
                    g[y][x] = p[1];
                    b[y][x] = p[2];
                }
            }
        },
        memcpy_bytes: 150528,
    },
    job! {
        "subsample": a0 u8 [480, 640, 4] => o0 u8 [240, 320, 3];
        crc32: 0xd05061c2,
        statement: {
            o0.copy_from(view!(a0[..;2, ..;2, ..3]));
        },
        plain_loop: {
            let (a, o) = (a0.as_array(), o0.as_mut_array());
            for y in 0..240 {
                for x in 0..320 {
                    let [r, g, b, _] = a[2 * y][2 * x];
                    o[y][x] = [r, g, b];
                }
            }
        },
        memcpy_bytes: 422400,
    },
    job! {
        "opaque-alpha": a0 u8 [224, 224, 3] => o0 u8 [224, 224, 4];
        crc32: 0x53b2507d,
        statement: {
            pad!(a0, widths = [(0, 0), (0, 0), (0, 1)], value = 255, out = o0);
        },
        plain_loop: {
            let (a, o) = (a0.as_array(), o0.as_mut_array());
            for y in 0..224 {
                for x in 0..224 {
                    let [r, g, b] = a[y][x];
                    o[y][x] = [r, g, b, 255];
                }
            }
        },
        memcpy_bytes: 175616,
    },
    job! {
        "letterbox": a0 u8 [320, 181, 3] => o0 u8 [320, 320, 3];
        crc32: 0xbfb3b3af,
        statement: {
            pad!(a0, widths = [(0, 0), (69, 70), (0, 0)], value = 114, out = o0);
        },
        plain_loop: {
            for (o, a) in o0.as_mut_array().iter_mut().zip(a0.as_array()) {
                o[..69].as_flattened_mut().fill(114);
                o[69..250].copy_from_slice(a);
                o[250..].as_flattened_mut().fill(114);
            }
        },
        memcpy_bytes: 240480,
    },
    job! {
        "reflect": a0 f32 [32, 56, 56] => o0 f32 [32, 58, 58];
        crc32: 0xd1e717d6,
        statement: {
            pad!(a0, widths = [(0, 0), (1, 1), (1, 1)], mode = reflect, out = o0);
        },
        plain_loop: {
            for (o, a) in o0.as_mut_array().iter_mut().zip(a0.as_array()) {
                for y in 0..56 {
                    o[y + 1][1..57].copy_from_slice(&a[y]);
                    o[y + 1][0] = a[y][1];
                    o[y + 1][57] = a[y][54];
                }
                o[0] = o[2];
                o[57] = o[55];
            }
        },
        memcpy_bytes: 416000,
    },
    job! {
        "cache-write": a0 u16 [32, 1, 128] => o0 u16 [32, 500, 128];
        crc32: 0x4fa29ea0,
        statement: {
            o0.window_mut::<32, 1, 128>([0, black_box(166), 0]).unwrap().copy_from(a0);
        },
        plain_loop: {
            let at = black_box(166);
            for (o, a) in o0.as_mut_array().iter_mut().zip(a0.as_array()) {
                o[at] = a[0];
            }
        },
        memcpy_bytes: 8192,
    },
    crate::common::WAKE_WORD,
    job! {
        "conv-state": a0 f32 [64, 2] => o0 f32 [64, 30];
        crc32: 0xb2a833c5,
        statement: {
            shift!(axis = 1, a0, into = o0);
        },
        plain_loop: {
            for (o, a) in o0.as_mut_array().iter_mut().zip(a0.as_array()) {
                o.copy_within(2.., 0);
                o[28..].copy_from_slice(a);
            }
        },
        memcpy_bytes: 7680,
    },
    job! {
        "ring": a0 i16 [128, 6] => o0 i16 [128, 6];
        crc32: 0xdd79fe0f,
        statement: {
            roll!(axis = 0, a0, by = black_box(-37), out = o0);
        },
        plain_loop: {
            let (new, old) = a0.as_array().split_at(black_box(37));
            let (first, second) = o0.as_mut_array().split_at_mut(old.len());
            first.copy_from_slice(old);
            second.copy_from_slice(new);
        },
        memcpy_bytes: 1536,
    },
    job! {
        "two-scales": a0 i8 [784, 64], a1 i8 [784, 32] => o0 i8 [784, 96];
        crc32: 0x700a8d77,
        statement: {
            const A: Quantization<i8> = Quantization::new(0.05, 3).unwrap();
            const B: Quantization<i8> = Quantization::new(0.037, -10).unwrap();
            concat!(axis = 1, a0, a1.requantized(B, A), out = o0);
        },
        plain_loop: {
            const TABLE: [i8; 256] = {
                let (mut t, mut q) = ([0; 256], 0);
                while q < 256 {
                    let x = (q as i8 as f32 + 10.0) * 0.037 / 0.05;
                    t[q] = ((x + if x < 0.0 { -0.5 } else { 0.5 }) as i32 + 3) as i8;
                    q += 1;
                }
                t
            };
            for ((o, a), b) in o0.as_mut_array().iter_mut().zip(a0.as_array()).zip(a1.as_array()) {
                o[..64].copy_from_slice(a);
                for (o, &q) in o[64..].iter_mut().zip(b) {
                    *o = TABLE[q as u8 as usize];
                }
            }
        },
        memcpy_bytes: 75264,
    },
    job! {
        "quantize": a0 f32 [96, 96, 3] => o0 i8 [96, 96, 3];
        crc32: 0x43861f65,
        statement: {
            const Q: Quantization<i8> = Quantization::new(60000.0, -128).unwrap();
            o0.copy_from(a0.mapped(|x| Q.quantize(x)));
        },
        plain_loop: {
            for (o, x) in o0.iter_mut().zip(a0.iter()) {
                *o = ((x / 60000.0).round() - 128.0) as i8;
            }
        },
        memcpy_bytes: 69120,
    },
    job! {
        "padded-output": a0 f32 [706944] => o0 f32 [8400, 84];
        crc32: 0xd69d2beb,
        statement: {
            let heads = Tensor2::<f32, 84, 8400>::view_from_slice(a0.as_slice(), [black_box(8416)]).unwrap();
            permute!(heads, axes = [1, 0], out = o0);
        },
        plain_loop: {
            let (a, pitch) = (a0.as_slice(), black_box(8416));
            for (i, o) in o0.as_mut_array().iter_mut().enumerate() {
                for c in 0..84 {
                    o[c] = a[c * pitch + i];
                }
            }
        },
        memcpy_bytes: 2825088,
    },
    job! {
        "strided-copy": a0 u8 [157696] => o0 u8 [3, 224, 224];
        crc32: 0xd9960f61,
        statement: {
            o0.copy_from_strided(a0.as_slice(), &[3, 224, 224], &[1, black_box(704), 3]).unwrap();
        },
        plain_loop: {
            let ([r, g, b], pitch) = (o0.as_mut_array(), black_box(704));
            for y in 0..224 {
                for (x, p) in a0.as_slice()[y * pitch..][..672].chunks_exact(3).enumerate() {
                    r[y][x] = p[0];
                    g[y][x] = p[1];
                    b[y][x] = p[2];
                }
            }
        },
        memcpy_bytes: 154112,
    },
];
