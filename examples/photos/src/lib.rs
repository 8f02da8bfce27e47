//! Reading a photo and reporting errors, for the examples that take photos.

use anyhow::{Context, Result, bail, ensure};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbImage};
use std::io::Cursor;
use std::path::Path;
use std::process::ExitCode;

/// More than any phone's sensor has.
const MAX_PIXELS: u64 = 250_000_000;

/// Prints an error and its causes on one line, with no backtrace.
pub fn report(result: Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

/// A PNG or a JPEG, whatever its name, turned upright and with no alpha.
pub fn read(path: &Path) -> Result<RgbImage> {
    decode(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Whether it has the name of a photo, or the contents of one.
pub fn is_photo(path: &Path) -> bool {
    ImageFormat::from_path(path).is_ok()
        || (path.is_file() && std::fs::read(path).is_ok_and(|file| image::guess_format(&file).is_ok()))
}

fn decode(path: &Path) -> Result<RgbImage> {
    let file = std::fs::read(path)?;
    let Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) = image::guess_format(&file) else {
        bail!("it is not a PNG or JPEG file");
    };
    let reader = ImageReader::with_format(Cursor::new(&file), format);
    let mut decoder = reader.into_decoder().context("its header is damaged, cut short or too large")?;
    let (width, height) = decoder.dimensions();
    ensure!(
        u64::from(width) * u64::from(height) <= MAX_PIXELS,
        "it claims {width}×{height} pixels, but the limit is {MAX_PIXELS}"
    );
    ensure!(format != ImageFormat::Jpeg || has_end_of_image(&file), "its pixels are damaged or cut short");

    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut photo = DynamicImage::from_decoder(decoder).context("its pixels are damaged or cut short")?;
    photo.apply_orientation(orientation);
    if photo.color().bytes_per_pixel() == photo.color().channel_count() {
        return Ok(photo.into_rgb8());
    }
    // `into_rgb8` would round a 16-bit sample, where Pillow keeps its high byte.
    let deep = photo.into_rgb16();
    Ok(RgbImage::from_fn(deep.width(), deep.height(), |x, y| deep[(x, y)].0.map(|sample| (sample >> 8) as u8).into()))
}

/// The decoder fills a JPEG that is cut short with grey, and reports nothing.
fn has_end_of_image(jpeg: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xDA;
    const PADDING: u8 = 0xFF;
    const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];
    // The segments before the scan are skipped, as a thumbnail in one has an end of its own.
    let mut rest = &jpeg[2..];
    while let [0xFF, marker, high, low, ..] = *rest
        && ![START_OF_SCAN, PADDING].contains(&marker)
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).any(|pair| pair == END_OF_IMAGE)
}
