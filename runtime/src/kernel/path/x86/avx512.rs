//! Vectors of one 64-byte lane, shuffled by VBMI's `vpermb`.

use crate::kernel::vector::{Mask, Shuffle, Vector};
use core::arch::asm;
use core::arch::x86_64::{__m256i, __m512i, _mm512_castsi256_si512, _mm512_inserti64x4};
use core::mem::{MaybeUninit, transmute};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Avx512(MaybeUninit<__m512i>);

// SAFETY: `MaybeUninit` admits and keeps any bytes.
unsafe impl Vector for Avx512 {}

/// Read in halves, the most that the optimiser folds into a constant. One whole
/// load would keep the mask's entire program in the binary.
#[inline]
#[target_feature(enable = "avx512f")]
fn indices(mask: &Mask) -> __m512i {
    // SAFETY: both types are 64 bytes of integers.
    let [low, high] = unsafe { transmute::<[u8; 64], [__m256i; 2]>(mask.indices) };
    _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high)
}

impl Shuffle for Avx512 {
    const LANE: usize = 64;

    #[inline]
    #[target_feature(enable = "avx512f,avx512bw,avx512vbmi")]
    unsafe fn pick(self, mask: &Mask) -> Self {
        let picked: MaybeUninit<__m512i>;
        // SAFETY: the instruction needs these features,
        // and only moves and zeroes bytes in registers.
        unsafe {
            asm!(
                "vpermb {} {{{}}} {{z}}, {}, {}",
                lateout(zmm_reg) picked, in(kreg) mask.selected, in(zmm_reg) indices(mask), in(zmm_reg) self.0,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        Self(picked)
    }

    #[inline]
    #[target_feature(enable = "avx512f,avx512bw,avx512vbmi")]
    unsafe fn merge(mut self, other: Self, mask: &Mask) -> Self {
        // SAFETY: as in `pick`.
        unsafe {
            asm!(
                "vpermb {} {{{}}}, {}, {}",
                inlateout(zmm_reg) self.0, in(kreg) mask.selected, in(zmm_reg) indices(mask), in(zmm_reg) other.0,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        self
    }
}
