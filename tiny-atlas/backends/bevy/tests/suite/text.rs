//! The sheet's fonts.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use tiny_atlas::{Align, Batch, Text};
use tiny_atlas_bevy::AtlasText;

use crate::art::{self, Font};
use crate::screen::{Screen, node, placed};
use crate::{edit, get, step};

#[test]
fn text_in_the_world_and_in_the_interface_equals_the_canvas() {
    const WORDS: &str = "HOLD THE HALL, KNIGHT ♥";
    let mut screen = Screen::new();
    let text = AtlasText::new(Font::Small, "SOON").wrap(60.0).align(Align::Center).line_height(9);
    let text = text.color_in(5..8, Color::srgb_u8(255, 0, 0));
    let world = screen.spawn((text.clone(), Anchor::TOP_LEFT, placed([20.0, 20.0])));
    let interface = screen.spawn((text, node([200.0, 20.0])));
    step(&mut screen.app, 0);
    let mut batch = Batch::new([tiny_atlas::Sprite::EMPTY; 64]);
    for (entity, x, count) in [(world, 20.0, 99), (interface, 200.0, 17)] {
        let mut text = edit::<AtlasText>(&mut screen.app, entity);
        (text.text, text.first) = (WORDS.into(), Some(count));
        let text = Text::new(Font::Small, WORDS)
            .wrap(60.0)
            .align(Align::Center)
            .line_height(9)
            .first(count)
            .at(x, 20.0);
        let redden = |letter: tiny_atlas::Letter, glyph: &mut tiny_atlas::Sprite<art::Sheet>| {
            if (5..8).contains(&letter.offset) {
                *glyph = glyph.color(0xff0000);
            }
        };
        batch.push_text_with(text, redden).unwrap();
    }
    screen.assert_shows("text", 1, |canvas| batch.draw(canvas, &art::PIXELS).unwrap());
    assert_eq!(get::<ComputedNode>(&screen.app, interface).size().x, 60.0);
}
