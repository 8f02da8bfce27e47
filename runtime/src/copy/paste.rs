//! `paste` and `paste_clipped`, and the one place where their bounds are checked.

use super::pastable::{Locate, Named, Pastable};
use crate::base::message::Message;
use crate::base::shape::{for_each_axis, min};
use crate::engine::dispatch::{Boxes, ConstPaste, Facts, Paste};
use crate::error::{Error, Fault};
use crate::tensor::*;
use crate::view::{DynViewMut, Strides, ViewMut};
use core::marker::PhantomData;
use core::ops::Range;

/// A position on one axis of the destination.
trait Place: Copy {
    const CLIPS: bool;

    /// Where a source's axis starts to be copied from, where to, and how much of it.
    /// If any is copied, that is inside both axes.
    fn overlap(self, axis: usize, source: usize, target: usize) -> Result<[usize; 3], Error>;
}

/// All of the source, or an error.
impl Place for usize {
    const CLIPS: bool = false;

    #[cfg_attr(not(unoptimised), inline(always))]
    fn overlap(self, axis: usize, source: usize, target: usize) -> Result<[usize; 3], Error> {
        if source > target || self > target.wrapping_sub(source) {
            return Err(Error(Fault::DoesNotFit { axis: axis as u8, at: self, source, target }));
        }
        Ok([0, self, source])
    }
}

/// What falls inside the destination.
impl Place for isize {
    const CLIPS: bool = true;

    #[cfg_attr(not(unoptimised), inline(always))]
    fn overlap(self, _: usize, source: usize, target: usize) -> Result<[usize; 3], Error> {
        let (from, to) = if self < 0 { (self.unsigned_abs(), 0) } else { (0, self.unsigned_abs()) };
        Ok([from, to, min(source.saturating_sub(from), target.saturating_sub(to))])
    }
}

struct Sides<From, To, T, P, const RANK: usize, const AT: usize>(PhantomData<(From, To, T, P)>);

impl<From: Locate<T, RANK>, To: Locate<T, RANK>, T, P: Place, const RANK: usize, const AT: usize> ConstPaste
    for Sides<From, To, T, P, RANK, AT>
{
    const SOURCE: Facts = From::KNOWN;
    const TARGET: Facts = To::KNOWN;
    const WHOLE_FROM: usize = min(AT, RANK);
    const CLIPS: bool = P::CLIPS;
}

#[track_caller]
const fn check_count(given: usize, rank: usize) {
    if given > rank {
        Message::new("`at` has {} positions, but the destination has rank {}", [given, rank]).raise();
    }
}

/// Narrows both sides to the box that is copied, and gives where it starts in the target, unless it is empty.
#[cfg_attr(not(unoptimised), inline(always))]
fn narrow<const RANK: usize>(boxes: &mut Boxes<RANK>, at: &[impl Place]) -> Result<Option<[usize; RANK]>, Error> {
    let Boxes { source, target, first_index } = boxes;
    let (mut starts, mut is_empty) = ([0; RANK], false);
    for_each_axis!(nth < RANK, {
        // Outermost first, so that the error names the first axis at fault.
        let axis = RANK - 1 - nth;
        let (found, room) = (source.lens[axis], target.lens[axis]);
        let [from, to, len] = match axis < at.len() {
            true => at[axis].overlap(axis, found, room)?,
            false if found == room => [0, 0, room],
            false => return Err(Error(Fault::Unequal { axis, source: found, target: room })),
        };
        (first_index[axis], starts[axis], source.lens[axis], target.lens[axis]) = (from, to, len, len);
        is_empty |= len == 0;
    });
    if is_empty {
        return Ok(None);
    }
    for_each_axis!(axis < RANK, {
        source.first = source.first.wrapping_offset(source.strides[axis].wrapping_mul(first_index[axis] as isize));
        target.first = target.first.wrapping_offset(target.strides[axis].wrapping_mul(starts[axis] as isize));
    });
    Ok(Some(starts))
}

/// Gives where the box starts in the target, and its lengths. `To` must lend its elements, which are distinct, as `&mut` does.
#[inline(always)]
unsafe fn paste<T, From: Locate<T, RANK>, To: Locate<T, RANK>, P: Place, const RANK: usize, const AT: usize>(
    from: &From,
    to: &mut To,
    at: [P; AT],
) -> Result<[[usize; RANK]; 2], Error> {
    // SAFETY: both are borrowed.
    let (source, target) = unsafe { (From::located(from), To::located(&raw mut *to)) };
    let mut boxes = Boxes { source, target, first_index: [0; RANK] };
    let Some(starts) = narrow(&mut boxes, &at)? else { return Ok([[0; RANK]; 2]) };
    let types = PhantomData::<Sides<From, To, T, P, RANK, AT>>;
    // SAFETY: the box has the same lengths on both sides, none of them 0, and is inside each on every axis.
    // The target is borrowed exclusively, and `Locate` vouches for the rest.
    unsafe { Paste { boxes: &boxes, converter: from.converter(), types }.run() };
    Ok([starts, boxes.target.lens])
}

