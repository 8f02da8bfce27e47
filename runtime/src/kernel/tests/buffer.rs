//! Running a kernel on fresh buffers, and judging what it did to them.

use crate::proof::Element;
use oracle::Problem;
use std::alloc::{Layout, alloc, dealloc};
use std::vec::Vec;

const GUARD: u8 = 0xEE;

struct Buffer {
    allocation: *mut u8,
    layout: Layout,
    margins: [usize; 2],
    len: usize,
}

impl Buffer {
    fn new(len: usize, margins: [usize; 2]) -> Self {
        let layout = Layout::from_size_align((margins[0] + len + margins[1]).max(1), 16).unwrap();
        // SAFETY: the size is not zero.
        let allocation = unsafe { alloc(layout) };
        assert!(!allocation.is_null());
        // SAFETY: these are the bytes just allocated.
        unsafe { allocation.write_bytes(GUARD, layout.size()) };
        Self { allocation, layout, margins, len }
    }

    /// The guard before, the contents, and the guard after.
    fn parts(&mut self) -> [&mut [u8]; 3] {
        // SAFETY: the allocation is initialised, and is borrowed through `self`.
        let all = unsafe { std::slice::from_raw_parts_mut(self.allocation, self.layout.size()) };
        let (before, rest) = all.split_at_mut(self.margins[0]);
        let (contents, after) = rest.split_at_mut(self.len);
        [before, contents, after]
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // SAFETY: it was allocated with this layout.
        unsafe { dealloc(self.allocation, self.layout) }
    }
}

/// `run` gets the addresses of the sources and of the targets. A target that is
/// not `kept` has none.
pub(super) fn check(
    name: &str,
    problem: Problem,
    element: Element,
    kept: &dyn Fn(usize) -> bool,
    run: &dyn Fn(&[*mut u8], &[*mut u8]),
) {
    let mut rng = fastrand::Rng::with_seed(problem.sources[0].iter().sum::<usize>() as u64);
    for round in 0..4 {
        let mut make = |shape: &&[usize]| {
            let margins = match round {
                0 => [0, 0],
                1 => [64, 64],
                _ => [rng.usize(0..64).next_multiple_of(element.align), 64],
            };
            Buffer::new(element.size * shape.iter().product::<usize>(), margins)
        };
        let mut sources: Vec<_> = problem.sources.iter().map(&mut make).collect();
        let mut targets: Vec<_> = problem.targets.iter().map(&mut make).collect();
        sources.iter_mut().enumerate().for_each(|(operand, buffer)| oracle::fill(buffer.parts()[1], operand));

        let address = |buffer: &Buffer| buffer.allocation.wrapping_add(buffer.margins[0]);
        let if_kept = |(nth, buffer)| if kept(nth) { address(buffer) } else { std::ptr::null_mut() };
        run(
            &sources.iter().map(address).collect::<Vec<_>>(),
            &targets.iter().enumerate().map(if_kept).collect::<Vec<_>>(),
        );

        for (nth, target) in targets.iter_mut().enumerate().filter(|(nth, _)| kept(*nth)) {
            let [before, contents, after] = target.parts();
            assert!(problem.is_solved_by(nth, element.size, contents), "{name} is wrong on {element:?} {problem:?}");
            assert!(
                before.iter().chain(&*after).all(|&byte| byte == GUARD),
                "{name} overruns on {element:?} {problem:?}"
            );
        }
    }
}
