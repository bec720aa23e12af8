//! A module for each cast, with `Actor`, `State` and `Facing`.

use std::collections::{BTreeMap, HashMap};

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;
use tiny_atlas_format::views::CastEntry;

use super::compass::compass;
use super::names::named_enum;
use super::{Context, code_span, number};
use crate::Cast;
use crate::support::error::{Error, ErrorKind, Result};
use crate::support::identifiers::cast_module_name;

pub(super) fn generate(context: &Context<'_>) -> Result<TokenStream> {
    let (document, mut taken) = (&context.sheet.document, HashMap::new());
    if document.casts.is_empty() {
        return Ok(quote!());
    }
    let animations = document.animation_indices();
    let casts = document.casts.iter().zip(modules(context)).enumerate();
    casts
        .map(|(index, (cast, module))| {
            if let Some(other) = taken.insert(module.to_string(), &cast.name) {
                let cause =
                    format!("the casts {other:?} and {:?} would both be `mod {module}`", cast.name);
                return Err(Error::new(cause, "rename one").of_kind(ErrorKind::NameClash));
            }
            let (doc, table) =
                (format!(" The cast {}.", code_span(&cast.name)), table(cast, &animations));
            let (items, by_name) = (items(context, cast, index)?, by_name(context, cast));
            Ok(quote! {
                #[doc = #doc]
                pub mod #module {
                    use super::runtime;
                    #[allow(unused_imports)]
                    use ::core::prelude::v1::*;

                    const TABLE: &[u8] = #table;
                    #items
                    #by_name
                }
            })
        })
        .collect()
}

/// The name of each cast's module.
pub(super) fn modules<'a>(context: &'a Context<'_>) -> impl Iterator<Item = Ident> + 'a {
    context
        .sheet
        .document
        .casts
        .iter()
        .map(|it| Ident::new(&cast_module_name(&it.name), Span::call_site()))
}

/// Three bytes for each role. A `match` of this size would take the compiler seconds.
fn table(cast: &Cast, animations: &BTreeMap<&str, u16>) -> Literal {
    let entries = cast.roles().flat_map(|role| {
        let found = cast.animation(role, |name| animations.get(name).copied());
        let (animation, is_mirrored) = found.expect("a sheet's casts are checked when it is read");
        CastEntry::encode(animation, is_mirrored)
    });
    Literal::byte_string(&Vec::from_iter(entries))
}

fn items(context: &Context<'_>, cast: &Cast, index: usize) -> Result<TokenStream> {
    let members = |name, what, names: &[String]| {
        let variants = Vec::from_iter(names.iter().map(|it| (&**it, String::new())));
        named_enum(context, name, ("cast's", what), &variants)
    };
    let (actor, state) =
        (members("Actor", "actors", &cast.actors)?, members("State", "states", &cast.states)?);
    let (states, facings) = (number(cast.states.len()), number(cast.facings.len().max(1)));
    // Without facings, the functions lack that parameter.
    let (facing, facing_type, parameter, argument, value) = match cast.facings.is_empty() {
        true => (
            quote!(),
            quote!(runtime::NoFacing),
            quote!(),
            quote!(),
            quote!(runtime::NoFacing::Any),
        ),
        false => {
            let (facing, compass) = (members("Facing", "facings", &cast.facings)?, compass(cast));
            (
                quote!(#facing #compass),
                quote!(Facing),
                quote!(facing: Facing),
                quote!(facing),
                quote!(facing),
            )
        }
    };
    let facing_index = if cast.facings.is_empty() { quote!(0) } else { quote!(facing as usize) };
    let (live_entry, compiled) = reload(context, cast, index);
    Ok(quote! {
        #actor
        #state
        #facing

        /// One of the cast's actors, at play.
        pub type Character = runtime::Character<Actor>;

        impl Actor {
            /// Its animation for that role, which may be another facing's.
            pub const fn anim(self, state: State, #parameter) -> super::Anim {
                let place = self.__place(state, #value);
                runtime::__private::variant(runtime::__private::CastEntry::read(TABLE, place).animation)
            }

            /// Whether that animation has to be flipped left to right.
            pub const fn is_mirrored(self, state: State, #parameter) -> bool {
                runtime::__private::CastEntry::read(TABLE, self.__place(state, #value)).is_mirrored
            }

            /// A character of it, on the first frame of `state`.
            pub const fn character(self, state: State, #parameter) -> Character {
                runtime::Character::new(self, state, #value)
            }

            #[inline]
            #[allow(unused_variables)]
            const fn __place(self, state: State, facing: #facing_type) -> usize {
                (self as usize * #states + state as usize) * #facings + #facing_index
            }
        }

        impl runtime::Actor for Actor {
            type Anim = super::Anim;
            type Sheet = super::Sheet;
            type State = State;
            type Facing = #facing_type;

            #[inline]
            fn entry(self, state: State, facing: #facing_type) -> runtime::__private::CastEntry {
                let place = self.__place(state, facing);
                #live_entry
                runtime::__private::CastEntry::read(TABLE, place)
            }

            #[allow(unused_variables)]
            fn compiled_anim(self, state: State, facing: #facing_type) -> super::Anim {
                self.anim(state, #argument)
            }
        }

        #compiled
    })
}

fn by_name(context: &Context<'_>, cast: &Cast) -> Option<TokenStream> {
    let facing = (!cast.facings.is_empty()).then(|| quote!(, Facing: "facing"));
    context
        .options
        .serde
        .then(|| quote!(runtime::__private::by_name! { Actor: "actor", State: "state" #facing }))
}

/// What looks a role up in a reloaded sheet, and what tells the reloader of the cast.
fn reload(context: &Context<'_>, cast: &Cast, index: usize) -> (TokenStream, TokenStream) {
    let Some(condition) = &context.reload else { return Default::default() };
    let (name, index) = (&cast.name, number(index));
    let Cast { actors, states, facings, .. } = cast;
    let live_entry = quote! {
        #[cfg(#condition)]
        if let Some(table) = super::LIVE.cast_table(#index) {
            return runtime::__private::CastEntry::read(table, place);
        }
    };
    let compiled = quote! {
        #[cfg(#condition)]
        pub(super) fn __compiled() -> ::tiny_atlas_reload::__private::CompiledCast {
            let members = [&[#(#actors),*][..], &[#(#states),*], &[#(#facings),*]];
            ::tiny_atlas_reload::__private::CompiledCast::new(#name, members, TABLE)
        }
    };
    (live_entry, compiled)
}
