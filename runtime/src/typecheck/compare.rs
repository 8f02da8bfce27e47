//! Comparing what was found with what is needed, in the words of each role.
//!
//! A diagnostic's text is fixed to its trait, so each role has its own copy of
//! the checks that apply to it. Each trait has a second impl that never applies,
//! as the compiler would quote a lone one as advice.

use super::axis::{OwnOr, Rank, Ranked};
use super::describe::{Desc, Describe, Holds};
use super::dims::{At, Dims, Len};
use super::{Checked, Nth, Type, ty};

macro_rules! rank {
    ($($text:tt)+) => {
        #[diagnostic::on_unimplemented($($text)+)]
        pub trait RanksAgree<const N: usize, const FOUND: usize, const RANK: usize, const FROM: usize, Next> {}

        #[diagnostic::do_not_recommend]
        impl<const N: usize, const RANK: usize, const FROM: usize> RanksAgree<N, RANK, RANK, FROM, Checked> for Checked {}

        #[diagnostic::do_not_recommend]
        impl RanksAgree<0, 0, 0, 0, ()> for Checked {}

        pub fn rank<Ok, Next, X, const N: usize, const FOUND: usize, const RANK: usize, const FROM: usize>(
            _: Nth<N>, _: Type<X>, _: Type<Rank<RANK, FROM>>, _: Type<Ok>,
        ) -> Type<Next>
        where
            X: Ranked<Own: OwnOr<RANK, Rank = Len<FOUND>>>,
            Ok: RanksAgree<N, FOUND, RANK, FROM, Next>,
        {
            ty()
        }
    };
}

macro_rules! depth {
    ($($text:tt)+) => {
        #[diagnostic::on_unimplemented($($text)+)]
        pub trait DeepEnough<const N: usize, X, const RANK: usize, Next, D> {}

        #[diagnostic::do_not_recommend]
        impl<X: Describe<RANK, Next, D>, Next, D, const N: usize, const RANK: usize> DeepEnough<N, X, RANK, Next, D> for Checked {}

        #[diagnostic::do_not_recommend]
        impl DeepEnough<0, (), 0, (), ()> for Checked {}

        pub fn describe<Ok, Next, V, X, D, const N: usize, const RANK: usize, const FROM: usize>(
            _: Nth<N>, _: Type<V>, _: Type<Rank<RANK, FROM>>, _: Type<Ok>,
        ) -> (Type<Next>, Type<D>)
        where
            V: Holds<X>,
            Ok: DeepEnough<N, X, RANK, Next, D>,
        {
            (ty(), ty())
        }
    };
}

/// Compares one type parameter of two descriptions.
macro_rules! same_type {
    ($function:ident, $Trait:ident, $Found:ty, $Needed:ty, $($text:tt)+) => {
        #[diagnostic::on_unimplemented($($text)+)]
        pub trait $Trait<const N: usize, Found, Needed, Next> {}

        #[diagnostic::do_not_recommend]
        impl<Same, const N: usize> $Trait<N, Same, Same, Checked> for Checked {}

        #[diagnostic::do_not_recommend]
        impl $Trait<0, (), (), ()> for Checked {}

        pub fn $function<Ok, Next, K, T, Names, R, S, K1, T1, Names1, R1, S1, const N: usize>(
            _: Nth<N>, _: Type<Desc<K, T, Names, R, S>>, _: Type<Desc<K1, T1, Names1, R1, S1>>, _: Type<Ok>,
        ) -> Type<Next>
        where
            Ok: $Trait<N, $Found, $Needed, Next>,
        {
            ty()
        }
    };
}

macro_rules! element {
    ($($text:tt)+) => { same_type!(element, ElementsAgree, T, T1, $($text)+); };
}

macro_rules! names {
    ($($text:tt)+) => { same_type!(names, LayoutsAgree, Names, Names1, $($text)+); };
}

macro_rules! lengths {
    (@axes [$($axis:literal $Ok:ident $FOUND:ident $NEEDED:ident $Next:ident,)+] $($text:tt)+) => {
        #[diagnostic::on_unimplemented($($text)+)]
        pub trait LengthsAgree<const N: usize, const AXIS: usize, const FOUND: usize, const NEEDED: usize, const JOINED: usize, Next> {}

        #[diagnostic::do_not_recommend]
        impl<const N: usize, const AXIS: usize, const LEN: usize, const JOINED: usize>
            LengthsAgree<N, AXIS, LEN, LEN, JOINED, Checked> for Checked {}

        #[diagnostic::do_not_recommend]
        impl LengthsAgree<0, 0, 0, 0, 0, ()> for Checked {}

        pub fn lengths<
            $($Ok,)+ Next, K, T, Names, R, K1, T1, Names1, R1,
            $(const $FOUND: usize, const $NEEDED: usize,)+ const N: usize, const JOINED: usize,
        >(
            _: Nth<N>,
            _: Type<Desc<K, T, Names, R, Dims<$($FOUND),+>>>,
            _: Type<Desc<K1, T1, Names1, R1, Dims<$($NEEDED),+>>>,
            _: Type<At<JOINED>>,
            _: Type<Ok0>,
        ) -> Type<Next>
        where
            $($Ok: LengthsAgree<N, $axis, $FOUND, $NEEDED, JOINED, $Next>,)+
        {
            ty()
        }
    };
    ($($text:tt)+) => {
        lengths!(@axes [
            0 Ok0 A0 B0 Ok1, 1 Ok1 A1 B1 Ok2, 2 Ok2 A2 B2 Ok3, 3 Ok3 A3 B3 Ok4, 4 Ok4 A4 B4 Ok5, 5 Ok5 A5 B5 Next,
        ] $($text)+);
    };
}

