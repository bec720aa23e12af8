//! `Grid` and `Font`, in a sheet that has some.

use std::collections::HashSet;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;
use tiny_atlas_format::GridInfo;

use super::names::named_enum;
use super::{Context, number};
use crate::sheet::Origin;
use crate::support::error::Result;
use crate::support::identifiers::variant_names;

pub(super) fn generate(context: &Context<'_>) -> Result<TokenStream> {
    let (grids, fonts) = (grids(context)?, fonts(context)?);
    Ok(quote!(#grids #fonts))
}

/// A plain image that the option `grid` cuts is a grid named after its file.
pub(super) fn own_grid_name(context: &Context<'_>) -> Option<String> {
    let stem = context.sheet.path().file_stem().unwrap_or_default();
    matches!(context.sheet.origin, Origin::Grid(_)).then(|| stem.to_string_lossy().into())
}

fn grids(context: &Context<'_>) -> Result<TokenStream> {
    let document = &context.sheet.document;
    let mut grids = document.grids.clone();
    if let (Origin::Grid(grid), Some(name)) = (&context.sheet.origin, own_grid_name(context)) {
        let columns = grid.shape(context.tables.pages[0])?[0] as u16;
        grids.push(GridInfo::new(name, columns, (0..document.frames.len() as u16).collect()));
    }
    // A program may have been written before grids had variants, so a clash must not stop it.
    let (mut seen, renames) = (HashSet::new(), &context.options.renames);
    let mut variants = variant_names(&Vec::from_iter(grids.iter().map(|it| &*it.name))).into_iter();
    grids.retain(|it| seen.insert(renames.get(&it.name).cloned().or(variants.next())));
    let tables = grids.iter().map(|it| {
        let size @ [width, height] = document.frames[usize::from(it.cells[0])].canvas;
        let about = format!(
            ": {}×{} cells of {width}×{height}",
            it.columns,
            it.cells.len() / usize::from(it.columns)
        );
        (&*it.name, about, it.encode(size))
    });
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
    group(context, "Grid", tables.collect(), &methods)
}

fn fonts(context: &Context<'_>) -> Result<TokenStream> {
    let tables = context.sheet.document.fonts.iter().map(|it| {
        (
            &*it.name,
            format!(": {} glyphs, in lines of {} px", it.glyphs.len(), it.line_height),
            it.encode(),
        )
    });
    let methods = quote! {
        /// Whether it has a glyph for every character of `text` but line breaks and tabs.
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
    group(context, "Font", tables.collect(), &methods)
}

/// The enum `name`, with a variant for each name, description and table.
fn group(
    context: &Context<'_>,
    name: &str,
    items: Vec<(&str, String, Vec<u8>)>,
    methods: &TokenStream,
) -> Result<TokenStream> {
    if items.is_empty() {
        return Ok(quote!());
    }
    let what = name.to_lowercase();
    let (count, tables) =
        (number(items.len()), Vec::from_iter(items.iter().map(|it| Literal::byte_string(&it.2))));
    let variants = Vec::from_iter(items.into_iter().map(|(name, about, _)| (name, about)));
    let named = named_enum(context, name, ("sheet's", &format!("{what}s")), &variants)?;
    let [name, key, view, live] =
        [name.into(), format!("{name}Key"), format!("{name}Table"), format!("{what}_table")]
            .map(|it| Ident::new(&it, Span::call_site()));
    let by_name =
        context.options.serde.then(|| quote!(runtime::__private::by_name! { #name: #what }));
    let live = context.reload.as_ref().map(|condition| {
        quote! {
            #[cfg(#condition)]
            if let Some(bytes) = LIVE.#live(self as usize) {
                return runtime::__private::#view::new(bytes);
            }
        }
    });
    Ok(quote! {
        #named
        #by_name

        impl #name {
            const __TABLES: [&'static [u8]; #count] = [#(#tables),*];

            #[inline]
            const fn __table(self) -> runtime::__private::#view<'static> {
                runtime::__private::#view::new(Self::__TABLES[self as usize])
            }

            #methods
        }

        impl runtime::#key for #name {
            type Sheet = Sheet;

            #[inline]
            fn table(self) -> runtime::__private::#view<'static> {
                #live
                self.__table()
            }
        }
    })
}

/// The calls that tell the reloader of the sheet's own grids and fonts.
pub(super) fn reload_calls(context: &Context<'_>) -> TokenStream {
    let document = &context.sheet.document;
    let list =
        |name| quote!(|| #name::ALL.iter().map(|it| it.name()).zip(#name::__TABLES).collect());
    let (grids, fonts) = (list(quote!(Grid)), list(quote!(Font)));
    let grids = (!document.grids.is_empty()).then(|| quote!(.grids(#grids)));
    let fonts = (!document.fonts.is_empty()).then(|| quote!(.fonts(#fonts)));
    quote!(#grids #fonts)
}
