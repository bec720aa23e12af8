//! A descriptor's page, and the regions that are cut from it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use tiny_atlas_format::Rect;
use tiny_atlas_format::color::unpremultiply;

use super::locate::find_image;
use crate::image::{Image, png};
use crate::import::file::Import;
use crate::import::naming::without_image_extension;
use crate::model::Picture;
use crate::support::error::{Error, Result};
use crate::support::limits::check_size;

/// Where a frame is on its page, in the terms that every format is brought to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::import) struct Region {
    /// The top-left corner of the stored pixels.
    pub(in crate::import) position: [i64; 2],
    /// The trimmed size, upright.
    pub(in crate::import) size: [i64; 2],
    /// The quarter turns counter-clockwise that bring the stored pixels upright.
    pub(in crate::import) turns: u8,
    /// The top-left corner of the trimmed pixels on the canvas.
    pub(in crate::import) offset: [i64; 2],
    pub(in crate::import) canvas: [i64; 2],
}

/// What a descriptor says about a page.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::import) struct PageSpec<'a> {
    pub(in crate::import) name: Option<&'a str>,
    pub(in crate::import) size: Option<[i64; 2]>,
    pub(in crate::import) is_premultiplied: bool,
    pub(in crate::import) is_one_of_several: bool,
}

/// A decoded page, with what has been cut from it so far.
pub(in crate::import) struct PageImage {
    path: PathBuf,
    image: Image,
    cut: HashMap<Region, Picture>,
}

impl PageImage {
    pub(in crate::import) fn load(
        import: &mut Import<'_>,
        descriptor: &Path,
        spec: PageSpec<'_>,
    ) -> Result<Self> {
        let path = find_image(descriptor, spec.name, spec.is_one_of_several)?;
        let bytes = import.read(&path)?;
        let mut image =
            png::decode(&bytes, &mut import.budget).map_err(|error| error.in_file(&path))?;
        let size @ [width, height] = image.size().map(i64::from);
        if let Some([stated_width, stated_height]) =
            spec.size.filter(|&it| it != size && it != [0, 0])
        {
            let page = path.display();
            import.warn(format_args!("it describes a {stated_width}×{stated_height} image, but {page} is {width}×{height}"));
        }
        if spec.is_premultiplied {
            image.pixels_mut().iter_mut().for_each(|pixel| *pixel = unpremultiply(*pixel));
        }
        Ok(Self { path, image, cut: HashMap::new() })
    }

    /// Adds `region` to the art as the frame `name`.
    pub(in crate::import) fn add<'a>(
        &mut self,
        import: &'a mut Import,
        name: &str,
        region: Region,
    ) -> Result<&'a mut Picture> {
        if !self.cut.contains_key(&region) {
            let picture = self.picture(import, region)?;
            self.cut.insert(region, picture);
        }
        import.add_picture(Some(without_image_extension(name).into()), self.cut[&region].clone())
    }

    fn picture(&self, import: &mut Import<'_>, region: Region) -> Result<Picture> {
        let size = check_size("its rectangle", region.size)?;
        let canvas = check_size("its untrimmed size", region.canvas)?;
        let [width, height] = if region.turns % 2 == 1 { [size[1], size[0]] } else { size };
        let ([x, y], [page_width, page_height]) = (region.position, self.image.size());
        let fits = |start: i64, length: u16, room: u16| {
            start >= 0 && start + i64::from(length) <= room.into()
        };
        if !(size.contains(&0) || fits(x, width, page_width) && fits(y, height, page_height)) {
            let page = self.path.display();
            let cause = format!(
                "its {width}×{height} rectangle at {x},{y} is outside {page}, which is {page_width}×{page_height}"
            );
            return Err(Error::new(cause, "export the descriptor and its image again, together"));
        }
        import.budget.spend_on(size)?;
        let near = |at: i64| at.clamp(-(1 << 20), 1 << 20) as i32;
        let stored = self.image.cut(Rect::new(near(x), near(y), width.into(), height.into()));
        Ok(Picture::new(
            stored.turned(region.turns),
            region.offset.map(near),
            canvas,
            import.path.clone(),
        ))
    }
}
