//! The images that levels use, and the pictures that are cut from them. Equal pictures are one.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tiny_atlas_format::Rect;

use super::keys::round;
use super::resample::Placement;
use crate::Image;
use crate::image::color::Rgb;
use crate::import::naming::without_image_extension;
use crate::import::{Context, Reading, Source, formats};
use crate::level::{Look, Piece};
use crate::model::Picture;
use crate::support::error::Result;
use crate::support::identity::RealPath;
use crate::support::limits::{Budget, check_frames, check_size};
use crate::support::paths::composed;

/// What red, green, blue and alpha are multiplied by.
pub(super) type Tint = [f64; 4];
pub(super) const NO_TINT: Tint = [1.0; 4];

/// An image that has been decoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ImageId {
    index: usize,
    pub(super) size: [u16; 2],
}

/// Part of an image, with what a backend cannot do to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Cutout {
    image: ImageId,
    part: Rect,
    is_transposed: bool,
    /// The bits of the tint, and of an opacity that is applied after it.
    factors: [u64; 5],
}

impl Cutout {
    /// A `part` that is no larger than an image may be. It is clear where it is outside `image`.
    pub(super) fn new(image: ImageId, part: Rect) -> Self {
        Self { image, part, is_transposed: false, factors: [1_f64.to_bits(); 5] }
    }

    pub(super) fn whole(image: ImageId) -> Self {
        Self::new(image, Rect::new(0, 0, image.size[0].into(), image.size[1].into()))
    }

    pub(super) fn transposed(self, is_transposed: bool) -> Self {
        Self { is_transposed, ..self }
    }

    pub(super) fn tinted(self, [r, g, b, a]: Tint, opacity: f64) -> Self {
        Self { factors: [r, g, b, a, opacity].map(f64::to_bits), ..self }
    }

    pub(super) fn size(&self) -> [u16; 2] {
        let [width, height] = [self.part.width as u16, self.part.height as u16];
        if self.is_transposed { [height, width] } else { [width, height] }
    }
}

/// One picture of a tile, where it is drawn, and for how many milliseconds.
pub(super) struct Step {
    pub(super) cutout: Cutout,
    pub(super) placement: Placement,
    pub(super) milliseconds: u32,
}

/// The looks of one level.
#[derive(Default)]
pub(super) struct Looks {
    pub(super) all: Vec<Look>,
    indices: HashMap<Look, usize>,
}

pub(super) struct Pictures<'a> {
    context: &'a Context<'a>,
    /// The sheet's other files, whose settings hold for an image that is among them.
    art: &'a [Source],
    art_by_path: OnceCell<HashMap<&'a RealPath, &'a Source>>,
    images: Vec<(Image, Arc<Path>)>,
    ids: HashMap<(PathBuf, Option<Rgb>), ImageId>,
    pictures: Vec<Picture>,
    by_pixels: HashMap<(Arc<Image>, [[u16; 2]; 2]), usize>,
    by_cutout: HashMap<Cutout, usize>,
    budget: Budget,
}

impl<'a> Pictures<'a> {
    pub(super) fn new(context: &'a Context<'a>, art: &'a [Source]) -> Self {
        Self {
            context,
            art,
            art_by_path: OnceCell::new(),
            images: Vec::new(),
            ids: HashMap::new(),
            pictures: Vec::new(),
            by_pixels: HashMap::new(),
            by_cutout: HashMap::new(),
            budget: context.limits.budget(0).for_work(),
        }
    }

    pub(super) fn get(&self, index: usize) -> &Picture {
        &self.pictures[index]
    }

