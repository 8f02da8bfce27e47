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

/// Runs `$body` for each axis below `$rank`, innermost first. It is written out for the
/// optimiser, as a build for size would keep a loop, with its tables and bounds checks.
#[cfg(not(unoptimised))]
macro_rules! for_each_axis {
    ($axis:ident < $rank:expr, $body:block) => {
        for_each_axis!($axis < $rank, $body, 5 4 3 2 1 0)
    };
    ($axis:ident < $rank:expr, $body:block, $($number:literal)+) => {{$(
        let $axis: usize = $number;
        if $axis < $rank $body
    )+}};
}
#[cfg(unoptimised)]
macro_rules! for_each_axis {
    ($axis:ident < $rank:expr, $body:block) => {{
        let mut $axis: usize = $rank;
        while $axis > 0 {
            $axis -= 1;
            $body
        }
    }};
}
pub(crate) use for_each_axis;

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
#[allow(dead_code, reason = "only vector units use it")]
pub(crate) fn starts(len: usize, block: usize) -> impl Iterator<Item = usize> {
    (0..len.div_ceil(block)).map(move |nth| min(nth * block, len - block))
}

/// Calls `visit` with the start and the length of windows that lie inside `0..len` and together cover it.
/// Each has the first of `lens`, which descend, that fits the stretch and is over half new, or else the
/// last. The final one is moved back to end with the stretch. If none fits, they have length 1.
#[inline(always)]
pub(crate) fn for_each_window(len: usize, lens: &[usize], mut visit: impl FnMut(usize, usize)) {
    let (least, mut start) = (lens.last().copied().filter(|&least| least <= len).unwrap_or(1), 0);
    while start < len {
        let window = lens.iter().copied().find(|&window| window <= len && window / 2 < len - start).unwrap_or(least);
        visit(min(start, len - window), window);
        start += window;
    }
}

#[inline(always)]
pub(crate) const fn min(a: usize, b: usize) -> usize {
    if a < b { a } else { b }
}

pub(crate) const fn max(a: usize, b: usize) -> usize {
    if a > b { a } else { b }
}

#[cfg(test)]
mod tests {
    use super::for_each_window;

    #[test]
    fn windows_stay_inside_their_stretch_and_cover_it() {
        for (len, lens) in (0..200).flat_map(|len| [&[][..], &[1], &[7], &[64, 16]].map(|lens| (len, lens))) {
            let mut is_covered = std::vec![false; len];
            for_each_window(len, lens, |start, window| {
                assert!(window == 1 || lens.contains(&window));
                is_covered[start..start + window].fill(true);
            });
            assert!(is_covered.iter().all(|&is_covered| is_covered), "{len} by {lens:?}");
        }
    }
}
