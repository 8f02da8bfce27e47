//! The shapes of the microcontroller benchmark.

cases! {
    small images_chw_height: concat f32 (axis = 1) [3, 4, 5] [3, 4, 5] => [3, 8, 5] = 0xebe77270;
    small fire_nhwc: concat i8 (axis = 3) [1, 8, 8, 16] [1, 8, 8, 16] => [1, 8, 8, 32] = 0xe778c857;
    small spectrogram: concat i8 (axis = 0) [48, 40] [1, 40] => [49, 40] = 0x96687e00;
    small imu: concat i16 (axis = 1) [128, 3] [128, 3] => [128, 6] = 0x7ec5bb50;
    small rgba: concat u8 (axis = 2) [32, 32, 3] [32, 32, 1] => [32, 32, 4] = 0x7eddef15;
    small lstm: concat f32 (axis = 1) [1, 32] [1, 16] => [1, 48] = 0xfe2f3ccf;
    small stereo: concat i16 (axis = 1) [256, 1] [256, 1] => [256, 2] = 0x78f9929e;
}
