//! What the choice of a kernel needs to know of a processor.

/// The widest vector of any processor here, in bytes.
pub(crate) const WIDEST: usize = 64;

/// The lane within which vectors are zipped, in bytes.
pub(crate) const ZIP_LANE: usize = 16;

/// The most fields that a structure load or store has.
pub(crate) const MAX_FIELDS: usize = 4;

/// In a mask, a byte that is not selected. Its top bit makes `pshufb` give zero,
/// and its size makes `tbx` leave the byte alone.
pub(crate) const SKIP: u8 = 0x80;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Unit {
    /// Plain Rust. A `constant` may be run by the compiler, so it never cuts an
    /// element. With `interleaves`, the optimiser vectorises rows of a few moves.
    Scalar {
        constant: bool,
        interleaves: bool,
    },
    /// A microcontroller, with a slow `memcpy`. A `constant` cannot look at
    /// addresses. With `unaligned`, words load and store at any address.
    Words {
        constant: bool,
        unaligned: bool,
    },
    Vectors(Vectors),
}

/// Registers of one or two lanes, inside each of which bytes can be shuffled.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vectors {
    pub(crate) bytes: usize,
    pub(crate) lane: usize,
    /// Whether it loads and stores structures of a few fields, as NEON does. Each lane is then a register.
    pub(crate) has_structures: bool,
    /// Whether the compiler makes a plain copy of a vector's size into one move.
    pub(crate) is_plain_rust: bool,
}

impl Vectors {
    #[inline]
    pub(crate) const fn new(bytes: usize, lane: usize) -> Self {
        Self { bytes, lane, has_structures: false, is_plain_rust: true }
    }

    /// The bytes of squares that are transposed at a time. Where each lane is a
    /// register, two squares of single bytes would not fit.
    #[inline]
    pub(crate) const fn squares(self, cell: usize) -> usize {
        if self.has_structures && cell == 1 { ZIP_LANE } else { self.bytes }
    }

    /// The bytes in one move of a plain copy, or 0 to leave that to the compiler.
    #[inline]
    pub(crate) const fn step(self) -> usize {
        if self.is_plain_rust { self.bytes } else { 0 }
    }

    /// Whether one lane is a cache line. Such a unit has no zips, but has a
    /// narrower one beside it. Its shuffles read two vectors and heed
    /// [`Mask::selected`]: the masks that make one vector all have the same
    /// indices, which stay in the bytes that are not yet supplied. On any other,
    /// a mask has [`SKIP`] for each byte that it does not select.
    #[inline]
    pub(crate) const fn is_wide(self) -> bool {
        self.lane > ZIP_LANE
    }
}

/// For each byte of a vector, where in its own lane it comes from.
#[derive(Clone, Copy)]
pub(crate) struct Mask {
    pub(crate) indices: [u8; WIDEST],
    /// One bit for each byte that the shuffle supplies.
    pub(crate) selected: u64,
}

impl Mask {
    pub(crate) const NONE: Self = Self { indices: [SKIP; WIDEST], selected: 0 };
}
