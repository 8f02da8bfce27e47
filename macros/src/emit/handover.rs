//! How the code of a destination is handed over: a `&mut` is reborrowed, so that
//! its variable stays usable, and a view is moved.
//!
//! | `out =` | case | becomes |
//! | --- | --- | --- |
//! | `&mut x`, `view_mut!(x[..])` | `Move` | the code as it is |
//! | `*x`, `x[0]`, `own_macro!()` | `Reborrow` | `reborrow(code)`, so it must be a `&mut` |
//! | `x`, `x.field` | `Place` | `pass(probe, code)` |
//! | `black_box(x)` | `Call` | `pass(probe, code)` |
//!
//! In the last two the tokens allow either type, and the compiler reborrows only where
//! it already expects a `&mut`. So a probe, which is an expression that never runs, first
//! gives `pass` the code's type. A probe is borrow-checked, and a closure captures what it
//! uses, so it must move and borrow no more than the code itself.
//!
//! What each case accepts is released. Add no new guesses.

use super::scope::Scope;
use crate::code::{Code, is_punct, macro_name, ungroup};
use crate::cut;
use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote_spanned};
use syn::{Block, Expr, ExprCall, ExprMethodCall, Macro, Path, Stmt, UnOp};

/// The macros that usually end a branch without a value.
const DIVERGING: [&str; 5] = ["bail", "panic", "todo", "unimplemented", "unreachable"];

enum Handover {
    /// It is a temporary, which nothing can use again.
    Move,
    /// It must be a `&mut`.
    Reborrow,
    /// It has the type of this code, which may be a place.
    Place(TokenStream),
    /// It is a call that may return one of its arguments, as `black_box(out)` does.
    Call(TokenStream),
}

