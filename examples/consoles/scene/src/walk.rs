//! A title picture, and then the example game's knight, who walks through its two levels.

use core::time::Duration;

use art::fighter::{Actor, Character, Facing, State};
use art::levels::{Layer, Level};
use art::{Font, Frame};
use tiny_atlas::{Batch, Crop, Full, IntNineSlice, IntSprite, IntText, LevelView, NoTags};
use tiny_atlas_gba::{Error, Overlay};

tiny_atlas::include_atlas!(pub mod art, "$OUT_DIR/walk.png", pixels = [gba, rgba8]);

/// How many frames it has.
pub const TICKS: u32 = 560;
const JUMP: u32 = 60;
const HALL: u32 = 100;
const CRYPT: u32 = 380;
/// The frames in which its dialogue shows.
pub const DIALOGUE: core::ops::Range<u32> = HALL + 20..HALL + 200;
/// The frames that load a whole screen, or paint a panel.
pub const CUTS: [u32; 5] = [0, JUMP, HALL, DIALOGUE.start, CRYPT];

const WORDS: &str = "THE HALL, ON HARDWARE, AND PROVEN TO FIT.";
const _: () = assert!(Font::Small.covers(WORDS));

/// Where the knight is.
fn place(tick: u32) -> (Level, [i32; 2]) {
    let since = |start: u32| (tick - start) as i32;
    match tick {
        ..JUMP => (Level::Mural, [120 + 3 * since(0), 80 + 2 * since(0)]),
        JUMP..HALL => (Level::Mural, [130 + since(JUMP), 230 - since(JUMP)]),
        HALL..CRYPT => (Level::Hall, [80 + since(HALL), 60 + since(HALL) / 2]),
        _ => (Level::Crypt, [300 - since(CRYPT), 140 - since(CRYPT) / 3]),
    }
}

/// The level of a frame.
pub fn view(tick: u32) -> LevelView<'static, Level> {
    LevelView::new(place(tick).0).time(Duration::from_millis((tick * 17).into()))
}

/// It follows the knight, and stays within the level.
pub fn camera(tick: u32) -> [i32; 2] {
    let (level, [x, y]) = place(tick);
    let [width, height] = level.size().map(|side| side as i32);
    [(x - 120).clamp(0, width - 240), (y - 80).clamp(0, height - 160)]
}

/// The knight among the level's pillars.
///
/// # Errors
/// If there are more pillars than the batch holds.
pub fn actors(tick: u32) -> Result<Batch<[IntSprite<art::Sheet>; 16]>, Full> {
    let mut batch = Batch::new([IntSprite::EMPTY; 16]);
    let (level, [x, y]) = place(tick);
    let [left, top] = camera(tick);
    batch.set_offset(-left as i16, -top as i16);
    if level != Level::Mural {
        batch.push_level(view(tick).only(Layer::Actors), 240, 160)?;
        let facing = if level == Level::Hall { Facing::Right } else { Facing::Left };
        let mut knight = Character::new(Actor::KnightBody, State::Walk, facing);
        knight.advance_micros(tick * 16_743);
        batch.push(IntSprite::new(knight.frame()).at(x as i16, y as i16))?;
        batch.sort_by_y();
    }
    Ok(batch)
}

/// Room for a panel or a few lines of text.
pub type Caption = Batch<[IntSprite<art::Sheet>; 250], NoTags, [Crop; 250]>;

/// An empty one.
pub const fn caption() -> Caption {
    Batch::with_crops([IntSprite::EMPTY; 250], [Crop::NONE; 250])
}

/// Adds the dialogue's box.
///
/// # Errors
/// If the batch is full.
pub fn push_panel(batch: &mut Caption) -> Result<(), Full> {
    IntNineSlice::new(Frame::UiPanel)
        .map_or(Ok(()), |it| batch.push_nine_slice(it.at(67, 133).size(105, 21)))
}

/// Adds the dialogue's words so far.
///
/// # Errors
/// If the batch is full.
pub fn push_words(batch: &mut Caption, tick: u32) -> Result<(), Full> {
    let count = tick.saturating_sub(DIALOGUE.start) as usize / 2;
    batch.push_text(IntText::new(Font::Small, WORDS).at(72, 137).wrap(96).first(count))
}

/// Paints what is new of the dialogue. An overlay keeps its pixels, so that is its box or one letter.
///
/// # Errors
/// If the overlay has no room for it.
#[inline(never)]
pub fn paint_dialogue<const N: usize>(overlay: &mut Overlay<N>, tick: u32) -> Result<(), Error> {
    let batch = &mut caption();
    if tick == DIALOGUE.start {
        push_panel(batch).expect("the batch has room");
        return batch.draw(overlay, &art::PIXELS);
    }
    push_words(batch, tick).expect("the batch has room");
    let mut letter = Batch::new([IntSprite::EMPTY]);
    batch.sprites().last().into_iter().for_each(|&it| _ = letter.push(it));
    letter.draw(overlay, &art::PIXELS)
}
