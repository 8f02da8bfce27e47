//! The shapes that are timed. After the element type comes the axis, or the order.

use crate::case::Case;
use half::f16;

pub fn groups() -> Vec<(&'static str, Vec<Case>)> {
    vec![
        ("Joins", joins()),
        ("Stacks, splits and permutes", family()),
        ("Joins of other types and odd shapes", odd_joins()),
        ("Stacks, splits and permutes of other types and odd shapes", odd_family()),
    ]
}

fn joins() -> Vec<Case> {
    vec![
        case!("images-chw-height": concat f64, 1, a [3, 4, 5] b [3, 4, 5] => [3, 8, 5]),
        case!("images-chw-width": concat f64, 2, a [3, 4, 5] b [3, 4, 5] => [3, 4, 10]),
        case!("lstm": concat f32, 1, a [1, 32] b [1, 16] => [1, 48]),
        case!("fire-nchw": concat f32, 1, a [1, 64, 55, 55] b [1, 64, 55, 55] => [1, 128, 55, 55]),
        case!("fire-nhwc": concat i8, 3, a [1, 55, 55, 64] b [1, 55, 55, 64] => [1, 55, 55, 128]),
        case!("inception-nhwc": concat i8, 3, a [1, 28, 28, 64] b [1, 28, 28, 128] c [1, 28, 28, 32] d [1, 28, 28, 32] => [1, 28, 28, 256]),
        case!("yolo-neck": concat f32, 1, a [1, 256, 40, 40] b [1, 128, 40, 40] => [1, 384, 40, 40]),
        case!("yolo-boxes": concat f32, 1, a [8400, 4] b [8400, 80] => [8400, 84]),
        case!("kv-cache": concat f32, 2, a [1, 12, 127, 64] b [1, 12, 1, 64] => [1, 12, 128, 64]),
        case!("rgba": concat u8, 2, a [224, 224, 3] b [224, 224, 1] => [224, 224, 4]),
        case!("rgb-from-planes": concat u8, 2, a [224, 224, 1] b [224, 224, 1] c [224, 224, 1] => [224, 224, 3]),
        case!("rgbd": concat f32, 2, a [224, 224, 3] b [224, 224, 1] => [224, 224, 4]),
        case!("imu": concat i16, 1, a [128, 3] b [128, 3] => [128, 6]),
        case!("stereo": concat i16, 1, a [1024, 1] b [1024, 1] => [1024, 2]),
    ]
}

fn family() -> Vec<Case> {
    vec![
        case!("batch": stack f32, 0, a [3, 96, 96] b [3, 96, 96] c [3, 96, 96] d [3, 96, 96] => [4, 3, 96, 96]),
        case!("complex-from-parts": stack f32, 1, a [4096] b [4096] => [4096, 2]),
        case!("alpha-off": split u8, 2, [224, 224, 4] => a [224, 224, 3] b [224, 224, 1]),
        case!("stereo-apart": split i16, 1, [1024, 2] => a [1024, 1] b [1024, 1]),
        case!("yolo-boxes-apart": split f32, 1, [8400, 84] => a [8400, 4] b [8400, 80]),
        case!("camera-to-chw": permute u8, [2, 0, 1], [224, 224, 3] => [3, 224, 224]),
        case!("floats-to-chw": permute f32, [2, 0, 1], [224, 224, 3] => [3, 224, 224]),
        case!("floats-to-hwc": permute f32, [1, 2, 0], [3, 224, 224] => [224, 224, 3]),
        case!("features-to-nhwc": permute f32, [0, 2, 3, 1], [1, 64, 56, 56] => [1, 56, 56, 64]),
        case!("yolo-transpose": permute f32, [0, 2, 1], [1, 84, 8400] => [1, 8400, 84]),
    ]
}

