//! The public macros that make views.

/// Views part of a tensor, cut at constant places. It copies nothing, cannot
/// fail at run time, and works in `const`.
///
/// ```
/// use tensorcat::{Tensor2, view};
///
/// let m = Tensor2::new([[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]);
/// let corner = view!(m[1.., ..2]);
/// assert_eq!(corner.shape(), [2, 2]);
/// assert!(corner.iter().eq(&[4, 5, 8, 9]));
/// assert!(view!(m[-1, ..;-2]).iter().eq(&[11, 9]));
/// assert!(view!(corner[..;-1, 0]).iter().eq(&[8, 4]));
/// ```
///
/// The operand is a tensor, a view, or what dereferences to one. A cut of a
/// [`View`](crate::View) keeps that view's lifetime.
///
/// | on each axis | meaning |
/// | --- | --- |
/// | `a..b`, `a..=b`, `a..`, `..b`, `..` | A range. Axes left out at the end are whole. |
/// | `a..b;2` | Every second element of the range. |
/// | `a..b;-1` | The same range, walked from its end, as in ndarray's `s![]`. |
/// | `i` | One place. It drops the axis and its name, and at least one axis must remain. |
///
/// A bound is a constant `usize` expression, and a leading minus counts from the
/// end. Nothing is clamped: a bound outside its axis, `-0`, a start after its
/// end or a step of 0 does not compile. For a place that is known only at run
/// time, use [`window`](crate::Tensor3::window).
///
/// # Reordering the axes
///
/// `axes` or `to` reorders the axes that the cut leaves, as in [`permute!`](crate::permute),
/// but with no copy. The brackets may then be left out.
///
/// ```
/// let m = tensorcat::Tensor2::new([[1, 2, 3], [4, 5, 6]]);
/// let turned = tensorcat::view!(m[..;-1], axes = [1, 0]);
/// assert_eq!(turned.to_tensor().into_array(), [[4, 1], [5, 2], [6, 3]]);
/// assert_eq!(tensorcat::view!(m, axes = [1, 0]).shape(), [3, 2]);
/// ```
///
/// # Generic code
///
/// A bare const parameter works as an index, and in `..N` and `-N..`. If it is
/// out of bounds, `cargo build` fails where the function is used.
///
/// ```
/// use tensorcat::{Tensor1, View, view};
///
/// fn last<const N: usize>(t: &Tensor1<u8, 4>) -> View<'_, Tensor1<u8, N>> {
///     view!(t[-N..]).erased()
/// }
///
/// assert!(last::<2>(&Tensor1::new([1, 2, 3, 4])).iter().eq(&[3, 4]));
/// ```
///
/// # Limits
///
/// `..`, `..;-1` and a range whose ends count from the same side (`a..b`, `..b`,
/// `-a..`) work on any axis. Other ranges need an axis of at most 2,048 that is
/// not generic, and a step of at most 8.
#[macro_export]
macro_rules! view {
    ($($arguments:tt)*) => { $crate::__private::cut::expand_cut! { $crate shared $($arguments)* } };
}

/// Like [`view!`], mutably.
///
/// It reborrows a place, such as a variable or a field, and consumes any other
/// expression. So braces let a cut of a view outlive the view's variable.
///
/// ```
/// use tensorcat::{Strides, Tensor1, ViewMut, view_mut};
///
/// fn tail<'a>(v: ViewMut<'a, Tensor1<u8, 3>, impl Strides>) -> ViewMut<'a, Tensor1<u8, 2>, impl Strides> {
///     view_mut!({ v }[1..])
/// }
///
/// let mut t = Tensor1::new([1, 2, 3]);
/// tail(view_mut!(t[..;-1]))[[1]] = 9;
/// assert_eq!(t.as_slice(), [9, 2, 3]);
/// ```
#[macro_export]
macro_rules! view_mut {
    ($($arguments:tt)*) => { $crate::__private::cut::expand_cut! { $crate exclusive $($arguments)* } };
}

/// Divides a tensor or a mutable view into a tuple of disjoint
/// [`ViewMut`](crate::ViewMut)s, so that producers write straight into a joined
/// tensor.
///
/// It takes `axis`, `along` and `sizes` as [`split!`](crate::split) does, and
/// borrows its operand as [`view_mut!`] does. A part never touches the bytes
/// between its own elements, so parts may go to different threads.
///
/// ```
/// use tensorcat::{Tensor2, split_mut};
///
/// let mut rgba = Tensor2::<u8, 2, 4>::splat(0);
/// let (mut rgb, mut alpha) = split_mut!(axis = -1, rgba, sizes = [3, _]);
/// std::thread::scope(|threads| {
///     threads.spawn(move || rgb.iter_mut().for_each(|value| *value = 9));
///     threads.spawn(move || alpha.iter_mut().for_each(|value| *value = 255));
/// });
/// assert_eq!(rgba.as_slice(), [9, 9, 9, 255, 9, 9, 9, 255]);
/// ```
#[macro_export]
macro_rules! split_mut {
    ($($arguments:tt)*) => { $crate::__private::expand! { $crate split_mut $($arguments)* } };
}
