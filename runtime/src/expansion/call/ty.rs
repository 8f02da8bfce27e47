//! Types as values, which is how an expansion hands them from step to step.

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

#[inline(always)]
pub const fn type_of<X>(_: &X) -> Type<X> {
    ty()
}
