//! What `AtlasSprite`, `AtlasNode` and `AtlasImage` have in common.

/// For a struct that has a `subject`, a `status` and a `part`.
macro_rules! common_items {
    ($component:ident) => {
        impl<T: Subject> $component<T> {
            /// Shows a `Character`, or a `Player` that has been set up.
            pub fn new(subject: T) -> Self {
                Self { subject: $crate::saving::Saved(subject), status: Default::default(), part: Default::default() }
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
                self.subject.0 = frame.into();
            }
        }

        impl<T: Subject> std::ops::Deref for $component<T> {
            type Target = T;

            fn deref(&self) -> &T {
                &self.subject.0
            }
        }

        impl<T: Subject> std::ops::DerefMut for $component<T> {
            fn deref_mut(&mut self) -> &mut T {
                &mut self.subject.0
            }
        }

        impl<T: Subject> $crate::driver::Driver<T> for $component<T> {
            fn parts(&mut self) -> (&mut T, &mut $crate::status::Status, $crate::placement::Part) {
                (&mut self.subject.0, &mut self.status, self.part)
            }
        }

        $crate::saving::type_path!($component<T: Subject>);
    };
}
pub(crate) use common_items;
