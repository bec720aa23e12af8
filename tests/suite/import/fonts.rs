//! Reading fonts: BMFont in its three forms, grids, and outlines.

use tiny_atlas_build::{Builder, Document, Error, FontInfo, Image, Packed};
use tiny_atlas_tests::{Contents, Folder, assert_mentions, data, noise, picture, truetype};

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(data("fonts").join(name)).unwrap()
}

fn with_pages() -> Folder {
    let folder = Folder::default();
    folder
        .write("art/tiny_0.png", sample("tiny_0.png"))
        .write("art/tiny_1.png", sample("tiny_1.png"));
    folder
}

fn pack(folder: &Folder, font: &[u8], more: &str) -> Result<Packed, Error> {
    folder
        .write("art/tiny.fnt", font)
        .write("art/tiny-atlas.toml", format!("[fonts.f]\nfile = 'tiny.fnt'\n{more}"))
        .pack(|it| it)
}

fn font(packed: &Packed) -> &FontInfo {
    &packed.sheet().document().fonts[0]
}

/// A glyph's pixels, their corner from the pen and the line's top, and its advance.
fn glyph(packed: &Packed, character: char) -> (Vec<[u8; 4]>, [i32; 2], i16) {
    let glyph = font(packed).glyphs[&character];
    let index = usize::from(glyph.frame.unwrap());
    let frame = &packed.sheet().document().frames[index];
    let image = packed.sheet().frame_images().unwrap().nth(index).unwrap();
    let rows = image
        .pixels()
        .chunks(frame.canvas[0].into())
        .skip(frame.local[1].into())
        .take(frame.size[1].into());
    let pixels = rows.flat_map(|row| &row[frame.local[0].into()..][..frame.size[0].into()]);
    (
        pixels.copied().collect(),
        [0, 1].map(|axis| i32::from(frame.local[axis]) - frame.pivot.unwrap()[axis] as i32),
        glyph.advance,
    )
}

#[test]
fn the_three_forms_of_bmfont_give_one_sheet_without_named_frames() {
    let folder = with_pages();
    let [text, xml, binary] = ["text", "xml", "binary"]
        .map(|it| pack(&folder, &sample(&format!("{it}.fnt")), "").unwrap());
    assert!(
        [&xml, &binary].iter().all(|it| it.sheet().pages()[0].png == text.sheet().pages()[0].png)
    );
    let FontInfo { line_height, baseline, fallback, glyphs, kerning, .. } = font(&text);
    assert_eq!(
        (*line_height, *baseline, *fallback, glyphs.len(), kerning[&['A', 'V']]),
        (9, 6, Some('\u{fffd}'), 7, -2)
    );
    assert_eq!((text.names().len(), text.warned(), glyphs[&' '].frame), (0, String::new(), None));
    // Without the setting, the pages are art as they always were.
    assert_eq!(
        folder.write("art/tiny-atlas.toml", "").pack(|it| it).unwrap().names(),
        ["tiny_0", "tiny_1"]
    );
}

#[test]
fn a_font_in_xml_beside_a_page_of_its_name_is_not_taken_for_a_descriptor() {
    let packed = with_pages()
        .write("art/tiny_0.xml", sample("xml.fnt"))
        .write("art/tiny-atlas.toml", "fonts.f.file = 'tiny_0.xml'")
        .pack(|it| it)
        .unwrap();
    assert_eq!((font(&packed).glyphs.len(), packed.warned()), (7, String::new()));
}

