use bytemuck::{PodCastError, Zeroable};
use tensorcat::axes::Chw;
use tensorcat::{Tensor2, Tensor3};

#[test]
fn the_memory_layout_is_that_of_numpys_tobytes() {
    // np.arange(24, dtype="<i2").reshape(2, 3, 4) * 257 - 3000
    let stored: Tensor3<i16, 2, 3, 4> = bytemuck::pod_read_unaligned(include_bytes!("../fixtures/layout.bin"));
    let expected = Tensor3::from_fn(|[i, j, k]| (i * 12 + j * 4 + k) as i16 * 257 - 3000);
    assert_eq!(stored.map(i16::from_le), expected);
}

#[test]
fn a_tensor_is_a_dma_buffer() {
    let mut frame = Tensor3::<u8, 2, 2, 3, Chw>::zeroed();
    bytemuck::bytes_of_mut(&mut frame)[7] = 9;
    assert_eq!((frame[[1, 0, 1]], frame.iter().sum::<u8>()), (9, 9));
    assert_eq!(bytemuck::try_from_bytes::<Tensor2<u8, 2, 3>>(&[0; 5]), Err(PodCastError::SizeMismatch));
}
