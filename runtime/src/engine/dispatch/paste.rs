//! A paste: a copy between two boxes whose lengths come at run time.
//!
//! If the box is all of a source whose shape is in its type, it is one plan like any other.
//! Otherwise it goes line by line. A line is the last axes, of which only the first has a length that is not constant.
//!
//! ```text
//! a line that is dense on both sides    one copy of its bytes
//! any other, where there are vectors    windows of 256, 64 and 16 pixels, each a plan like any other
//! the rest                              element by element
//! ```

use super::boxes::{Boxes, MAX_CHANNELS, Start};
use super::description::{ConstDescription, UpTo};
use super::guess::perform;
use crate::base::shape::{Index, MAX_RANK, for_each_axis, for_each_window, for_range, max, min};
use crate::base::stride::Stride;
use crate::engine::arch::{HAS_VECTORS, USES_KERNELS};
use crate::engine::kernel::{Convert, Converted, Pointers};
use crate::engine::plan::{Buffer, Buffers, Conversion, Operation};
use core::marker::PhantomData;
use core::ptr;

/// The elements in a window of each size, before rounding: enough to repay a call, and to fill one vector.
/// Rows of 640 pixels took half as long again with the first two a quarter the size, or four times it.
const WINDOW_ELEMENTS: [usize; 3] = [1024, 256, 16];

/// The size of the window that is the whole box.
const ALL: usize = usize::MAX;

/// What the type of one side tells.
#[derive(Clone, Copy)]
pub struct Facts {
    /// If `has_shape` is false, the lengths and strides say nothing.
    pub(crate) buffer: Buffer,
    pub(crate) has_shape: bool,
    /// If it has no shape: the axes from this one on are dense.
    pub(crate) dense_from: usize,
}

pub(crate) trait ConstPaste {
    const SOURCE: Facts;
    const TARGET: Facts;
    /// On the axes from this one on, the box is the whole of both sides.
    const WHOLE_FROM: usize;
    /// Whether the box may be less than the source.
    const CLIPS: bool;
}

/// Two boxes, and what their types tell.
pub(crate) struct Paste<'a, P, C, const RANK: usize> {
    pub(crate) boxes: &'a Boxes<RANK>,
    pub(crate) converter: &'a C,
    pub(crate) types: PhantomData<P>,
}

/// The window of size number `SIZE`, or of one pixel if there is no such size, in one kind of line.
/// With a `PIXEL`, a line is a row of pixels, which are that many elements apart on a side with no shape.
struct Piece<P, const PIXEL: usize, const SIZE: usize>(PhantomData<P>);

impl<P: ConstPaste, const PIXEL: usize, const SIZE: usize> Piece<P, PIXEL, SIZE> {
    const RANK: usize = P::TARGET.buffer.rank;
    const HAS_SHAPE: bool = P::TARGET.has_shape || P::SOURCE.has_shape;

    /// The most that the box can have on each axis.
    const LIMITS: Index = {
        let mut limits = [1; MAX_RANK];
        for_range!(axis in 0, Self::RANK => limits[axis] = min(limit(&P::SOURCE, axis), limit(&P::TARGET, axis)));
        limits
    };

    /// The first axis of a line.
    const AXIS: usize = match () {
        () if SIZE == ALL => 0,
        () if PIXEL > 0 => Self::RANK.saturating_sub(2),
        () if Self::HAS_SHAPE => P::WHOLE_FROM.saturating_sub(1),
        () => Self::RANK - 1,
    };

    const LEN: usize = {
        let mut inner = 1usize;
        for_range!(axis in Self::AXIS + 1, Self::RANK => inner = inner.saturating_mul(max(Self::LIMITS[axis], 1)));
        match SIZE {
            ALL => Self::LIMITS[0],
            0 | 1 => 1 << max(WINDOW_ELEMENTS[SIZE] / inner, 1).ilog2(),
            2 if inner <= MAX_CHANNELS => WINDOW_ELEMENTS[2],
            _ => 1,
        }
    };

