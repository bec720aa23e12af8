//! The code pages that number the glyphs of a font which is not in Unicode.

use encoding_rs::Encoding;

/// Windows' name and number for each character set, and its encoding's label.
const CHARACTER_SETS: [(&str, u8, &str); 17] = [
    ("ANSI", 0, "windows-1252"),
    ("DEFAULT", 1, "windows-1252"),
    ("MAC", 77, "macintosh"),
    ("SHIFTJIS", 128, "shift_jis"),
    ("HANGUL", 129, "euc-kr"),
    ("HANGEUL", 129, "euc-kr"),
    ("GB2312", 134, "gbk"),
    ("CHINESEBIG5", 136, "big5"),
    ("GREEK", 161, "windows-1253"),
    ("TURKISH", 162, "windows-1254"),
    ("VIETNAMESE", 163, "windows-1258"),
    ("HEBREW", 177, "windows-1255"),
    ("ARABIC", 178, "windows-1256"),
    ("BALTIC", 186, "windows-1257"),
    ("RUSSIAN", 204, "windows-1251"),
    ("THAI", 222, "windows-874"),
    ("EASTEUROPE", 238, "windows-1250"),
];
/// That of whichever machine made the font.
const OEM: (&str, u8) = ("OEM", 255);

#[derive(Clone, Copy)]
pub(super) enum CodePage {
    Known(&'static Encoding),
    Oem,
}

impl CodePage {
    /// None for a name that is no code page, such as Hiero's empty one. The numbers are then Unicode's.
    pub(super) fn named(name: &str) -> Option<Self> {
        if name.eq_ignore_ascii_case(OEM.0) {
            return Some(Self::Oem);
        }
        let set = CHARACTER_SETS
            .iter()
            .find(|it| it.0.eq_ignore_ascii_case(name) || name.parse() == Ok(it.1));
        Encoding::for_label(set?.2.as_bytes()).map(Self::Known)
    }

    pub(super) fn numbered(number: u8) -> Option<Self> {
        if number == OEM.1 { Some(Self::Oem) } else { Self::named(&number.to_string()) }
    }
}

/// The character of a `byte`, if that is one by itself.
pub(super) fn decode(encoding: &'static Encoding, byte: u8) -> Option<char> {
    encoding.decode_without_bom_handling_and_without_replacement(&[byte])?.chars().next()
}
