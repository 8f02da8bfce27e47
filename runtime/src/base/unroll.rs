//! Unrolling that does not depend on the optimiser's mood.

/// Runs `$body` for each `$index` in `0..$count`, where `$count` is a constant.
///
/// The first 16 rounds are written out, so that tables fold into instructions
/// even when optimising for size. An unoptimised build keeps the loop, and with it
/// a small stack frame.
macro_rules! unroll {
    ($index:ident in $count:expr => $body:expr) => {{
        #[cfg(not(unoptimised))]
        let mut $index = {
            unroll!(@rounds $index, $count, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
            16
        };
        #[cfg(unoptimised)]
        let mut $index = 0;
        if const { cfg!(unoptimised) || $count > 16 } {
            while $index < const { $count } {
                $body;
                $index += 1;
            }
        }
    }};
    (@rounds $index:ident, $count:expr, $body:expr, $($round:literal)+) => {$(
        if const { $round < $count } {
            let $index: usize = $round;
            $body;
        }
    )+};
}
pub(crate) use unroll;