    /// The images that have been read.
    pub(super) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.ids.keys().map(|(path, _)| path)
    }

    /// The image at `path`, in which the opaque pixels of the colour `key` are clear.
    pub(super) fn image(&mut self, path: PathBuf, key: Option<Rgb>) -> Result<ImageId> {
        let known = (path, key);
        if let Some(&id) = self.ids.get(&known) {
            return Ok(id);
        }
        let path = &known.0;
        let by_path = self
            .art_by_path
            .get_or_init(|| self.art.iter().map(|it| (&it.real_path, it)).collect());
        let file_name = composed(path.file_name().unwrap_or_default());
        let outside = Source::named(path, without_image_extension(&file_name));
        let mut reading = Reading::new(
            by_path.get(&outside.real_path).copied().unwrap_or(&outside),
            self.context,
        );
        let mut image =
            formats::first_image(&mut reading).map_err(|error| error.in_used_file(path))?;
        self.budget.add_file(path.metadata().map_or(0, |it| it.len() as usize));
        self.budget.spend_on(image.size())?;
        if let Some([r, g, b]) = key {
            image
                .pixels_mut()
                .iter_mut()
                .filter(|it| **it == [r, g, b, 255])
                .for_each(|it| *it = [0; 4]);
        }
        let id = ImageId { index: self.images.len(), size: image.size() };
        self.images.push((image, path.as_path().into()));
        self.ids.insert(known, id);
        Ok(id)
    }

    /// The index of a cutout's picture.
    pub(super) fn cut(&mut self, cutout: Cutout) -> Result<usize> {
        if let Some(&index) = self.by_cutout.get(&cutout) {
            return Ok(index);
        }
        let pixels = self.pixels(&cutout)?;
        let index = self.add(pixels, [0, 0], cutout.size(), cutout.image)?;
        self.by_cutout.insert(cutout, index);
        Ok(index)
    }

    /// What draws `steps`, of which there is at least one, unless they are all clear.
    pub(super) fn piece(
        &mut self,
        steps: &[Step],
        flips: [bool; 2],
        looks: &mut Looks,
    ) -> Result<Option<Piece>> {
        let place = |step: &Step| {
            Some((step.placement.plain_corner(step.cutout.size())?, step.cutout.size()))
        };
        let shared_place =
            place(&steps[0]).filter(|&first| steps.iter().all(|it| place(it) == Some(first)));
        let Some((offset, size)) = shared_place else {
            let (look, offset) = self.bake(steps, flips)?;
            return Ok(self.piece_of(look, [false; 2], offset, looks));
        };
        let steps = steps
            .iter()
            .map(|it| Ok((self.cut(it.cutout)?, it.milliseconds)))
            .collect::<Result<_>>()?;
        Ok(self.piece_of(Look { size, steps }, flips, offset, looks))
    }

    /// A cutout so many `times` across and down, at `offset`, unless it is clear.
    pub(super) fn repeated(
        &mut self,
        cutout: Cutout,
        times: [u16; 2],
        offset: [i32; 2],
        looks: &mut Looks,
    ) -> Result<Option<Piece>> {
        let one = self.pixels(&cutout)?;
        let [width, height] = cutout.size();
        let size = [width * times[0], height * times[1]];
        let mut all = Image::new(size);
        for top in (0..size[1].into()).step_by(height.into()) {
            (0..size[0].into()).step_by(width.into()).for_each(|left| all.paste(&one, [left, top]));
        }
        let look = Look { size, steps: vec![(self.add(all, [0, 0], size, cutout.image)?, 0)] };
        Ok(self.piece_of(look, [false; 2], offset, looks))
    }

    fn piece_of(
        &self,
        look: Look,
        flips: [bool; 2],
        offset: [i32; 2],
        looks: &mut Looks,
    ) -> Option<Piece> {
        look.steps
            .iter()
            .find(|(picture, _)| !self.pictures[*picture].image.pixels().is_empty())?;
        let look = *looks.indices.entry(look).or_insert_with_key(|look| {
            looks.all.push(look.clone());
            looks.all.len() - 1
        });
        Some(Piece { look, flips, offset })
    }

    /// The steps flipped, stretched and turned onto one canvas, and the top left of that.
    fn bake(&mut self, steps: &[Step], flips: [bool; 2]) -> Result<(Look, [i32; 2])> {
        let mut drawn = Vec::new();
        for step in steps {
            let pixels = self.pixels(&step.cutout)?.flipped(flips);
            drawn.push(step.placement.apply(pixels, &mut self.budget)?);
        }
        let near = [0, 1].map(|axis| drawn.iter().map(|(_, at)| at[axis]).min().unwrap_or(0));
        let far = |axis: usize| {
            drawn
                .iter()
                .map(|(image, at)| i64::from(at[axis]) + i64::from(image.size()[axis]))
                .max()
        };
        let size = check_size(
            "its animation",
            [0, 1].map(|axis| far(axis).unwrap_or(0) - i64::from(near[axis])),
        )?;
        let mut look = Look { size, steps: Vec::new() };
        for (step, (image, [x, y])) in steps.iter().zip(drawn) {
            look.steps.push((
                self.add(image, [x - near[0], y - near[1]], size, step.cutout.image)?,
                step.milliseconds,
            ));
        }
        Ok((look, near))
    }

    fn pixels(&mut self, cutout: &Cutout) -> Result<Image> {
        self.budget.spend_on(cutout.size())?;
        let mut image = self.images[cutout.image.index].0.cut(cutout.part);
        if cutout.is_transposed {
            image = image.turned(1).flipped([false, true]);
        }
        let [tint @ .., opacity] = cutout.factors.map(f64::from_bits);
        if tint != NO_TINT || opacity != 1.0 {
            let scaled =
                |value: u8, factor: f64| round(f64::from(value) * factor).clamp(0, 255) as u8;
            for pixel in image.pixels_mut() {
                *pixel = [0, 1, 2, 3].map(|channel| scaled(pixel[channel], tint[channel]));
                pixel[3] = scaled(pixel[3], opacity);
            }
        }
        Ok(image)
    }

    fn add(
        &mut self,
        image: Image,
        offset: [i32; 2],
        canvas: [u16; 2],
        from: ImageId,
    ) -> Result<usize> {
        let picture = Picture::new(image, offset, canvas, self.images[from.index].1.clone());
        check_frames(self.pictures.len())?;
        let key = (picture.image.clone(), [picture.offset, picture.canvas]);
        Ok(*self.by_pixels.entry(key).or_insert_with(|| {
            self.pictures.push(picture);
            self.pictures.len() - 1
        }))
    }
}
