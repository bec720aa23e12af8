//! What a failed call expands to, so that one mistake gives one message.

use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{LitStr, Token};

use crate::arguments::{default_head, head};

/// The error, inside the module that the program expects. The compiler does not go on to report
/// the names that such a module lacks.
pub(crate) fn expand(arguments: TokenStream, error: syn::Error) -> TokenStream {
    let error = error.into_compile_error();
    match module_head.parse2(arguments) {
        Ok(Some(head)) => quote!(#head { #error }),
        _ => error,
    }
}

/// The module's head, from arguments that may be wrong after it.
fn module_head(input: ParseStream<'_>) -> syn::Result<Option<TokenStream>> {
    input.parse::<TokenTree>()?;
    input.parse::<Token![;]>()?;
    let head = head(input)?;
    let rest = input.parse::<TokenStream>()?;
    let is_comma = |token: &TokenTree| matches!(token, TokenTree::Punct(it) if it.as_char() == ',');
    // A path that fails, as `$OUT_DIR` does without a build script, still ends in the file's name.
    let path = last_string(rest.into_iter().take_while(|token| !is_comma(token)));
    Ok(head.or(path.map(|path| default_head(Path::new(&path.value()), path.span()))))
}

fn last_string(tokens: impl IntoIterator<Item = TokenTree>) -> Option<LitStr> {
    let string = |token| match token {
        TokenTree::Group(group) => last_string(group.stream()),
        other => syn::parse2(other.into()).ok(),
    };
    tokens.into_iter().filter_map(string).last()
}
