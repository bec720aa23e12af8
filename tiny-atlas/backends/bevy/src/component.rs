//! What `AtlasSprite` and `AtlasNode` have in common.

/// For a struct that has a `subject` and a `status`, and the rest of its fields as they start.
macro_rules! common_items {
    ($component:ident { $($rest:tt)* }) => {
        impl<T: Subject> $component<T> {
            /// Shows a `Character`, or a `Player` that has been set up.
            pub fn new(subject: T) -> Self {
                Self { subject, status: Status::default(), $($rest)* }
            }
        }

        impl<A: tiny_atlas::generic::AnimKey> $component<tiny_atlas::Player<A>>
        where
            tiny_atlas::Player<A>: Subject,
        {
            /// Plays a variant of a sheet's `Anim`, as the art says.
            pub fn animation(anim: A) -> Self {
                Self::new(tiny_atlas::Player::new(anim))
            }
        }

        impl<S> $component<tiny_atlas::FrameId<S>>
        where
            tiny_atlas::FrameId<S>: Subject,
        {
            /// Shows one frame.
            pub fn still(frame: impl Into<tiny_atlas::FrameId<S>>) -> Self {
                Self::new(frame.into())
            }

            /// Shows another.
            pub fn set(&mut self, frame: impl Into<tiny_atlas::FrameId<S>>) {
                self.subject = frame.into();
            }
        }

        impl<T: Subject> std::ops::Deref for $component<T> {
            type Target = T;

            fn deref(&self) -> &T {
                &self.subject
            }
        }

        impl<T: Subject> std::ops::DerefMut for $component<T> {
            fn deref_mut(&mut self) -> &mut T {
                &mut self.subject
            }
        }

        // The derived one would need the same of generated types, which know nothing of Bevy.
        impl<T: Subject> bevy_reflect::TypePath for $component<T> {
            fn type_path() -> &'static str {
                std::any::type_name::<Self>()
            }

            fn short_type_path() -> &'static str {
                use bevy_reflect::utility::GenericTypePathCell;
                static PATHS: GenericTypePathCell = GenericTypePathCell::new();
                PATHS.get_or_insert::<Self, _>(|| bevy_utils::prelude::ShortName::of::<Self>().to_string())
            }
        }
    };
}
pub(crate) use common_items;
