//! Text in one of a sheet's fonts, in the world and in the user interface.

use std::any::type_name;
use std::ops::Range;

use bevy_asset::Handle;
use bevy_color::{Color, ColorToPacked};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_ecs::world::DeferredWorld;
use bevy_image::Image;
use bevy_math::{Rect, Vec2};
use bevy_reflect::Reflect;
use bevy_sprite::Sprite;
use tiny_atlas::__private::Named;
use tiny_atlas::generic::FontKey;
use tiny_atlas::{Align, Sheet, Text, Transform};

use crate::images::{Painter, Sprites};

/// No GPU is sure to take a larger image.
const MAX_SIDE: f32 = 4096.0;

/// Shows text in a font of a sheet, as one image: its entity's `ImageNode` if that has a `Node`, or else its `Sprite`.
///
/// The image is as large as the text's lines and as wide as it wraps, so a sprite's `Anchor` places it. A node with a
/// `width` in pixels wraps it there. One without a size gets that of the text as its greatest, so that it is not stretched.
#[derive(Clone, Component, Debug, PartialEq, Reflect)]
#[component(on_insert = add_image)]
#[reflect(Component, Clone)]
#[non_exhaustive]
pub struct AtlasText {
    /// What it says.
    pub text: String,
    /// How many of its characters show, each where it is in the whole: a typewriter.
    pub first: Option<usize>,
    sheet: String,
    font: String,
    width: Option<f32>,
    justify: Justify,
    line_height: Option<u16>,
    /// The starts and ends of ranges of bytes, of which the later wins.
    colors: Vec<(usize, usize, Color)>,
    is_solid: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
enum Justify {
    Left,
    Center,
    Right,
}

impl AtlasText {
    /// `text` in a variant of a sheet's `Font`.
    pub fn new<F: FontKey + Named>(font: F, text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            first: None,
            sheet: type_name::<F::Sheet>().into(),
            font: font.to_string(),
            width: None,
            justify: Justify::Left,
            line_height: None,
            colors: Vec::new(),
            is_solid: false,
        }
    }

    /// Breaks its lines so that none is wider than so many pixels of the font.
    #[must_use]
    pub fn wrap(self, width: f32) -> Self {
        Self { width: Some(width).filter(|&it| it < MAX_SIDE), ..self }
    }

    /// Places each line within its width.
    #[must_use]
    pub fn align(self, align: Align) -> Self {
        let justify = match align {
            Align::Center => Justify::Center,
            Align::Right => Justify::Right,
            _ => Justify::Left,
        };
        Self { justify, ..self }
    }

    /// Sets the distance from one line to the next, in pixels of the font.
    #[must_use]
    pub fn line_height(self, pixels: u16) -> Self {
        Self { line_height: Some(pixels), ..self }
    }

    /// Tints its glyphs. Icons keep their own colours.
    #[must_use]
    pub fn color(self, color: impl Into<Color>) -> Self {
        self.color_in(0..usize::MAX, color)
    }

    /// Tints those in a range of its bytes, such as a word.
    #[must_use]
    pub fn color_in(mut self, bytes: Range<usize>, color: impl Into<Color>) -> Self {
        self.colors.push((bytes.start, bytes.end, color.into()));
        self
    }

    /// Makes all its colours solid, and sets the first, for a font whose glyphs are dark.
    #[must_use]
    pub fn ink(self, color: impl Into<Color>) -> Self {
        Self { is_solid: true, ..self.color(color) }
    }
}

fn add_image(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    // A scene inserts components one by one, so this waits to see whether a node follows.
    world.commands().entity(entity).try_insert_if_new(Unplaced);
}

/// A text that has yet to be given its sprite or its image node.
#[derive(Component)]
pub(crate) struct Unplaced;

pub(crate) fn place(texts: Query<Entity, With<Unplaced>>, mut commands: Commands) {
    for entity in &texts {
        commands.entity(entity).queue_silenced(|mut entity: EntityWorldMut| {
            entity.remove::<Unplaced>();
            #[cfg(feature = "ui")]
            if entity.contains::<bevy_ui::Node>() {
                entity.insert_if_new(bevy_ui::widget::ImageNode::default());
                return;
            }
            entity.insert_if_new(Sprite::default());
        });
    }
}

/// Sets a text in the font of its name. A sheet has one if it has fonts.
#[derive(Resource)]
pub(crate) struct Typesetter<S: Sheet>(Set<S>);

