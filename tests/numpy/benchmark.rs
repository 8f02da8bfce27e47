//! The shapes of the host benchmark.

cases! {
    small images_chw_height: concat f64 (axis = 1) [3, 4, 5] [3, 4, 5] => [3, 8, 5] = 0x033932cc;
    small images_chw_width: concat f64 (axis = 2) [3, 4, 5] [3, 4, 5] => [3, 4, 10] = 0xabce6478;
    small lstm: concat f32 (axis = 1) [1, 32] [1, 16] => [1, 48] = 0xfe2f3ccf;
    large fire_nchw: concat f32 (axis = 1) [1, 64, 55, 55] [1, 64, 55, 55] => [1, 128, 55, 55] = 0x29bf73de;
    large fire_nhwc: concat i8 (axis = 3) [1, 55, 55, 64] [1, 55, 55, 64] => [1, 55, 55, 128] = 0x61879196;
    large inception_nhwc: concat i8 (axis = 3) [1, 28, 28, 64] [1, 28, 28, 128] [1, 28, 28, 32] [1, 28, 28, 32] => [1, 28, 28, 256] = 0xb902beb0;
    large yolo_neck: concat f32 (axis = 1) [1, 256, 40, 40] [1, 128, 40, 40] => [1, 384, 40, 40] = 0xcb989346;
    large yolo_boxes: concat f32 (axis = 1) [8400, 4] [8400, 80] => [8400, 84] = 0xe4309b0b;
    large kv_cache: concat f32 (axis = 2) [1, 12, 127, 64] [1, 12, 1, 64] => [1, 12, 128, 64] = 0xc4d1f910;
    large rgba: concat u8 (axis = 2) [224, 224, 3] [224, 224, 1] => [224, 224, 4] = 0xeae79af9;
    large rgb_from_planes: concat u8 (axis = 2) [224, 224, 1] [224, 224, 1] [224, 224, 1] => [224, 224, 3] = 0x168ae659;
    large rgbd: concat f32 (axis = 2) [224, 224, 3] [224, 224, 1] => [224, 224, 4] = 0x424a7574;
    small imu: concat i16 (axis = 1) [128, 3] [128, 3] => [128, 6] = 0x7ec5bb50;
    small stereo: concat i16 (axis = 1) [1024, 1] [1024, 1] => [1024, 2] = 0x7ce116ca;
    large batch: stack f32 (axis = 0) [3, 96, 96] [3, 96, 96] [3, 96, 96] [3, 96, 96] => [4, 3, 96, 96] = 0x60b9f981;
    small complex_from_parts: stack f32 (axis = 1) [4096] [4096] => [4096, 2] = 0x4a9d3a13;
    large alpha_off: split u8 (axis = 2, sizes = [3, 1]) [224, 224, 4] => [224, 224, 3] [224, 224, 1] = 0x94bc0a25;
    small stereo_apart: split i16 (axis = 1, sizes = [1, 1]) [1024, 2] => [1024, 1] [1024, 1] = 0xbfef5b70;
    large yolo_boxes_apart: split f32 (axis = 1, sizes = [4, 80]) [8400, 84] => [8400, 4] [8400, 80] = 0xb3744609;
    large camera_to_chw: permute u8 (axes = [2, 0, 1]) [224, 224, 3] => [3, 224, 224] = 0xf774bcc8;
    large floats_to_chw: permute f32 (axes = [2, 0, 1]) [224, 224, 3] => [3, 224, 224] = 0xaf189a59;
    large floats_to_hwc: permute f32 (axes = [1, 2, 0]) [3, 224, 224] => [224, 224, 3] = 0xcc538396;
    large features_to_nhwc: permute f32 (axes = [0, 2, 3, 1]) [1, 64, 56, 56] => [1, 56, 56, 64] = 0x2d4d3f60;
    large yolo_transpose: permute f32 (axes = [0, 2, 1]) [1, 84, 8400] => [1, 8400, 84] = 0x1189a64b;
}
