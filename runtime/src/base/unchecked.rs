//! Pointer operations without the checks that core makes under `debug_assertions`.
//!
//! In an optimised build those checks stay in every loop, and stop it being vectorised.
//! The proof has already shown what they test. Without them, these are core's own.

#[cfg(not(debug_assertions))]
pub(crate) use core::ptr::{copy_nonoverlapping as copy_bytes, read_unaligned, write_unaligned};

/// `$pointer.offset($count)`. As a function, it would be one more call for a constant to count.
macro_rules! offset {
    ($pointer:expr, $count:expr) => {{
        #[cfg(debug_assertions)]
        let moved = $pointer.wrapping_offset($count);
        #[cfg(not(debug_assertions))]
        let moved = $pointer.offset($count);
        moved
    }};
}
pub(crate) use offset;

#[cfg(debug_assertions)]
pub(crate) use checked_build::*;

#[cfg(debug_assertions)]
mod checked_build {
    use core::mem::{ManuallyDrop, MaybeUninit};
    use core::ptr;

    #[repr(C, packed)]
    struct Packed<T>(ManuallyDrop<T>);

    /// # Safety
    ///
    /// As for core's.
    #[inline(always)]
    pub(crate) const unsafe fn read_unaligned<T>(source: *const T) -> T {
        // SAFETY: the packed type has the layout of `T`, and needs no alignment.
        ManuallyDrop::into_inner(unsafe { ptr::read(source as *const Packed<T>) }.0)
    }

    /// # Safety
    ///
    /// As for core's.
    #[inline(always)]
    pub(crate) const unsafe fn write_unaligned<T>(target: *mut T, value: T) {
        // SAFETY: as in `read_unaligned`.
        unsafe { ptr::write(target as *mut Packed<T>, Packed(ManuallyDrop::new(value))) }
    }

    /// # Safety
    ///
    /// As for `copy_nonoverlapping`, whose check is left in where the copy is long enough to hide it.
    #[inline(always)]
    pub(crate) const unsafe fn copy_bytes(source: *const u8, target: *mut u8, len: usize) {
        macro_rules! by_len {
            ($($len:literal)+) => {
                match len {
                    $($len => ptr::write(target as *mut MaybeUninit<[u8; $len]>, ptr::read(source as *const _)),)+
                    _ => ptr::copy_nonoverlapping(source, target, len),
                }
            };
        }
        // SAFETY: each arm moves just the `len` bytes, as a type that admits any and needs no alignment.
        unsafe { by_len!(1 2 3 4 6 8 12 16 24 32 64) }
    }
}
