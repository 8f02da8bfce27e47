//! Decoding a PNG and reporting errors, for the examples that take photos.

use anyhow::{Context, Result, ensure};
use std::io::Cursor;
use std::path::Path;
use std::process::ExitCode;

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// The decoder's buffer: dense rows of pixels, with one byte for each channel.
pub struct Photo {
    pub bytes: Vec<u8>,
    pub width: usize,
    pub height: usize,
    /// 1 for grey and 3 for RGB, or one more with alpha.
    pub channels: usize,
}

/// Prints an error and its causes on one line, with no backtrace.
pub fn report(result: Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

pub fn read(path: &Path) -> Result<Photo> {
    decode(path).with_context(|| format!("cannot read {}", path.display()))
}

fn decode(path: &Path) -> Result<Photo> {
    let file = std::fs::read(path)?;
    ensure!(file.starts_with(SIGNATURE), "it is not a PNG file");
    let mut decoder = png::Decoder::new(Cursor::new(file));
    // Looks up a palette, widens small samples, and keeps the high byte of 16-bit ones.
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().context("its header is damaged or cut short")?;

    // A header can claim any size, and `vec!` aborts on one that does not fit.
    let (width, height) = reader.info().size();
    let len = reader.output_buffer_size().filter(|&len| Vec::<u8>::new().try_reserve_exact(len).is_ok());
    let mut bytes = vec![0; len.with_context(|| format!("its {width}×{height} pixels do not fit in memory"))?];

    let frame = reader.next_frame(&mut bytes).context("its pixels are damaged or cut short")?;
    Ok(Photo {
        bytes,
        width: frame.width as usize,
        height: frame.height as usize,
        channels: frame.color_type.samples(),
    })
}
