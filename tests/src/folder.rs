//! A scratch folder.

use std::fs;
use std::path::PathBuf;

use tiny_atlas_build::{Builder, Error, Image, Packed};

/// A folder that is removed when it is dropped.
#[derive(Debug)]
pub struct Folder(tempfile::TempDir);

impl Default for Folder {
    fn default() -> Self {
        Self(tempfile::tempdir().unwrap())
    }
}

impl Folder {
    /// A path in it.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, and the folders above it.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    /// Writes a PNG.
    pub fn png(&self, name: &str, image: &Image) -> &Self {
        self.write(name, image.to_png())
    }

    /// Reads a file.
    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Packs its `art` folder for `sheet.png`, with whatever settings `change` adds.
    ///
    /// # Errors
    /// As `Builder::pack`.
    pub fn pack(&self, change: impl FnOnce(Builder) -> Builder) -> Result<Packed, Error> {
        change(Builder::new("").input(self.path("art")).quick(true)).pack(self.path("sheet.png"))
    }

    /// Packs one of its files.
    ///
    /// # Errors
    /// As `Builder::pack`.
    pub fn pack_file(&self, name: &str) -> Result<Packed, Error> {
        Builder::new("").input(self.path(name)).quick(true).pack(self.path("sheet.png"))
    }
}