/// An operand, against the first.
pub mod operand {
    use super::*;

    rank!(
        message = "operand {N} has rank {FOUND}, but operand {FROM} has rank {RANK}",
        label = "operands need one rank; `as_reshaped` can add or merge axes"
    );
    depth!(
        message = "operand {N} is an array of type `{X}`, but rank {RANK} needs arrays nested {RANK} deep",
        label = "check the axis and this operand's shape",
        note = "operands are listed one by one, as in `concat!(axis = 1, a, b)`, and not inside `[a, b]`"
    );
    element!(
        message = "operand {N} has elements of type `{Found}`, but operand 1 has `{Needed}`",
        label = "operands need one element type; `map` can convert",
        note = "among plain arrays, the axes after the joined one are part of the element"
    );
    names!(
        message = "operand {N} has the layout `{Found}`, but operand 1 has `{Needed}`",
        label = "reorder it with `permute!(.., to = ..)`, or add or drop names with `as_named` or `as_unnamed`"
    );
    lengths!(
        message = "operand {N} has length {FOUND} on axis {AXIS}, but operand 1 has {NEEDED}; lengths may differ only on the joined axis ({JOINED})",
        label = "needs length {NEEDED} on axis {AXIS}"
    );
}

/// An operand of `stack!`, against the first.
pub mod stacked {
    use super::*;
    use crate::axes::Unnamed;

    same_type!(
        names,
        IsUnnamed,
        Names,
        Unnamed,
        message = "operand {N} has the layout `{Found}`, but `stack!` has no name for the new axis",
        label = "drop the names with `as_unnamed`, and name the result with `named`"
    );
    lengths!(
        message = "operand {N} has length {FOUND} on axis {AXIS}, but operand 1 has {NEEDED}; `stack!` needs operands of one shape",
        label = "needs length {NEEDED} on axis {AXIS}"
    );
}

/// An operand, against its written shape.
pub mod written {
    use super::*;

    rank!(
        message = "operand {N} has rank {FOUND}, but its written shape has rank {RANK}",
        label = "correct the written shape, or leave it out"
    );
    depth!(
        message = "operand {N} is an array of type `{X}`, but its written shape has rank {RANK}",
        label = "correct the written shape, or leave it out"
    );
    lengths!(
        message = "operand {N} has length {FOUND} on axis {AXIS}, but its written shape says {NEEDED}",
        label = "write {FOUND} for axis {AXIS}, or leave the shape out"
    );
}

/// The operand of `permute!`, against `axes =`.
pub mod axes {
    use super::*;

    rank!(
        message = "the operand has rank {FOUND}, but `axes` lists {RANK}",
        label = "list each of its {FOUND} axes once"
    );
    depth!(
        message = "the operand is an array of type `{X}`, but `axes` lists {RANK}",
        label = "list each of its axes once"
    );
}

/// `shape =`, against the result.
pub mod shape {
    use super::*;

    rank!(
        message = "`shape` has rank {FOUND}, but the result has rank {RANK}",
        label = "give {RANK} lengths, or use `shape = _`"
    );
    lengths!(
        message = "`shape` has length {FOUND} on axis {AXIS}, but the result has {NEEDED}",
        label = "write {NEEDED} for axis {AXIS}, or check the call's axis"
    );
}

/// `out =`, against the result.
pub mod out {
    use super::*;

    rank!(
        message = "`out` has rank {FOUND}, but the result has rank {RANK}",
        label = "`as_reshaped_mut` can view it at another rank"
    );
    depth!(
        message = "`out` is an array of type `{X}`, but the result has rank {RANK}",
        label = "needs arrays nested {RANK} deep"
    );
    element!(
        message = "`out` has elements of type `{Found}`, but the result has `{Needed}`",
        label = "needs elements of type `{Needed}`"
    );
    names!(
        message = "`out` has the layout `{Found}`, but the result has `{Needed}`",
        label = "give it the result's layout; `as_named_mut` and `as_unnamed_mut` add and drop names"
    );
    lengths!(
        message = "`out` has length {FOUND} on axis {AXIS}, but the result has {NEEDED}",
        label = "give it length {NEEDED} on axis {AXIS}, or check the call's axis"
    );
}

/// One of the destinations of `split!`, against its part.
pub mod part {
    use super::*;

    rank!(
        message = "part {N} of `out` has rank {FOUND}, but the operand has rank {RANK}",
        label = "`as_reshaped_mut` can view it at another rank"
    );
    depth!(
        message = "part {N} of `out` is an array of type `{X}`, but the operand has rank {RANK}",
        label = "needs arrays nested {RANK} deep"
    );
    element!(
        message = "part {N} of `out` has elements of type `{Found}`, but the operand has `{Needed}`",
        label = "needs elements of type `{Needed}`"
    );
    names!(
        message = "part {N} of `out` has the layout `{Found}`, but the operand has `{Needed}`",
        label = "give it the operand's layout; `as_named_mut` and `as_unnamed_mut` add and drop names"
    );
    lengths!(
        message =
            "part {N} of `out` has length {FOUND} on axis {AXIS}, but splitting on axis {JOINED} gives it {NEEDED}",
        label = "give it length {NEEDED} on axis {AXIS}"
    );
}

/// All the parts of `split!`, against its operand.
pub mod sizes {
    use super::*;

    lengths!(
        message = "the parts add up to length {FOUND} on axis {AXIS}, but the operand has {NEEDED}",
        label = "make them add up to {NEEDED}; a part that is not wanted can be `_` in `out`"
    );
}
