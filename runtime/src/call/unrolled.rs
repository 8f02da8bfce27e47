//! Straight-line copies with literal offsets.

use super::plan::{Plan, Proof, prove};
use super::side::{Owned, Places, Write};
use crate::kernel::{Ends, Task};
use crate::proof::{ListedCopy, check_copies};
use crate::tensor::cast::reinterpret;
use crate::typecheck::Type;
use core::marker::PhantomData;
use core::mem::MaybeUninit;

/// Expands a list of `(part, read, write, len)` into both the copies and the
/// table that is proven, so that the two cannot differ.
///
/// It takes only names and literals, so no code of the caller's can reach the
/// items inside. Each method is called on exactly its receiver's type, so no
/// trait of the caller's can take its place.
#[doc(hidden)]
#[macro_export]
macro_rules! __unrolled {
    (by_value($plan:ident, $sources:ident), [$(($part:literal, $read:literal, $write:literal, $len:literal))*]) => {{
        $crate::__unrolled!(@list __TensorcatCopies $(($part, $read, $write, $len))*);
        $crate::__unrolled!(@fill always __tensorcat_fill(__tensorcat_proof, __tensorcat_sources, __tensorcat_value) {
            let __tensorcat_at = &$crate::__private::addresses_by_value(__tensorcat_proof, __tensorcat_sources, __tensorcat_value);
            // SAFETY: `prove_listed` showed that these copies stay inside their
            // buffers, and the value is borrowed exclusively.
            unsafe { $($crate::__unrolled!(@copy __tensorcat_at $part $read $write $len);)* }
        });
        $crate::__unrolled!(@fill never __tensorcat_fill_out_of_line(__tensorcat_proof, __tensorcat_sources, __tensorcat_value) {
            __tensorcat_fill(__tensorcat_proof, __tensorcat_sources, __tensorcat_value);
        });
        let __tensorcat_proof = const { $crate::__private::prove_listed::<__TensorcatCopies, _, _, _, _, _>() };
        let mut __tensorcat_value = $crate::__private::uninit(&__tensorcat_proof, $plan);
        if $crate::__private::is_small(&__tensorcat_value) {
            __tensorcat_fill(__tensorcat_proof, $sources, &mut __tensorcat_value);
        } else {
            __tensorcat_fill_out_of_line(__tensorcat_proof, $sources, &mut __tensorcat_value);
        }
        // SAFETY: `prove_listed` showed that the copies write every element.
        unsafe { __tensorcat_value.assume_init() }
    }};
    (into($plan:ident, $sources:ident, $targets:ident), $([$(($part:literal, $read:literal, $write:literal, $len:literal))*])*) => {{
        $crate::__unrolled!(@list __TensorcatCopies $($(($part, $read, $write, $len))*)*);
        let __tensorcat_targets = $targets;
        let __tensorcat_at = &$crate::__private::addresses_into(
            const { $crate::__private::prove_listed::<__TensorcatCopies, _, _, _, _, _>() },
            $plan,
            $sources,
            &__tensorcat_targets,
        );
        // SAFETY: `prove_listed` showed that these copies stay inside their
        // buffers and fill every place, each of which is borrowed exclusively.
        unsafe {
            // A closure for each group keeps a debug build's stack frame small.
            $((|| { $($crate::__unrolled!(@copy __tensorcat_at $part $read $write $len);)* })();)*
            $crate::__private::filled(__tensorcat_targets)
        }
    }};
    (@list $List:ident $(($part:literal, $read:literal, $write:literal, $len:literal))*) => {
        enum $List {}
        impl $crate::__private::Listed for $List {
            const COPIES: &'static [$crate::__private::ListedCopy] =
                &[$($crate::__private::ListedCopy { part: $part, read: $read, write: $write, len: $len }),*];
        }
    };
    (@fill $inline:ident $name:ident($proof:ident, $sources:ident, $value:ident) $body:block) => {
        #[inline($inline)]
        const fn $name<C, S: $crate::__private::core::marker::Copy, V, const __TENSORCAT_N: $crate::__private::core::primitive::usize>(
            $proof: $crate::__private::ListedProof<C, S, V, $crate::__private::Owned, __TENSORCAT_N>,
            $sources: S,
            $value: &mut $crate::__private::core::mem::MaybeUninit<V>,
        ) where
            C: $crate::__private::Plan<S, V, $crate::__private::Owned, __TENSORCAT_N>,
        $body
    };
    (@copy $at:ident $part:literal $read:literal $write:literal $len:literal) => {
        $crate::__private::ptr::copy_nonoverlapping($at.source($part).add($read), $at.target($part).add($write), $len)
    };
}

