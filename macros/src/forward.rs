//! Recognising the calls of `concat!` that were meant for `core::concat!`.

use crate::code::{macro_name, ungroup};
use crate::cut;
use crate::parse::{self, Invocation, Name};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Expr, ExprLit, Lit, UnOp};

const ARRAY_MACROS: [&str; 4] = ["include_bytes", "cat", "stack", "permute"];
const TEXT_MACROS: [&str; 8] = ["cfg", "column", "env", "file", "include_str", "line", "module_path", "stringify"];

/// What tokens tell of an operand. Of a call's operands, the highest decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    /// A call of an unknown macro.
    Unknown,
    /// A call in the form of one of ours, whose name the caller may use for a text macro.
    LikelyArray,
    Text,
    Array,
}

impl Kind {
    fn is_for_core(self) -> bool {
        matches!(self, Self::Unknown | Self::Text)
    }

    fn likely_array_if(has_form: bool) -> Self {
        if has_form { Self::LikelyArray } else { Self::Unknown }
    }
}

pub fn to_core(invocation: &Invocation) -> Option<TokenStream> {
    let Invocation { krate, name, arguments } = invocation;
    (*name == Name::Concat && of_concat(arguments).is_for_core())
        .then(|| quote!(#krate::__private::core::concat!(#arguments)))
}

fn of_concat(arguments: &TokenStream) -> Kind {
    match parse::arguments(arguments.clone()) {
        Ok(arguments) if arguments.settings.is_empty() => {
            arguments.operands.iter().map(of_operand).max().unwrap_or(Kind::Text)
        }
        _ => Kind::Array,
    }
}

fn of_operand(operand: &parse::Operand) -> Kind {
    if operand.shape.is_some() { Kind::Array } else { of_expr(&operand.expr.syntax) }
}

/// Ours has one operand that is no text, and options that include `option`.
fn of_call_with(option: &str, arguments: &TokenStream) -> Kind {
    Kind::likely_array_if(parse::arguments(arguments.clone()).is_ok_and(|arguments| {
        matches!(&arguments.operands[..], [operand] if !of_operand(operand).is_for_core())
            && arguments.settings.iter().any(|setting| setting.name == option)
    }))
}

/// Ours has a pattern, and then one operand that is no text.
fn of_rearrange(arguments: &TokenStream) -> Kind {
    let is_pattern = |expr: &Expr| matches!(ungroup(expr), Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) if text.value().contains("->"));
    Kind::likely_array_if(parse::arguments(arguments.clone()).is_ok_and(|arguments| {
        matches!(&arguments.operands[..], [pattern, operand] if is_pattern(&pattern.expr.syntax) && !of_operand(operand).is_for_core())
    }))
}

fn of_expr(expr: &Expr) -> Kind {
    match ungroup(expr) {
        Expr::Lit(literal) if !matches!(literal.lit, Lit::ByteStr(_) | Lit::Byte(_) | Lit::CStr(_)) => Kind::Text,
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => of_expr(&unary.expr),
        Expr::Macro(call) => match (macro_name(&call.mac).as_str(), &call.mac.tokens) {
            ("concat", arguments) => of_concat(arguments),
            ("view" | "view_mut", arguments) => Kind::likely_array_if(cut::has_form(arguments.clone())),
            ("rearrange", arguments) => of_rearrange(arguments),
            ("pad", arguments) => of_call_with("widths", arguments),
            ("shift", arguments) => of_call_with("into", arguments),
            ("roll", arguments) => of_call_with("by", arguments),
            (name, _) if ARRAY_MACROS.contains(&name) => Kind::Array,
            (name, _) if TEXT_MACROS.contains(&name) => Kind::Text,
            _ => Kind::Unknown,
        },
        _ => Kind::Array,
    }
}
