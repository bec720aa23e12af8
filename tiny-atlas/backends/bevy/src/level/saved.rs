//! A level's components in scenes.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tiny_atlas::__private::{Change, Content};
use tiny_atlas::FrameId;
use tiny_atlas::level::{Edit, Object, ObjectId};

use super::{SheetLevel, State};
use crate::saving::{ByName, Save, SavedFrame};

#[derive(Deserialize, Serialize)]
#[serde(bound = "")]
pub(super) struct SavedLevel<L: SheetLevel> {
    level: ByName<L>,
    time: Duration,
    edits: Vec<SavedEdit<L>>,
}

#[derive(Deserialize, Serialize)]
#[serde(bound = "")]
enum SavedEdit<L: SheetLevel> {
    Hide(ByName<L::Layer>, [i32; 2]),
    Copy(ByName<L::Layer>, [i32; 2], [i32; 2]),
    /// With whether it is mirrored.
    Show(ByName<L::Layer>, [i32; 2], SavedFrame, bool),
    HideObject(ByName<L>, u32),
}

impl<L: SheetLevel> Save for State<L> {
    type Form = SavedLevel<L>;

    fn save(&self) -> SavedLevel<L> {
        let save = |edit: &Edit<L>| match edit.0 {
            Change::None => None,
            Change::Object(id) => Some(SavedEdit::HideObject(ByName(id.level), id.number)),
            Change::Cell { layer, cell, content } => Some(match content {
                Content::Nothing => SavedEdit::Hide(ByName(layer), cell),
                Content::SameAs(other) => SavedEdit::Copy(ByName(layer), cell, other),
                Content::Frame { index, is_mirrored } => SavedEdit::Show(
                    ByName(layer),
                    cell,
                    FrameId::<L::Sheet>::from_current_index(index.into())?.save(),
                    is_mirrored,
                ),
            }),
        };
        SavedLevel {
            level: ByName(self.level),
            time: self.time,
            edits: self.edits.iter().filter_map(save).collect(),
        }
    }

    fn load(SavedLevel { level, time, edits }: SavedLevel<L>) -> Result<Self, String> {
        let load = |edit| {
            let (ByName(layer), cell, content) = match edit {
                SavedEdit::HideObject(ByName(level), number) => {
                    return Ok(Edit::hide_object(ObjectId { level, number }));
                }
                SavedEdit::Hide(layer, cell) => (layer, cell, Content::Nothing),
                SavedEdit::Copy(layer, cell, other) => (layer, cell, Content::SameAs(other)),
                SavedEdit::Show(layer, cell, frame, is_mirrored) => (
                    layer,
                    cell,
                    Content::Frame {
                        index: FrameId::<L::Sheet>::load(frame)?.index() as u16,
                        is_mirrored,
                    },
                ),
            };
            Ok(Edit(Change::Cell { layer, cell, content }))
        };
        Ok(Self {
            level: level.0,
            time,
            is_new: false,
            edits: edits.into_iter().map(load).collect::<Result<_, String>>()?,
        })
    }
}

impl<L: SheetLevel> Save for Object<L> {
    type Form = (ByName<L>, u32);

    fn save(&self) -> Self::Form {
        (ByName(self.id.level), self.id.number)
    }

    fn load((ByName(level), number): Self::Form) -> Result<Self, String> {
        ObjectId { level, number }
            .object()
            .ok_or_else(|| format!("the level \"{level}\" has no object {number}"))
    }
}
