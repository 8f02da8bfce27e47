//! From an operation to proven nests.

use super::buffer::Buffers;
use super::describe::describe;
use super::group::{Grouping, group};
use super::nest::Nest;
use super::operation::Operation;
use super::prove::prove;
use crate::base::message::{Message, attempt};
use crate::base::shape::for_range;

/// Up to `CAPACITY` nests, which have passed the proof.
#[derive(Clone, Copy, Debug)]
pub struct Plan<const CAPACITY: usize> {
    nests: [Nest; CAPACITY],
    len: usize,
}

impl<const CAPACITY: usize> Plan<CAPACITY> {
    #[inline]
    pub(crate) const fn new(operation: &Operation, buffers: &Buffers<'_>, grouping: Grouping) -> Result<Self, Message> {
        attempt!(operation.check(buffers));
        let Operation::Rearrange(pattern) = operation else { return Self::of_checked(operation, buffers, grouping) };
        let (copy, ends) = attempt!(pattern.as_copy(buffers));
        Self::of_checked(&copy, &Buffers::of(&ends), grouping)
    }

    #[inline]
    const fn of_checked(operation: &Operation, buffers: &Buffers<'_>, grouping: Grouping) -> Result<Self, Message> {
        let mut plan = Self { nests: [Nest::ONE; CAPACITY], len: 0 };
        plan.len = describe(operation, buffers, &mut plan.nests);
        let (described, nests) = (plan.nests, plan.nests.split_at_mut(plan.len).0);
        for_range!(nth in 0, nests.len() => nests[nth].normalise());
        group(nests, grouping);
        attempt!(prove(nests, described.split_at(nests.len()).0, buffers, operation.splits()));
        Ok(plan)
    }

    #[inline]
    pub(crate) const fn nests(&self) -> &[Nest] {
        self.nests.split_at(self.len).0
    }
}
