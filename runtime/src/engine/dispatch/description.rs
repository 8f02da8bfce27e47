//! Descriptions and plans as types, so that kernels are built for their numbers.
//!
//! Throughout the engine, a trait `ConstX` is a type that stands for a constant `X`.

use crate::base::message::Message;
use crate::engine::arch::{INTERPRETS, USES_KERNELS, Unit, scalar_unit};
use crate::engine::plan::{Buffers, ConstNests, Grouping, Nest, Operation, Plan};
use core::marker::PhantomData;

const GROUPING: Grouping = match scalar_unit(false) {
    _ if INTERPRETS => Grouping::Interpreted,
    _ if !USES_KERNELS => Grouping::None,
    // With no cache to spare, a copy is better off with its own kernel.
    Unit::Words(_) => Grouping::Copies,
    _ => Grouping::All,
};

/// An operation on buffers that are known at compile time.
pub trait ConstDescription {
    const OPERATION: Operation;
    const BUFFERS: Buffers<'static>;

    /// Whether the caller stops the build if the proof fails, with the user's
    /// own line. If not, the first use of the nests does.
    const IS_REPORTED: bool = false;

    type Capacity: Capacity;
}

pub trait ConstPlan: ConstNests {
    const FAILURE: Option<Message>;
}

/// How many nests a plan may have.
pub trait Capacity {
    type PlanOf<D: ConstDescription>: ConstPlan;
}

pub enum UpTo<const CAPACITY: usize> {}

impl<const CAPACITY: usize> Capacity for UpTo<CAPACITY> {
    type PlanOf<D: ConstDescription> = Planned<D, CAPACITY>;
}

pub(crate) type PlanOf<D> = <<D as ConstDescription>::Capacity as Capacity>::PlanOf<D>;

pub struct Planned<D, const CAPACITY: usize>(PhantomData<D>);

impl<D: ConstDescription, const CAPACITY: usize> Planned<D, CAPACITY> {
    const VERDICT: &'static Result<Plan<CAPACITY>, Message> = &Plan::new(&D::OPERATION, &D::BUFFERS, GROUPING);
}

impl<D: ConstDescription, const CAPACITY: usize> ConstNests for Planned<D, CAPACITY> {
    const NESTS: &'static [Nest] = match Self::VERDICT {
        Ok(plan) => plan.nests(),
        Err(_) if D::IS_REPORTED => &[],
        Err(message) => message.raise(),
    };
}

impl<D: ConstDescription, const CAPACITY: usize> ConstPlan for Planned<D, CAPACITY> {
    const FAILURE: Option<Message> = match Self::VERDICT {
        Ok(_) => None,
        Err(message) => Some(*message),
    };
}
