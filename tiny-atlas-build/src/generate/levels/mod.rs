//! The module `levels`, in a sheet that has some.

mod names;
mod types;

pub use names::{field_names, variants as level_variants};
use proc_macro2::TokenStream;
use quote::quote;
use types::Types;

use super::pixels::aligned_words;
use super::{Context, Part, number};
use crate::convert::level_words;
use crate::level::Type;
use crate::support::error::{Error, ErrorKind, Result};

pub(super) fn generate(context: &Context<'_>, parts: &mut Vec<Part>) -> Result<TokenStream> {
    let levels = &*context.sheet.levels;
    if levels.is_empty() {
        return Ok(quote!());
    }
    if context.names.casts.iter().any(|cast| cast.module == "levels") {
        let error =
            Error::new("a cast and the levels would both be `mod levels`", "rename the cast");
        return Err(error.of_kind(ErrorKind::NameClash));
    }
    let schema = context.sheet.schema();
    let words = level_words(levels, &schema)?;
    parts.push(("levels: their cells, objects and fields".into(), size_of_val(&*words)));
    let bytes = aligned_words(&words);
    let words =
        super::reload::level_words(context, &quote!(runtime::__private::Words::from_bytes(#bytes)));

    let types = Types::new(context, &schema);
    let describe = |at: usize| {
        let [width, height] = levels[at].size;
        format!(": {width}×{height} px, with {} objects", levels[at].objects.len())
    };
    let items = [
        types.named_enum(&Type::Level, "Level", "level", describe),
        types.named_enum(&Type::Layer, "Layer", "layer", |_| String::new()),
        types.kind(),
        types.tile(),
        types.level_fields(),
        types.editors_types(),
        types.sheet_enums_as_fields(),
        methods(context),
    ];
    let preamble = preamble();
    Ok(quote! {
        /// The levels, and the types of what their designers placed.
        #[allow(non_snake_case)]
        pub mod levels {
            #preamble
            #(#items)*

            /// Something that a designer placed.
            pub type Object = runtime::level::Object<Level>;

            impl runtime::generic::LevelKey for Level {
                type Sheet = super::Sheet;
                type Layer = Layer;
                type Kind = Kind;
                type Tile = Tile;

                #[inline]
                fn index(self) -> usize {
                    self as usize
                }

                #[inline]
                fn layer_index(layer: Layer) -> u32 {
                    layer as u32
                }

                #[inline]
                fn words(self) -> runtime::__private::Words {
                    #words
                }
            }
        }
    })
}

/// What each module inside the sheet's starts with.
fn preamble() -> TokenStream {
    quote! {
        #[allow(unused_imports)]
        use super::runtime;
        #[allow(unused_imports)]
        use ::core::prelude::v1::*;
    }
}

fn methods(context: &Context<'_>) -> TokenStream {
    let sizes = context
        .sheet
        .levels
        .iter()
        .map(|it| it.size.map(number))
        .map(|[width, height]| quote!([#width, #height]));
    // A level that reloads may change its size.
    let size = match context.reload {
        Some(_) => quote!(
            pub fn size(self) -> [u32; 2] {
                self.__data().size()
            }
        ),
        None => quote! {
            pub const fn size(self) -> [u32; 2] {
                const SIZES: &[[u32; 2]] = &[#(#sizes),*];
                SIZES[self as usize]
            }
        },
    };
    quote! {
        impl Level {
            #[inline]
            fn __data(self) -> runtime::__private::LevelData<Self> {
                runtime::__private::LevelData::new(self)
            }

            /// Its width and height in pixels.
            #size

            /// Its objects, hidden or not, in the file's order.
            pub fn objects(self) -> impl DoubleEndedIterator<Item = Object> + ExactSizeIterator + Clone {
                self.__data().objects()
            }

            /// The object that `id` names, if it is in this level.
            pub fn object(self, id: runtime::level::ObjectId<Self>) -> Option<Object> {
                self.__data().object(id)
            }

            /// The tile that the designer put in a cell, counting from 0 at the top left. A view has it after the edits.
            pub fn tile(self, layer: Layer, column: impl ::core::convert::TryInto<i32>, row: impl ::core::convert::TryInto<i32>) -> Option<Tile> {
                runtime::LevelView::new(self).tile(layer, column, row)
            }

            /// Each tile under a rectangle of the level's pixels, row by row.
            pub fn tiles_in(self, layer: Layer, rect: runtime::Rect) -> impl Iterator<Item = runtime::level::Cell<Tile>> {
                runtime::LevelView::new(self).tiles_in(layer, rect)
            }

            /// The width and height of a layer's cells, if this level has it as a layer of tiles.
            pub fn cell_size(self, layer: Layer) -> Option<[u32; 2]> {
                runtime::LevelView::new(self).cell_size(layer)
            }

            /// Its layers, the lowest first.
            pub fn layers(self) -> impl DoubleEndedIterator<Item = Layer> + Clone {
                self.__data().layers()
            }

            /// Its own fields.
            pub fn fields(self) -> Fields {
                self.__data().fields()
            }

            /// The colour behind it, if it has one.
            pub fn background(self) -> Option<runtime::Color> {
                self.__data().background()
            }

            /// The image behind it, if it has one.
            pub fn backdrop(self) -> Option<runtime::level::Backdrop<super::Sheet>> {
                self.__data().backdrop()
            }

            /// The name of its world, in an LDtk project that has several.
            pub fn world(self) -> &'static str {
                self.__data().world()
            }

            /// Where its top left is in its world.
            pub fn position(self) -> [i32; 2] {
                self.__data().position()
            }

            /// Its floor in its world.
            pub fn depth(self) -> i32 {
                self.__data().depth()
            }

            /// The levels that touch it in its world.
            pub fn neighbors(self) -> runtime::level::Iter<runtime::level::Neighbor<Self>> {
                self.__data().neighbors()
            }
        }
    }
}
