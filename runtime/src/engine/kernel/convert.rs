//! What becomes of each element of a map: the result of a closure, or its entry in a table.

use crate::base::shape::{Index, MAX_RANK};
use crate::base::unroll::unroll;
use crate::engine::plan::Nest;
use core::marker::PhantomData;
use core::mem::transmute_copy;

/// This has no path from outside, so the crate's impls are the only ones.
pub trait Convert {
    type From: Copy;
    type To: Copy;
    /// Whether it looks at the index.
    const IS_INDEXED: bool = false;
    /// Whether both types are `u8` or `i8`, and the result depends on nothing
    /// else. Unsafe code relies on the first.
    const IS_ON_BYTES: bool = false;

    fn convert(&self, index: &Index, element: Self::From) -> Self::To;

    /// The result for each byte, if it is a [`Table`].
    #[inline(always)]
    fn table(&self) -> Option<&[u8; 256]> {
        None
    }
}

/// Whether `C` has elements of the sizes that the map was proven for.
pub(super) const fn converts<C: Convert>(map: &Nest) -> bool {
    size_of::<C::From>() == map.from.element.size && size_of::<C::To>() == map.to.element.size
}

pub(crate) struct Table<From, To>([u8; 256], PhantomData<fn(From) -> To>);

impl<From: Copy, To: Copy> Table<From, To> {
    /// # Safety
    ///
    /// `From` and `To` must each be `u8` or `i8`.
    #[inline(always)]
    pub(crate) unsafe fn of(convert: &impl Convert<From = From, To = To>) -> Self {
        let mut table = [0; 256];
        for (chunk, entries) in table.as_chunks_mut::<16>().0.iter_mut().enumerate() {
            // Written out, so that an in-order core has several vectors to work on.
            unroll!(nth in 16 => {
                let byte = (16 * chunk + nth) as u8;
                // SAFETY: both types are one byte, with any value.
                entries[nth] = unsafe { transmute_copy(&convert.convert(&[0; MAX_RANK], transmute_copy(&byte))) };
            });
        }
        Self(table, PhantomData)
    }
}

impl<From: Copy, To: Copy> Convert for Table<From, To> {
    type From = From;
    type To = To;

    #[inline(always)]
    fn convert(&self, _: &Index, element: From) -> To {
        // SAFETY: a table exists only for types that are one byte, with any value.
        unsafe { transmute_copy(&self.0[usize::from(transmute_copy::<From, u8>(&element))]) }
    }

    #[inline(always)]
    fn table(&self) -> Option<&[u8; 256]> {
        Some(&self.0)
    }
}
