//! The procedural half of `tiny_atlas::include_atlas!`. Depend on `tiny-atlas` instead.

mod arguments;
mod expand;
mod fallback;
mod path;

/// Takes the runtime's `$crate`, a semicolon, and the arguments of `include_atlas!`.
#[doc(hidden)]
#[proc_macro]
pub fn include_atlas(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let expanded = syn::parse(input.clone()).and_then(expand::expand);
    expanded.unwrap_or_else(|error| fallback::expand(input.into(), error)).into()
}