#[test]
fn sloppy_text_is_read_and_chars_choose_glyphs() {
    let text = String::from_utf8(sample("text.fnt")).unwrap();
    let sloppy = text
        .replace("count=7", "count=8")
        .replace(" chnl=15", "\tletter=\"\"\"")
        .replace("xadvance=5", "xadvance = 4.6");
    let sloppy = format!(
        "\u{feff}{}",
        sloppy.replace('\n', " \r\n").replace("tiny_0.png", "C:\\fonts\\TINY_0.PNG")
    );
    let folder = with_pages();
    assert_eq!(
        font(&pack(&folder, sloppy.as_bytes(), "").unwrap()),
        font(&pack(&folder, text.as_bytes(), "").unwrap())
    );
    let packed =
        pack(&folder, text.as_bytes(), "chars = 'A'\nfallback = 'g'\nspacing = 2").unwrap();
    assert_eq!(
        (String::from_iter(font(&packed).glyphs.keys()), font(&packed).kerning.len()),
        (" Ag".into(), 0)
    );
    assert_eq!(glyph(&packed, 'A').2, 7);
    assert_mentions(
        pack(&folder, text.as_bytes(), "chars = 'AZ'").unwrap_err(),
        &["no glyph for 'Z'"],
    );
}

#[test]
fn grey_pages_and_packed_channels_are_coverage() {
    let line = "common lineHeight=2 base=2 packed=P\npage id=0 file=p.png\nchar id=65 x=0 y=0 width=2 height=1 xadvance=2 chnl=2";
    let mut page = Image::new([2, 1]);
    for (pixels, is_packed, expected) in
        [([[0, 0, 0, 255], [90, 90, 90, 255]], "0", 90), ([[9, 0, 9, 9], [1, 70, 3, 0]], "1", 70)]
    {
        page.pixels_mut().copy_from_slice(&pixels);
        let packed = pack(
            Folder::default().png("art/p.png", &page),
            line.replace('P', is_packed).as_bytes(),
            "",
        )
        .unwrap();
        assert_eq!(glyph(&packed, 'A'), (vec![[255, 255, 255, expected]], [1, 0], 2));
    }
}

#[test]
fn a_page_may_be_a_trimmed_region_of_a_skin() {
    let text = "common lineHeight=4\npage id=0 file=\"default.png\"\nchar id=65 x=2 y=1 width=2 height=1 xadvance=2";
    let atlas = "skin.png\nsize: 5,3\ndefault\nbounds: 1,1,3,2\noffsets: 1,0,4,3\n";
    for excluded in ["[]", "['skin.*']"] {
        let folder = Folder::default();
        folder
            .png("art/skin.png", &picture(&["wwwww", "wrgbw", "wyyyw"]))
            .write("art/skin.atlas", atlas)
            .write("art/tiny.fnt", text);
        let packed = folder
            .write(
                "art/tiny-atlas.toml",
                format!("exclude = {excluded}\nfonts.f.file = 'tiny.fnt'"),
            )
            .pack(|it| it)
            .unwrap();
        assert_eq!(glyph(&packed, 'A').0, picture(&["gb"]).pixels());
        assert!(packed.sources().contains(&folder.path("art/skin.png")));
    }
}

#[test]
fn a_damaged_font_is_named_with_its_place() {
    let folder = with_pages();
    let text = String::from_utf8(sample("text.fnt")).unwrap();
    let binary = sample("binary.fnt");
    for (bytes, words) in [
        (text.replace("x=4", "x=four").into_bytes(), "line 8: "),
        (text.replace("x=4", "x=14").into_bytes(), "line 8: its 4×5 rectangle at 14,0 is outside"),
        (text.replace("xadvance=5", "xadvance=99999").into_bytes(), "line 7: `xadvance` is 99999"),
        (text.replace("tiny_1", "gone").into_bytes(), "line 9: its page \"gone.png\" is missing"),
        (text.replace("page=1", "page=2").into_bytes(), "line 9: it is on page 2"),
        (text[..text.find("char id=86").unwrap()].into(), "line 5: it promises 7 glyphs"),
        (text[..text.rfind("xadvance").unwrap() + 10].into(), "the file is cut short"),
        (b"<font>\n<common lineHeight='9'/>".into(), "line 2: the file is cut short"),
        (binary[..binary.len() - 3].into(), "block 5 is cut short"),
        (b"<font>\n<common lineHeight='9'></chars>".into(), "line 2: the XML is malformed"),
        (b"hello".into(), "no BMFont"),
    ] {
        assert_mentions(pack(&folder, &bytes, "").unwrap_err(), &["tiny.fnt: ", words, "help:"]);
    }
    for (more, words) in [
        ("size = 8", "`size` is only for"),
        ("grid = 'a'", "either a `file` or"),
        ("fallback = 'Z'", "'Z'"),
    ] {
        assert_mentions(
            pack(&folder, text.as_bytes(), more).unwrap_err(),
            &["tiny-atlas.toml: line 1: font \"f\"", words],
        );
    }
    let short = format!("{}kernings count=9\n", &text[..text.find("kernings").unwrap()]);
    assert_mentions(pack(&folder, short.trim_end().as_bytes(), "").unwrap_err(), &["cut short"]);
    assert_eq!(font(&pack(&folder, short.as_bytes(), "").unwrap()).kerning.len(), 0);
    let ttf = truetype::boxes(true);
    assert_mentions(pack(&folder, &ttf, "").unwrap_err(), &["needs a `size`"]);
    assert_mentions(
        pack(&folder, &ttf[..99], "size = 8").unwrap_err(),
        &["tiny.fnt: the font cannot be read"],
    );
}