/// Both methods, for a destination of `$T`s whose source must also be `$names`.
macro_rules! methods {
    ($T:ty, $rank:tt, [$($names:tt)*], [$($generics:tt)*] [$($bounds:tt)*], $example:literal) => {
        /// Copies all of `source`, whose lengths may come at run time, and leaves the rest of the elements alone.
        ///
        /// `at` is where it starts on each leading axis. On the other axes the two lengths must be equal.
        /// `source` is what `copy_from` takes, with any lengths, or a [`DynView`](crate::DynView), mapped or not.
        /// Axis names must agree, unless either size comes at run time.
        ///
        /// # Errors
        ///
        /// If the source does not fit, or differs on an axis that `at` leaves out. Nothing is written then.
        ///
        /// # Examples
        ///
        /// ```
        #[doc = $example]
        /// let tokens = tensorcat::DynView::from_slice(&[7u8, 8]);
        /// ids.paste(tokens.mapped(i64::from), [1])?;
        /// assert!(ids.paste(tokens.mapped(i64::from), [3]).is_err());
        /// assert_eq!(all.as_slice(), [0, 7, 8, 0]);
        /// # Ok::<(), tensorcat::Error>(())
        /// ```
        #[inline]
        pub fn paste<const AT: usize, $($generics)*>(
            &mut self,
            source: impl Pastable<$T, $rank> $($names)*,
            at: [usize; AT],
        ) -> Result<(), Error>
        where
            $($bounds)*
        {
            const { check_count(AT, $rank) };
            // SAFETY: this type lends distinct elements as `&mut` does.
            unsafe { paste::<$T, _, _, _, $rank, AT>(source.holder(), self, at)? };
            Ok(())
        }

        /// Like [`Self::paste`], but `at` may be anywhere, and on its axes only the part of `source` that falls
        /// inside is copied. It gives that box in this destination's indices, or all `0..0` if it is empty.
        /// A closure sees the source's own indices.
        ///
        /// # Errors
        ///
        /// If the source differs on an axis that `at` leaves out. Nothing is written then.
        ///
        /// # Examples
        ///
        /// ```
        #[doc = $example]
        /// assert_eq!(ids.paste_clipped(&[7, 8, 9], [-1])?, [0..2]);
        /// assert_eq!(all.as_slice(), [8, 9, 0, 0]);
        /// # Ok::<(), tensorcat::Error>(())
        /// ```
        #[inline]
        pub fn paste_clipped<const AT: usize, $($generics)*>(
            &mut self,
            source: impl Pastable<$T, $rank> $($names)*,
            at: [isize; AT],
        ) -> Result<[Range<usize>; $rank], Error>
        where
            $($bounds)*
        {
            const { check_count(AT, $rank) };
            // SAFETY: this type lends distinct elements as `&mut` does.
            let [starts, lens] = unsafe { paste::<$T, _, _, _, $rank, AT>(source.holder(), self, at)? };
            Ok(core::array::from_fn(|axis| starts[axis]..starts[axis].wrapping_add(lens[axis])))
        }
    };
}

macro_rules! define {
    ($Tensor:ident, $rank:literal, [$($LEN:ident),+], $Array:ty) => {
        impl<T: Copy, $(const $LEN: usize,)+ Names> $Tensor<T, $($LEN,)+ Names> {
            methods!(T, $rank, [+ Named<Names>], [] [], "let mut all = tensorcat::Tensor1::new([0i64; 4]);\nlet ids = &mut all;");
        }
    };
}
for_each_rank!(define);

impl<X: Tensor<Element: Copy>, S: Strides> ViewMut<'_, X, S> {
    methods!(
        X::Element, RANK, [+ Named<X::Names>], [const RANK: usize] [X: OfRank<RANK>],
        "let mut all = tensorcat::Tensor1::new([0i64; 4]);\nlet mut ids = tensorcat::view_mut!(all[..]);"
    );
}

impl<T: Copy, const RANK: usize, const STRIDES: usize> DynViewMut<'_, T, RANK, STRIDES> {
    methods!(T, RANK, [], [] [], "let mut all = vec![0i64; 4];\nlet mut ids = tensorcat::DynViewMut::from_slice(&mut all);");
}
