//! Choosing where an error about an expression points.

use proc_macro2::{Span, TokenTree};
use quote::ToTokens;
use syn::Expr;

/// Stable Rust cannot join spans, so one token stands for the expression: its
/// last name, as in `&mut self.frame`, or else its last token.
pub fn anchor(expr: &Expr) -> Span {
    let tokens: Vec<TokenTree> = crate::parse::ungroup(expr).to_token_stream().into_iter().collect();
    let is_name = |token: &&TokenTree| matches!(token, TokenTree::Ident(name) if name != "mut");
    tokens.iter().rfind(is_name).or(tokens.last()).map_or_else(Span::call_site, TokenTree::span)
}
