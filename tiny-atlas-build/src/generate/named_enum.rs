//! An enum with a variant for each name.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;
use unicode_normalization::{UnicodeNormalization, is_nfd};

use super::names::{EnumNames, sorted_indices};
use super::{Context, code_span, number};

/// The compiler's time for a list of variants grows with the square of their number.
const MOST_LISTED: usize = 256;

/// Comments on more would slow each `cargo check`.
const MOST_DOCUMENTED: usize = 4096;

/// The enum of `names`. `describe` gives what a variant's doc comment says after its name.
pub(super) fn named_enum(
    context: &Context<'_>,
    names: &EnumNames<'_>,
    describe: impl Fn(usize) -> String,
) -> TokenStream {
    let EnumNames { name, what, names, variants } = names;
    let find = find_by_name(names);
    // As text, because making a token at a time is slow in a macro. `code_span` keeps it to a line.
    let mut body = String::new();
    for (index, variant) in variants.iter().enumerate() {
        if variants.len() <= MOST_DOCUMENTED {
            body.extend(["/// ", &code_span(names[index]), &describe(index), "\n"]);
        }
        body.push_str(variant);
        body.push_str(",\n");
    }
    let body = (context.lex)(&body);
    let len = number(variants.len());
    let (repr, all) = if variants.len() <= MOST_LISTED {
        let variants = variants.iter().map(|it| Ident::new(it, Span::call_site()));
        (quote!(), quote!([#(Self::#variants),*]))
    } else {
        (
            quote!(#[repr(u16)] #[allow(missing_docs)]),
            quote!(runtime::__private::all_variants!(#len)),
        )
    };
    let names = name_table(names.iter().copied());
    let spellings = name_table(variants.iter().map(String::as_str));
    let doc = format!(" A variant for each named {what}.");
    let pictures =
        Literal::byte_string(if *what == "frame" { &context.frame_checksums } else { &[] });
    let name = Ident::new(name, Span::call_site());
    let saving = context
        .options
        .serde
        .then(|| quote!(runtime::__private::saved_by_name! { #name: #what, #pictures }));
    quote! {
        #[doc = #doc]
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #repr
        pub enum #name { #body }

        impl #name {
            /// Every one, in order.
            pub const ALL: [Self; #len] = #all;
            const __NAMES: runtime::__private::Names = #names;

            /// Its name in the sheet.
            pub const fn name(self) -> &'static str {
                Self::__NAMES.get(self as usize)
            }

            /// The one that has this name in the sheet.
            pub const fn from_name(name: &str) -> Option<Self> {
                #find
                None
            }
        }

        impl runtime::__private::Variants for #name {
            const EVERY: &'static [Self] = &#all;
        }

        impl ::core::fmt::Debug for #name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(#spellings.get(*self as usize))
            }
        }

        impl ::core::fmt::Display for #name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(self.name())
            }
        }

        impl ::core::str::FromStr for #name {
            type Err = runtime::UnknownName;

            #[inline]
            fn from_str(name: &str) -> Result<Self, runtime::UnknownName> {
                Self::from_name(name).ok_or_else(|| runtime::UnknownName::new(#what, name))
            }
        }

        #saving
    }
}

/// Statements that return the variant that has the `name`. An accent may also be written apart from its letter,
/// as in a save that was made when the sheet had its names from the files of macOS.
fn find_by_name(names: &[&str]) -> TokenStream {
    let find = |table: TokenStream, names: &[&str]| {
        let sorted = sorted_indices(|at| names[at], names.len());
        let sorted = Vec::from_iter(sorted.iter().flat_map(|&at| (at as u16).to_le_bytes()));
        let sorted = Literal::byte_string(&sorted);
        quote! {
            if let Some(index) = #table.find(#sorted, name) {
                return Some(runtime::__private::variant(index));
            }
        }
    };
    let mut statements = find(quote!(Self::__NAMES), names);
    if names.iter().any(|name| !name.is_ascii() && !is_nfd(name)) {
        let decomposed = Vec::from_iter(names.iter().map(|name| String::from_iter(name.nfd())));
        let decomposed = Vec::from_iter(decomposed.iter().map(String::as_str));
        statements.extend(find(name_table(decomposed.iter().copied()), &decomposed));
    }
    statements
}

pub(super) fn name_table<'a>(names: impl Iterator<Item = &'a str>) -> TokenStream {
    let mut text = String::new();
    let mut ends = Vec::new();
    for name in names {
        text += name;
        ends.extend_from_slice(&(text.len() as u32).to_le_bytes());
    }
    let ends = Literal::byte_string(&ends);
    quote!(runtime::__private::Names::new(#text, #ends))
}
