//! The level that the knight is in: what stands in it, what stops him, and its doors.

use tiny_atlas::level::Edit;
use tiny_atlas::{LevelView, Rect};

use crate::art::fighter::Actor;
use crate::art::levels::{Kind, Layer, Level, Object};
use crate::fighter::toward;

/// How near a fighter comes to the middle of a pillar or a brazier.
const CLEARANCE: f32 = 9.0;
/// As many as the levels' settings allow.
const MOST_DOORS: usize = 4;

pub(crate) struct Room {
    pub(crate) level: Level,
    /// An edit for each gate that has been raised.
    gates: [Edit<Level>; MOST_DOORS],
}

impl Room {
    /// With its gates shut.
    pub(crate) fn new(level: Level) -> Self {
        Self { level, gates: [Edit::NONE; MOST_DOORS] }
    }

    pub(crate) fn view(&self) -> LevelView<'_, Level> {
        LevelView::new(self.level).edits(&self.gates)
    }

    pub(crate) fn raise_gates(&mut self) {
        let level = self.level;
        let gates = doors(level).flat_map(|(door, _)| level.tiles_in(Layer::Fittings, door.rect));
        for (edit, gate) in self.gates.iter_mut().zip(gates) {
            *edit = Edit::hide(Layer::Fittings, gate.column, gate.row);
        }
    }

    /// Where the knight starts.
    pub(crate) fn start(&self) -> [f32; 2] {
        self.places_of(Kind::Player).next().expect("the build checks that each level has a player")
    }

    /// Where he stands when he has come `from` another level.
    pub(crate) fn entrance(&self, from: Level) -> [f32; 2] {
        let door = doors(self.level).find(|&(_, to)| to == from);
        door.map_or(self.start(), |(door, _)| [foot(&door)[0], foot(&door)[1] + 12.0])
    }

    /// The level behind the door that someone at `position` stands in.
    pub(crate) fn exit_at(&self, [x, y]: [f32; 2]) -> Option<Level> {
        doors(self.level).find(|(door, _)| door.rect.contains(x as i32, y as i32)).map(|(_, to)| to)
    }

    pub(crate) fn monsters(&self) -> impl Iterator<Item = (Actor, [f32; 2])> + Clone + use<> {
        self.level.objects().filter_map(|object| match object.kind {
            Kind::Monster { actor } => Some((actor, foot(&object))),
            _ => None,
        })
    }

    pub(crate) fn places_of(&self, kind: Kind) -> impl Iterator<Item = [f32; 2]> + use<> {
        self.level.objects().filter(move |object| object.kind == kind).map(|object| foot(&object))
    }

    /// How far a fighter gets from one place toward another. It slides along walls and round furniture.
    pub(crate) fn walk(&self, from: [f32; 2], mut to: [f32; 2]) -> [f32; 2] {
        for [x, y] in self.places_of(Kind::Pillar).chain(self.places_of(Kind::Brazier)) {
            if (to[0] - x).hypot(to[1] - y) < CLEARANCE {
                let out = toward([x, y], to, CLEARANCE);
                to = [x + out[0], y + out[1]];
            }
        }
        [to, [to[0], from[1]], [from[0], to[1]]]
            .into_iter()
            .find(|&it| self.is_free(it))
            .unwrap_or(from)
    }

    fn is_free(&self, [x, y]: [f32; 2]) -> bool {
        let feet = Rect::new(x as i32 - 4, y as i32 - 4, 8, 6);
        let [width, height] = self.level.size();
        let is_solid = |layer| self.view().tiles_in(layer, feet).any(|cell| cell.tile.solid);
        feet.intersection(Rect::new(0, 0, width, height)) == Some(feet)
            && !is_solid(Layer::Walls)
            && !is_solid(Layer::Fittings)
    }
}

fn doors(level: Level) -> impl Iterator<Item = (Object, Level)> {
    level.objects().filter_map(|object| match object.kind {
        Kind::Door { to } => Some((object, to)),
        _ => None,
    })
}

/// The middle of an object's bottom edge.
fn foot(object: &Object) -> [f32; 2] {
    [object.rect.x as f32 + object.rect.width as f32 / 2.0, object.rect.bottom() as f32]
}
