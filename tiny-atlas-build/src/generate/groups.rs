//! `Grid` and `Font`, in a sheet that has some.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use super::Context;
use super::named_enum::named_enum;
use super::names::EnumNames;

pub(super) fn generate(context: &Context<'_>) -> TokenStream {
    let grids = grids(context);
    let fonts = fonts(context);
    quote!(#grids #fonts)
}

fn grids(context: &Context<'_>) -> TokenStream {
    let document = &context.sheet.document;
    let describe = |at: usize| {
        let grid = &document.grids[at];
        let rows = grid.cells.len() / usize::from(grid.columns);
        let [width, height] = document.frames[usize::from(grid.cells[0])].canvas;
        format!(": {}×{rows} cells of {width}×{height}", grid.columns)
    };
    let methods = quote! {
        /// The number of cells across.
        pub const fn columns(self) -> usize {
            self.__table().shape()[0]
        }

        /// The number of cells down.
        pub const fn rows(self) -> usize {
            self.__table().shape()[1]
        }

        /// A cell's width and height.
        pub const fn cell_size(self) -> [u16; 2] {
            self.__table().cell_size()
        }

        /// The frame in a cell, counting from 0 at the top left, if the grid has that cell.
        pub const fn cell(self, column: usize, row: usize) -> Option<runtime::FrameId<Sheet>> {
            if column < self.columns() && row < self.rows() { self.get(row * self.columns() + column) } else { None }
        }

        /// The frame in cell `index`, counting row by row, if the grid has that cell.
        pub const fn get(self, index: usize) -> Option<runtime::FrameId<Sheet>> {
            runtime::__private::grid_frame(self.__table(), index)
        }
    };
    group(context, &context.names.grids, describe, &methods)
}

fn fonts(context: &Context<'_>) -> TokenStream {
    let describe = |at: usize| {
        let font = &context.sheet.document.fonts[at];
        format!(": {} glyphs, in lines of {} px", font.glyphs.len(), font.line_height)
    };
    let methods = quote! {
        /// Whether it has a glyph for every character of `text` that needs one.
        pub const fn covers(self, text: &str) -> bool {
            self.__table().covers(text)
        }

        /// The pixels from one line's top to the next's.
        pub const fn line_height(self) -> u16 {
            self.__table().line_height()
        }

        /// The pixels from a line's top to where its letters stand.
        pub const fn baseline(self) -> i16 {
            self.__table().baseline()
        }
    };
    group(context, &context.names.fonts, describe, &methods)
}

/// The enum of `names`, whose `methods` read each variant's table.
fn group(
    context: &Context<'_>,
    names: &EnumNames<'_>,
    describe: impl Fn(usize) -> String,
    methods: &TokenStream,
) -> TokenStream {
    if names.names.is_empty() {
        return quote!();
    }
    let definition = named_enum(context, names, describe);
    let name = Ident::new(&names.name, Span::call_site());
    let lookup = Ident::new(names.what, Span::call_site());
    let key = format_ident!("{name}Key");
    let view = format_ident!("{name}Table");
    quote! {
        #definition

        impl #name {
            #[inline]
            const fn __table(self) -> runtime::__private::#view<'static> {
                TABLES.#lookup(self as usize)
            }

            #methods
        }

        impl runtime::generic::#key for #name {
            type Sheet = Sheet;

            #[inline]
            fn table<'a>(self) -> runtime::__private::#view<'a> where Self: 'a {
                <Sheet as runtime::Sheet>::tables().#lookup(self as usize)
            }
        }
    }
}
