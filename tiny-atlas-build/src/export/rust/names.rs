//! An enum with a variant for each name.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;

use super::{Context, code_span, identifier, number};
use crate::support::error::{Error, ErrorKind, Result};
use crate::support::identifiers::variant_names;

/// The compiler's time for a list of variants grows with the square of their number.
const MOST_LISTED: usize = 256;

/// Comments on more would slow each `cargo check`.
const MOST_DOCUMENTED: usize = 4096;

/// A name, and what its variant's doc comment says after it.
pub(super) type Variant<'a> = (&'a str, String);

/// The enum `name` of the `owner`'s `what`, such as a sheet's named frames.
pub(super) fn named_enum(
    context: &Context<'_>,
    name: &str,
    (owner, what): (&str, &str),
    variants: &[Variant<'_>],
) -> Result<TokenStream> {
    let spellings = spellings(context, variants.iter().map(|(name, _)| *name))?;
    for pair in sorted_indices(|at| &spellings[at], spellings.len()).windows(2) {
        if spellings[pair[0]] == spellings[pair[1]] {
            let (first, second, both) =
                (variants[pair[0]].0, variants[pair[1]].0, &spellings[pair[0]]);
            let cause =
                format!("the {what} {first:?} and {second:?} would both be `{name}::{both}`");
            let help =
                format!("rename one in the art, or add `rename = {{ {second:?} => Other{both} }}`");
            return Err(Error::new(cause, help).of_kind(ErrorKind::NameClash).of_option("rename"));
        }
    }
    let sorted = sorted_indices(|at| variants[at].0, variants.len());
    let sorted = Literal::byte_string(&Vec::from_iter(
        sorted.iter().flat_map(|&at| (at as u16).to_le_bytes()),
    ));
    let names = name_table(variants.iter().map(|(name, _)| *name));
    // As text, because making a token at a time is slow in a macro. `code_span` keeps it to a line.
    let mut body = String::new();
    for ((name, about), spelling) in variants.iter().zip(&spellings) {
        if variants.len() <= MOST_DOCUMENTED {
            body.extend(["/// ", &code_span(name), about, "\n"]);
        }
        body.push_str(spelling);
        body.push_str(",\n");
    }
    let body = (context.lex)(&body);
    let (repr, all) = if variants.len() <= MOST_LISTED {
        let variants = spellings.iter().map(|it| Ident::new(it, Span::call_site()));
        (quote!(), quote!([#(Self::#variants),*]))
    } else {
        let len = number(variants.len());
        (
            quote!(#[repr(u16)] #[allow(missing_docs)]),
            quote!(runtime::__private::all_variants!(#len)),
        )
    };
    let spellings = name_table(spellings.iter().map(String::as_str));
    let (doc, len) = (format!(" The {owner} {what}."), number(variants.len()));
    let name = Ident::new(name, Span::call_site());
    Ok(quote! {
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
                match Self::__NAMES.find(#sorted, name) {
                    Some(index) => Some(runtime::__private::variant(index)),
                    None => None,
                }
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
    })
}

/// Each name's variant: the one that `rename` gives it, or else its own.
fn spellings<'a>(
    context: &Context<'_>,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Result<Vec<String>> {
    let renames = &context.options.renames;
    let mut own =
        variant_names(&Vec::from_iter(names.clone().filter(|&name| !renames.contains_key(name))))
            .into_iter();
    let spelling = |name| match renames.get(name) {
        Some(variant) => {
            Ok(identifier(variant).map_err(|error| error.of_option("rename"))?.to_string())
        }
        None => Ok(own.next().unwrap_or_default()),
    };
    names.map(spelling).map(|spelling| spelling.map(normalized)).collect()
}

fn normalized(spelling: String) -> String {
    // The compiler takes the two ways to write an accent as one. In the macro, `Ident` asks it.
    #[cfg(feature = "pack")]
    let spelling = String::from_iter(unicode_normalization::UnicodeNormalization::nfc(&*spelling));
    if spelling.is_ascii() {
        spelling
    } else {
        Ident::new(&spelling, Span::call_site()).to_string()
    }
}

pub(super) fn check_renames<'a>(
    context: &Context<'_>,
    names: impl Iterator<Item = &'a str>,
) -> Result<()> {
    let mut unused = context.options.renames.clone();
    for name in names {
        unused.remove(name);
    }
    match unused.into_keys().next() {
        None => Ok(()),
        Some(name) => {
            let help = "spell it as `tiny-atlas inspect` shows it";
            Err(Error::new(format!("there is nothing named {name:?} to rename"), help)
                .of_option("rename"))
        }
    }
}

fn sorted_indices<'a>(key: impl Fn(usize) -> &'a str, len: usize) -> Vec<usize> {
    let mut indices = Vec::from_iter(0..len);
    indices.sort_by(|&a, &b| key(a).cmp(key(b)));
    indices
}

pub(super) fn name_table<'a>(names: impl Iterator<Item = &'a str>) -> TokenStream {
    let (mut text, mut ends) = (String::new(), Vec::new());
    for name in names {
        text += name;
        ends.extend_from_slice(&(text.len() as u32).to_le_bytes());
    }
    let ends = Literal::byte_string(&ends);
    quote!(runtime::__private::Names::new(#text, #ends))
}
