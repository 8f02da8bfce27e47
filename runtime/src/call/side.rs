//! The buffers on one side of a call, as a balanced tree of types.

use crate::proof::{Part, Shape};
use crate::tensor::*;
use core::marker::PhantomData;

/// A tensor or a nested array, seen at `RANK`.
///
/// # Safety
///
/// `Self` must have the layout and the valid values of an array of as many
/// `Element`s as `SHAPE` holds.
pub unsafe trait Elements<const RANK: usize> {
    type Element;
    const SHAPE: Shape;
}

macro_rules! define {
    ($Tensor:ident, $rank:literal, [$($LEN:ident),+], $Array:ty) => {
        // SAFETY: nested arrays have no padding and no invariant.
        unsafe impl<T, $(const $LEN: usize),+> Elements<$rank> for $Array {
            type Element = T;
            const SHAPE: Shape = Shape::new(&[$($LEN),+]);
        }

        // SAFETY: a tensor is transparent over that array and adds no invariant.
        unsafe impl<T, $(const $LEN: usize,)+ Names> Elements<$rank> for $Tensor<T, $($LEN,)+ Names> {
            type Element = T;
            const SHAPE: Shape = Shape::new(&[$($LEN),+]);
        }
    };
}
for_each_rank!(define);

/// All leaves of a tree have one alignment, so they lie in order with no padding.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Pair<Left, Right>(pub Left, pub Right);

/// An exclusive borrow of memory for an `X`, which need not hold one yet.
#[repr(transparent)]
pub struct Place<'a, X>(*mut X, PhantomData<&'a mut X>);

impl<X> Place<'_, X> {
    /// # Safety
    ///
    /// For the place's lifetime, `address` must be aligned, valid for reading
    /// and writing an `X`, and used by nothing else.
    #[inline(always)]
    pub(super) const unsafe fn new(address: *mut X) -> Self {
        Self(address, PhantomData)
    }
}

/// Stands in for the place of a part of length `LEN` that is not wanted.
#[repr(transparent)]
pub struct Skip<const LEN: usize>(*mut u8);

impl<const LEN: usize> Skip<LEN> {
    pub const PART: Self = Self(core::ptr::null_mut());
}

/// Leaves are shared references.
pub enum Read {}
/// Leaves are [`Place`]s and [`Skip`]s.
pub enum Write {}
/// Leaves are the tensors or arrays themselves.
pub enum Owned {}

pub enum Tree {
    Leaf(Part),
    Pair(&'static Tree, &'static Tree),
}

/// # Safety
///
/// `TREE` must list the true shapes of the leaves, in memory order. For `Read`
/// and `Write`, `Self` must be laid out as one thin pointer for each leaf, and
/// for `Owned`, as the leaves end to end.
pub unsafe trait Side<Access, T, const RANK: usize> {
    const TREE: &'static Tree;
}

// SAFETY: `X` is sized, so the reference is one thin pointer.
unsafe impl<X: Elements<RANK>, const RANK: usize> Side<Read, X::Element, RANK> for &X {
    const TREE: &'static Tree = &Tree::Leaf(Part::Buffer(X::SHAPE));
}

// SAFETY: a place is transparent over one thin pointer.
unsafe impl<X: Elements<RANK>, const RANK: usize> Side<Write, X::Element, RANK> for Place<'_, X> {
    const TREE: &'static Tree = &Tree::Leaf(Part::Buffer(X::SHAPE));
}

// SAFETY: it is transparent over one thin pointer, and claims no memory.
unsafe impl<T, const LEN: usize, const RANK: usize> Side<Write, T, RANK> for Skip<LEN> {
    const TREE: &'static Tree = &Tree::Leaf(Part::Skipped(LEN));
}

// SAFETY: it is its own only leaf.
unsafe impl<X: Elements<RANK>, const RANK: usize> Side<Owned, X::Element, RANK> for X {
    const TREE: &'static Tree = &Tree::Leaf(Part::Buffer(X::SHAPE));
}

// SAFETY: `repr(C)` keeps the order, and both halves have the alignment of a
// pointer or both that of `T`, so there is no padding.
unsafe impl<Access, T, Left, Right, const RANK: usize> Side<Access, T, RANK> for Pair<Left, Right>
where
    Left: Side<Access, T, RANK>,
    Right: Side<Access, T, RANK>,
{
    const TREE: &'static Tree = &Tree::Pair(Left::TREE, Right::TREE);
}

/// # Safety
///
/// Once every place holds a value, `Self` must be a valid `Filled`.
pub unsafe trait Places {
    type Filled;
}

// SAFETY: a place is a pointer with the rights of this reference.
unsafe impl<'a, X> Places for Place<'a, X> {
    type Filled = &'a mut X;
}

// SAFETY: the two are one type.
unsafe impl<const LEN: usize> Places for Skip<LEN> {
    type Filled = Self;
}

// SAFETY: `repr(C)` lays both pairs out alike, and each half is valid.
unsafe impl<Left: Places, Right: Places> Places for Pair<Left, Right> {
    type Filled = Pair<Left::Filled, Right::Filled>;
}

impl Tree {
    /// The leaves in order, if there are exactly `N`.
    pub(super) const fn leaves<const N: usize>(&self) -> Option<[Part; N]> {
        let mut leaves = [Part::Skipped(0); N];
        if self.collect(&mut leaves, 0) == N { Some(leaves) } else { None }
    }

    const fn collect(&self, leaves: &mut [Part], next: usize) -> usize {
        match self {
            Self::Pair(left, right) => {
                let next = left.collect(leaves, next);
                right.collect(leaves, next)
            }
            Self::Leaf(part) => {
                if next < leaves.len() {
                    leaves[next] = *part;
                }
                next + 1
            }
        }
    }
}
