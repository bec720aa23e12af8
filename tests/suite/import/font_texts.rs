//! Which characters a font has: those of the game's texts, ranges, further files and icons.

use tiny_atlas_build::{Error, FontInfo, Packed};
use tiny_atlas_tests::{Folder, assert_mentions, picture, truetype};

const LETTERS: &str = "?abcdefgéЖ€ ";

/// A BMFont with a glyph of one pixel for each of some `characters`, and this `baseline`.
fn bmfont(characters: &str, baseline: u16) -> String {
    let glyph = |it: char| format!("char id={} x=0 y=0 width=1 height=1 xadvance=2\n", it as u32);
    format!(
        "common lineHeight={} base={baseline}\npage id=0 file=dot.png\n{}",
        baseline + 1,
        String::from_iter(characters.chars().map(glyph))
    )
}

fn with_font() -> Folder {
    let folder = Folder::default();
    folder.png("art/dot.png", &picture(&["r"])).write("art/f.fnt", bmfont(LETTERS, 4));
    folder
}

fn pack(folder: &Folder, settings: &str) -> Result<Packed, Error> {
    let file = if settings.contains("file") { "" } else { "file = 'f.fnt'" };
    folder.write("art/tiny-atlas.toml", format!("[fonts.f]\n{file}\n{settings}")).pack(|it| it)
}

fn font(packed: &Packed) -> &FontInfo {
    &packed.sheet().document().fonts[0]
}

fn characters(packed: &Packed) -> String {
    font(packed).glyphs.keys().collect()
}

/// In each, `X` is on line 6, and all that is no string has letters which the font lacks.
const TEXTS: [(&str, &str); 6] = [
    ("a.arb", "{\n\"key\":\n\"ab\",\n\"y\": \"\\u0416\",\n\"z\":\n\"éX\"}"),
    ("a.txt", "ab\r\n\r\n\tЖ\u{a0}\r\n\r\n\r\néX"),
    (
        "a.json",
        "{\n\"key\": [\"ab\", 12, null],\n\"x\": {\"y\":\n\"\\u0416\\n\"},\n\"z\":\n\"éX\"}",
    ),
    ("a.toml", "# note\nkey = ['ab']\n[x]\ny = \"\"\"\n\\u0416\néX\"\"\""),
    (
        "a.po",
        "#TRANSLATORS: note\nmsgctxt \"menu\"\nmsgid \"ab\"\nmsgstr \"\"\n\"Ж\"\n\"éX\"\n\n#~ msgid \"old\"\n#~ msgstr \"old\"\n",
    ),
    (
        "a.ftl",
        "# note\nkey = a{ $n ->\n    [one] b\n   *[other] { \"\\u0416\" }\n}\n    .hint = éX\n",
    ),
];

#[test]
fn the_strings_of_each_kind_of_text_choose_the_glyphs() {
    for (name, text) in TEXTS {
        let folder = with_font();
        folder
            .write(&format!("art/lang/{name}"), text.replace('X', ""))
            .png("art/lang/flag.png", &picture(&["b"]));
        let packed = pack(&folder, "texts = ['lang']").unwrap();
        assert_eq!(characters(&packed), " ?abéЖ", "{name}");
        assert!(packed.sources().iter().any(|it| it.ends_with(name)));
    }
}

#[test]
fn a_character_that_the_font_lacks_is_named_with_its_line() {
    for (name, text) in TEXTS {
        let folder = with_font();
        folder.write(&format!("art/{name}"), text.replace('X', "勇者"));
        assert_mentions(
            pack(&folder, &format!("texts = '{name}'")).unwrap_err(),
            &[&format!("{name}:6: \"勇者\" has no glyph"), "font \"f\""],
        );
    }
}

#[test]
fn what_would_be_drawn_wrongly_is_refused_even_if_the_font_has_it() {
    for (text, why) in [
        ("שלום", "right to left"),
        ("سلام", "right to left"),
        ("नम", "shaping"),
        ("ไทย", "shaping"),
        ("e\u{301}", "NFC"),
    ] {
        let folder = with_font();
        folder.write("art/f.fnt", bmfont(text, 4)).write("art/a.txt", format!("\n{text}"));
        assert_mentions(pack(&folder, "texts = 'a.txt'").unwrap_err(), &["a.txt:2", why]);
    }
}

