//! Where each element of a result comes from, worked out index by index.

/// What is done to the operands.
#[derive(Clone, Copy, Debug)]
pub enum Operation<'a> {
    /// On this axis.
    Concat(usize),
    /// On this axis of the result.
    Stack(usize),
    /// On this axis.
    Split(usize),
    /// With the operand's axis for each axis of the result.
    Permute(&'a [usize]),
}

/// An operation and its shapes.
#[derive(Clone, Copy, Debug)]
pub struct Problem<'a> {
    /// What is done.
    pub operation: Operation<'a>,
    /// The shapes of the operands.
    pub sources: &'a [&'a [usize]],
    /// The shapes of the results.
    pub targets: &'a [&'a [usize]],
}

impl Problem<'_> {
    /// The operand, and the row-major position in it, of a position in a result.
    pub fn origin(&self, target: usize, position: usize) -> (usize, usize) {
        let (mut index, mut operand) = (index_of(position, self.targets[target]), 0);
        match self.operation {
            Operation::Concat(axis) => {
                while index[axis] >= self.sources[operand][axis] {
                    index[axis] -= self.sources[operand][axis];
                    operand += 1;
                }
            }
            Operation::Stack(axis) => {
                operand = index[axis];
                index.copy_within(axis + 1.., axis);
            }
            Operation::Split(axis) => {
                index[axis] += self.targets[..target].iter().map(|shape| shape[axis]).sum::<usize>()
            }
            Operation::Permute(axes) => {
                for (&axis, at) in axes.iter().zip(index) {
                    index[axis] = at;
                }
            }
        }
        (operand, self.sources[operand].iter().zip(index).fold(0, |position, (&len, index)| position * len + index))
    }

    /// Whether `bytes` are result number `target`, for elements of `size` bytes
    /// and operands that [`fill`](crate::fill) filled as bytes.
    pub fn is_solved_by(&self, target: usize, size: usize, bytes: &[u8]) -> bool {
        let is_right = |(position, element): (usize, &[u8])| {
            let (operand, origin) = self.origin(target, position);
            (origin * size..).zip(element).all(|(at, &byte)| byte == crate::sample(operand, at))
        };
        bytes.len() == size * self.targets[target].iter().product::<usize>()
            && bytes.chunks(size.max(1)).enumerate().all(is_right)
    }
}

fn index_of(mut position: usize, shape: &[usize]) -> [usize; 6] {
    let mut index = [0; 6];
    for axis in (0..shape.len()).rev() {
        (position, index[axis]) = (position / shape[axis], position % shape[axis]);
    }
    index
}
