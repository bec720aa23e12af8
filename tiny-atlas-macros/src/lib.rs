//! The procedural half of `tiny_atlas::include_atlas!`. Depend on `tiny-atlas` instead.

mod arguments;
mod expand;
mod path;

/// Takes the runtime's `$crate`, a semicolon, and the arguments of `include_atlas!`.
#[doc(hidden)]
#[proc_macro]
pub fn include_atlas(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    syn::parse(input).and_then(expand::expand).unwrap_or_else(syn::Error::into_compile_error).into()
}
