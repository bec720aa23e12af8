//! The game's words. The build checks that the font has every letter of them.

/// What the game speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    /// `art/lang/en.txt`.
    #[default]
    English,
    /// `art/lang/ru.txt`.
    Russian,
}

impl Language {
    /// The one that follows it.
    #[must_use]
    pub fn next(self) -> Self {
        match self {
            Self::English => Self::Russian,
            Self::Russian => Self::English,
        }
    }

    /// The knight's title, and the greeting that has it.
    pub(crate) fn words(self) -> [&'static str; 2] {
        let file = match self {
            Self::English => include_str!("../art/lang/en.txt"),
            Self::Russian => include_str!("../art/lang/ru.txt"),
        };
        let mut lines = file.lines();
        [(); 2].map(|()| lines.next().unwrap_or_default())
    }
}
