//! Finding the loads and masks that make up one vector of a target.

use crate::kernel::vector::{Mask, SKIP, WIDEST};
use crate::shape::{max, min};

pub(super) const MAX_TAPS: usize = 128;

/// How many of the latest loads are kept for later taps.
pub(super) const SLOTS: usize = 12;

/// One load and one shuffle.
#[derive(Clone, Copy)]
pub(super) struct Tap {
    /// The part that is read in a join, or written in a split.
    pub(super) part: usize,
    /// Where in the source's block each lane is loaded from.
    pub(super) windows: [usize; 2],
    /// Where its load is kept.
    pub(super) slot: usize,
    /// Whether an earlier tap has left the same load there.
    pub(super) reuses: bool,
    pub(super) mask: Mask,
    /// Whether it starts a vector.
    pub(super) first: bool,
    /// Whether the load is already the whole vector, and needs no shuffle.
    pub(super) in_place: bool,
    /// If it ends a vector, where that goes in the target's block.
    pub(super) store: Option<usize>,
}

/// Where one byte of a target comes from.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub(super) part: usize,
    /// In the source's block.
    pub(super) offset: usize,
}

/// One vector of a target, and the bytes of it that no tap has yet supplied.
pub(super) struct Wanted {
    origins: [Origin; WIDEST],
    pending: u64,
    bytes: usize,
    lane: usize,
    /// Whether windows are cut at multiples of the lane.
    on_grid: bool,
}

/// The starts, from `least` to `most`, of the windows that would serve a lane.
#[derive(Clone, Copy)]
struct Starts {
    least: usize,
    most: usize,
}

impl Tap {
    pub(super) const NONE: Self = Self {
        part: 0,
        windows: [0; 2],
        slot: 0,
        reuses: false,
        mask: Mask { indices: [SKIP; WIDEST], selected: 0 },
        first: false,
        in_place: false,
        store: None,
    };
}

impl Wanted {
    /// With `shares_loads`, the origins are all in one source, which other
    /// vectors read too. Windows on a grid let those reuse these loads, so the
    /// grid is used unless it needs more taps.
    pub(super) const fn new(origins: [Origin; WIDEST], bytes: usize, lane: usize, shares_loads: bool) -> Self {
        let mut wanted = Self { origins, pending: u64::MAX >> (64 - bytes), bytes, lane, on_grid: false };
        wanted.on_grid = shares_loads && wanted.windows_needed(true) <= wanted.windows_needed(false);
        wanted
    }

    pub(super) const fn is_done(&self) -> bool {
        self.pending == 0
    }

    /// The part that the next tap uses.
    pub(super) const fn next_part(&self) -> usize {
        self.origins[self.pending.trailing_zeros() as usize].part
    }

    /// Takes what one load can supply from that part's source, whose block has
    /// `block_len` bytes, at least a lane.
    pub(super) const fn next_tap(&mut self, block_len: usize) -> Tap {
        let mut tap =
            Tap { part: self.next_part(), first: self.pending.count_ones() as usize == self.bytes, ..Tap::NONE };
        let low = self.take(0, block_len, &mut tap);
        tap.windows = match self.bytes == self.lane {
            true => [low.choose(self.lane); 2],
            false => low.choose_with(self.take(self.lane, block_len, &mut tap), self.lane),
        };
        tap.in_place = tap.first && self.is_done();
        let mut rest = tap.mask.selected;
        while rest != 0 {
            let byte = rest.trailing_zeros() as usize;
            let index = self.origins[byte].offset - tap.windows[byte / self.lane];
            tap.mask.indices[byte] = index as u8;
            tap.in_place &= index == byte % self.lane;
            rest &= rest - 1;
        }
        tap
    }

    /// Moves to `tap` those pending bytes of the lane at `start` that fit one window.
    const fn take(&mut self, start: usize, block_len: usize, tap: &mut Tap) -> Starts {
        let mut starts = Starts { least: 0, most: block_len - self.lane };
        let mut end = None;
        let mut rest = self.pending & (u64::MAX >> (64 - self.lane)) << start;
        while rest != 0 {
            let byte = rest.trailing_zeros() as usize;
            rest &= rest - 1;
            let Origin { part, offset } = self.origins[byte];
            if part != tap.part {
                continue;
            }
            match end {
                Some(end) if offset >= end => break,
                Some(_) => {}
                None => {
                    end = Some(self.window_end(offset, self.on_grid));
                    starts.most = min(starts.most, offset);
                }
            }
            starts.least = (offset + 1).saturating_sub(self.lane);
            tap.mask.selected |= 1 << byte;
            self.pending &= !(1 << byte);
        }
        starts
    }

    const fn window_end(&self, first: usize, on_grid: bool) -> usize {
        if on_grid { (first + 1).next_multiple_of(self.lane) } else { first + self.lane }
    }

    /// For the lane that needs the most.
    const fn windows_needed(&self, on_grid: bool) -> usize {
        let (mut most, mut count, mut end, mut byte) = (0, 0, 0, 0);
        while byte < self.bytes {
            if byte % self.lane == 0 {
                (count, end) = (0, 0);
            }
            if self.origins[byte].offset >= end {
                (count, end) = (count + 1, self.window_end(self.origins[byte].offset, on_grid));
                most = max(most, count);
            }
            byte += 1;
        }
        most
    }
}

impl Starts {
    /// A multiple of the lane if there is one: it is shared more often, and
    /// crosses cache lines less.
    const fn choose(self, lane: usize) -> usize {
        let on_grid = self.least.next_multiple_of(lane);
        if on_grid <= self.most { on_grid } else { self.most }
    }

    /// Windows for two lanes. One that serves both is a broadcast, and two
    /// neighbours are one load. Anything else is two loads.
    const fn choose_with(self, high: Self, lane: usize) -> [usize; 2] {
        if let Some(both) = self.meet(high, 0) {
            [both.choose(lane); 2]
        } else if let Some(low) = self.meet(high, lane) {
            [low.choose(lane), low.choose(lane) + lane]
        } else {
            [self.choose(lane), high.choose(lane)]
        }
    }

    /// Those starts that, moved up by `shift`, are also starts of `other`.
    const fn meet(self, other: Self, shift: usize) -> Option<Self> {
        let (least, most) = (max(self.least + shift, other.least), min(self.most + shift, other.most));
        if least <= most { Some(Self { least: least - shift, most: most - shift }) } else { None }
    }
}