/// Core's `copy_nonoverlapping`, but for a microcontroller, where `memcpy` is slow.
pub mod ptr {
    pub use crate::kernel::copy_nonoverlapping;
}

pub trait Listed {
    const COPIES: &'static [ListedCopy];
}

/// Evidence that a call is in bounds and that a list of copies carries it out.
pub struct ListedProof<C, Sources, Targets, Access, const N: usize>(Proof<C, Sources, Targets, Access, N>);

#[track_caller]
pub const fn prove_listed<List: Listed, C, Sources, Targets, Access, const N: usize>()
-> ListedProof<C, Sources, Targets, Access, N>
where
    C: Plan<Sources, Targets, Access, N>,
{
    let proof = prove();
    let work = Proof::<C, Sources, Targets, Access, N>::WORK;
    assert!(work.transposition.is_none(), "bounds proof: a permute cannot be unrolled");
    match check_copies(List::COPIES, &work.table) {
        Ok(()) => ListedProof(proof),
        Err(message) => message.raise(),
    }
}

/// Where the copies of each part come from and go to. The operands stay
/// borrowed for as long as this is in use.
pub struct Addresses<T, Sources, const N: usize> {
    ends: Ends<N>,
    joins: bool,
    borrows: PhantomData<(*mut T, Sources)>,
}

impl<T, Sources, const N: usize> Addresses<T, Sources, N> {
    #[inline(always)]
    pub const fn source(&self, part: usize) -> *const T {
        if self.joins { self.ends.parts[part].cast() } else { self.ends.whole.cast() }
    }

    #[inline(always)]
    pub const fn target(&self, part: usize) -> *mut T {
        if self.joins { self.ends.whole.cast() } else { self.ends.parts[part].cast() }
    }
}

#[inline(always)]
pub const fn uninit<C, Sources, Value, const N: usize>(
    _: &ListedProof<C, Sources, Value, Owned, N>,
    _: Type<(C, Value)>,
) -> MaybeUninit<Value> {
    MaybeUninit::uninit()
}

#[inline(always)]
pub const fn addresses_by_value<C: Plan<Sources, Value, Owned, N>, Sources: Copy, Value, const N: usize>(
    proof: ListedProof<C, Sources, Value, Owned, N>,
    sources: Sources,
    value: &mut MaybeUninit<Value>,
) -> Addresses<C::Element, Sources, N> {
    let joins = const { Proof::<C, Sources, Value, Owned, N>::ROWS.joins() };
    Addresses { ends: proof.0.ends_by_value(&sources, value), joins, borrows: PhantomData }
}

#[inline(always)]
pub fn addresses_into<C: Plan<Sources, Targets, Write, N>, Sources, Targets, const N: usize>(
    proof: ListedProof<C, Sources, Targets, Write, N>,
    _: Type<(C, ())>,
    sources: Sources,
    targets: &Targets,
) -> Addresses<C::Element, Sources, N> {
    let joins = const { Proof::<C, Sources, Targets, Write, N>::ROWS.joins() };
    Addresses { ends: proof.0.ends_into(&sources, targets), joins, borrows: PhantomData }
}

/// # Safety
///
/// Every place in `targets` must hold a value.
#[inline(always)]
pub unsafe fn filled<Targets: Places>(targets: Targets) -> Targets::Filled {
    // SAFETY: by `Places` and the caller's promise, it is a valid `Filled`.
    unsafe { reinterpret(targets) }
}
