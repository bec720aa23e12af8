//! BMFont: a description of the glyphs on some pages.

mod binary;
mod channels;
mod code_pages;
mod description;
mod text;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use channels::Encoding;
use description::{Char, Description};
use tiny_atlas_format::Rect;

use super::raw_font::{RawFont, UNKNOWN, Wanted};
use crate::image::{Format, Image};
use crate::import::Reading;
use crate::import::descriptor::check_not_resized;
use crate::import::detect::Kind;
use crate::import::naming::without_image_extension;
use crate::import::{Source, formats};
use crate::model::{Art, Picture};
use crate::support::error::{Error, Result};
use crate::support::paths;
use crate::support::text::check_decoded;

pub(super) struct BitmapFont {
    description: Description,
    /// The file of each page that has one, by its id.
    files: HashMap<i64, PathBuf>,
}

pub(super) fn open(reading: &mut Reading<'_>, bytes: &[u8]) -> Result<BitmapFont> {
    let mut description =
        if bytes.starts_with(b"BMF") { binary::parse(bytes)? } else { text::parse(bytes)? };
    description.decode_code_page()?;
    let mut files = HashMap::new();
    for (&id, name) in &description.pages {
        check_decoded(name)?;
        if let Some(file) = reading.beside(name) {
            reading.refer_to(&file);
            files.insert(id, file);
        }
    }
    Ok(BitmapFont { description, files })
}

impl BitmapFont {
    pub(super) fn read(
        &self,
        reading: &mut Reading<'_>,
        wanted: Wanted<'_>,
        art: &Art,
    ) -> Result<RawFont> {
        let Description { line_height, baseline, chars, kerning, .. } = &self.description;
        let mut raw = RawFont::new(*line_height, *baseline);
        let mut pages = HashMap::new();
        let is_chosen = |character| {
            character == UNKNOWN || wanted.chosen.is_none_or(|all| all.contains(&character))
        };
        raw.info.kerning.clone_from(kerning);
        for glyph in
            chars.iter().filter(|it| is_chosen(it.character) && wanted.is_missing(it.character))
        {
            let mut picture = Picture::whole(Image::new([0, 0]), reading.source.path.clone());
            // A space often has a rectangle of one pixel, wherever that may be.
            if !glyph.area.is_empty() && glyph.character != ' ' {
                let page = match pages.entry(glyph.page) {
                    Entry::Occupied(page) => page.into_mut(),
                    Entry::Vacant(place) => place.insert(
                        self.page(glyph.page, reading, art).map_err(|it| it.at(&glyph.place))?,
                    ),
                };
                picture = self.cut(glyph, page, reading).map_err(|error| error.at(&glyph.place))?;
            }
            raw.add(glyph.character, &picture, glyph.offset.map(i32::from), glyph.advance)?;
        }
        Ok(raw)
    }

    fn cut(&self, glyph: &Char, page: &Page, reading: &mut Reading<'_>) -> Result<Picture> {
        let Rect { x, y, width, height } = glyph.area;
        let [page_width, page_height] = page.image.size();
        if page.image.bounds().intersection(glyph.area) != Some(glyph.area) {
            let cause = format!(
                "its {width}×{height} rectangle at {x},{y} is outside its page of {page_width}×{page_height}"
            );
            return Err(Error::new(cause, "export the font and its pages again, together"));
        }
        reading.budget.spend_on([width as u16, height as u16])?;
        let mut image = page.image.cut(glyph.area);
        // The bits are blue, green, red and alpha.
        let own_channel = [4, 2, 1, 8].iter().position(|&bit| glyph.channels == bit);
        let own_channel = own_channel.filter(|_| self.description.is_packed);
        let encoding =
            own_channel.map_or(page.encoding, |it| Encoding::of_channel(&self.description, it));
        image.pixels_mut().iter_mut().for_each(|pixel| *pixel = encoding.decode(*pixel));
        Ok(Picture::whole(image, reading.source.path.clone()))
    }

    fn page(&self, id: i64, reading: &mut Reading<'_>, art: &Art) -> Result<Page> {
        let Some(name) = self.description.pages.get(&id) else {
            return Err(Error::new(
                format!("it is on page {id}, which the font does not list"),
                "export it again",
            ));
        };
        let image = match self.files.get(&id) {
            Some(file) => {
                let bytes = crate::support::files::read(file)?;
                let format = Format::of(&bytes, file).unwrap_or(Format::Png);
                reading.decode_page(file, format, &bytes).map_err(|error| error.in_file(file))?
            }
            None => self.region(id, name, reading, art)?,
        };
        let stated = self.description.page_size;
        // Hiero writes 1×1 where it does not know.
        if stated[0] > 1 && stated[1] > 1 && stated != image.size().map(i64::from) {
            let glyphs = self.description.chars.iter().filter(|it| it.page == id);
            let corners = glyphs.map(|it| [it.area.right(), it.area.bottom()].map(i64::from));
            check_not_resized(&image, Path::new(name), stated, corners)?;
        }
        let areas = self.description.chars.iter().filter(|it| it.page == id).map(|it| it.area);
        Ok(Page { encoding: Encoding::of_page(&self.description, &image, areas), image })
    }

    /// A page that a libGDX skin has packed: among the art, or else in an atlas beside the font.
    fn region(&self, id: i64, name: &str, reading: &mut Reading<'_>, art: &Art) -> Result<Image> {
        let path = reading.source.path.clone();
        let stem = paths::stem(&path);
        let own = if self.description.pages.len() == 1 {
            stem.to_string()
        } else {
            format!("{stem}_{id}")
        };
        let names =
            [without_image_extension(name.rsplit(['/', '\\']).next().unwrap_or(name)), &own];
        let find = |art: &Art| {
            let last_part = |it: &&Picture, name| {
                it.name.as_deref().and_then(|it| it.rsplit('/').next()) == Some(name)
            };
            let regions = || art.pictures.iter().filter(|it| Format::of(&[], &it.source).is_none());
            names.iter().find_map(|&name| regions().find(|it| last_part(it, name))).cloned()
        };
        let mut found = find(art);
        for atlas in atlases_beside(&path) {
            if found.is_some() {
                break;
            }
            let mut skin = Reading::new(&Source::named(&atlas, ""), reading.context);
            found = formats::read(&mut skin, Kind::Libgdx).ok().and_then(|file| find(&file.art));
            for file in skin.further_files().chain([&atlas]) {
                reading.refer_to(file);
            }
        }
        let help = "put the image beside the font, or a libGDX atlas that has a region of its name";
        let picture =
            found.ok_or_else(|| Error::new(format!("its page {name:?} is missing"), help))?;
        reading.budget.spend_on(picture.canvas)?;
        Ok(picture.untrimmed())
    }
}

struct Page {
    image: Image,
    encoding: Encoding,
}

fn atlases_beside(font: &Path) -> Vec<PathBuf> {
    let entries =
        std::fs::read_dir(crate::support::files::folder_of(font)).into_iter().flatten().flatten();
    let paths = entries.map(|entry| font.with_file_name(entry.file_name()));
    let mut atlases = Vec::from_iter(
        paths.filter(|it| it.extension().is_some_and(|it| it.eq_ignore_ascii_case("atlas"))),
    );
    atlases.sort();
    atlases
}
