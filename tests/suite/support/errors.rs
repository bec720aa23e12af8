//! What a program can tell from an error, and documents that were built by hand.

use std::error::Error as _;

use tiny_atlas::pixels::{Pixels, Rgba8};
use tiny_atlas_build::{Document, Error, ErrorKind, Generator, Rect, Slice};
use tiny_atlas_tests::{Folder, assert_mentions, noise, png};

#[test]
fn each_sort_of_error_has_its_kind() {
    let with = |name: &str, bytes: &[u8]| {
        let folder = Folder::default();
        folder.png("art/a.png", &noise([1, 1], 1)).write(name, bytes);
        folder
    };
    let kind = |name, bytes: &[u8]| with(name, bytes).pack(|it| it).unwrap_err().kind();
    let small = noise([1, 1], 2).to_png();
    assert_eq!(kind("art/b.png", &small[..40]), ErrorKind::InvalidInput);
    assert_eq!(kind("art/b.png", &png::claiming(&small, 20_000, 1)), ErrorKind::Limit);
    assert_eq!(kind("art/tiny-atlas.toml", b"pading = 1"), ErrorKind::Settings);
    assert_eq!(kind("art/tiny-atlas.toml", b"[frames.b]"), ErrorKind::Settings);
    assert_eq!(
        with("x.txt", b"hello").pack_file("x.txt").unwrap_err().kind(),
        ErrorKind::Unsupported
    );
    let packed = with("art/ui/a.png", &small).write("art/ui_a.png", &small).pack(|it| it).unwrap();
    assert_eq!(Generator::new().generate(packed.sheet()).unwrap_err().kind(), ErrorKind::NameClash);
}

#[test]
fn an_error_of_io_has_its_source() {
    fn is_as_released<
        T: Clone + Eq + Send + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe,
    >() {
    }
    is_as_released::<Error>();

    let error = Folder::default().pack_file("gone.png").unwrap_err();
    let source = error.source().unwrap().downcast_ref::<std::io::Error>().unwrap();
    assert_eq!((error.kind(), source.kind()), (ErrorKind::Io, std::io::ErrorKind::NotFound));
    assert!(Error::new("cause", "cure").source().is_none());
}

#[test]
fn a_channel_above_its_alpha_is_full_rather_than_wrapped() {
    let page = Rgba8::from_premultiplied([200, 64, 0, 128], [1, 1]).unwrap();
    assert_eq!(page.opaque(0), Some(tiny_atlas::Color::rgb(255, 128, 0)));
}

const TEXT: &str = r#"f "a" 0 0 2 2 0 0 0 "b" 2 0 2 2 0 0 0 a "run" 2 2 0 1 v 1"#;

type Change = fn(&mut Document);

fn changed(change: Change) -> Document {
    let mut document = Document::parse(TEXT, [4, 2]).unwrap();
    document.validate().unwrap();
    change(&mut document);
    document
}

#[test]
fn what_the_text_cannot_say_is_reported_and_left_out() {
    let faults: [(Change, &str); 11] = [
        (
            |it| (it.animations[0].start, it.animations[0].end) = (1, 0),
            "cannot end before it starts",
        ),
        (|it| it.animations[0].end = 9, "the frame count is 2"),
        (|it| it.frames.clear(), "the frame count is 0"),
        (|it| it.animations[0].name.clear(), "animation 0 has an empty name"),
        (|it| it.animations[0].fps = Some(f32::NAN), "animation 0 has a rate"),
        (|it| it.frames[1].pivot = Some([f32::NAN, 0.0]), "frame 1 has a pivot"),
        (|it| it.frames[1].name = Some(String::new()), "frame 1 has an empty name"),
        (|it| it.frames[0].events.push(String::new()), "frame 0 has a slice or an event"),
        (|it| it.frames[0].duration_ms = Some(0), "frame 0 lasts 0 ms"),
        (|it| it.frames[1].page = 3, "frame 1 is on a page that is not there"),
        (|it| it.frames.resize(70_000, Default::default()), "65535 frames"),
    ];
    for (change, message) in faults {
        let document = changed(change);
        assert_mentions(document.validate().unwrap_err(), &[message]);
        assert_eq!(document.tables(None).animations.len(), 1, "{message}");
        Document::parse(&document.write()[0], [4, 2]).expect(message);
    }
}

#[test]
fn what_the_reader_would_refuse_is_reported() {
    let faults: [(Change, &str); 5] = [
        (|it| it.pages.clear(), "no page"),
        (|it| it.frames[1].name = Some("a".into()), "two frames are named"),
        (|it| it.frames[1].position = [3, 0], "outside the 4×2 image"),
        (|it| it.frames[0].pivot = Some([9000.0, 0.0]), "to its pivot"),
        (
            |it| it.frames[0].slices.push(Slice::new("s".into(), Rect::new(1 << 20, 0, 1, 1))),
            "a slice's x",
        ),
    ];
    for (change, message) in faults {
        let document = changed(change);
        assert_mentions(document.validate().unwrap_err(), &[message]);
        assert_eq!((document.tables(None).frames.len(), document.write().len()), (2, 1));
    }
}