#[test]
fn texts_that_cannot_be_read_are_errors_with_their_place() {
    let deep = format!("a = {}", "{".repeat(100_000));
    let deep_calls = format!("-a = {{ {}", "F(\"\\\")\", ".repeat(100_000));
    let deep_variants = format!("a = {}", "{ $n ->\n *[a] :)".repeat(100_000));
    let cases: [(&str, &[u8], &str); 10] = [
        ("a.txt", b"a\ncaf\xe9", "line 2"),
        ("a.json", b"{\n\"a\": }", "line 2"),
        ("a.toml", b"\na = ", "line 2"),
        ("a.po", b"\nmsgid \"a\"\nnonsense", "line 3"),
        ("a.ftl", b"a = b\n= c\n", "line 2"),
        ("a.ftl", "\na = { \"\\u00é\" }".as_bytes(), "line 2"),
        ("a.ftl", deep.as_bytes(), "limit of 64"),
        ("a.ftl", deep_calls.as_bytes(), "limit of 64"),
        ("a.ftl", deep_variants.as_bytes(), "limit of 64"),
        ("a.mo", b"\xde\x12\x04\x95", "`.po`"),
    ];
    for (name, bytes, part) in cases {
        let folder = with_font();
        folder.write(&format!("art/lang/{name}"), bytes);
        assert_mentions(pack(&folder, "texts = 'lang'").unwrap_err(), &[name, part]);
    }
    assert_mentions(pack(&with_font(), "texts = 'lang'").unwrap_err(), &["lang"]);
}

#[test]
fn brackets_in_fluents_text_literals_and_comments_are_not_nesting() {
    let folder = with_font();
    let parentheses = "(".repeat(100);
    let braces = "{".repeat(100);
    folder.write("art/f.fnt", bmfont("({", 4));
    folder.write("art/a.ftl", format!("# {braces}\na = {parentheses}{{ \"{braces}\" }}\n"));
    assert_eq!(characters(&pack(&folder, "texts = 'a.ftl'").unwrap()), " ({");
}

#[test]
fn a_catalogue_is_read_in_its_own_encoding_with_its_plurals() {
    let folder = with_font();
    let header = b"msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=CP1251\\n\"\n\n";
    folder.write(
        "art/a.po",
        [&header[..], b"msgid \"a\"\nmsgid_plural \"b\"\nmsgstr[0] \"c\"\nmsgstr[1] \"\xc6\"\n"]
            .concat(),
    );
    assert_eq!(characters(&pack(&folder, "texts = 'a.po'").unwrap()), " ?abcЖ");
}

#[test]
fn a_catalogue_that_was_edited_by_hand_gives_every_string() {
    let folder = with_font();
    // The first entry has lost its `msgid`, and the second has `é` and `Ж` as bytes.
    let text = r#"msgid_plural "a"
        msgstr[0] "b\n"
        msgid "c"
        msgstr "\303\251"
        "\xd0\x96""#;
    folder.write("art/a.po", text);
    assert_eq!(characters(&pack(&folder, "texts = 'a.po'").unwrap()), " ?abcéЖ");
    for line in [
        r#""a""#,
        r#"msgfoo "a""#,
        r#"msgid "a"b""#,
        r#"msgid "a\""#,
        r#"msgid "\xff""#,
        r#"msgid "\é""#,
    ] {
        folder.write("art/a.po", format!("# note\n{line}"));
        assert_mentions(pack(&folder, "texts = 'a.po'").unwrap_err(), &["a.po", "line 2"]);
    }
}

#[test]
fn ranges_take_what_there_is_and_add_to_chars() {
    let folder = with_font();
    assert_eq!(characters(&pack(&folder, "ranges = ['f-z', 'Ж']\nchars = 'a'").unwrap()), " ?afgЖ");
    assert_mentions(pack(&folder, "ranges = ['0-9']").unwrap_err(), &["no glyph from '0' to '9'"]);
    assert_mentions(pack(&folder, "ranges = ['z-a']").unwrap_err(), &["\"z-a\"", "no range"]);
}

