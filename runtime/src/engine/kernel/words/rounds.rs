//! Loops that cost little flash.

/// A loop that stays one: the optimiser neither unrolls it, which costs flash,
/// nor makes it a `memcpy`. A few rounds are left for it to write out.
macro_rules! rounds {
    ($round:ident in $count:expr => $body:block) => {{
        let (count, mut $round) = ($count, 0);
        let is_long = count > 3;
        // Without the sum, the counter would live in `black_box`'s stack slot.
        let mut left = if is_long { core::hint::black_box(count - 1) + 1 } else { count };
        if count > 0 {
            loop {
                $body
                if is_long {
                    core::hint::black_box(());
                }
                ($round, left) = ($round + 1, left - 1);
                if left == 0 {
                    break;
                }
            }
        }
    }};
}
pub(super) use rounds;
