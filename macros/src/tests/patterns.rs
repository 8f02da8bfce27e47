//! The parser of patterns, on random text.

use super::parser::tokens;
use crate::check::pattern::{Side, Term, parse};
use crate::expand_call;
use fastrand::Rng;

const PIECES: [&str; 20] = [
    "a",
    "b",
    "c",
    "é",
    "_",
    "0",
    "1",
    "2",
    "+2",
    "99999999999999999999",
    " ",
    " ",
    " ",
    " ",
    "(",
    ")",
    "()",
    "->",
    "...",
    ",",
];

fn text(side: &Side) -> String {
    let term = |term: &Term| match term {
        Term::Name(name) => format!(" {name}"),
        Term::Number(number) => format!(" {number}"),
    };
    side.iter().map(|group| format!("({})", String::from_iter(group.iter().map(term)))).collect()
}

#[test]
fn any_text_gives_an_error_or_a_pattern_that_reads_back_the_same() {
    let (mut rng, mut accepted) = (Rng::with_seed(1), 0);
    for _ in 0..20_000 {
        let mut side = || String::from_iter((0..rng.usize(..6)).map(|_| rng.choice(PIECES).unwrap()));
        let pattern = format!("{}->{}", side(), side());
        if let Ok(sides) = parse(&pattern) {
            assert_eq!(parse(&format!("{}->{}", text(&sides[0]), text(&sides[1]))), Ok(sides));
            if let Ok(expansion) = expand_call(tokens(&format!("krate rearrange {pattern:?}, t, out = o"))) {
                syn::parse2::<syn::Expr>(expansion).unwrap();
                accepted += 1;
            }
        }
    }
    assert!(accepted > 50, "only {accepted} were accepted");
}

#[test]
fn a_pattern_of_absurd_length_or_depth_is_refused() {
    let refusal = |left: String| parse(&format!("{left} -> a")).unwrap_err();
    assert!(refusal("a ".repeat(1 << 20)).contains("the limit is 1024"));
    assert!(refusal("(".repeat(500)).contains("a group inside a group"));
    assert!(refusal(format!("({})", "2 ".repeat(33))).contains("the limit is 32"));
}
