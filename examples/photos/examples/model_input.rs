//! Turns the centre 224×224 of a PNG into a model's `[1, 3, 224, 224]` input, in
//! one pass from the decoder's buffer, and saves it for NumPy. Alpha is ignored.

#![forbid(unsafe_code)]

mod photo;

use anyhow::{Context, Result, bail, ensure};
use npyz::WriterBuilder;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use tensorcat::{Tensor3, Tensor4, permute, stack, view, view_mut};

const USAGE: &str = "usage: cargo run --release --example model_input -- PHOTO.png INPUT.npy";

const SIDE: usize = 224;
const MEAN: [f32; 3] = [123.675, 116.28, 103.53];
const SCALE: [f32; 3] = [0.0171, 0.0175, 0.0174];

type Input = Tensor4<f32, 1, 3, SIDE, SIDE>;

fn main() -> ExitCode {
    photo::report(run())
}

fn run() -> Result<()> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [source, output] = arguments.as_slice() else { bail!(USAGE) };
    let is_photo = output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    ensure!(!is_photo, "the output is a .npy file, but {} names a photo\n{USAGE}", output.display());

    let photo::Photo { bytes, width, height, channels } = photo::read(source)?;
    ensure!(
        width >= SIDE && height >= SIDE,
        "{} is {width}×{height}, but the model needs at least {SIDE}×{SIDE}",
        source.display()
    );

    // The photo's size is known only at run time, so the crop is an offset and a row pitch.
    let (top, left, pitch) = ((height - SIDE) / 2, (width - SIDE) / 2, width * channels);
    let crop = &bytes[top * pitch + left * channels..];
    let mut input = Input::boxed_splat(0.0);
    match channels {
        1 => from_grey::<1>(crop, pitch, &mut input)?,
        2 => from_grey::<2>(crop, pitch, &mut input)?,
        3 => from_colour::<3>(crop, pitch, &mut input)?,
        _ => from_colour::<4>(crop, pitch, &mut input)?,
    }

    save(&input, output).with_context(|| format!("cannot write {}", output.display()))?;
    println!("wrote {}: shape {:?}, from column {left} and row {top}", output.display(), input.shape());
    Ok(())
}

fn normalise(channel: usize, sample: u8) -> f32 {
    (f32::from(sample) - MEAN[channel]) * SCALE[channel]
}

fn from_colour<const CHANNELS: usize>(crop: &[u8], pitch: usize, input: &mut Input) -> Result<()> {
    let pixels = Tensor3::<u8, SIDE, SIDE, CHANNELS>::view_from_slice(crop, [pitch])?;
    let rgb = view!(pixels[.., .., ..3]);
    permute!(rgb.mapped_indexed(|[_, _, c], x| normalise(c, x)), axes = [2, 0, 1], out = view_mut!(input[0]));
    Ok(())
}

fn from_grey<const CHANNELS: usize>(crop: &[u8], pitch: usize, input: &mut Input) -> Result<()> {
    let pixels = Tensor3::<u8, SIDE, SIDE, CHANNELS>::view_from_slice(crop, [pitch])?;
    let grey = view!(pixels[.., .., 0]);
    let [red, green, blue] = [0, 1, 2].map(|c| grey.mapped(move |x| normalise(c, x)));
    stack!(red, green, blue, out = view_mut!(input[0]));
    Ok(())
}

fn save(input: &Input, path: &Path) -> std::io::Result<()> {
    let mut file = Vec::new();
    let shape = input.shape().map(|len| len as u64);
    let mut writer = npyz::WriteOptions::new().default_dtype().shape(&shape).writer(&mut file).begin_nd()?;
    writer.extend(input.iter().copied())?;
    writer.finish()?;
    std::fs::write(path, file)
}
