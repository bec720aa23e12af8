//! The types of what designers place: `Kind`, `Tile`, `Fields`, and the editors' enums and classes.

use proc_macro2::TokenStream;
use quote::quote;

use super::names::{self, TypeNames, editors_enums, ident};
use crate::generate::named_enum::named_enum;
use crate::generate::names::EnumNames;
use crate::generate::{Context, code_span, number};
use crate::level::{Members, Schema, Type};

pub(super) struct Types<'a> {
    context: &'a Context<'a>,
    schema: &'a Schema,
    names: TypeNames,
}

/// The fields of a struct or a variant.
struct FieldCode {
    declared: TokenStream,
    /// What makes each from the `words` at `place`.
    read: TokenStream,
}

impl<'a> Types<'a> {
    pub(super) fn new(context: &'a Context<'a>, schema: &'a Schema) -> Self {
        Self { context, schema, names: TypeNames::new(schema) }
    }

    /// An enum of the schema, which a field can hold.
    pub(super) fn named_enum(
        &self,
        of: &Type,
        name: &str,
        what: &'static str,
        describe: impl Fn(usize) -> String,
    ) -> TokenStream {
        let names = Vec::from_iter(self.schema.variants_of(of).iter().map(String::as_str));
        let variants = names::variants(&names);
        let definition = named_enum(
            self.context,
            &EnumNames { name: name.into(), what, names, variants },
            describe,
        );
        let name = ident(name);
        let as_field = variant_field(&quote!(#name));
        quote!(#definition #as_field)
    }

    /// Lets fields hold the sheet's own enums.
    pub(super) fn sheet_enums_as_fields(&self) -> TokenStream {
        let own = self
            .schema
            .variants
            .keys()
            .filter(|of| matches!(of, Type::Anim | Type::Frame | Type::Actor(_)));
        own.map(|of| variant_field(&self.names.path(of, &quote!(self)))).collect()
    }

    pub(super) fn kind(&self) -> TokenStream {
        let kinds = Vec::from_iter(self.schema.kinds.keys().map(String::as_str));
        let variants = Vec::from_iter(names::variants(&kinds).iter().map(|it| ident(it)));
        let mut declared = Vec::new();
        let mut arms = Vec::new();
        for (index, ((name, members), variant)) in
            self.schema.kinds.iter().zip(&variants).enumerate()
        {
            let doc = format!(" {}", code_span(name));
            let FieldCode { declared: fields, read } =
                self.fields(members, &quote!(), &quote!(self), 1);
            let fields = (!members.is_empty()).then(|| quote!({ #fields }));
            let index = number(index);
            declared.push(quote!(#[doc = #doc] #variant #fields));
            arms.push(quote!(#index => Self::#variant { #read }));
        }
        quote! {
            /// What an object is, with its fields.
            #[derive(Clone, Copy, Debug, PartialEq)]
            pub enum Kind { #(#declared),* }

            impl Kind {
                /// Its name in the editor.
                pub const fn name(&self) -> &'static str {
                    match *self { #(Self::#variants { .. } => #kinds),* }
                }
            }

            impl runtime::generic::Field for Kind {
                fn read(words: runtime::__private::Words, place: u32) -> Self {
                    match words.field::<u32>(place, 0) {
                        #(#arms,)*
                        _ => ::core::panic!("the levels were written for these kinds"),
                    }
                }
            }
        }
    }

    pub(super) fn tile(&self) -> TokenStream {
        let FieldCode { declared, read } =
            self.fields(&self.schema.tile, &quote!(pub), &quote!(self), 0);
        let class =
            self.named_enum(&Type::TileClass, "TileClass", "class of tile", |_| String::new());
        quote! {
            #class

            /// What a cell holds. A property that is not set is false, zero or empty.
            #[derive(Clone, Copy, Debug, PartialEq)]
            pub struct Tile {
                #declared
                __data: runtime::__private::TileData,
            }

            impl Tile {
                /// Its class, or the name of its IntGrid value.
                pub fn class(&self) -> Option<TileClass> {
                    self.__data.class()
                }

                /// Its IntGrid value, or else its id in its tileset.
                pub fn value(&self) -> u32 {
                    self.__data.value()
                }

                /// Its collision shapes.
                pub fn shapes(&self) -> runtime::level::List<runtime::level::Collider> {
                    self.__data.shapes()
                }
            }

            impl runtime::generic::Field for Tile {
                #[inline]
                #[allow(unused_variables)]
                fn read(words: runtime::__private::Words, place: u32) -> Self {
                    let __data = runtime::__private::TileData::new(words, place);
                    let place = __data.fields();
                    Self { #read __data }
                }
            }
        }
    }

    pub(super) fn level_fields(&self) -> TokenStream {
        self.structure(&quote!(Fields), " A level's own fields.", &self.schema.level, &quote!(self))
    }

    pub(super) fn editors_types(&self) -> TokenStream {
        let enums = editors_enums(self.schema).map(|name| {
            let of = Type::Enum(name.into());
            self.named_enum(&of, &self.names.of(&of).to_string(), "value", |_| String::new())
        });
        let classes = self.schema.classes.iter().map(|(class, members)| {
            let name = self.names.of(&Type::Class(class.clone()));
            self.structure(
                &quote!(#name),
                &format!(" {}", code_span(class)),
                members,
                &quote!(super),
            )
        });
        let preamble = super::preamble();
        quote! {
            /// The enums that the editors define.
            pub mod enums { #preamble #(#enums)* }

            /// The classes that Tiled's properties have, and its enums of flags.
            pub mod classes { #preamble #(#classes)* }
        }
    }

    fn structure(
        &self,
        name: &TokenStream,
        doc: &str,
        members: &Members,
        levels: &TokenStream,
    ) -> TokenStream {
        let FieldCode { declared, read } = self.fields(members, &quote!(pub), levels, 0);
        quote! {
            #[doc = #doc]
            #[derive(Clone, Copy, Debug, PartialEq)]
            pub struct #name { #declared }

            impl runtime::generic::Field for #name {
                #[allow(unused_variables)]
                fn read(words: runtime::__private::Words, place: u32) -> Self {
                    Self { #read }
                }
            }
        }
    }

    /// The first of `members` is `first` words after their place.
    fn fields(
        &self,
        members: &Members,
        visibility: &TokenStream,
        levels: &TokenStream,
        first: usize,
    ) -> FieldCode {
        let idents = names::fields(members);
        let docs = members.keys().map(|name| format!(" {}", code_span(name)));
        let types = members.values().map(|of| self.names.path(of, levels));
        let offsets = (first..first + members.len()).map(number);
        FieldCode {
            declared: quote!(#(#[doc = #docs] #visibility #idents: #types,)*),
            read: quote!(#(#idents: words.field(place, #offsets),)*),
        }
    }
}

fn variant_field(path: &TokenStream) -> TokenStream {
    quote! {
        impl runtime::generic::Field for #path {
            #[inline]
            fn read(_: runtime::__private::Words, index: u32) -> Self {
                runtime::__private::variant(index as usize)
            }
        }
    }
}
