//! Reading a photo, for the examples that take PNG files.

use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::BufReader;
use tensorcat::Tensor3;
use tensorcat::axes::Hwc;

pub type Photo = Tensor3<u8, 224, 224, 3, Hwc>;

pub fn read(path: &str) -> Result<Box<Photo>> {
    decode(path).with_context(|| format!("cannot read {path}"))
}

fn decode(path: &str) -> Result<Box<Photo>> {
    let mut decoder = png::Decoder::new(BufReader::new(File::open(path)?));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info()?;
    let ((width, height), (colour, _)) = (reader.info().size(), reader.output_color_type());
    ensure!(
        (width, height, colour) == (224, 224, png::ColorType::Rgb),
        "it is {width}×{height} {colour:?}, but this example's shapes need 224×224 Rgb"
    );
    let mut photo = Photo::boxed_splat(0);
    reader.next_frame(photo.as_mut_slice())?;
    Ok(photo)
}
