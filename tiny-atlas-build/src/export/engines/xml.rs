//! What Starling's and Cocos's XML share.

use super::atlas::Atlas;
use super::pages::{Needs, pages};
use crate::export::exported::Exported;
use crate::pack::Turn;
use crate::support::error::Result;
use crate::{Image, Sheet};

const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

/// Writes a file for each page, which `describe` makes from the page's index, file name and pixels.
pub(super) fn write(
    sheet: &Sheet,
    extension: &str,
    out: &mut Exported,
    describe: impl Fn(&Atlas<'_>, usize, &str, &Image) -> String,
) -> Result<()> {
    let mut atlas = Atlas::new(&sheet.document)?;
    let is_barred =
        |c: char| c < ' ' && !"\t\n\r".contains(c) || matches!(c, '\u{fffe}' | '\u{ffff}');
    atlas.check_names(&out.format, |name| {
        name.contains(is_barred).then_some("has a character that XML bars")
    })?;
    let pages = pages(
        sheet,
        &mut atlas,
        Needs { turn: Some(Turn::Clockwise), whole_panels: false, whole_animations: false },
        out,
    )?;
    for (page, image) in pages.iter().enumerate() {
        let number = if pages.len() > 1 { format!("-{page}") } else { String::new() };
        let (credit, body) = (out.credit(), describe(&atlas, page, &out.page_name(page), image));
        out.add(
            &format!("{}{number}.{extension}", out.stem),
            format!("{DECLARATION}{body}<!-- {credit} -->\n"),
        );
    }
    out.add_pages(&pages)
}

/// For an attribute or an element. A reader would turn a bare tab or line end into a space.
pub(super) fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            '\t' | '\n' | '\r' => escaped += &format!("&#{};", u32::from(c)),
            _ => escaped.push(c),
        }
    }
    escaped
}
