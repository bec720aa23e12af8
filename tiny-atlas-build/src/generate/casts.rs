//! A module for each cast, with `Actor`, `State` and `Facing`.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use super::compass::compass;
use super::named_enum::named_enum;
use super::{Context, code_span, number};

pub(super) fn generate(context: &Context<'_>) -> TokenStream {
    let mut modules = TokenStream::new();
    for (index, cast) in context.sheet.document.casts.iter().enumerate() {
        let doc = format!(" The cast {}.", code_span(&cast.name));
        let module = Ident::new(&context.names.casts[index].module, Span::call_site());
        let items = items(context, index);
        modules.extend(quote! {
            #[doc = #doc]
            pub mod #module {
                use super::runtime;
                #[allow(unused_imports)]
                use ::core::prelude::v1::*;

                #items
            }
        });
    }
    modules
}

fn items(context: &Context<'_>, index: usize) -> TokenStream {
    let cast = &context.sheet.document.casts[index];
    let names = &context.names.casts[index];
    let index = number(index);
    let actor = named_enum(context, &names.actors, |_| String::new());
    let state = named_enum(context, &names.states, |_| String::new());
    let states = number(cast.states.len());
    let facings = number(cast.facings.len().max(1));

    // Without facings, the functions lack that parameter.
    let has_facings = !cast.facings.is_empty();
    let facing = has_facings.then(|| named_enum(context, &names.facings, |_| String::new()));
    let compass = compass(cast).filter(|_| has_facings);
    let parameter = has_facings.then(|| quote!(facing: Facing));
    let argument = has_facings.then(|| quote!(facing));
    let facing_type = if has_facings { quote!(Facing) } else { quote!(runtime::generic::NoFacing) };
    let value = if has_facings { quote!(facing) } else { quote!(#facing_type::Any) };
    let facing_index = if has_facings { quote!(facing as usize) } else { quote!(0) };
    quote! {
        #actor
        #state
        #facing
        #compass

        /// One of the cast's actors, at play.
        pub type Character = runtime::Character<Actor>;

        impl Actor {
            /// Its animation for that role, which may be another facing's.
            pub const fn anim(self, state: State, #parameter) -> super::Anim {
                let place = self.__place(state, #value);
                runtime::__private::variant(super::TABLES.cast_entry(#index, place).animation)
            }

            /// Whether that animation has to be flipped left to right.
            pub const fn is_mirrored(self, state: State, #parameter) -> bool {
                super::TABLES.cast_entry(#index, self.__place(state, #value)).is_mirrored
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

        impl runtime::generic::Actor for Actor {
            type Anim = super::Anim;
            type Sheet = super::Sheet;
            type State = State;
            type Facing = #facing_type;

            #[inline]
            fn entry(self, state: State, facing: #facing_type) -> runtime::__private::CastEntry {
                let place = self.__place(state, facing);
                <super::Sheet as runtime::Sheet>::tables().cast_entry(#index, place)
            }

            #[allow(unused_variables)]
            fn compiled_anim(self, state: State, facing: #facing_type) -> super::Anim {
                self.anim(state, #argument)
            }
        }
    }
}
