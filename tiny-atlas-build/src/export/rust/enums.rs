//! `Anim`, `Frame`, `Slice` and `Event`.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;
use tiny_atlas_format::rows::AnimRow;
use tiny_atlas_format::{Animation, Direction};

use super::{Context, code_span, identifier, number};
use crate::support::error::{Error, ErrorKind, Result};
use crate::support::identifiers::variant_names;

/// The compiler's time for a list of variants grows with the square of their number.
const MOST_LISTED: usize = 256;

/// A name, and what its variant's doc comment says after it.
type Variant<'a> = (&'a str, String);

pub(super) fn generate(context: &Context<'_>) -> Result<TokenStream> {
    let (document, tables) = (&context.sheet.document, &context.tables);
    let animations = document.animations.iter().zip(&tables.animations);
    let animations = Vec::from_iter(animations.map(|(it, row)| (&*it.name, describe(it, row))));
    let (mut frames, mut frame_rows) = (Vec::new(), Vec::new());
    for (row, frame) in (0..=u16::MAX).zip(&document.frames) {
        if let Some(name) = &frame.name {
            frames.push((&**name, format!(": {}×{}", frame.canvas[0], frame.canvas[1])));
            frame_rows.extend_from_slice(&row.to_le_bytes());
        }
    }
    let slice_note = |name: &String| document.slice_notes.get(name);
    let slices =
        Vec::from_iter(tables.slice_names.iter().map(|name| (&**name, noted(slice_note(name)))));
    let events = Vec::from_iter(tables.event_names.iter().map(|name| (&**name, String::new())));
    check_renames(context, [&animations, &frames, &slices, &events])?;

    let anim_notes = notes(document.animations.iter().map(|it| it.note.as_ref()));
    let slice_notes = notes(tables.slice_names.iter().map(slice_note));
    let frame_rows = Literal::byte_string(&frame_rows);
    let note_use = super::reload::note_use(context);
    let anim = named_enum(context, "Anim", "animations", &animations)?;
    let frame = named_enum(context, "Frame", "frames", &frames)?;
    let slice = named_enum(context, "Slice", "slices", &slices)?;
    let event = named_enum(context, "Event", "events", &events)?;
    Ok(quote! {
        #anim

        impl Anim {
            /// Its number of frames.
            pub const fn len(self) -> usize {
                ANIM_ROWS[self as usize].frame_count() as usize
            }

            /// Its frame `index`, counting from 0 and round again past the last.
            pub const fn frame(self, index: usize) -> runtime::FrameId<Sheet> {
                runtime::__private::animation_frame(&ANIM_ROWS[self as usize], index)
            }

            /// The frame that shows at `time` after its start.
            pub fn frame_at(self, time: ::core::time::Duration) -> runtime::FrameId<Sheet> {
                runtime::Player::frame_at(self, time)
            }

            #anim_notes
        }

        impl runtime::AnimKey for Anim {
            type Sheet = Sheet;

            #[inline]
            fn index(self) -> usize {
                self as usize
            }
        }

        #frame

        impl Frame {
            /// Its row in [`FRAMES`], typed.
            pub const fn id(self) -> runtime::FrameId<Sheet> {
                runtime::__private::named_frame(#frame_rows, self as usize)
            }

            /// Where `slice` is on its untrimmed canvas, if it has that slice.
            pub fn slice(self, slice: Slice) -> Option<runtime::SliceArea> {
                runtime::FrameId::from(self).slice(slice)
            }
        }

        impl From<Frame> for runtime::FrameId<Sheet> {
            #[inline]
            fn from(frame: Frame) -> Self {
                #note_use
                frame.id()
            }
        }

        #slice

        impl Slice {
            #slice_notes
        }

        impl runtime::SliceKey for Slice {
            type Sheet = Sheet;

            #[inline]
            fn index(self) -> usize {
                self as usize
            }
        }

        #event
    })
}

fn named_enum(
    context: &Context<'_>,
    name: &str,
    what: &str,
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
        body.extend(["/// ", &code_span(name), about, "\n", spelling, ",\n"]);
    }
    let body = (context.lex)(&body);
    let (repr, all) = if variants.len() <= MOST_LISTED {
        let variants = spellings.iter().map(|it| Ident::new(it, Span::call_site()));
        (quote!(), quote!([#(Self::#variants),*]))
    } else {
        let len = number(variants.len());
        (quote!(#[repr(u16)]), quote!(runtime::__private::all_variants!(#len)))
    };
    let spellings = name_table(spellings.iter().map(String::as_str));
    let (doc, len) = (format!(" The sheet's named {what}."), number(variants.len()));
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

fn check_renames(context: &Context<'_>, enums: [&Vec<Variant<'_>>; 4]) -> Result<()> {
    let mut unused = context.options.renames.clone();
    for (name, _) in enums.into_iter().flatten() {
        unused.remove(*name);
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

fn name_table<'a>(names: impl Iterator<Item = &'a str>) -> TokenStream {
    let (mut text, mut ends) = (String::new(), Vec::new());
    for name in names {
        text += name;
        ends.extend_from_slice(&(text.len() as u32).to_le_bytes());
    }
    let ends = Literal::byte_string(&ends);
    quote!(runtime::__private::Names::new(#text, #ends))
}

fn notes<'a>(notes: impl Iterator<Item = Option<&'a String>>) -> TokenStream {
    let table = name_table(notes.map(|note| note.map_or("", String::as_str)));
    quote! {
        /// The artist's text on it, which may be empty.
        pub const fn user_data(self) -> &'static str {
            #table.get(self as usize)
        }
    }
}

fn noted(note: Option<&String>) -> String {
    note.map(|note| format!(", noted {}", code_span(note))).unwrap_or_default()
}

fn describe(animation: &Animation, row: &AnimRow) -> String {
    let ([width, height], frames) = (animation.size, row.frame_count());
    let (plural, ms) =
        (if frames == 1 { "" } else { "s" }, (row.total_nanos() + 500_000) / 1_000_000);
    let direction = match animation.direction {
        Direction::Forward => String::new(),
        other => format!(", {}", other.name().replace('_', " ")),
    };
    let repeat = match animation.repeat {
        0 => "loops".into(),
        1 => "plays once".into(),
        passes => format!("makes {passes} passes"),
    };
    let note = noted(animation.note.as_ref());
    format!(": {width}×{height}, {frames} frame{plural}, {ms} ms{direction}, {repeat}{note}")
}
