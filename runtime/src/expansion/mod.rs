//! What the macros expand to: `typecheck` infers a call's type and words its
//! mistakes, and `call` proves and runs it.

pub(crate) mod call;
pub(crate) mod typecheck;
