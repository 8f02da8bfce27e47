//! Joins two 224×224 photos on an axis, and writes an RGB PNG. Alpha is ignored.

use anyhow::{Context, Result, bail, ensure};
use image::{ColorType, ImageFormat};
use std::process::ExitCode;
use tensorcat::axes::Hwc;
use tensorcat::{DynView, Tensor, Tensor3, concat};

const USAGE: &str = "usage: cargo run --example join_photos -- FIRST SECOND AXIS OUTPUT.png
AXIS is 0 for one above the other, 1 for side by side, or 2 for six channels";

fn main() -> ExitCode {
    photos::report(run())
}

fn run() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [first, second, axis, output] = arguments.as_slice() else { bail!(USAGE) };
    let (a, b) = (read(first)?, read(second)?);
    let [first, second, place] = [first, second, output].map(|path| std::fs::canonicalize(path).ok());
    ensure!(place.is_none() || ![first, second].contains(&place), "the output {output} is one of the photos\n{USAGE}");
    match axis.as_str() {
        "0" => save(concat!(axis = 0, a, b, out = &mut Tensor3::<u8, 448, 224, 3, Hwc>::boxed_splat(0)), output),
        "1" => save(concat!(axis = 1, a, b, out = &mut Tensor3::<u8, 224, 448, 3, Hwc>::boxed_splat(0)), output),
        "2" => save(concat!(axis = 2, a, b, out = &mut Tensor3::<u8, 224, 224, 6, Hwc>::boxed_splat(0)), output),
        _ => bail!(USAGE),
    }
}

fn read(path: &str) -> Result<Box<Tensor3<u8, 224, 224, 3, Hwc>>> {
    let photo = photos::read(path.as_ref())?;
    let (height, width) = (photo.height() as usize, photo.width() as usize);
    let pixels = DynView::new(&photo, [height, width, 3], [])?.view();
    let pixels =
        pixels.with_context(|| format!("{path} is {width}×{height}, but this example's shapes need 224×224"))?;
    let mut rgb = Tensor3::<u8, 224, 224, 3, Hwc>::boxed_splat(0);
    rgb.as_unnamed_mut().copy_from(pixels);
    Ok(rgb)
}

/// PNG has no six-channel form, so such a pixel is saved as two neighbours.
fn save<Image: Tensor<Element = u8, Names = Hwc>>(image: &Image, path: &str) -> Result<()> {
    let (width, height) = (u32::try_from(Image::STRIDES[0] / 3)?, u32::try_from(Image::SHAPE[0])?);
    image::save_buffer_with_format(path, image.as_slice(), width, height, ColorType::Rgb8, ImageFormat::Png)
        .with_context(|| format!("cannot write {path}"))?;
    println!("wrote {path}: shape {:?}, crc32 {:08x}", Image::SHAPE, crc32fast::hash(image.as_slice()));
    Ok(())
}
