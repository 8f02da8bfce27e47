//! Where each element of a result comes from, worked out index by index.

use super::case::Case;
use crate::base::shape::{Index, advance};
use crate::base::stride::{Offset, Stride};
use crate::engine::plan::{Border, Operation};
use std::collections::BTreeMap;

/// A slot, and the bytes from its first element.
pub(crate) type Address = (usize, isize);

/// For each place that is written, the place whose first contents it gets.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Pairs(pub(crate) BTreeMap<Address, Address>);

impl Pairs {
    pub(crate) fn by_bytes(self, size: usize) -> Self {
        let bytes = |(to, from): (Address, Address)| {
            (0..size as isize).map(move |at| ((to.0, to.1 + at), (from.0, from.1 + at)))
        };
        Self(self.0.into_iter().flat_map(bytes).collect())
    }

    pub(crate) fn copy(&mut self, from: Address, to: Address) {
        self.0.insert(to, self.0.get(&from).copied().unwrap_or(from));
    }
}

impl Case {
    pub(crate) fn advance(&self, (slot, offset): Address, steps: usize, stride: Stride) -> Address {
        (slot, offset + steps as isize * stride.by * self.variables[slot][stride.variable])
    }

    pub(crate) fn place(&self, slot: usize, start: &Offset) -> Address {
        (slot, start.0.iter().zip(self.variables[slot]).map(|(count, variable)| count * variable).sum())
    }

    pub(crate) fn indices(&self, slot: usize) -> impl Iterator<Item = Index> {
        let (lens, mut next) = (self.all[slot].lens, [0; 6]);
        let count = if self.all[slot].is_skipped() { 0 } else { lens.iter().product() };
        (0..count).map(move |_| (next, advance(&mut next, &lens)).0)
    }

    fn at(&self, slot: usize, index: Index) -> Address {
        index
            .iter()
            .zip(self.all[slot].strides)
            .fold((slot, 0), |place, (&steps, stride)| self.advance(place, steps, stride))
    }

    pub(crate) fn elements(&self, slot: usize) -> impl Iterator<Item = Address> {
        self.indices(slot).map(move |index| self.at(slot, index))
    }

    pub(crate) fn is_target(&self, slot: usize) -> bool {
        self.operation.splits() == (slot > 0)
    }

    pub(crate) fn expected(&self) -> Pairs {
        let targets = (0..self.slots).filter(|&slot| self.is_target(slot));
        let pair = |slot| self.indices(slot).map(move |index| (self.at(slot, index), self.origin(slot, index)));
        Pairs(targets.flat_map(pair).map(|(to, (slot, index))| (to, self.at(slot, index))).collect())
    }

    /// Whether each element of the targets comes from one that exists.
    pub(crate) fn has_every_origin(&self) -> bool {
        let exists = |(slot, index): (usize, Index)| {
            !self.all[slot].is_skipped() && index.iter().zip(self.all[slot].lens).all(|(&at, len)| at < len)
        };
        let mut targets = (0..self.slots).filter(|&slot| self.is_target(slot));
        targets.all(|slot| self.indices(slot).all(|index| exists(self.origin(slot, index))))
    }

    fn origin(&self, target: usize, mut index: Index) -> (usize, Index) {
        let len = |slot: usize, axis: usize| self.all[slot].lens[if self.all[slot].is_skipped() { 0 } else { axis }];
        let mut slot = 1;
        match self.operation {
            Operation::Join(axis) => {
                while index[axis] >= len(slot, axis) {
                    (index[axis], slot) = (index[axis] - len(slot, axis), slot + 1);
                }
            }
            Operation::Split(axis) => {
                (index[axis], slot) = (index[axis] + (1..target).map(|slot| len(slot, axis)).sum::<usize>(), 0)
            }
            Operation::Permute(order) => order.into_iter().zip(index).for_each(|(axis, at)| index[axis] = at),
            Operation::Shift(axis) => match (index[axis] + len(1, axis)).checked_sub(len(0, axis)) {
                Some(at) => index[axis] = at,
                None => (index[axis], slot) = (index[axis] + len(1, axis), 0),
            },
            Operation::Pad([before, _], border) => {
                for axis in 0..6 {
                    let (at, last) = (index[axis] as isize - before[axis] as isize, len(1, axis) as isize - 1);
                    index[axis] = match border {
                        Border::Value if at < 0 || at > last => return (2, [0; 6]),
                        Border::Value | Border::Edge => at.clamp(0, last),
                        Border::Reflect => last - (last - at.abs()).abs(),
                    } as usize;
                }
            }
        }
        (slot, index)
    }
}
