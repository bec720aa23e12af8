//! Components in scenes. Whatever is the sheet's is saved by its name, so that a scene outlasts changes to the art.

use std::fmt::Debug;

use bevy_reflect::{Reflect, ReflectDeserialize, ReflectSerialize};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tiny_atlas::__private::{KeyVisitor, Named, grid_frame};
use tiny_atlas::generic::{Actor, AnimKey, GridKey};
use tiny_atlas::{Character, FrameId, Player, Role, Sheet};

/// The derived one would need the same of generated types, which know nothing of Bevy.
macro_rules! type_path {
    ($name:ident<$parameter:ident: $bound:path>) => {
        impl<$parameter: $bound> bevy_reflect::TypePath for $name<$parameter> {
            fn type_path() -> &'static str {
                std::any::type_name::<Self>()
            }

            fn short_type_path() -> &'static str {
                use bevy_reflect::utility::GenericTypePathCell;
                static PATHS: GenericTypePathCell = GenericTypePathCell::new();
                PATHS.get_or_insert::<Self, _>(|| {
                    bevy_utils::prelude::ShortName::of::<Self>().to_string()
                })
            }

            fn type_ident() -> Option<&'static str> {
                Some(stringify!($name))
            }
        }
    };
}
pub(crate) use type_path;

/// What can be saved, whether or not its sheet has the option `serde`.
pub trait Save: Clone + Debug + Send + Sync + 'static {
    type Form: Serialize + DeserializeOwned;

    fn save(&self) -> Self::Form;

    fn load(form: Self::Form) -> Result<Self, String>;
}

/// A value that reflection sees as a whole.
#[derive(Clone, Debug, Reflect)]
#[reflect(opaque, Clone, Debug, Deserialize, Serialize, type_path = false)]
pub(crate) struct Saved<T: Save>(pub(crate) T);

type_path!(Saved<T: Save>);

impl<T: Save> Serialize for Saved<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.save().serialize(serializer)
    }
}

impl<'de, T: Save> Deserialize<'de> for Saved<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::load(T::Form::deserialize(deserializer)?).map(Self).map_err(D::Error::custom)
    }
}

/// A variant of a generated enum, or a role of a cast.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ByName<K>(pub(crate) K);

impl<K: Named> Serialize for ByName<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, K: Named> Deserialize<'de> for ByName<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(D::Error::custom)
    }
}

impl<K: Named> Save for ByName<K> {
    type Form = Self;

    fn save(&self) -> Self {
        *self
    }

    fn load(form: Self) -> Result<Self, String> {
        Ok(form)
    }
}

impl<K: AnimKey> AnimKey for ByName<K> {
    type Sheet = K::Sheet;
    type Frame = K::Frame;

    fn index(self) -> usize {
        self.0.index()
    }

    fn show(self, frame: FrameId<K::Sheet>) -> K::Frame {
        self.0.show(frame)
    }
}

impl<A: AnimKey<Sheet: Sheet> + Named> Save for Player<A> {
    type Form = Player<ByName<A>>;

    fn save(&self) -> Self::Form {
        self.with_keys(ByName)
    }

    fn load(form: Self::Form) -> Result<Self, String> {
        Ok(form.with_keys(|it| it.0))
    }
}

/// An actor, a state and a facing.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(bound = "A: Named, A::State: Named, A::Facing: Named")]
pub struct SavedRole<A: Actor>(ByName<A>, ByName<A::State>, ByName<A::Facing>);

impl<A: Actor> SavedRole<A> {
    fn character(self) -> Character<A> {
        Character::new(self.0.0, self.1.0, self.2.0)
    }

    fn role(self) -> Role<A> {
        Player::anim(&self.character())
    }
}

impl<A: Actor> AnimKey for SavedRole<A> {
    type Sheet = A::Sheet;
    type Frame = <Role<A> as AnimKey>::Frame;

    fn index(self) -> usize {
        self.role().index()
    }

    fn show(self, frame: FrameId<A::Sheet>) -> Self::Frame {
        self.role().show(frame)
    }
}

impl<A: Actor<State: Named, Facing: Named> + Named> Save for Character<A> {
    type Form = Player<SavedRole<A>>;

    fn save(&self) -> Self::Form {
        self.with_keys(|it| SavedRole(ByName(it.actor), ByName(it.state), ByName(it.facing)))
    }

    fn load(form: Self::Form) -> Result<Self, String> {
        let mut character = form.anim().character();
        *character = form.with_keys(SavedRole::role);
        Ok(character)
    }
}

/// The first of these that a frame has.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub enum SavedFrame {
    Named(String),
    /// An animation, and the frame's place in it.
    InAnimation(String, usize),
    /// A grid, and the cell's place in it.
    InGrid(String, usize),
    /// A level's tile or a glyph has only its row.
    Row(usize),
}

/// Looks for the names of a frame, or for the frame of a name.
struct Search<S> {
    frame: Option<FrameId<S>>,
    saved: Option<SavedFrame>,
}

impl<S: Sheet> Search<S> {
    /// `frames` gives those of each variant, and `spell` one of those as it is saved.
    fn among<K: Named, I: Iterator<Item = FrameId<S>>>(
        &mut self,
        frames: impl Fn(K) -> I,
        spell: fn(String, usize) -> SavedFrame,
    ) {
        match (self.frame, &self.saved) {
            (Some(frame), None) => {
                let found = K::EVERY
                    .iter()
                    .find_map(|&key| Some((key, frames(key).position(|it| it == frame)?)));
                self.saved = found.map(|(key, at)| spell(key.to_string(), at));
            }
            (None, Some(saved)) => {
                let (name, at) = match saved {
                    SavedFrame::Named(name) => (name, 0),
                    SavedFrame::InAnimation(name, at) | SavedFrame::InGrid(name, at) => (name, *at),
                    SavedFrame::Row(_) => return,
                };
                let key = name.parse().ok().filter(|_| spell(name.clone(), at) == *saved);
                self.frame = key.and_then(|key| frames(key).nth(at));
            }
            _ => {}
        }
    }
}

impl<S: Sheet> KeyVisitor<S> for Search<S> {
    fn frame<F: Into<FrameId<S>> + Named>(&mut self) {
        self.among(|frame: F| std::iter::once(frame.into()), |name, _| SavedFrame::Named(name));
    }

    fn anim<A: AnimKey<Sheet = S> + Named>(&mut self) {
        let frames = |anim: A| {
            let row = &S::tables().animations()[anim.index()];
            (0..row.frame_count() as usize)
                .map(|at| tiny_atlas::__private::animation_frame(row, at))
        };
        self.among(frames, SavedFrame::InAnimation);
    }

    fn grid<G: GridKey<Sheet = S> + Named>(&mut self) {
        self.among(
            |grid: G| (0..).map_while(move |at| grid_frame(grid.table(), at)),
            SavedFrame::InGrid,
        );
    }
}

impl<S: Sheet> Save for FrameId<S> {
    type Form = SavedFrame;

    fn save(&self) -> SavedFrame {
        let mut search = Search { frame: Some(*self), saved: None };
        S::visit_keys(&mut search);
        search.saved.unwrap_or(SavedFrame::Row(self.index()))
    }

    fn load(form: SavedFrame) -> Result<Self, String> {
        let frame =
            if let SavedFrame::Row(index) = form { Self::from_current_index(index) } else { None };
        let mut search = Search { frame, saved: Some(form.clone()) };
        S::visit_keys(&mut search);
        search.frame.ok_or_else(|| format!("the sheet has no frame {form:?}"))
    }
}
