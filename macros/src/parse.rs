//! Tokens to operands and options. All four macros share this grammar.

use proc_macro2::{TokenStream, TokenTree};
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Error, Expr, Ident, Result, Token};

#[derive(Clone, Copy, PartialEq)]
pub enum Name {
    Concat,
    Cat,
    Stack,
    Split,
    Permute,
}

impl Name {
    pub const ALL: [Self; 5] = [Self::Concat, Self::Cat, Self::Stack, Self::Split, Self::Permute];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Concat => "concat",
            Self::Cat => "cat",
            Self::Stack => "stack",
            Self::Split => "split",
            Self::Permute => "permute",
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
    pub expr: Expr,
    pub shape: Option<Expr>,
}

/// `name = value`.
pub struct Setting {
    pub name: Ident,
    pub value: Expr,
}

#[derive(Default)]
pub struct Arguments {
    pub operands: Vec<Operand>,
    pub settings: Vec<Setting>,
}

impl Parse for Operand {
    fn parse(input: ParseStream) -> Result<Self> {
        let expr = input.parse()?;
        let shape = input.parse::<Option<Token![:]>>()?.map(|_| input.parse()).transpose()?;
        Ok(Self { expr, shape })
    }
}

pub fn arguments(tokens: TokenStream) -> Result<Arguments> {
    let mut arguments = Arguments::default();
    for operand in Punctuated::<Operand, Token![,]>::parse_terminated.parse2(tokens)? {
        // An option is read as an assignment, so that it is also found when
        // another macro passes it whole, as one `$argument:expr`.
        match (ungroup(&operand.expr), &operand.shape) {
            (Expr::Assign(assignment), None) => {
                let name = match ungroup(&assignment.left) {
                    Expr::Path(left) => left.path.get_ident(),
                    _ => None,
                };
                let name = name
                    .ok_or_else(|| Error::new_spanned(&assignment.left, "expected the name of an option before `=`"))?;
                arguments.settings.push(Setting { name: name.clone(), value: ungroup(&assignment.right).clone() });
            }
            (Expr::Assign(_), Some(shape)) => {
                return Err(Error::new_spanned(shape, "only an operand takes a written shape; remove this one"));
            }
            _ => arguments.operands.push(operand),
        }
    }
    Ok(arguments)
}

/// Looks through the invisible groups that other macros put round arguments.
pub fn ungroup(mut expr: &Expr) -> &Expr {
    while let Expr::Group(group) = expr {
        expr = &group.expr;
    }
    expr
}
