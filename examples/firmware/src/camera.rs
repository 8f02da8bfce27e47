//! A person detector's input, straight from a camera's YUYV frame.

use semihosting::println;
use static_cell::ConstStaticCell;
use tensorcat::{DynView, Error, Tensor2, Tensor3, pad, view};

const SIDE: usize = 96;
const CROP_HEIGHT: usize = 72;
const BAR: usize = (SIDE - CROP_HEIGHT) / 2;
const BLACK: i8 = -128;

/// Each pixel is its brightness, and half of a colour.
type Frame = Tensor3<u8, 120, 160, 2>;

static FRAME: ConstStaticCell<Frame> = ConstStaticCell::new(Tensor3::splat(0));
static INPUT: ConstStaticCell<Tensor2<i8, SIDE, SIDE>> = ConstStaticCell::new(Tensor2::splat(0));

/// Stands in for what the camera sees.
fn brightness(y: usize, x: usize) -> u8 {
    (y * 3 + x * 5) as u8
}

/// Crops at a corner that is known only at run time, mirrors, converts and pads, with nothing in between.
#[inline(never)]
fn prepare_frame(frame: &Frame, [top, left]: [usize; 2], input: &mut Tensor2<i8, SIDE, SIDE>) -> Result<(), Error> {
    let crop = frame.window::<CROP_HEIGHT, SIDE, 2>([top, left, 0])?;
    let mirrored = view!(crop[.., ..;-1, 0]);
    pad!(mirrored.mapped(|y| (y ^ 0x80) as i8), widths = [(BAR, BAR), (0, 0)], value = BLACK, out = input);
    Ok(())
}

/// Takes a detector's box, which may cross the edge, from a frame of any size.
#[inline(never)]
fn cut_box(
    frame: DynView<'_, u8, 3>,
    [top, left]: [isize; 2],
    input: &mut Tensor2<i8, SIDE, SIDE>,
) -> Result<(), Error> {
    input.fill(BLACK);
    let luma = input.as_reshaped_mut::<Tensor3<i8, SIDE, SIDE, 1>>();
    luma.paste_clipped(frame.mapped(|y| (y ^ 0x80) as i8), [-top, -left, 0])?;
    Ok(())
}

pub fn run() {
    let (frame, input) = (FRAME.take(), INPUT.take());
    for (y, row) in frame.as_mut_array().iter_mut().enumerate() {
        row.iter_mut().enumerate().for_each(|(x, pixel)| *pixel = [brightness(y, x), 128]);
    }
    let [top, left] = core::hint::black_box([24, 32]);
    prepare_frame(frame, [top, left], input).unwrap();

    for (y, row) in input.as_array().iter().enumerate() {
        let seen = |x| (i16::from(brightness(top + y - BAR, left + SIDE - 1 - x)) - 128) as i8;
        let is_bar = !(BAR..SIDE - BAR).contains(&y);
        assert_eq!(*row, core::array::from_fn(|x| if is_bar { BLACK } else { seen(x) }), "in row {y}");
    }
    println!("camera input {:?} is correct", input.shape());
    println!("a crop past the edge is refused: {}", prepare_frame(frame, [top, 65], input).unwrap_err());

    let (size, corner) = core::hint::black_box(([120, 160, 2], [100, -8]));
    cut_box(DynView::new(frame.as_slice(), size, []).unwrap(), corner, input).unwrap();
    assert_eq!([input[[0, 7]], input[[19, 8]], input[[20, 8]]], [BLACK, (brightness(119, 0) ^ 0x80) as i8, BLACK]);
    println!("a box over the edge is clipped");
}
