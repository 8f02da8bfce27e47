//! A small join to look at, and then joins from real networks.

use tensorcat::{Tensor2, Tensor3, Tensor4, concat};

fn main() {
    let a = Tensor2::new([[1, 2, 3], [4, 5, 6]]);
    let b = Tensor2::new([[70, 80], [90, 99]]);
    println!("a =\n{a}\n\nb =\n{b}\n");
    println!("concat!(axis = 1, a, b) =\n{}\n", concat!(axis = 1, a, b));

    // Large tensors live on the heap or in statics, and are joined with `out =`.
    let narrow = Tensor4::<i8, 1, 55, 55, 64>::boxed_splat(1);
    let wide = Tensor4::<i8, 1, 55, 55, 64>::boxed_splat(3);
    let mut fire = Tensor4::<i8, 1, 55, 55, 128>::boxed_splat(0);
    concat!(axis = -1, narrow, wide, out = &mut fire);
    println!("SqueezeNet fire module: {:?} + {:?} -> {:?}", narrow.shape(), wide.shape(), fire.shape());
    println!("  channels 62 to 65 of the first pixel: {:?}", &fire.as_slice()[62..66]);

    let boxes = Tensor3::<f32, 1, 4, 8400>::boxed_splat(0.5);
    let scores = Tensor3::<f32, 1, 80, 8400>::boxed_splat(0.9);
    let mut output = Tensor3::<f32, 1, 84, 8400>::boxed_splat(0.0);
    concat!(axis = 1, boxes, scores, out = &mut output);
    println!("YOLOv8 output: {:?} + {:?} -> {:?}", boxes.shape(), scores.shape(), output.shape());
    println!("  rows 3 and 4 of the first anchor: {:?}", [output[[0, 3, 0]], output[[0, 4, 0]]]);
}
