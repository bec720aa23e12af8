//! The text format: the two readers agree, and what is read is written and read back alike.
#![no_main]

use tiny_atlas_format::{Document, Page, validate};

const IMAGE: [u16; 2] = [64, 64];

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(pages) = text.split('|').map(|page| Page::parse(page, IMAGE)).collect() else {
        let _ = validate(text, None).map_err(|error| error.to_string());
        return;
    };
    text.split('|').for_each(|page| validate(page, Some(IMAGE)).unwrap());
    let Ok(document) = Document::join(pages) else { return };
    let written = document.write();
    let again =
        Document::join(written.iter().map(|it| Page::parse(it, IMAGE).unwrap()).collect()).unwrap();
    if written.len() == 1 {
        assert_eq!(again.tables(None), document.tables(None));
    }
    let atlas =
        tiny_atlas::Atlas::parse_pages(written.iter().map(|it| (&**it, IMAGE)), None).unwrap();
    for (_, animation) in atlas.animations() {
        let mut player = tiny_atlas::Player::new(animation);
        for millis in [0, 16, 700, u64::MAX] {
            player
                .advance_in(&atlas, std::time::Duration::from_millis(millis))
                .events_in(&atlas)
                .take(9)
                .count();
            assert!(player.frame_in(&atlas).index() < document.frames.len());
        }
    }
});
