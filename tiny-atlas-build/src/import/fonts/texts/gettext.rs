//! The strings that a game shows of a gettext catalogue.

use super::Collector;
use super::strings::malformed;
use crate::support::error::Result;

/// A keyword, and the strings that follow it on its line and the next ones, each with its place in the file.
struct Field<'a> {
    keyword: &'a str,
    strings: Vec<(String, usize)>,
}

/// The original strings count too, since they show wherever there is no translation.
pub(super) fn collect(collector: &mut Collector<'_>) -> Result<()> {
    let mut is_header = false;
    for Field { keyword, strings } in fields(collector)? {
        if keyword == "msgid" {
            is_header = strings.iter().all(|(string, _)| string.is_empty());
        }
        if keyword != "msgctxt" && !is_header {
            strings.iter().for_each(|(string, start)| collector.add(string, *start));
        }
    }
    Ok(())
}

fn fields<'a>(collector: &Collector<'a>) -> Result<Vec<Field<'a>>> {
    let mut fields = Vec::new();
    for (line, number) in collector.text.lines().map(str::trim).zip(1..) {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let fault =
            |what| malformed("a gettext catalogue", format_args!("line {number} has {what}"));
        let parts = line.strip_suffix('"').and_then(|it| it.split_once('"'));
        let (keyword, quoted) = parts.ok_or_else(|| fault("no string in quotes"))?;
        let string = unescape(quoted).ok_or_else(|| fault("a stray quote or a wrong escape"))?;
        match keyword.trim_end() {
            "" => {}
            keyword if is_keyword(keyword) => fields.push(Field { keyword, strings: Vec::new() }),
            _ => return Err(fault("an unknown keyword")),
        }
        let field = fields.last_mut().ok_or_else(|| fault("a string without a keyword"))?;
        field.strings.push((string, collector.offset_of(quoted)));
    }
    Ok(fields)
}

fn is_keyword(word: &str) -> bool {
    let form = word.strip_prefix("msgstr[").and_then(|it| it.strip_suffix(']'));
    matches!(word, "msgctxt" | "msgid" | "msgid_plural" | "msgstr")
        || form.is_some_and(|it| it.parse::<u8>().is_ok())
}

/// What lies between the quotes of a string of C. Bytes that are given by number must make UTF-8.
fn unescape(quoted: &str) -> Option<String> {
    let mut bytes = Vec::new();
    let mut rest = quoted;
    while let Some(at) = rest.find(['"', '\\']) {
        bytes.extend_from_slice(&rest.as_bytes()[..at]);
        let (byte, after) = escaped_byte(rest[at..].strip_prefix('\\')?)?;
        bytes.push(byte);
        rest = after;
    }
    bytes.extend_from_slice(rest.as_bytes());
    String::from_utf8(bytes).ok()
}

/// The byte that the `text` after a backslash stands for, and what follows that.
fn escaped_byte(text: &str) -> Option<(u8, &str)> {
    const LETTERS: &str = "abtnvfr";
    let first = text.chars().next()?;
    if let Some(index) = LETTERS.find(first) {
        // These are the control codes from 7 on.
        return Some((7 + index as u8, &text[1..]));
    }
    let (digits, radix, most) = match first {
        '"' | '\'' | '?' | '\\' => return Some((first as u8, &text[1..])),
        'x' => (&text[1..], 16, 2),
        _ => (text, 8, 3),
    };
    let len = digits.chars().take(most).take_while(|it| it.is_digit(radix)).count();
    Some((u8::from_str_radix(&digits[..len], radix).ok()?, &digits[len..]))
}
