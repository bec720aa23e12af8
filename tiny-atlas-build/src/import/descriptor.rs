//! What other packers' descriptors have in common: pages, and regions to cut from them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use tiny_atlas_format::Rect;

use super::file::Import;
use super::naming::without_image_extension;
use crate::art::Picture;
use crate::error::{Error, Result};
use crate::limits::check_size;
use crate::{Image, png};

/// Where a frame is on its page, in the terms that every format is brought to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Region {
    /// The top-left corner of the stored pixels.
    pub(super) position: [i64; 2],
    /// The trimmed size, upright.
    pub(super) size: [i64; 2],
    /// The quarter turns counter-clockwise that bring the stored pixels upright.
    pub(super) turns: u8,
    /// The top-left corner of the trimmed pixels on the canvas.
    pub(super) offset: [i64; 2],
    pub(super) canvas: [i64; 2],
}

/// What a descriptor says about a page.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PageSpec<'a> {
    pub(super) name: Option<&'a str>,
    pub(super) size: Option<[i64; 2]>,
    pub(super) is_premultiplied: bool,
    pub(super) is_one_of_several: bool,
}

/// A decoded page, with what has been cut from it so far.
pub(super) struct Page {
    path: PathBuf,
    image: Image,
    cut: HashMap<Region, Picture>,
}

impl Page {
    pub(super) fn load(import: &mut Import, descriptor: &Path, spec: PageSpec<'_>) -> Result<Self> {
        let path = find_image(descriptor, spec)?;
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
            image.pixels_mut().iter_mut().for_each(divide_by_alpha);
        }
        Ok(Self { path, image, cut: HashMap::new() })
    }

    /// Adds `region` to the art as the frame `name`.
    pub(super) fn add<'a>(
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

    fn picture(&self, import: &mut Import, region: Region) -> Result<Picture> {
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

/// Rounds half up, and keeps far enough from `i64`'s ends for sums to be safe.
pub(super) fn whole(number: f64) -> i64 {
    (number + 0.5).floor().clamp(-1e12, 1e12) as i64
}

/// Nine-slice borders, which cannot be negative.
#[cfg(any(feature = "json", feature = "libgdx"))]
pub(super) fn borders(insets: [i64; 4]) -> [u16; 4] {
    insets.map(|inset| inset.clamp(0, u16::MAX.into()) as u16)
}

/// The file that a descriptor means by `name`, which may be a path on another system.
pub(super) fn find_beside(descriptor: &Path, name: &str) -> Option<PathBuf> {
    let name = name.trim().replace('\\', "/");
    let bare = name.rsplit('/').next().unwrap_or_default();
    let is_relative = !name.starts_with('/') && !name.contains(':');
    [is_relative.then_some(name.as_str()), Some(bare)].into_iter().flatten().find_map(|name| {
        let mut parts = name.split('/').filter(|part| !part.is_empty());
        parts
            .try_fold(descriptor.parent()?.to_path_buf(), |folder, part| child(&folder, part))
            .filter(|it| it.is_file())
    })
}

/// The entry of that name, or else of that name in another letter case.
fn child(folder: &Path, name: &str) -> Option<PathBuf> {
    Some(folder.join(name)).filter(|exact| exact.exists()).or_else(|| {
        let entries =
            Path::new(".").join(folder).read_dir().ok()?.flatten().map(|entry| entry.file_name());
        let alike =
            entries.filter(|entry| entry.to_string_lossy().to_lowercase() == name.to_lowercase());
        alike.min().map(|entry| folder.join(entry))
    })
}

fn find_image(descriptor: &Path, spec: PageSpec<'_>) -> Result<PathBuf> {
    let stem = descriptor.file_stem().unwrap_or_default().to_string_lossy();
    let namesake = |stem: &str| find_beside(descriptor, &format!("{stem}.png"));
    // The descriptor's namesake would be the wrong picture for all but one of several pages.
    let fallback = || {
        namesake(&stem)
            .or_else(|| namesake(stem.rsplit_once('.')?.0))
            .filter(|_| !spec.is_one_of_several)
    };
    spec.name.and_then(|name| find_beside(descriptor, name)).or_else(fallback).ok_or_else(|| {
        let name =
            spec.name.filter(|name| !name.is_empty()).map_or(format!("{stem}.png"), String::from);
        Error::new(format!("its image {name:?} is missing"), "put the image beside the descriptor")
            .in_file(descriptor)
    })
}

fn divide_by_alpha(pixel: &mut [u8; 4]) {
    let alpha = u32::from(pixel[3]);
    for channel in &mut pixel[..3] {
        *channel =
            (u32::from(*channel) * 255 + alpha / 2).checked_div(alpha).unwrap_or(0).min(255) as u8;
    }
}

/// A number as any of the formats writes one.
pub(super) fn number(what: &str, text: &str) -> Result<f64> {
    let value = text.trim().parse().ok().filter(|value: &f64| value.is_finite());
    value.ok_or_else(|| {
        Error::new(format!("`{what}` is {text:?}"), "write a number, such as 12 or 0.5")
    })
}
