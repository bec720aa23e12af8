//! The values of fields, and their types.

use std::collections::BTreeMap;
use std::fmt;

/// Values by their names in the editor.
pub type Fields = BTreeMap<String, Value>;

/// What a field holds.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "the others are what they say")]
pub enum Value {
    /// It is not set, and would be of this type.
    Null(Type),
    Bool(bool),
    Int(i32),
    Float(f32),
    Text(String),
    /// As RGBA.
    Color([u8; 4]),
    /// In the level's pixels.
    Point([i32; 2]),
    /// The name of a level, and the number of an object in it.
    Object(String, u32),
    /// The index of a frame.
    Picture(usize),
    /// A variant of a generated enum, by its name in the sheet.
    Variant(Type, String),
    /// Its items, and their type if the editor has one for them.
    List(Type, Vec<Value>),
    /// The name of a class, and its members.
    Class(String, Fields),
}

/// The type of a field in Rust.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the others are those of the values of the same names")]
pub enum Type {
    /// That of an empty list's items.
    Unknown,
    Bool,
    Int,
    Float,
    Text,
    Color,
    Point,
    Object,
    Picture,
    /// The enum of the levels.
    Level,
    /// The enum of their layers.
    Layer,
    /// The enum of their tiles' classes.
    TileClass,
    /// The sheet's `Anim`.
    Anim,
    /// The sheet's `Frame`.
    Frame,
    /// The `Actor` of this cast.
    Actor(String),
    /// The editor's enum of this name.
    Enum(String),
    Class(String),
    List(Box<Type>),
    Option(Box<Type>),
}

impl Value {
    pub(crate) fn own_type(&self) -> Type {
        match self {
            Self::Null(of) => of.clone().optional(),
            Self::Bool(_) => Type::Bool,
            Self::Int(_) => Type::Int,
            Self::Float(_) => Type::Float,
            Self::Text(_) => Type::Text,
            Self::Color(_) => Type::Color,
            Self::Point(_) => Type::Point,
            Self::Object(..) => Type::Object,
            Self::Picture(_) => Type::Picture,
            Self::Variant(of, _) => of.clone(),
            Self::Class(name, _) => Type::Class(name.clone()),
            Self::List(of, items) => {
                Type::List(Box::new(items.iter().map(Self::own_type).fold(of.clone(), Type::join)))
            }
        }
    }

    /// Visits it, and then each value that is inside it.
    pub(crate) fn for_each(&mut self, visit: &mut dyn FnMut(&mut Self)) {
        visit(self);
        match self {
            Self::List(_, items) => items.iter_mut().for_each(|it| it.for_each(visit)),
            Self::Class(_, members) => members.values_mut().for_each(|it| it.for_each(visit)),
            _ => {}
        }
    }
}

/// The text that stands for a value among others of another type.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null(_) => Ok(()),
            Self::Bool(flag) => flag.fmt(f),
            Self::Int(number) => number.fmt(f),
            Self::Float(number) => number.fmt(f),
            Self::Text(text) | Self::Variant(_, text) => f.write_str(text),
            Self::Color([r, g, b, a]) => write!(f, "#{a:02x}{r:02x}{g:02x}{b:02x}"),
            Self::Point([x, y]) => write!(f, "{x},{y}"),
            Self::Object(_, number) => number.fmt(f),
            Self::Picture(index) => index.fmt(f),
            Self::List(_, items) => {
                write!(f, "[{}]", Vec::from_iter(items.iter().map(Self::to_string)).join(", "))
            }
            Self::Class(_, members) => {
                let members = members.iter().map(|(name, value)| format!("{name}: {value}"));
                write!(f, "{{{}}}", Vec::from_iter(members).join(", "))
            }
        }
    }
}

impl Type {
    /// The type that holds the values of both. An int among floats is a float, and any other mixture is text.
    pub(crate) fn join(self, other: Self) -> Self {
        match (self, other) {
            (one, other) if one == other => one,
            (Self::Unknown, known) | (known, Self::Unknown) => known,
            (Self::Option(one), other) | (other, Self::Option(one)) => {
                one.join(other.required()).optional()
            }
            (Self::List(one), Self::List(other)) => Self::List(Box::new(one.join(*other))),
            (Self::Int, Self::Float) | (Self::Float, Self::Int) => Self::Float,
            _ => Self::Text,
        }
    }

    pub(crate) fn optional(self) -> Self {
        Self::Option(Box::new(self.required()))
    }

    pub(crate) fn required(self) -> Self {
        if let Self::Option(inner) = self { inner.required() } else { self }
    }

    /// It, less the lists and options round it.
    pub(crate) fn innermost(&self) -> &Self {
        match self {
            Self::List(inner) | Self::Option(inner) => inner.innermost(),
            _ => self,
        }
    }

    /// Whether it has a value that is false, zero or empty.
    pub(crate) fn has_zero(&self) -> bool {
        matches!(
            self,
            Self::Bool
                | Self::Int
                | Self::Float
                | Self::Text
                | Self::Unknown
                | Self::List(_)
                | Self::Option(_)
        )
    }
}
