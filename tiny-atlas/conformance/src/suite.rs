//! Runs the scenes, and reports those that differ.

use std::error::Error;
use std::path::PathBuf;
use std::{fmt, fs, io};

use tiny_atlas_build::Image;

use crate::{HEIGHT, Scene, WIDTH, compare, scenes};

/// The scenes to draw, and where the pictures of a failure go.
#[derive(Debug)]
#[must_use]
pub struct Suite {
    scenes: Vec<Scene>,
    folder: PathBuf,
}

/// The scenes that a backend drew wrongly. `Debug` reads as well as `Display`, for `unwrap`.
pub struct Failure {
    scenes: Vec<(String, String)>,
    folder: PathBuf,
}

impl Default for Suite {
    fn default() -> Self {
        Self::new()
    }
}

impl Suite {
    /// Every scene. Failures go to `target/conformance`.
    pub fn new() -> Self {
        Self { scenes: scenes::all(), folder: "target/conformance".into() }
    }

    /// Keeps the scenes of `IntSprite`s, whose pixels are all opaque or clear.
    pub fn only_integers(mut self) -> Self {
        self.scenes.retain(|scene| scene.floats.is_empty());
        self
    }

    /// Leaves out the scenes whose names start with `prefix`, for what a device cannot do.
    ///
    /// # Panics
    /// If there is no such scene.
    pub fn without(mut self, prefix: &str) -> Self {
        let skipped = self.scenes.extract_if(.., |scene| scene.name.starts_with(prefix)).count();
        assert!(skipped > 0, "no scene's name starts with {prefix:?}");
        self
    }

    /// Says where to write a failing scene's expected picture, its actual one and their difference.
    pub fn failures_in(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), ..self }
    }

    /// Has `render` draw each scene and return its premultiplied RGBA, top row first. Returns how
    /// many scenes passed, if all did.
    ///
    /// # Errors
    /// If `render` fails for any scene, or gives another picture than is expected.
    pub fn run(
        mut self,
        mut render: impl FnMut(&Scene) -> Result<Vec<u8>, Box<dyn Error>>,
    ) -> Result<usize, Failure> {
        let count = self.scenes.len();
        let mut scenes = Vec::new();
        for mut scene in std::mem::take(&mut self.scenes) {
            if let Err(why) = render(&scene).and_then(|rgba| self.check(&mut scene, &rgba)) {
                scenes.push((scene.name, why.to_string()));
            }
        }
        if scenes.is_empty() { Ok(count) } else { Err(Failure { scenes, folder: self.folder }) }
    }

    fn check(&self, scene: &mut Scene, actual: &[u8]) -> Result<(), Box<dyn Error>> {
        if actual.len() != (WIDTH * HEIGHT * 4) as usize {
            return Err(
                format!("{} bytes are not {WIDTH}×{HEIGHT} RGBA pixels", actual.len()).into()
            );
        }
        let excess = compare::excess(scene, actual);
        let is_wrong = || excess.chunks(4).map(|pixel| pixel != [0; 4]);
        let Some(first) = is_wrong().position(|it| it) else { return Ok(()) };
        let expected = scene.reference([0.0; 2]);
        let mark = |(is_wrong, pixel): (bool, &[u8])| {
            if is_wrong { [255; 4] } else { [pixel[0] / 4, pixel[1] / 4, pixel[2] / 4, 255] }
        };
        let difference = Vec::from_iter(is_wrong().zip(expected.chunks(4)).flat_map(mark));
        let mut why = format!(
            "{} pixels differ; the first, at {},{}, is {:?} and not {:?}",
            is_wrong().filter(|&it| it).count(),
            first % WIDTH as usize,
            first / WIDTH as usize,
            &actual[first * 4..][..4],
            &expected[first * 4..][..4],
        );
        let pictures = [("expected", &*expected), ("actual", actual), ("difference", &difference)];
        if let Err(error) =
            pictures.iter().try_for_each(|(kind, rgba)| self.write(scene, kind, rgba))
        {
            why += &format!("; its pictures cannot be written: {error}");
        }
        Err(why.into())
    }

    fn write(&self, scene: &Scene, kind: &str, rgba: &[u8]) -> io::Result<()> {
        let mut image = Image::new([WIDTH as u16, HEIGHT as u16]);
        image.pixels_mut().as_flattened_mut().copy_from_slice(rgba);
        fs::create_dir_all(&self.folder)?;
        fs::write(self.folder.join(format!("{}.{kind}.png", scene.name)), image.to_png())
    }
}

impl Failure {
    /// The names of the scenes that failed.
    pub fn scenes(&self) -> impl Iterator<Item = &str> {
        self.scenes.iter().map(|(name, _)| name.as_str())
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} scenes failed; their pictures are in {}",
            self.scenes.len(),
            self.folder.display()
        )?;
        self.scenes.iter().try_for_each(|(name, why)| write!(f, "\n  {name}: {why}"))
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Error for Failure {}
