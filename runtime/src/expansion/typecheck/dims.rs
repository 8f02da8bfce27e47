//! Shapes as types, and operations on one axis of them.

pub enum Len<const N: usize> {}

/// The position of an axis, from 0.
pub enum At<const AXIS: usize> {}

/// A shape of any rank, padded with ones.
pub enum Dims<
    const A: usize,
    const B: usize = 1,
    const C: usize = 1,
    const D: usize = 1,
    const E: usize = 1,
    const F: usize = 1,
> {}

pub trait Axis<const AXIS: usize> {
    type Len;
    type Replaced<const N: usize>;
    /// With a new axis here. The last length, which is padding, falls off.
    type Inserted<const N: usize>;
}

macro_rules! axes {
    ($($axis:literal: $LEN:ident, [$($replaced:ident)+], [$($inserted:ident)+];)+) => {$(
        impl<const A: usize, const B: usize, const C: usize, const D: usize, const E: usize, const F: usize> Axis<$axis>
            for Dims<A, B, C, D, E, F>
        {
            type Len = Len<$LEN>;
            type Replaced<const N: usize> = Dims<$($replaced),+>;
            type Inserted<const N: usize> = Dims<$($inserted),+>;
        }
    )+};
}

axes! {
    0: A, [N B C D E F], [N A B C D E];
    1: B, [A N C D E F], [A N B C D E];
    2: C, [A B N D E F], [A B N C D E];
    3: D, [A B C N E F], [A B C N D E];
    4: E, [A B C D N F], [A B C D N E];
    5: F, [A B C D E N], [A B C D E N];
}