#[test]
fn a_grid_is_monospaced_or_as_wide_as_each_glyph() {
    let folder = Folder::default();
    folder.png("art/abc.png", &picture(&["......gg", "..r..g.g", "........", "b......."]));
    let pack = |more: &str| {
        folder
            .write("art/tiny-atlas.toml", format!("grids.abc.cell = [4, 2]\n[fonts.f]\n{more}"))
            .pack(|it| it)
    };
    let places =
        |packed: &Packed| ['a', '?', 'é'].map(|it| (glyph(packed, it).1, glyph(packed, it).2));
    let mono = pack("grid = 'abc'\nchars = \"a?\\né\"").unwrap();
    assert_eq!(
        (places(&mono), font(&mono).glyphs[&' '].advance),
        ([([2, 1], 4), ([1, 0], 4), ([0, 1], 4)], 4)
    );
    assert_eq!(
        (font(&mono).fallback, font(&mono).line_height, mono.names().len()),
        (Some('?'), 2, 4)
    );
    let own = pack("grid = 'abc.png'\nchars = 'a?é'\nproportional = true").unwrap();
    assert_eq!(places(&own), [([0, 1], 2), ([0, 0], 4), ([0, 1], 2)]);
    assert_mentions(pack("grid = 'abc'\nchars = '12345'").unwrap_err(), &["5 `chars` for 4 cells"]);
    assert_mentions(pack("grid = 'acb'\nchars = '1'").unwrap_err(), &["the nearest is \"abc\""]);
}

#[test]
fn outlines_are_drawn_smooth_or_hard_with_either_table_of_kerning() {
    let folder = Folder::default();
    let smooth = pack(&folder, &truetype::boxes(false), "size = 10").unwrap();
    let FontInfo { line_height, baseline, kerning, .. } = font(&smooth);
    assert_eq!(
        (*line_height, *baseline, Vec::from_iter(kerning)),
        (11, 8, vec![(&['A', 'B'], &-1)])
    );
    assert_eq!(glyph(&smooth, 'A'), (vec![[255; 4]; 3 * 7], [1, 1], 5));
    assert_eq!(glyph(&smooth, '\u{fffd}'), (vec![[255; 4]], [0, 7], 2));
    let (pixels, corner, _) = glyph(&smooth, 'B');
    assert!(
        corner == [0, 5] && pixels.len() == 3 * 5 && pixels[2][3].abs_diff(77) <= 1,
        "{pixels:?}"
    );

    let hard =
        pack(&folder, &truetype::boxes(true), "size = 10\nsmooth = false\nchars = 'AB'").unwrap();
    assert_eq!(
        (glyph(&hard, 'B'), font(&hard).kerning[&['A', 'B']]),
        ((vec![[255; 4]; 2 * 5], [0, 5], 3), -2)
    );
}

