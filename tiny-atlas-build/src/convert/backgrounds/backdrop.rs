//! An LDtk level's background image, as its lowest layer.

use std::borrow::Cow;

use crate::level::{Layer, Level, Look, Piece, Placed};

/// A level with that layer, if it has such an image. A game cannot draw one behind hardware layers itself.
pub(super) fn with_backdrop_layer(level: &Level) -> Cow<'_, Level> {
    let Some(backdrop) = &level.backdrop else { return Cow::Borrowed(level) };
    let rect = backdrop.rect;
    let size = [rect.width, rect.height].map(|side| side.clamp(1, u16::MAX.into()) as u16);
    let piece = Piece { look: level.looks.len(), flips: [false; 2], offset: [rect.x, rect.y] };
    let layer = Layer {
        name: "background image".into(),
        parallax: [1.0; 2],
        repeats: [backdrop.repeats; 2],
        placed: vec![Placed { piece, object: 0 }],
        ..Layer::default()
    };
    let mut whole = level.clone();
    whole.looks.push(Look { size, steps: vec![(backdrop.picture, 0)] });
    whole.layers.insert(0, layer);
    Cow::Owned(whole)
}

/// How many of the lowest layers of such a level a view does not know.
pub(super) fn added_layers(level: &Level) -> usize {
    level.backdrop.is_some().into()
}
