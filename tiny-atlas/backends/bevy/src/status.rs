//! A player as reflection sees it.

use bevy_reflect::Reflect;
use tiny_atlas::generic::AnimKey;

use crate::Subject;

/// What an inspector shows. It can edit all but the name.
#[derive(Clone, Debug, Default, Reflect)]
pub(crate) struct Status {
    name: String,
    frame: u32,
    speed: f32,
    is_paused: bool,
    /// Tells an inspector's edits from the game's.
    #[reflect(ignore, clone)]
    last: Option<Synced>,
}

#[derive(Clone, Copy, Debug)]
struct Synced {
    /// What the name was made from: the animation's row or the frame's, and the mirroring.
    named: (u16, Option<bool>),
    frame: u32,
    speed: f32,
    is_paused: bool,
}

impl Status {
    /// Applies any edits to `subject`, and then describes it.
    pub(crate) fn sync(&mut self, subject: &mut impl Subject) {
        let row = match subject.player() {
            None => subject.frame().index(),
            Some(player) => {
                if let Some(last) = self.last {
                    // A snapshot brings a player that is on that frame already.
                    if self.frame != last.frame && self.frame as usize != player.frame_index() {
                        player.seek_frame(self.frame as usize);
                    }
                    if self.speed != last.speed {
                        player.set_speed(self.speed);
                    }
                    match (last.is_paused, self.is_paused) {
                        (false, true) => player.pause(),
                        (true, false) => player.resume(),
                        _ => {}
                    }
                }
                self.frame = player.frame_index() as u32;
                self.speed = player.speed().to_f32();
                self.is_paused = player.is_paused();
                player.anim().index()
            }
        };
        let named = (row as u16, subject.mirror());
        if self.last.is_none_or(|last| last.named != named) {
            self.name = subject.name();
        }
        let Self { frame, speed, is_paused, .. } = *self;
        self.last = Some(Synced { named, frame, speed, is_paused });
    }
}
