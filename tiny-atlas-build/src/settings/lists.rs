//! Lists of names, which may be written as one name, as several, or for actors as a table.

use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(super) fn one_or_several<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<String>, D::Error> {
    struct Names;

    impl<'de> Visitor<'de> for Names {
        type Value = Vec<String>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a name in quotes, or a list of them")
        }

        fn visit_str<E>(self, name: &str) -> Result<Vec<String>, E> {
            Ok(vec![name.into()])
        }

        fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Vec<String>, A::Error> {
            Vec::deserialize(SeqAccessDeserializer::new(list))
        }
    }
    deserializer.deserialize_any(Names)
}

/// A cast's actors, in the order in which they were given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Actors(pub(crate) Vec<Actor>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Actor {
    /// A name, or a pattern of names.
    pub(crate) name: String,
    /// What its animations are named after.
    pub(crate) art: String,
}

impl Actors {
    pub(super) fn named_as_their_art(names: Vec<String>) -> Self {
        Self(names.into_iter().map(|name| Actor { art: name.clone(), name }).collect())
    }
}

impl Serialize for Actors {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|it| (&it.name, &it.art)))
    }
}

impl<'de> Deserialize<'de> for Actors {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct ListOrTable;

        impl<'de> Visitor<'de> for ListOrTable {
            type Value = Actors;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a name in quotes, a list of them, or a table such as { slime = \"monsters/3\" }")
            }

            fn visit_str<E>(self, name: &str) -> Result<Actors, E> {
                Ok(Actors::named_as_their_art(vec![name.into()]))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Actors, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(list)).map(Actors::named_as_their_art)
            }

            fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Actors, A::Error> {
                let mut actors = Vec::new();
                while let Some((name, art)) = table.next_entry()? {
                    actors.push(Actor { name, art });
                }
                Ok(Actors(actors))
            }
        }
        deserializer.deserialize_any(ListOrTable)
    }
}