#[test]
fn repacking_keeps_fonts_and_grids_across_pages() {
    let folder = with_pages();
    folder.png("art/tiles.png", &noise([12, 4], 1));
    let first = pack(
        &folder,
        &sample("text.fnt"),
        "[grids.tiles]\ncell = [4, 2]\nanimations = { back = [4, 0] }",
    )
    .unwrap();
    let paged = folder.pack(|it| it.max_size(8)).unwrap();
    paged.write().unwrap();
    folder.png("a.png", &noise([1, 1], 1));
    let again = Builder::new("")
        .input(folder.path("a.png"))
        .input(folder.path("sheet.png"))
        .pack("unwritten.png")
        .unwrap();
    assert!(
        paged.sheet().pages().len() > 2
            && "AVgé😀".chars().all(|it| glyph(&again, it) == glyph(&first, it))
    );
    let Document { grids, frames, .. } = again.sheet().document();
    let cells = grids[0].cells.iter().map(|&it| frames[usize::from(it)].name.clone().unwrap());
    assert_eq!(
        (grids[0].columns, Vec::from_iter(cells)),
        (3, Vec::from_iter((0..6).map(|it| format!("tiles_{it}"))))
    );

    // Beside its sources, the sheet adds nothing.
    let both = folder.write("art/old.png", &first.sheet().pages()[0].png).pack(|it| it).unwrap();
    let counts = |it: &Document| [it.frames.len(), it.grids.len(), it.fonts.len()];
    assert_eq!(counts(both.sheet().document()), counts(first.sheet().document()));
}

