//! A list of integer sprites as blits.

use core::convert::Infallible;

use super::blit::Source;
use super::zoom::{Magnified, Screen565, Sink};
use super::{Blit, DrawList, Fill, Zooming};
use crate::pixels::{Keyed, Runs};
use crate::{Int, Rect};

/// Everywhere that an integer sprite can be.
const POSITIONS: Rect = Rect::new(i16::MIN as i32, i16::MIN as i32, 1 << 16, 1 << 16);

impl DrawList<'_, Int> {
    /// A blit for each sprite that shows inside both `window` and the list's clip. In a
    /// [zoomed](crate::Batch::set_zoom) list it is one for each texel, with steps of 0.
    #[inline(always)]
    pub fn blits(self, window: Rect) -> impl Iterator<Item = Blit> {
        let (window, zoomer) = (self.window(window), self.settings().zoomer);
        let (mut whole, mut texels) =
            (self.source().blits(window), Magnified::new(self.source(), window, self.zoom()));
        core::iter::from_fn(
            #[inline(always)]
            move || match zoomer {
                None => whole.next(),
                Some(zoomer) => (zoomer.next_texel)(&mut texels),
            },
        )
    }
}

impl<'a> DrawList<'a, Int> {
    /// The blits of a list that is not zoomed.
    #[inline(always)]
    pub(crate) fn whole_blits(self, window: Rect) -> impl Iterator<Item = Blit> {
        self.source().blits(window)
    }

    /// Fills the runs of every blit inside `window`, on a target that cannot fail.
    #[inline]
    pub(crate) fn fill_runs(
        self,
        runs: &Runs<'_>,
        window: Rect,
        target: &mut impl Fill<Error = Infallible>,
    ) {
        for blit in self.blits(window) {
            let Ok(()) = blit.fill_runs(runs, self.frames(), target);
        }
    }

    /// Paints the list if it is zoomed, and says whether it was. Unlike `blits`, this adds next to
    /// nothing to the smallest programs, which never zoom.
    #[inline(always)]
    pub(crate) fn paint_zoomed(self, window: Rect, page: Keyed<'_>, screen: Screen565<'_>) -> bool {
        let zoomer = self.settings().zoomer;
        zoomer
            .map(|it| (it.paint_keyed)(self.source(), window, self.zoom(), page, screen))
            .is_some()
    }

    /// Gives `draw` a zoomed list as the lists that such a backend draws rightly, until it gives none.
    #[inline(always)]
    pub(crate) fn remake(
        self,
        zooming: Zooming,
        mut draw: impl FnMut(DrawList<'_, Int>) -> Option<()>,
    ) -> Option<()> {
        let (zoomer, mut settings) = (self.settings().zoomer?, *self.settings());
        if zooming == Zooming::Unaware {
            settings.offset = [0; 2];
            settings.clear_zoom();
        }
        let list = self.with_settings(&settings);
        let draw: Sink<'_> = &mut |sprites, crops| draw(list.with_sprites(sprites, crops));
        match zooming {
            Zooming::Unaware => {
                (zoomer.split_into_pixels)(self.source(), self.window(POSITIONS), self.zoom(), draw)
            }
            _ => (zoomer.anchor_at_corners)(self.source(), draw),
        }
    }

    #[inline(always)]
    fn source(self) -> Source<'a> {
        let (sprites, crops, frames) = (self.sprites(), self.crops(), self.frames());
        Source { sprites, crops, frames, offset: self.offset(), page_width: self.page_size()[0] }
    }
}
