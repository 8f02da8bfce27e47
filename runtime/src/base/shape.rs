//! Arithmetic on lists of lengths.

/// The highest rank of a tensor.
pub(crate) const MAX_RANK: usize = 6;

/// A number for each axis. Those past the rank are unused.
pub(crate) type Index = [usize; MAX_RANK];

/// `for $index in $start..$end` for a `const fn`.
macro_rules! for_range {
    ($index:pat in $start:expr, $end:expr => $body:expr) => {{
        let (mut next, end): (usize, usize) = ($start, $end);
        while next < end {
            let $index = next;
            next += 1;
            $body;
        }
    }};
}
pub(crate) use for_range;

/// The product of `lens`, or `None` if it overflows. A zero anywhere makes it
/// zero, however large the other lengths are.
pub(crate) const fn product(lens: &[usize]) -> Option<usize> {
    let mut product = Some(1usize);
    let mut axis = 0;
    while axis < lens.len() {
        if lens[axis] == 0 {
            return Some(0);
        }
        if let Some(so_far) = product {
            product = so_far.checked_mul(lens[axis]);
        }
        axis += 1;
    }
    product
}

/// [`product`] for use in constants, where an overflow stops the build.
pub(crate) const fn element_count(lens: &[usize]) -> usize {
    match product(lens) {
        Some(count) => count,
        None => panic!("the number of elements overflows `usize`; use smaller lengths"),
    }
}

pub(crate) const fn dense_strides<const RANK: usize>(shape: [usize; RANK]) -> [usize; RANK] {
    let mut strides = [0; RANK];
    let mut axis = 0;
    while axis < RANK {
        strides[axis] = element_count(shape.split_at(axis + 1).1);
        axis += 1;
    }
    strides
}

/// Steps `index` to the next one in row-major order, wrapping round at the end.
#[inline]
pub(crate) fn advance(index: &mut [usize], shape: &[usize]) {
    for (position, &len) in index.iter_mut().zip(shape).rev() {
        *position += 1;
        if *position < len {
            return;
        }
        *position = 0;
    }
}

/// The starts of blocks that cover `len`, which is at least one of them. The last is moved back.
#[inline(always)]
pub(crate) fn starts(len: usize, block: usize) -> impl Iterator<Item = usize> {
    (0..len.div_ceil(block)).map(move |nth| min(nth * block, len - block))
}

pub(crate) const fn min(a: usize, b: usize) -> usize {
    if a < b { a } else { b }
}

pub(crate) const fn max(a: usize, b: usize) -> usize {
    if a > b { a } else { b }
}
