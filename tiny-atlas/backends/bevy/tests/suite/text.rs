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

#[test]
fn a_node_neither_stretches_its_text_nor_squeezes_it() {
    let mut screen = Screen::new();
    let column = screen.spawn(Node {
        flex_direction: FlexDirection::Column,
        width: px(150),
        ..node([0.0; 2])
    });
    let free = screen.spawn((AtlasText::new(Font::Small, "GO"), Node::default(), ChildOf(column)));
    let narrow = screen.spawn((
        AtlasText::new(Font::Small, "HOLD THE HALL"),
        Node { width: px(40), ..default() },
        ChildOf(column),
    ));
    for words in ["GO", "GO ON AND ON"] {
        edit::<AtlasText>(&mut screen.app, free).text = words.into();
        screen.read();
        let sizes = [free, narrow].map(|it| get::<ComputedNode>(&screen.app, it).size().to_array());
        assert_eq!(sizes, [Text::new(Font::Small, words).measure(), [40.0, 10.0]]);
    }
}