    /// Whether any box may take it.
    const IS_USED: bool = {
        let (channels, is_clipped) = (Self::LIMITS[Self::RANK - 1], P::WHOLE_FROM == Self::RANK && Self::RANK > 1);
        let has_both_shapes = P::SOURCE.has_shape && P::TARGET.has_shape;
        let suits_pixels = is_clipped
            && channels <= MAX_CHANNELS
            && (PIXEL == channels || (channels + 1 == PIXEL && PIXEL == MAX_CHANNELS && !has_both_shapes));
        let have_sizes = P::SOURCE.buffer.end.element.size > 0 && P::TARGET.buffer.end.element.size > 0;
        let fits = Self::LEN <= Self::LIMITS[Self::AXIS] && (Self::LEN > 1 || SIZE == WINDOW_ELEMENTS.len());
        // On a target with no shape, a dense stride is known only if the box is whole inside it.
        let is_constant =
            P::SOURCE.has_shape && !P::CLIPS && (P::TARGET.has_shape || P::WHOLE_FROM <= P::TARGET.dense_from + 1);
        let suits = if SIZE == ALL { is_constant } else { HAS_VECTORS && fits && (PIXEL == 0 || suits_pixels) };
        USES_KERNELS && have_sizes && suits
    };

    const ENDS: [Buffer; 2] = [Self::end(&P::TARGET), Self::end(&P::SOURCE)];

    /// A stride that is not known is the variable after its axis, in bytes.
    const fn end(known: &Facts) -> Buffer {
        let (mut buffer, mut dense) = (known.buffer, known.buffer.end.element.size as isize);
        for_range!(nth in 0, Self::RANK => {
            let axis = Self::RANK - 1 - nth;
            buffer.lens[axis] = if axis > Self::AXIS { Self::LIMITS[axis] } else if axis == Self::AXIS { Self::LEN } else { 1 };
            buffer.strides[axis] = match known.has_shape {
                _ if axis < Self::AXIS => Stride::ZERO,
                true if buffer.strides[axis].is_known() => buffer.strides[axis],
                false if axis >= known.dense_from => Stride::known(dense),
                _ => Stride { by: 1, variable: axis + 1 },
            };
            dense = dense.wrapping_mul(if PIXEL > 0 { PIXEL } else { Self::LIMITS[axis] } as isize);
        });
        buffer
    }
}

const fn limit(known: &Facts, axis: usize) -> usize {
    if known.has_shape { known.buffer.lens[axis] } else { usize::MAX }
}

impl<P: ConstPaste, const PIXEL: usize, const SIZE: usize> ConstDescription for Piece<P, PIXEL, SIZE> {
    const OPERATION: Operation = Operation::COPY;
    const BUFFERS: Buffers<'static> = Buffers::of(&Self::ENDS);
    type Capacity = UpTo<1>;
}

/// A window, laid out as a view is. Its closure sees the index that an element has in the whole source.
#[repr(C)]
struct PieceView<'a, C, Line, const RANK: usize> {
    first: *mut u8,
    strides: [isize; RANK],
    first_index: [usize; RANK],
    converter: &'a C,
    line: PhantomData<Line>,
}

impl<C: Convert, P: ConstPaste, const PIXEL: usize, const SIZE: usize, const RANK: usize> Convert
    for PieceView<'_, C, Piece<P, PIXEL, SIZE>, RANK>
{
    type From = C::From;
    type To = C::To;
    const IS_INDEXED: bool = C::IS_INDEXED;
    // A smaller window would make the table again each time.
    const IS_ON_BYTES: bool = C::IS_ON_BYTES && SIZE == ALL;

    #[inline(always)]
    fn convert(&self, index: &Index, element: C::From) -> C::To {
        let mut index = *index;
        // On the later axes it stays a constant, so that a table of channels folds.
        for_each_axis!(axis < RANK, {
            if SIZE != ALL && axis <= const { Piece::<P, PIXEL, SIZE>::AXIS } {
                index[axis] = index[axis].wrapping_add(self.first_index[axis]);
            }
        });
        self.converter.convert(&index, element)
    }
}

