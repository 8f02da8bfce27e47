//! Shape arithmetic in the type system. It infers a call's result, and words
//! its mistakes so that `cargo check` shows them.
//!
//! Nothing here runs, and soundness rests on none of it: the generator puts
//! these calls in a closure that is never called, and [`crate::proof`] checks
//! the real types afresh.
//!
//! One mistake gives one error because the checks form a chain. Each is a trait
//! on [`Checked`] whose `Next` parameter is inferred only when the check passes,
//! and the next check is a bound on that `Next`. The compiler says nothing
//! about a bound on a type that it could not infer. That type comes as each
//! check's last argument: any earlier, and the check's one impl would be used to
//! infer the other arguments, not to judge them.

mod axis;
mod compare;
mod describe;
mod dims;
mod finish;
mod names;
mod reveal;
mod sum;

pub(crate) mod exports {
    pub use super::axis::{NoRank, Own, Rank, Signed, at_least_rank, axis, integer, or_rank, rank_above, rank_below};
    pub use super::compare::{axes, operand, out, part, shape, sizes, stacked, written};
    pub use super::describe::{build, with_dims};
    pub use super::dims::{At, Dims, Len, len, stack, with_len};
    pub use super::finish::{infer, joining, pair, plan, splitting};
    pub use super::names::{along, order_to, permuted};
    pub use super::reveal::{reveal_operand, reveal_out};
    pub use super::sum::{known, lens, or_inferred, or_len};
    pub use super::{Checked, Nth, Type, ty};
}

use core::marker::PhantomData;

/// A type, carried around as a value so that the compiler can infer it.
pub struct Type<X: ?Sized>(PhantomData<fn(&X) -> &X>);

impl<X: ?Sized> Clone for Type<X> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<X: ?Sized> Copy for Type<X> {}

#[inline(always)]
pub const fn ty<X: ?Sized>() -> Type<X> {
    Type(PhantomData)
}

/// Every check so far has passed.
pub enum Checked {}

/// The number of an operand or a part in messages, from 1.
pub struct Nth<const N: usize>;