/// How far below its line's top a glyph's pixels start.
fn top(packed: &Packed, character: char) -> i32 {
    let frame = &packed.sheet().document().frames
        [usize::from(font(packed).glyphs[&character].frame.unwrap())];
    i32::from(frame.local[1]) - frame.pivot.unwrap()[1] as i32
}

#[test]
fn each_character_comes_from_the_first_file_that_has_it_and_all_share_a_baseline() {
    let folder = with_font();
    folder.write("art/f.fnt", bmfont("aA", 4)).write("art/boxes.ttf", truetype::boxes(true));
    let packed =
        pack(&folder, "file = ['f.fnt', 'boxes.ttf']\nsize = 10\nchars = 'aAB'\nspace = 7")
            .unwrap();
    let FontInfo { baseline, line_height, glyphs, kerning, .. } = font(&packed);
    assert_eq!((*baseline, *line_height), (8, 11));
    assert_eq!(['A', 'B', ' '].map(|it| glyphs[&it].advance), [2, 3, 7]);
    assert_eq!([top(&packed, 'A'), top(&packed, 'B')], [4, 5]);
    assert!(kerning.is_empty(), "the pair is of two files");
}

#[test]
fn an_icon_stands_on_the_baseline_and_is_still_one_when_packed_again() {
    let folder = with_font();
    folder.png("art/ui/heart.png", &picture(&["r.r", ".r."])).write("art/a.txt", "a❤\u{fe0f}");
    let packed = pack(&folder, "texts = 'a.txt'\nicons = { '❤\u{fe0f}' = 'ui/heart' }").unwrap();
    packed.write().unwrap();
    let again = tiny_atlas_build::Builder::new("")
        .input(&packed.sheet().pages()[0].path)
        .pack(folder.path("again.png"))
        .unwrap();
    let heart = font(&again).glyphs[&'❤'];
    assert_eq!(
        (heart.is_icon, heart.advance, top(&again, '❤'), font(&again).glyphs[&'a'].is_icon),
        (true, 3, 2, false)
    );
    assert_mentions(
        pack(&folder, "icons = { '♥' = 'ui/hart' }").unwrap_err(),
        &["\"ui/hart\"", "ui/heart"],
    );
}

#[test]
fn a_string_that_is_left_open_in_a_catalogue_is_an_error() {
    for text in ["msgid \"a\"\nmsgstr \"\n", "msgid \"a\"\n\"\nmsgstr \"b\"\n"] {
        let folder = with_font();
        assert_mentions(
            pack(folder.write("art/a.po", text), "texts = 'a.po'").unwrap_err(),
            &["a.po", "line 2"],
        );
    }
}

#[test]
fn escapes_count_in_other_formats_and_excluded_files_do_not() {
    let folder = with_font();
    folder.write("art/lang/a.yml", r"\u0416&#233;&#x20ac;").write("art/lang/drafts/b.txt", "勇");
    let glyphs = format!("{LETTERS}\\u&#;x0123456");
    folder.write("art/f.fnt", bmfont(&glyphs, 4));
    folder.write(
        "art/tiny-atlas.toml",
        "exclude = ['lang/drafts']\n[fonts.f]\nfile = 'f.fnt'\ntexts = ['lang']",
    );
    assert!(characters(&folder.pack(|it| it).unwrap()).ends_with("éЖ€"));
}

#[test]
fn a_clear_cell_is_no_glyph_and_each_font_says_what_it_lacks() {
    let folder = Folder::default();
    let font = |name, text| {
        format!("[fonts.{name}]\ngrid = 'letters'\nranges = ['a-c']\ntexts = ['{text}']\n")
    };
    folder
        .png("art/letters.png", &picture(&["r.."]))
        .write("art/b.txt", "a b")
        .write("art/c.txt", "c");
    folder.write(
        "art/tiny-atlas.toml",
        format!("[grids.letters]\ncell = [1, 1]\n{}{}", font("one", "b.txt"), font("two", "c.txt")),
    );
    assert_mentions(
        folder.pack(|it| it).unwrap_err(),
        &["b.txt:1: \"b\" has no glyph", "c.txt:1: \"c\" has no glyph"],
    );
}