// Each `unsafe fn` here needs what `run` does, and its start must be that of a line.
impl<P: ConstPaste, C: Convert, const RANK: usize> Paste<'_, P, C, RANK> {
    /// # Safety
    ///
    /// Both boxes must have the same lengths, none of them 0, and be as `P` describes. The source must be valid
    /// `C::From`s. The target must be distinct `C::To`s that are writable and overlap nothing else.
    /// If the source has no conversion, `C` must give each element back.
    #[inline(always)]
    pub(crate) unsafe fn run(&self) {
        let entry: unsafe fn(&Self) =
            const { if Piece::<P, 0, ALL>::IS_USED { Self::all_at_once } else { Self::by_lines } };
        // SAFETY: the caller's promise is passed on.
        unsafe { entry(self) }
    }

    #[inline(always)]
    unsafe fn all_at_once(&self) {
        // SAFETY: the box is all of the source, so it has the lengths and strides that both types give.
        self.boxes.for_each_line(0, |first| unsafe { self.copy_window::<0, ALL>(first) });
    }

    #[inline(always)]
    unsafe fn by_lines(&self) {
        let is_copy = const { matches!(P::SOURCE.buffer.conversion, Conversion::None) };
        if is_copy && size_of::<C::To>() == 0 {
            return;
        }
        // SAFETY: the caller's promise is passed on.
        unsafe {
            if is_copy && self.boxes.copy_stretches(size_of::<C::To>(), align_of::<C::To>()) {
                return;
            }
            macro_rules! try_lines {
                ($($pixel:literal)+) => {$(
                    if let Some(by_windows) = const { if Piece::<P, $pixel, 3>::IS_USED { Some(Self::by_windows::<$pixel> as unsafe fn(&Self) -> bool) } else { None } }
                        && by_windows(self)
                    {
                        return;
                    }
                )+};
            }
            try_lines!(1 2 3 4 0);
            self.boxes.for_each_line(RANK, |at| {
                let (element, mut index) = (ptr::read(at.source as *const C::From), [0; MAX_RANK]);
                for_each_axis!(axis < RANK, { index[axis] = at.index[axis] });
                ptr::write(at.target as *mut C::To, self.converter.convert(&index, element));
            });
        }
    }

    /// Copies each line as windows, if the boxes have the lengths and strides that their plans take as constants.
    #[inline(always)]
    unsafe fn by_windows<const PIXEL: usize>(&self) -> bool {
        let (line_axis, mut agrees) = (const { Piece::<P, PIXEL, 3>::AXIS }, true);
        for_each_axis!(axis < RANK, {
            let [target, source] = const { &Piece::<P, PIXEL, 3>::ENDS };
            let is_as_known = |known: Stride, stride: isize| !known.is_known() || known.by == stride;
            let strides_agree = is_as_known(target.strides[axis], self.boxes.target.strides[axis])
                && is_as_known(source.strides[axis], self.boxes.source.strides[axis]);
            let is_whole = self.boxes.target.lens[axis] == target.lens[axis] && self.boxes.first_index[axis] == 0;
            agrees &= axis < line_axis || (strides_agree && (axis == line_axis || is_whole));
        });
        if !agrees {
            return false;
        }
        macro_rules! sizes {
            ($($size:literal)+) => {{
                let lens = const { [$(if Piece::<P, PIXEL, $size>::IS_USED { Piece::<P, PIXEL, $size>::LEN } else { usize::MAX }),+] };
                self.boxes.for_each_line(line_axis, |line| for_each_window(self.boxes.target.lens[line_axis], &lens, |start, len| {
                    let mut at = line;
                    self.boxes.advance(&mut at, line_axis, start);
                    $(if let Some(copy) = const { if Piece::<P, PIXEL, $size>::IS_USED { Some(Self::copy_window::<PIXEL, $size> as unsafe fn(&Self, Start<RANK>)) } else { None } }
                        && len == Piece::<P, PIXEL, $size>::LEN
                    {
                        // SAFETY: the window is inside the line, which is as its plan has it.
                        return unsafe { copy(self, at) };
                    })+
                    // SAFETY: as above, and any other window has length 1.
                    unsafe { self.copy_window::<PIXEL, 3>(at) }
                }));
            }};
        }
        sizes!(0 1 2);
        true
    }

    #[inline(always)]
    unsafe fn copy_window<const PIXEL: usize, const SIZE: usize>(&self, at: Start<RANK>) {
        let view = |first, strides| PieceView::<C, Piece<P, PIXEL, SIZE>, RANK> {
            first,
            strides,
            first_index: at.index,
            converter: self.converter,
            line: PhantomData,
        };
        let (mut target, mut source) =
            (view(at.target, self.boxes.target.strides), view(at.source, self.boxes.source.strides));
        let firsts = Pointers { whole: target.first, parts: [source.first] };
        let views = Pointers { whole: (&raw mut target).cast(), parts: [(&raw mut source).cast()] };
        // SAFETY: these are the window's first elements and variables, and the source's view is its converter.
        unsafe {
            perform::<Piece<P, PIXEL, SIZE>, Converted<PieceView<C, Piece<P, PIXEL, SIZE>, RANK>>>(
                firsts.memory(&views),
                0,
            )
        }
    }
}
