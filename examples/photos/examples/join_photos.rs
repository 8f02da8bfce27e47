//! Joins two 224×224 photos on an axis, and writes an RGB PNG. Alpha is ignored.

mod photo;

use anyhow::{Context, Result, bail, ensure};
use std::process::ExitCode;
use tensorcat::axes::Hwc;
use tensorcat::{Tensor, Tensor3, concat};

const USAGE: &str = "usage: cargo run --example join_photos -- FIRST.png SECOND.png AXIS OUTPUT.png
AXIS is 0 for one above the other, 1 for side by side, or 2 for six channels";

fn main() -> ExitCode {
    photo::report(run())
}

fn run() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [first, second, axis, output] = arguments.as_slice() else { bail!(USAGE) };
    let (a, b) = (read(first)?, read(second)?);
    match axis.as_str() {
        "0" => save(concat!(axis = 0, a, b, out = &mut Tensor3::<u8, 448, 224, 3, Hwc>::boxed_splat(0)), output),
        "1" => save(concat!(axis = 1, a, b, out = &mut Tensor3::<u8, 224, 448, 3, Hwc>::boxed_splat(0)), output),
        "2" => save(concat!(axis = 2, a, b, out = &mut Tensor3::<u8, 224, 224, 6, Hwc>::boxed_splat(0)), output),
        _ => bail!(USAGE),
    }
}

fn read(path: &str) -> Result<Box<Tensor3<u8, 224, 224, 3, Hwc>>> {
    let photo::Photo { bytes, width, height, channels } = photo::read(path.as_ref())?;
    ensure!((width, height) == (224, 224), "{path} is {width}×{height}, but this example's shapes need 224×224");
    // A stride of 0 repeats a grey sample in all three channels.
    let channel_stride = if channels < 3 { 0 } else { 1 };
    let mut rgb = Tensor3::boxed_splat(0);
    rgb.copy_from_strided(&bytes, &[height, width, 3], &[width * channels, channels, channel_stride])?;
    Ok(rgb)
}

/// PNG has no six-channel form, so such a pixel is saved as two neighbours.
fn save<Image: Tensor<Element = u8, Names = Hwc>>(image: &Image, path: &str) -> Result<()> {
    let file = std::fs::File::create(path).with_context(|| format!("cannot write {path}"))?;
    let mut encoder = png::Encoder::new(file, u32::try_from(Image::STRIDES[0] / 3)?, u32::try_from(Image::SHAPE[0])?);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(image.as_slice())?;
    writer.finish()?;
    println!("wrote {path}: shape {:?}, crc32 {:08x}", Image::SHAPE, crc32fast::hash(image.as_slice()));
    Ok(())
}
