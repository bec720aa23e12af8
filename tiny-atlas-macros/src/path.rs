//! A path as the macro takes it: a string, `concat!` or `env!`.

use std::path::PathBuf;

use proc_macro2::Span;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Ident, LitStr, Result, Token, parenthesized};

pub(crate) struct PathArgument {
    pub(crate) path: PathBuf,
    pub(crate) span: Span,
    /// The environment variables that went into it.
    pub(crate) variables: Vec<String>,
}

impl Parse for PathArgument {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let span = input.span();
        let mut variables = Vec::new();
        let mut text = string(input, &mut variables)?;
        if let Some(rest) = text.strip_prefix("$OUT_DIR") {
            text = variable("OUT_DIR", span)? + rest;
        }
        Ok(Self { path: crate_folder().join(text), span, variables })
    }
}

/// Where relative paths start. The source file's folder is not known under rust-analyzer.
pub(crate) fn crate_folder() -> PathBuf {
    std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default().into()
}

fn string(input: ParseStream<'_>, variables: &mut Vec<String>) -> Result<String> {
    if input.peek(LitStr) {
        return Ok(input.parse::<LitStr>()?.value());
    }
    let expected = input.error("expected a path in quotes, such as \"assets/hero.png\"");
    // Another macro's `$path:expr` arrives inside an invisible group, which `peek` sees through.
    if !(input.peek(Ident) && input.peek2(Token![!])) {
        return Err(expected);
    }
    let (name, _bang, inside): (Ident, Token![!], _) = (input.parse()?, input.parse()?, {
        let inside;
        parenthesized!(inside in input);
        inside
    });
    let mut parts = Vec::new();
    while !inside.is_empty() {
        parts.push(string(&inside, variables)?);
        if !inside.is_empty() {
            inside.parse::<Token![,]>()?;
        }
    }
    match (name.to_string().as_str(), &parts[..]) {
        ("concat", _) => Ok(parts.concat()),
        ("env", [variable_name, ..]) => {
            variables.push(variable_name.clone());
            variable(variable_name, name.span())
        }
        _ => Err(expected),
    }
}

fn variable(name: &str, span: Span) -> Result<String> {
    std::env::var(name).map_err(|_| {
        let help = match name {
            "OUT_DIR" => "cargo sets it only for a crate that has a build.rs",
            _ => "set it, or write the path out",
        };
        Error::new(span, format!("the environment variable `{name}` is not set\nhelp: {help}"))
    })
}