fn odd_joins() -> Vec<Case> {
    vec![
        case!("f16-rgba": concat f16, 2, a [112, 112, 3] b [112, 112, 1] => [112, 112, 4]),
        case!("pixel-pairs": concat [u8; 3], 2, a [120, 160, 1] b [120, 160, 1] => [120, 160, 2]),
        case!("gray-alpha-odd": concat u8, 2, a [199, 201, 1] b [199, 201, 1] => [199, 201, 2]),
        case!("four-planes": concat u8, 2, a [160, 120, 1] b [160, 120, 1] c [160, 120, 1] d [160, 120, 1] => [160, 120, 4]),
        case!("nine-axis-imu": concat i16, 1, a [119, 3] b [119, 3] c [119, 3] => [119, 9]),
        case!("five-and-two": concat u8, 1, a [9999, 5] b [9999, 2] => [9999, 7]),
        case!("four-odd-runs": concat u8, 1, a [3001, 7] b [3001, 3] c [3001, 2] d [3001, 1] => [3001, 13]),
        case!("point-cloud": concat f32, 1, a [4097, 3] b [4097, 3] c [4097, 1] => [4097, 7]),
        case!("odd-channels": concat i8, 2, a [27, 27, 37] b [27, 27, 21] => [27, 27, 58]),
        case!("shufflenet": concat i8, 3, a [1, 28, 28, 112] b [1, 28, 28, 24] => [1, 28, 28, 136]),
        case!("flag-byte": concat u8, 1, a [1000, 80] b [1000, 1] => [1000, 81]),
        case!("odd-long-runs": concat f32, 1, a [101, 75] b [101, 33] => [101, 108]),
    ]
}

fn odd_family() -> Vec<Case> {
    vec![
        case!("quad-audio": stack i16, 1, a [4801] b [4801] c [4801] d [4801] => [4801, 4]),
        case!("imu-apart": split i16, 1, [1001, 6] => a [1001, 3] b [1001, 3]),
        case!("planes-apart": split u8, 2, [199, 201, 3] => a [199, 201, 1] b [199, 201, 1] c [199, 201, 1]),
        case!("odd-apart": split u8, 1, [3001, 13] => a [3001, 7] b [3001, 4] c [3001, 2]),
        case!("wide-rows-apart": split i16, 1, [72, 55] => a [72, 10] b [72, 34] c [72, 11]),
        case!("f16-to-chw": permute f16, [2, 0, 1], [224, 224, 3] => [3, 224, 224]),
        case!("rgba-to-chw": permute u8, [2, 0, 1], [199, 201, 4] => [4, 199, 201]),
        case!("six-to-hwc": permute u8, [1, 2, 0], [6, 100, 100] => [100, 100, 6]),
        case!("five-floats-to-hwc": permute f32, [1, 2, 0], [5, 100, 100] => [100, 100, 5]),
        case!("fifteen-to-hwc": permute u8, [1, 2, 0], [15, 100, 100] => [100, 100, 15]),
        case!("seventeen-to-hwc": permute u8, [1, 2, 0], [17, 100, 100] => [100, 100, 17]),
        case!("twelve-to-chw": permute u8, [2, 0, 1], [100, 100, 12] => [12, 100, 100]),
        case!("int8-to-nchw": permute i8, [0, 3, 1, 2], [1, 55, 55, 96] => [1, 96, 55, 55]),
        case!("features-to-nchw": permute f32, [0, 3, 1, 2], [1, 56, 56, 64] => [1, 64, 56, 56]),
        case!("page-planes-to-hwc": permute i8, [1, 2, 0], [32, 64, 64] => [64, 64, 32]),
        case!("page-planes-to-chw": permute f32, [2, 0, 1], [32, 32, 64] => [64, 32, 32]),
        case!("odd-matrix": permute f64, [1, 0], [301, 203] => [203, 301]),
        case!("square-matrix": permute f32, [1, 0], [512, 512] => [512, 512]),
        case!("swap-heads": permute f32, [0, 2, 1, 3], [1, 128, 12, 64] => [1, 12, 128, 64]),
        case!("small-matrices": permute f32, [0, 2, 1], [64, 3, 3] => [64, 3, 3]),
        case!("reverse-cube": permute f32, [2, 1, 0], [32, 32, 32] => [32, 32, 32]),
        case!("rotate-pixels": permute u8, [1, 0, 2], [120, 160, 3] => [160, 120, 3]),
    ]
}
