//! GIMP's `.gpl`, Paint Shop Pro's `.pal`, and lists of hexadecimal colours.

use crate::image::Pixel;
use crate::support::error::{Error, Result};
use crate::support::limits::check_colors;
use crate::support::text;

/// A line that is not blank, and its number.
type Line<'a> = (usize, &'a str);

pub(super) fn parse(bytes: &[u8]) -> Result<Vec<Pixel>> {
    let text = text::decode(bytes)?;
    if text
        .lines()
        .next()
        .is_some_and(|it| it.starts_with(';') && it.to_lowercase().contains("paint.net"))
    {
        return Err(Error::new(
            "it is Paint.NET's, with alpha first",
            "export it as a .gpl, .pal or .hex file",
        ));
    }
    let lines = (1..)
        .zip(text.lines().map(|it| it.trim_matches(|c: char| c.is_whitespace() || c == '\x1a')));
    let mut lines = lines.filter(|(_, line)| !line.is_empty()).peekable();
    match lines.next_if(|(_, line)| line.starts_with("GIMP Palette") || *line == "JASC-PAL") {
        Some((_, "JASC-PAL")) => jasc(lines),
        Some(_) => gimp(lines),
        None => colors(
            lines.filter(|(_, line)| !is_comment(line)),
            "a colour such as ff8800",
            hexadecimal,
        ),
    }
}

fn gimp<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Result<Vec<Pixel>> {
    let value = |line: &'a str, key: &str| {
        Some(line.strip_prefix(key)?.trim_start().strip_prefix(':')?.trim())
    };
    // Otherwise a fourth number is the colour's name.
    let has_alpha = lines.clone().any(|(_, line)| value(line, "Channels") == Some("RGBA"));
    let is_header =
        |line| ["Name", "Columns", "Channels"].iter().any(|key| value(line, key).is_some());
    let lines = lines.filter(|&(_, line)| !line.starts_with('#') && !is_header(line));
    colors(lines, LEVELS, |line| {
        levels(line.split_whitespace().take(if has_alpha { 4 } else { 3 }))
    })
}

fn jasc<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Pixel>> {
    let (number, count) = lines.nth(1).unwrap_or((3, ""));
    let count: usize =
        count.parse().map_err(|_| unexpected((number, count), "the number of colours"))?;
    let colors = colors(lines, LEVELS, |line| levels(line.split_whitespace()))?;
    if colors.len() != count {
        let cause = format!("line {number}: it promises {count} colours, but has {}", colors.len());
        return Err(Error::new(cause, "correct the number, or export the palette again"));
    }
    Ok(colors)
}

const LEVELS: &str = "red, green and blue from 0 to 255";

fn colors<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    what: &str,
    color: impl Fn(&str) -> Option<Pixel>,
) -> Result<Vec<Pixel>> {
    let mut colors = Vec::new();
    for line in lines {
        colors.push(color(line.1).ok_or_else(|| unexpected(line, what))?);
        check_colors(colors.len())?;
    }
    Ok(colors)
}

fn levels<'a>(words: impl Iterator<Item = &'a str>) -> Option<Pixel> {
    match words.map(|it| it.parse().ok()).collect::<Option<Vec<u8>>>()?[..] {
        [r, g, b] => Some([r, g, b, 255]),
        [r, g, b, a] => Some([r, g, b, a]),
        _ => None,
    }
}

/// `rrggbb` or `rrggbbaa`, after any `#` or `0x` and before any comment.
fn hexadecimal(line: &str) -> Option<Pixel> {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let digits = word.strip_prefix('#').or(word.strip_prefix("0x")).unwrap_or(word);
    let is_alone = rest.is_empty() || is_comment(rest.trim_start());
    let number =
        u32::from_str_radix(digits, 16).ok().filter(|_| is_alone && !digits.starts_with('+'))?;
    match digits.len() {
        6 => Some((number << 8 | 255).to_be_bytes()),
        8 => Some(number.to_be_bytes()),
        _ => None,
    }
}

fn is_comment(line: &str) -> bool {
    line == "#" || [";", "//", "# "].iter().any(|start| line.starts_with(start))
}

fn unexpected((number, line): Line<'_>, what: &str) -> Error {
    let found = String::from_iter(line.chars().take(40));
    let help = "a palette is a .gpl, .pal, .hex or Aseprite file, or an indexed PNG";
    Error::new(format!("line {number}: expected {what}, but found {found:?}"), help)
}
