//! A list of integer sprites as blits.

use core::convert::Infallible;

use super::blit::{Source, WholeBlits};
use super::zoom::{Magnified, Screen565, SnappedSprites, Zoomer};
use super::{Blit, DrawList, Fill};
use crate::pixels::{Keyed, Runs};
use crate::{Int, Rect};

impl DrawList<'_, Int> {
    /// A blit for each sprite that shows inside both `window` and the list's clip. In a
    /// [zoomed](crate::Batch::set_zoom) list it is one for each texel, with steps of 0.
    #[inline(always)]
    pub fn blits(self, window: Rect) -> impl Iterator<Item = Blit> {
        let window = self.window(window);
        Blits {
            zoomer: self.settings().zoomer,
            whole: self.source().blits(window),
            texels: Magnified::new(self.source(), window, self.zoom()),
        }
    }
}

/// Unlike a closure's, its `next` is sure to be inlined, which spares a small processor copying each blit.
struct Blits<'a> {
    zoomer: Option<&'static Zoomer>,
    whole: WholeBlits<'a>,
    texels: Magnified<'a>,
}

impl Iterator for Blits<'_> {
    type Item = Blit;

    #[inline(always)]
    fn next(&mut self) -> Option<Blit> {
        match self.zoomer {
            None => self.whole.next(),
            Some(zoomer) => (zoomer.next_texel)(&mut self.texels),
        }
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

    /// The list, or under a zoom the start of it, with every sprite on a whole pixel.
    #[inline(always)]
    pub(crate) fn snapped(self, room: &'a mut SnappedSprites) -> Self {
        let Some(zoomer) = self.settings().zoomer else { return self };
        let sprites = (zoomer.snap_to_pixels)(self.sprites(), self.frames(), room);
        self.with_sprites(sprites, self.crops().get(..sprites.len()).unwrap_or_default())
    }

    #[inline(always)]
    fn source(self) -> Source<'a> {
        let sprites = self.sprites();
        let crops = self.crops();
        let frames = self.frames();
        Source { sprites, crops, frames, offset: self.offset(), page_width: self.page_size()[0] }
    }
}
