//! Inputs of the kinds that have tripped other tensor libraries.

cases! {
    small empty_operand: concat f32 (axis = 1) [2, 3] [2, 0] => [2, 3] = 0x58dcf20f;
    small empty_result: concat f32 (axis = 2) [0, 100, 100] [0, 100, 120] => [0, 100, 220] = 0x00000000;
    small negative_axis: concat f32 (axis = -1) [5, 2] [5, 2] => [5, 4] = 0xaf0bc09a;
    small nineteen_operands: concat i8 (axis = 1) [1, 1] [1, 1] [1, 1] [1, 1] [1, 1] [1, 1] [1, 1] [1, 1] [1, 1] [1, 1] [1, 1] [1, 1] [1, 1] [1, 1] [1, 1] [1, 1] [1, 1] [1, 1] [1, 1] => [1, 19] = 0x78c6effd;
    small one_operand: concat u8 (axis = 1) [2, 3] => [2, 3] = 0x5ffc2097;
    small stack_last_axis: stack i32 (axis = 2) [2, 3] [2, 3] [2, 3] [2, 3] => [2, 3, 4] = 0x21343493;
    small split_empty_part: split f32 (axis = 1, sizes = [2, 0, 3]) [2, 5] => [2, 2] [2, 0] [2, 3] = 0x318062e4;
    small cube_hwc_to_chw: permute f64 (axes = [2, 0, 1]) [10, 10, 10] => [10, 10, 10] = 0x3726d785;
}
