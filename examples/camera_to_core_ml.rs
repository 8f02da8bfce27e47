//! Turns two 224×224 RGB photos channels-first, joins them along `Height`, and
//! writes them into a buffer with padded rows, as an `MLMultiArray` supplies.
//! It runs on a 64 KB stack.

#![forbid(unsafe_code)]

mod photo;

use anyhow::{Result, bail};
use tensorcat::axes::{Chw, Height};
use tensorcat::{Tensor3, concat, permute};

const SHAPE: [usize; 3] = [3, 448, 224];
const STRIDES: [usize; 3] = [448 * 256, 256, 1];

fn main() -> Result<()> {
    std::thread::Builder::new().stack_size(64 << 10).spawn(run)?.join().expect("the job does not panic")
}

fn run() -> Result<()> {
    let paths: Vec<String> = std::env::args().skip(1).collect();
    let [first, second] = paths.as_slice() else {
        bail!("usage: cargo run --example camera_to_core_ml -- FIRST.png SECOND.png")
    };
    let (top, bottom) = (channels_first(first)?, channels_first(second)?);
    let mut both = Tensor3::<u8, 3, 448, 224, Chw>::boxed_splat(0);
    concat!(along = Height, top, bottom, out = &mut both);

    let mut multi_array = vec![0; SHAPE[0] * STRIDES[0]];
    both.copy_to_strided(&mut multi_array, &SHAPE, &STRIDES)?;
    println!("model input: shape {SHAPE:?}, strides {STRIDES:?}, crc32 {:08x}", crc32fast::hash(&multi_array));
    Ok(())
}

fn channels_first(path: &str) -> Result<Box<Tensor3<u8, 3, 224, 224, Chw>>> {
    let mut planes = Tensor3::<u8, 3, 224, 224, Chw>::boxed_splat(0);
    permute!(photo::read(path)?, to = Chw, out = &mut planes);
    println!("{path}: shape {:?}, crc32 {:08x}", planes.shape(), crc32fast::hash(planes.as_slice()));
    Ok(planes)
}
