//! Many sprites from one description: text, and layers of tiles.

mod breaks;
mod lines;
mod text;
mod tiles;

pub use lines::Align;
pub(crate) use lines::Paper;
pub use text::{IntText, Letter, Text, TextContent, TextOf};
pub(crate) use tiles::Viewer;
pub use tiles::{CellNumber, IntTileLayer, TileLayer, TileLayerOf};

/// The settings that text and tiles pass on to each of their sprites.
macro_rules! sprite_settings {
    ($group:ident<$lifetime:lifetime, _, $content:ident>) => {
        impl<$lifetime, S, $content> $group<$lifetime, Sprite<S>, $content> {
            /// Puts its top-left corner at `x`, `y`.
            #[must_use]
            pub const fn at(mut self, x: f32, y: f32) -> Self {
                self.sprite = self.sprite.at(x, y);
                self
            }

            /// Scales it about that corner.
            #[must_use]
            pub const fn scale(mut self, factor: f32) -> Self {
                self.sprite = self.sprite.scale(factor);
                self
            }

            /// As [`Sprite::color`].
            #[must_use]
            pub fn color(mut self, color: impl Into<$crate::Color>) -> Self {
                self.sprite = self.sprite.color(color);
                self
            }

            /// As [`Sprite::alpha`].
            #[must_use]
            pub const fn alpha(mut self, alpha: f32) -> Self {
                self.sprite = self.sprite.alpha(alpha);
                self
            }

            /// As [`Sprite::layer`].
            #[must_use]
            pub const fn layer(mut self, layer: u8) -> Self {
                self.sprite.layer = layer;
                self
            }
        }

        impl<$lifetime, S, $content> $group<$lifetime, IntSprite<S>, $content> {
            /// Puts its top-left corner at `x`, `y`.
            #[must_use]
            pub const fn at(mut self, x: i16, y: i16) -> Self {
                self.sprite = self.sprite.at(x, y);
                self
            }

            /// As [`IntSprite::layer`].
            #[must_use]
            pub const fn layer(mut self, layer: u8) -> Self {
                self.sprite.layer = layer;
                self
            }
        }
    };
}
use sprite_settings;
