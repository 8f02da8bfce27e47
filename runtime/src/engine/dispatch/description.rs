//! Descriptions and plans as types, so that kernels are built for their numbers.

use crate::base::message::Message;
use crate::engine::plan::{Buffers, Nest, Operation, Plan};
use core::marker::PhantomData;

/// An operation on buffers that are known at compile time.
pub trait Described {
    const OPERATION: Operation;
    const BUFFERS: Buffers<'static>;

    /// Whether the caller stops the build if the proof fails, with the user's
    /// own line. If not, the first use of the nests does.
    const IS_REPORTED: bool = false;

    type Room: Room;
}

/// Whole stages of a proven plan.
pub trait Nests {
    const NESTS: &'static [Nest];
}

pub trait Proven: Nests {
    const FAILURE: Option<Message>;
}

/// How many nests a plan may have.
pub trait Room {
    type Work<D: Described>: Proven;
}

pub enum UpTo<const ROOM: usize> {}

impl<const ROOM: usize> Room for UpTo<ROOM> {
    type Work<D: Described> = Planned<D, ROOM>;
}

pub(crate) type Work<D> = <<D as Described>::Room as Room>::Work<D>;

pub struct Planned<D, const ROOM: usize>(PhantomData<D>);

impl<D: Described, const ROOM: usize> Planned<D, ROOM> {
    const VERDICT: &'static Result<Plan<ROOM>, Message> = &Plan::new(&D::OPERATION, &D::BUFFERS);
}

impl<D: Described, const ROOM: usize> Nests for Planned<D, ROOM> {
    const NESTS: &'static [Nest] = match Self::VERDICT {
        Ok(plan) => plan.nests(),
        Err(_) if D::IS_REPORTED => &[],
        Err(message) => message.raise(),
    };
}

impl<D: Described, const ROOM: usize> Proven for Planned<D, ROOM> {
    const FAILURE: Option<Message> = match Self::VERDICT {
        Ok(_) => None,
        Err(message) => Some(*message),
    };
}
