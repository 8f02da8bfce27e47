//! Tokens to operands and options. All macros but `view!` and `view_mut!` share this grammar.

use crate::code::{self, Code};
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Expr, Ident, Result};

#[derive(Clone, Copy, PartialEq)]
pub enum Name {
    Concat,
    Cat,
    Stack,
    Split,
    SplitMut,
    Permute,
    Pad,
    Shift,
    Roll,
    Rearrange,
}

impl Name {
    pub const ALL: [Self; 10] = [
        Self::Concat,
        Self::Cat,
        Self::Stack,
        Self::Split,
        Self::SplitMut,
        Self::Permute,
        Self::Pad,
        Self::Shift,
        Self::Roll,
        Self::Rearrange,
    ];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Concat => "concat",
            Self::Cat => "cat",
            Self::Stack => "stack",
            Self::Split => "split",
            Self::SplitMut => "split_mut",
            Self::Permute => "permute",
            Self::Pad => "pad",
            Self::Shift => "shift",
            Self::Roll => "roll",
            Self::Rearrange => "rearrange",
        }
    }
}

pub struct Invocation {
    /// `$crate`.
    pub krate: TokenTree,
    pub name: Name,
    pub arguments: TokenStream,
}

impl Parse for Invocation {
    fn parse(input: ParseStream) -> Result<Self> {
        let krate = input.parse()?;
        let called: Ident = input.parse()?;
        let name = Name::ALL.into_iter().find(|name| called == name.as_str());
        let name = name.ok_or_else(|| Error::new(called.span(), "unknown macro"))?;
        Ok(Self { krate, name, arguments: input.parse()? })
    }
}

/// `expr` or `expr: shape`.
pub struct Operand {
    pub expr: Code,
    pub shape: Option<Code>,
}

/// `name = value`.
pub struct Setting {
    pub name: Ident,
    pub value: Code,
}

#[derive(Default)]
pub struct Arguments {
    pub operands: Vec<Operand>,
    pub settings: Vec<Setting>,
}

pub fn arguments(tokens: TokenStream) -> Result<Arguments> {
    let mut arguments = Arguments::default();
    for (expr, shape) in code::sequence(tokens)? {
        let operand = Operand { expr, shape };
        // An option is read as an assignment, so that it is also found when
        // another macro passes it whole, as one `$argument:expr`.
        match (&operand.expr.syntax, &operand.shape) {
            (Expr::Assign(_), None) => {
                operand.expr.refuse_attributes()?;
                let (left, value) = operand.expr.sides()?;
                left.refuse_attributes()?;
                value.refuse_attributes()?;
                let name = syn::parse2(left.to_token_stream())
                    .map_err(|_| Error::new_spanned(&left, "expected the name of an option before `=`"))?;
                arguments.settings.push(Setting { name, value });
            }
            (Expr::Assign(_), Some(shape)) => {
                return Err(Error::new_spanned(shape, "only an operand takes a written shape; remove this one"));
            }
            _ => arguments.operands.push(operand),
        }
    }
    Ok(arguments)
}