pub fn destination(here: Scope, out: &Code) -> TokenStream {
    let [pass, ty, reborrow, probed, any] =
        ["pass", "ty", "reborrow", "probed", "any"].map(|name| here.full_path(name));
    let slot = here.local("type");
    let probe = match handover(out) {
        Handover::Move => return out.to_token_stream(),
        Handover::Reborrow => return quote_spanned!(here.span=> #reborrow(#out)),
        Handover::Call(call) => probe_of_call(here, &call),
        Handover::Place(place) => probe_of_place(here, &place, &slot),
    };
    // The elements of an array have one type, which the first hands to the slot.
    quote_spanned!(here.span=> #pass(match #ty() { #slot if true => #slot, #slot => #probed([#any(#slot), #probe]) }, #out))
}

/// An element of the type that `call` gives. The call follows a `&mut` in an array, so it is expected
/// to give one, and reborrows an argument that it returns. If it gives a view, the `&mut` is coerced instead.
fn probe_of_call(here: Scope, call: &TokenStream) -> TokenStream {
    let [like, expecting] = ["like", "expecting_a_borrow"].map(|name| here.full_path(name));
    quote_spanned!(here.span=> #like([#expecting(), &(#call)][1]))
}

/// Two elements: `place` itself, and one that coerces it to a `&` if it is a `&mut`, so that it is not
/// moved. Writing `&place` would make a closure capture the variable, and not only what it points to.
fn probe_of_place(here: Scope, place: &TokenStream, slot: &Ident) -> TokenStream {
    let [returned, unchanged] = ["returned", "Unchanged"].map(|name| here.full_path(name));
    quote_spanned!(here.span=> #place, #returned(&|| { use #unchanged as _; #slot.__tc_coerced() }))
}

fn handover(out: &Code) -> Handover {
    let code = out.to_token_stream();
    match &out.syntax {
        Expr::Reference(_) => Handover::Move,
        Expr::Paren(_) => out.inside_parentheses().map_or(Handover::Move, |inside| handover(&inside)),
        call @ (Expr::Call(_) | Expr::MethodCall(_)) if lends(call) && can_repeat(&code) => Handover::Call(code),
        Expr::Field(_) if root(&out.syntax).is_none() && can_repeat(&code) => Handover::Place(code),
        other => Branches::default().of(other),
    }
}

/// Whether the value may be a `&mut` that is read from a place.
fn lends(value: &Expr) -> bool {
    match ungroup(value) {
        Expr::Call(ExprCall { args, .. }) | Expr::MethodCall(ExprMethodCall { args, .. }) => args.iter().any(lends),
        Expr::Macro(call) => !is_temporary(&call.mac),
        Expr::Array(_) | Expr::Closure(_) | Expr::Lit(_) | Expr::Reference(_) => false,
        _ => true,
    }
}

/// Any other macro may expand to a variable.
fn is_temporary(call: &Macro) -> bool {
    match macro_name(call).as_str() {
        "view" | "view_mut" => cut::has_form(call.tokens.clone()),
        name => DIVERGING.contains(&name),
    }
}

/// The path in `path` or `path.field.field`.
fn root(place: &Expr) -> Option<&Path> {
    match ungroup(place) {
        Expr::Field(field) => root(&field.base),
        Expr::Path(path) => Some(&path.path),
        _ => None,
    }
}

/// That root, unless it is named as a constant or a static is. No view can leave those.
fn variable(place: &Expr) -> Option<&Ident> {
    let is_global =
        |name: &str| name.chars().filter(char::is_ascii_uppercase).count() > 1 && name == name.to_uppercase();
    root(place)?.get_ident().filter(|name| !is_global(&name.to_string()))
}

/// What lies on the way to one of the values that an `if`, a `match` or a block may have.
#[derive(Clone, Default)]
struct Branches {
    patterns: TokenStream,
    has_statements: bool,
}

impl Branches {
    fn of(&self, expr: &Expr) -> Handover {
        match ungroup(expr) {
            Expr::Paren(inside) => self.of(&inside.expr),
            Expr::Block(block) if block.label.is_none() => self.of_block(&block.block),
            Expr::Unsafe(block) => self.of_block(&block.block),
            Expr::If(choice) => {
                let otherwise = choice.else_branch.iter().map(|(_, otherwise)| self.of(otherwise));
                otherwise.fold(self.under(&patterns(&choice.cond)).of_block(&choice.then_branch), either)
            }
            Expr::Match(choice) => {
                choice.arms.iter().map(|arm| self.under(&arm.pat).of(&arm.body)).fold(Handover::Move, either)
            }
            place @ (Expr::Path(_) | Expr::Field(_)) => match variable(place).map(|name| self.binds(name)) {
                Some(true) if matches!(place, Expr::Path(_)) => Handover::Move,
                Some(false) if !self.has_statements => Handover::Place(place.to_token_stream()),
                _ => Handover::Reborrow,
            },
            call @ (Expr::Call(_) | Expr::MethodCall(_)) if lends(call) => self.of_call(call.to_token_stream()),
            Expr::Macro(call) if !is_temporary(&call.mac) => Handover::Reborrow,
            Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => Handover::Reborrow,
            Expr::Block(_) | Expr::Index(_) | Expr::Loop(_) | Expr::Reference(_) => Handover::Reborrow,
            _ => Handover::Move,
        }
    }

    fn of_call(&self, call: TokenStream) -> Handover {
        let is_lost = |token: &TokenTree| match token {
            TokenTree::Ident(name) => self.binds(name),
            // Printing the syntax has opened it.
            TokenTree::Group(fragment) => fragment.delimiter() == Delimiter::None,
            _ => false,
        };
        let stands_alone = !self.has_statements && !has_token(call.clone(), &is_lost);
        if stands_alone && can_repeat(&call) { Handover::Call(call) } else { Handover::Reborrow }
    }

    fn of_block(&self, block: &Block) -> Handover {
        let [statements @ .., Stmt::Expr(value, None)] = &block.stmts[..] else { return Handover::Move };
        let mut inside = self.clone();
        for statement in statements {
            inside.has_statements = true;
            if let Stmt::Local(local) = statement {
                local.pat.to_tokens(&mut inside.patterns);
            }
        }
        inside.of(value)
    }

    fn under(&self, pattern: &dyn ToTokens) -> Self {
        let mut inside = self.clone();
        pattern.to_tokens(&mut inside.patterns);
        inside
    }

    fn binds(&self, name: &Ident) -> bool {
        has_token(self.patterns.clone(), &|token| matches!(token, TokenTree::Ident(bound) if bound == name))
    }
}

/// Branches have one type, so any of them can tell it.
fn either(first: Handover, second: Handover) -> Handover {
    match (first, second) {
        (Handover::Reborrow, _) | (_, Handover::Reborrow) => Handover::Reborrow,
        (Handover::Move, other) | (other, _) => other,
    }
}

/// Those of the `let`s in a condition.
fn patterns(condition: &Expr) -> TokenStream {
    match ungroup(condition) {
        Expr::Let(test) => test.pat.to_token_stream(),
        Expr::Binary(both) => [patterns(&both.left), patterns(&both.right)].into_iter().collect(),
        _ => TokenStream::new(),
    }
}

/// Statements may define items or assign. A closure may be part of the code's
/// type, and no two closures have the same.
fn can_repeat(code: &TokenStream) -> bool {
    !has_token(code.clone(), &|token| match token {
        TokenTree::Group(block) if block.delimiter() == Delimiter::Brace => {
            block.stream().into_iter().any(|token| is_punct(Some(&token), ';'))
        }
        TokenTree::Ident(word) => word == "async",
        _ => is_punct(Some(token), '|'),
    })
}

/// At any depth.
fn has_token(code: TokenStream, is_wanted: &dyn Fn(&TokenTree) -> bool) -> bool {
    code.into_iter().any(|token| {
        is_wanted(&token) || matches!(&token, TokenTree::Group(group) if has_token(group.stream(), is_wanted))
    })
}