type Set<S> = fn(&AtlasText, Option<f32>, &mut Sprites<S>) -> Option<[f32; 2]>;

impl<S: Sheet> Typesetter<S> {
    pub(crate) fn new<F: FontKey<Sheet = S> + Named>() -> Self {
        Self(set::<F>)
    }
}

/// Sets the `glyphs` of a text with its top left at 0,0, and gives its size. It wraps in any `room`, unless it has a width.
fn set<F: FontKey + Named>(
    own: &AtlasText,
    room: Option<f32>,
    glyphs: &mut Sprites<F::Sheet>,
) -> Option<[f32; 2]> {
    let font: F = own.font.parse().inspect_err(|error| log::error!("{error}")).ok()?;
    let text = Text::new(font, &own.text).first(own.first.unwrap_or(usize::MAX));
    let text = own.line_height.map_or(text, |it| text.line_height(it));
    let width = own.width.or(room).unwrap_or_else(|| text.measure()[0]);
    let align = [Align::Left, Align::Center, Align::Right][own.justify as usize];
    let text = text.wrap(width).align(align);
    *glyphs = Sprites::new(Vec::with_capacity(own.text.len()));
    let icons = font.table().icons();
    let style = |letter: tiny_atlas::Letter, glyph: &mut tiny_atlas::Sprite<F::Sheet>| {
        let color =
            own.colors.iter().rfind(|&&(start, end, _)| (start..end).contains(&letter.offset));
        let Some([r, g, b, a]) = color.map(|it| it.2.to_srgba().to_u8_array()) else { return };
        let color = tiny_atlas::Color::rgb(r, g, b);
        if !icons.clone().any(|icon| usize::from(icon) == glyph.frame.index()) {
            *glyph = if own.is_solid { glyph.flash(color, 1.0) } else { glyph.color(color) };
        }
        glyph.color.a = a;
    };
    glyphs.push_text_with(text, style).ok()?;
    Some([width, text.measure()[1]])
}

/// Paints texts of the sheet `S`.
#[derive(SystemParam)]
pub(crate) struct TextPainter<'w, S: Sheet> {
    typesetter: Res<'w, Typesetter<S>>,
    painter: Painter<'w, S>,
}

impl<S: Sheet> TextPainter<'_, S> {
    /// Whether a `text` is this sheet's and needs painting. A new sprite or node, as for a tint, lacks its image.
    pub(crate) fn is_stale(&self, text: &Ref<AtlasText>, lacks_image: bool) -> bool {
        (self.painter.is_reloaded() || text.is_changed() || lacks_image)
            && text.sheet == type_name::<S>()
    }

    /// Its image and that one's size.
    pub(crate) fn paint(
        &mut self,
        text: &AtlasText,
        room: Option<f32>,
    ) -> Option<(Handle<Image>, Vec2)> {
        let mut glyphs = Sprites::<S>::new(Vec::new());
        let size = self.typesetter.0(text, room, &mut glyphs)?;
        // Glyphs may overhang their lines. Room for that is left on both sides, so that the middle stays.
        let lines = Rect { min: Vec2::ZERO, max: size.into() };
        let inked = glyphs.iter().map(|glyph| {
            let row = glyph.frame.row();
            let area = tiny_atlas::IntSprite::new(glyph.frame).place(row, row.trimmed());
            Rect::new(area.x as f32, area.y as f32, area.right() as f32, area.bottom() as f32)
                .translate(Vec2::new(glyph.x, glyph.y))
        });
        let all = inked.fold(lines, |all, it| all.union(it));
        let margin = (-all.min).max(all.max - lines.max).ceil();
        glyphs.set_transform(Transform::translation(margin.x, margin.y));
        let size = (lines.max.ceil() + 2.0 * margin).clamp(Vec2::ONE, Vec2::splat(MAX_SIDE));
        Some((self.painter.draw(&glyphs, size.as_uvec2())?, size))
    }
}

pub(crate) fn show<S: Sheet>(
    mut painter: TextPainter<S>,
    mut texts: Query<(Ref<AtlasText>, &mut Sprite)>,
) {
    for (text, mut sprite) in &mut texts {
        if painter.is_stale(&text, sprite.is_changed() && !sprite.image.is_strong())
            && let Some((image, _)) = painter.paint(&text, None)
        {
            sprite.image = image;
        }
    }
}
