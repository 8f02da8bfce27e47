//! Buffers at chosen addresses.
//!
//! A copy can be many times slower when target minus source, modulo a page, is
//! small. So the benchmark places every buffer itself, in several ways.

const PAGE: usize = 4096;
const CACHE_LINE: usize = 64;

/// How far into a page the targets start, when the sources start at zero.
pub const SHIFTS: [usize; 5] = [0, 832, 1664, 2496, 3328];

pub struct Arena {
    memory: Vec<u8>,
    side_len: usize,
    skew: usize,
}

/// The addresses of a case's buffers, none of which overlap.
pub struct Buffers {
    /// Where the sources start, even if there are none.
    pub(crate) start: *mut u8,
    /// What is read.
    pub sources: Vec<*mut u8>,
    /// What is written.
    pub targets: Vec<*mut u8>,
}

/// Runs a contender this many times.
///
/// # Safety
///
/// The buffers must have the case's sizes, be aligned and be initialised.
pub type Contender = unsafe fn(&Buffers, u32);

impl Arena {
    /// With room for `bytes` of sources and as many of targets.
    pub fn new(bytes: usize, skew: usize) -> Self {
        let side_len = bytes.next_multiple_of(PAGE) + 2 * PAGE;
        Self { memory: vec![1; 2 * side_len + PAGE], side_len, skew }
    }

    /// The buffers of each side follow one another, so `memcpy` can use the
    /// same memory from the first address of each.
    pub fn place(&mut self, sources: &[usize], targets: &[usize], shift: usize) -> Buffers {
        let start = self.memory.as_mut_ptr();
        let start = start.wrapping_add(start.align_offset(PAGE) + self.skew);
        let lay_out = |sizes: &[usize], mut next: *mut u8| {
            let take = |size: &usize| {
                let address = next;
                next = next.wrapping_add(size.next_multiple_of(CACHE_LINE));
                address
            };
            sizes.iter().map(take).collect()
        };
        Buffers {
            start,
            sources: lay_out(sources, start),
            targets: lay_out(targets, start.wrapping_add(self.side_len + shift)),
        }
    }
}
