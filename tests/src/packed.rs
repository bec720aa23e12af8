//! What a packed sheet holds, by name.

use tiny_atlas_build::{Frame, Image, Packed};

/// Looks things up in a sheet, and panics with what is there if they are not.
pub trait Contents {
    /// The names of its frames, in order.
    fn names(&self) -> Vec<&str>;
    /// Each animation's name and length, in order of name.
    fn lengths(&self) -> Vec<(&str, usize)>;
    /// A frame.
    fn frame(&self, name: &str) -> &Frame;
    /// A frame's untrimmed pixels.
    fn image(&self, name: &str) -> Image;
    /// An animation's frames.
    fn rows(&self, animation: &str) -> &[Frame];
    /// For each frame of an animation, the name of the first frame that has its pixels.
    fn shown(&self, animation: &str) -> Vec<&str>;
    /// Its warnings, a line each.
    fn warned(&self) -> String;
}

fn index(packed: &Packed, name: &str) -> usize {
    let found =
        packed.sheet().document().frames.iter().position(|it| it.name.as_deref() == Some(name));
    found.unwrap_or_else(|| panic!("{name:?} is not among {:?}", packed.names()))
}

impl Contents for Packed {
    fn names(&self) -> Vec<&str> {
        self.sheet().document().frames.iter().filter_map(|it| it.name.as_deref()).collect()
    }

    fn lengths(&self) -> Vec<(&str, usize)> {
        let animations = self.sheet().document().animations.iter();
        let mut lengths = Vec::from_iter(animations.map(|it| (&*it.name, it.frames().count())));
        lengths.sort_unstable();
        lengths
    }

    fn frame(&self, name: &str) -> &Frame {
        &self.sheet().document().frames[index(self, name)]
    }

    fn image(&self, name: &str) -> Image {
        self.sheet().frame_images().unwrap().nth(index(self, name)).unwrap()
    }

    fn rows(&self, animation: &str) -> &[Frame] {
        let document = self.sheet().document();
        let found = document.animations.iter().find(|it| it.name == animation);
        &document.frames[found
            .unwrap_or_else(|| panic!("{animation:?} is not among {:?}", self.lengths()))
            .frames()]
    }

    fn shown(&self, animation: &str) -> Vec<&str> {
        let named = |row: &Frame| {
            let mut frames = self
                .sheet()
                .document()
                .frames
                .iter()
                .filter(|it| (it.page, it.position) == (row.page, row.position));
            frames.find_map(|it| it.name.as_deref()).unwrap()
        };
        self.rows(animation).iter().map(named).collect()
    }

    fn warned(&self) -> String {
        self.warnings().iter().map(|it| format!("{it}\n")).collect()
    }
}