#[test]
fn a_text_whose_grid_or_font_does_not_fit_is_refused() {
    for (extension, words) in [
        (r#"grid 4 "g" 2 0 0"#, "whole rows"),
        (r#"grid 4 "g" 1 0 1"#, "not there"),
        (r#"grid 6 "g" 1 0 65534 0 9"#, "limit"),
        (r#"font 8 "f" 9 9 -1 1 65 4 1"#, "not there"),
        (r#"font 8 "f" 9 9 66 1 65 4 0"#, "fallback"),
        (r#"font 8 "f" 9 9 -1 1 55296 4 0"#, "code point"),
        (r#"font 8 "f" 9 9 55296 1 65 4 0"#, "code point"),
        (r#"font 8 "f" 9 9 -1 2 65 4 0"#, "code point"),
    ] {
        assert_mentions(
            Document::parse(&format!("f 0 0 1 1 0 0 0 v 1 {extension}"), [1, 1]).unwrap_err(),
            &[words],
        );
    }
}

#[test]
fn the_fuzzers_seed_is_the_font_of_boxes() {
    assert!(sample("boxes.ttf") == truetype::boxes(true));
}

#[test]
fn a_page_may_be_cropped_but_not_scaled_and_a_blank_fallback_is_none() {
    let text = String::from_utf8(sample("text.fnt")).unwrap();
    let scaled = pack(
        with_pages().png("art/tiny_0.png", &tiny_atlas_tests::noise([32, 32], 1)),
        text.as_bytes(),
        "",
    );
    assert_mentions(scaled.unwrap_err(), &["16×16", "scaled to 32×32"]);
    let text =
        text.replace("scaleW=16", "scaleW=32").replace("x=12 y=0 width=2", "x=12 y=0 width=0");
    assert_eq!(font(&pack(&with_pages(), text.as_bytes(), "").unwrap()).fallback, None);
}

/// A font whose one glyph has this number, and is the second and third pixels of a `page`.
fn one_glyph(page: &[[u8; 4]], info: &str, common: &str, id: u32) -> Result<Packed, Error> {
    let mut image = Image::new([page.len() as u16, 1]);
    image.pixels_mut().copy_from_slice(page);
    let folder = Folder::default();
    folder.png("art/my page.png", &image);
    let text = format!(
        "info {info}\ncommon lineHeight=1 base=1 {common}\npage id=0 file=my page.png\nchar id={id} x=1 y=0 width=2 height=1 xadvance=2 chnl=2\n\
         kernings count=9\nkerning first={id} second={id} amount=-1"
    );
    pack(&folder, text.as_bytes(), "")
}

#[test]
fn a_pages_channels_become_a_white_glyph_with_a_black_outline() {
    let grey = |level| [level, level, level, 255];
    let white = |alpha| [255, 255, 255, alpha];
    let outlined = [[0, 0, 0, 255], white(255)];
    let cases = [
        ([255, 0, 55, 255].map(grey), "", "alphaChnl=4 redChnl=0", [white(255), white(200)]),
        ([0, 255, 55, 0].map(grey), "", "alphaChnl=0", [white(255), white(55)]),
        ([0, 127, 255, 0].map(grey), "outline=1", "alphaChnl=2", outlined),
        ([0, 127, 255, 0].map(grey), "outline=0", "alphaChnl=2", [white(127), white(255)]),
        ([0, 127, 255, 0].map(white), "outline=1", "alphaChnl=2 redChnl=4", outlined),
        ([0, 127, 255, 0].map(|it| [9, it, 0, 9]), "outline=1", "packed=1 greenChnl=2", outlined),
        (
            [[0, 0, 0, 255], [0, 255, 0, 255], [255, 255, 0, 255], [0, 0, 0, 255]],
            "",
            "redChnl=0 greenChnl=1 alphaChnl=4",
            outlined,
        ),
        (
            [0, 100, 255, 0].map(|it| [it; 4]),
            "",
            "alphaChnl=0 redChnl=0 greenChnl=0 blueChnl=0",
            [white(100), white(255)],
        ),
        (
            [[0; 4], [9, 8, 7, 6], grey(1), [0; 4]],
            "",
            "alphaChnl=1 redChnl=0",
            [[9, 8, 7, 6], grey(1)],
        ),
    ];
    for (page, info, common, expected) in cases {
        assert_eq!(
            glyph(&one_glyph(&page, info, common, 65).unwrap(), 'A').0,
            expected,
            "{info} {common}"
        );
    }
}

#[test]
fn glyphs_are_numbered_in_the_fonts_code_page() {
    let read = |info, id| one_glyph(&[[255; 4]; 4], info, "", id);
    for (info, id, character) in [
        ("charset=\"RUSSIAN\" unicode=0", 0xc6, 'Ж'),
        ("charset=\"ANSI\" unicode=0", 0x80, '€'),
        ("charset=\"\" unicode=0", 0xc6, 'Æ'),
        ("charset=\"RUSSIAN\" unicode=1", 0xc6, 'Æ'),
        ("charset=\"ANSI\" unicode=0", 0x416, 'Ж'),
    ] {
        assert_eq!(font(&read(info, id).unwrap()).kerning[&[character; 2]], -1, "{info}");
    }
    assert_mentions(read("charset=OEM unicode=0", 0xc6).unwrap_err(), &["OEM", "Unicode"]);
}

#[test]
fn distance_fields_and_web_fonts_are_named() {
    let folder = with_pages();
    assert_mentions(
        pack(&folder, b"common lineHeight=1\ndistanceField fieldType=msdf\n", "").unwrap_err(),
        &["distance-field"],
    );
    for (head, name) in [(b"wOFF", "WOFF"), (b"wOF2", "WOFF2")] {
        assert_mentions(pack(&folder, head, "size = 8").unwrap_err(), &["tiny.fnt", name]);
    }
}

#[test]
fn a_variable_font_is_regular_unless_told_and_a_symbol_font_has_its_letters() {
    let folder = Folder::default();
    let pixels = |font: &[u8], more| {
        pack(&folder, font, &format!("size = 16\n{more}")).map(|it| glyph(&it, 'A').0.len())
    };
    assert_eq!(pixels(&truetype::bar(1, 65), "").unwrap(), 3 * 8);
    assert_eq!(pixels(&truetype::bar(1, 65), "weight = 100").unwrap(), 8);
    assert_eq!(pixels(&truetype::bar(0, 0xf041), "").unwrap(), 3 * 8);
    assert_mentions(
        pixels(&truetype::bar(1, 65), "weight = 700").unwrap_err(),
        &["weights from 100 to 400"],
    );
    assert_mentions(
        pixels(&truetype::boxes(true), "weight = 700").unwrap_err(),
        &["only the weight 400"],
    );
}
