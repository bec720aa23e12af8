//! The text and XML forms, which have the same tags and keys.
//!
//! Their many writers miscount, add keys and leave quotes unescaped, so only what is needed is read.

use quick_xml::events::Event;
use quick_xml::{Reader, XmlVersion};

use super::code_pages::CodePage;
use super::description::{Description, Holds, damaged, fitted};
use crate::import::descriptor::{number, whole, xml};
use crate::support::error::{Error, Result};

/// How many keys BMFont gives a `char`.
const CHAR_KEYS: usize = 10;

#[derive(Default)]
struct Parser {
    font: Description,
    has_common: bool,
    /// The line of the `chars` tag and its count, and how many there have been.
    promised: Option<(usize, i64)>,
    chars: i64,
    pairs: i64,
}

pub(super) fn parse(bytes: &[u8]) -> Result<Description> {
    let text = xml::decode(bytes)?;
    let mut parser = Parser::default();
    if text.trim_start().starts_with('<') {
        parser.read_xml(&text)?;
    } else {
        for (line, content) in (1..).zip(text.lines()) {
            let (tag, rest) =
                content.trim().split_once(char::is_whitespace).unwrap_or((content.trim(), ""));
            parser.add(line, tag, &fields(rest))?;
        }
        parser.check_last_line(&text)?;
    }
    match parser.promised {
        _ if !parser.has_common && text.contains("\"distanceField\"") => Err(distance_field()),
        _ if !parser.has_common => {
            let help = "give a BMFont as text, XML or binary, or a TTF or OTF";
            Err(Error::unsupported("it has no `common` line, so is no BMFont", help))
        }
        // Writers are out by one or two either way.
        Some((line, count)) if count > parser.chars + 2 && parser.font.kerning.is_empty() => {
            Err(damaged(format!(
                "line {line}: it promises {count} glyphs, but ends after {}",
                parser.chars
            )))
        }
        // Many writers promise more kerning than they have, so that count shows nothing.
        _ => Ok(parser.font),
    }
}

fn distance_field() -> Error {
    Error::unsupported(
        "it is a distance-field font, which only a shader can draw",
        "give its TTF or OTF and a `size`, or export it as plain pixels",
    )
}

/// Each `key=value`, where a value in quotes may have spaces, and so may a file's name without them.
fn fields(mut rest: &str) -> Vec<(String, String)> {
    let mut fields = Vec::new();
    while let Some((before, after)) = rest.split_once('=') {
        let key = before.split_whitespace().last().unwrap_or_default();
        let value;
        (value, rest) = match after.trim_start().strip_prefix('"') {
            // It has at least one character if that is a quote, as in `letter="""`.
            Some(quoted) if quoted.starts_with("\"\"") => ("\"", &quoted[2..]),
            Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
            None if key == "file" => {
                let next_key =
                    after.find('=').and_then(|at| after[..at].rfind(char::is_whitespace));
                let (name, rest) = after.split_at(next_key.unwrap_or(after.len()));
                (name.trim(), rest)
            }
            None => after.trim_start().split_once(char::is_whitespace).unwrap_or((after, "")),
        };
        fields.push((key.into(), value.into()));
    }
    fields
}

impl Parser {
    /// Few whole files lack a last line break, and fewer still also lack something that they promise.
    fn check_last_line(&self, text: &str) -> Result<()> {
        let mut lines =
            text.lines().rev().map(|it| (it.split_whitespace().next(), fields(it).len()));
        let has_fewer_keys = matches!((lines.next(), lines.next()), (Some((Some("char"), last)), Some((Some("char"), full))) if last < full.min(CHAR_KEYS));
        let is_short = has_fewer_keys
            || self.pairs == 0 && self.promised.is_some_and(|it| it.1 > self.chars + 1);
        let last_line = text.lines().next_back().unwrap_or_default();
        let is_short = is_short || last_line.starts_with("kernings") && !last_line.ends_with("=0");
        match is_short && !text.ends_with(['\n', '\r']) {
            true => Err(damaged(format!("line {}: the file is cut short", text.lines().count()))),
            false => Ok(()),
        }
    }

    fn read_xml(&mut self, text: &str) -> Result<()> {
        let mut reader = Reader::from_str(text);
        let mut line = 1;
        let mut counted = 0;
        let mut depth = 0;
        loop {
            let event = reader.read_event();
            depth += i64::from(matches!(event, Ok(Event::Start(_))))
                - i64::from(matches!(event, Ok(Event::End(_))));
            let reached = (reader.buffer_position() as usize).clamp(counted, text.len());
            line += text.as_bytes()[counted..reached].iter().filter(|&&byte| byte == b'\n').count();
            counted = reached;
            match event
                .map_err(|error| damaged(format!("line {line}: the XML is malformed: {error}")))?
            {
                Event::Start(element) | Event::Empty(element) => {
                    let mut attributes = element.attributes();
                    let fields = attributes.with_checks(false).flatten().filter_map(|it| {
                        let value = it.normalized_value(XmlVersion::Implicit1_0).ok()?.into();
                        Some((String::from_utf8_lossy(it.key.as_ref()).into(), value))
                    });
                    self.add(
                        line,
                        &String::from_utf8_lossy(element.name().as_ref()),
                        &Vec::from_iter(fields),
                    )?;
                }
                Event::Eof if depth > 0 => {
                    return Err(damaged(format!("line {line}: the file is cut short")));
                }
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    fn add(&mut self, line: usize, tag: &str, fields: &[(String, String)]) -> Result<()> {
        self.add_tag(line, tag, fields).map_err(|error| error.at(format_args!("line {line}")))
    }

    fn add_tag(&mut self, line: usize, tag: &str, fields: &[(String, String)]) -> Result<()> {
        let text = |key: &str| {
            let found = fields.iter().find(|(own, _)| own.eq_ignore_ascii_case(key));
            found
                .map(|(_, value)| value.as_str())
                .ok_or_else(|| damaged(format!("`{tag}` has no `{key}`")))
        };
        let needed = |key| number(key, text(key)?).map(whole);
        let or_zero = |key| if text(key).is_ok() { needed(key) } else { Ok(0) };
        match tag {
            "info" => {
                let says_no = |key| text(key).is_ok_and(|it| it == "0");
                self.font.code_page =
                    text("charset").ok().filter(|_| says_no("unicode")).and_then(CodePage::named);
                self.font.lacks_outline = says_no("outline");
            }
            "distanceField" => return Err(distance_field()),
            "common" => {
                self.font.line_height = fitted("lineHeight", needed("lineHeight")?)?;
                self.font.baseline = fitted("base", or_zero("base")?)?;
                self.font.page_size = [or_zero("scaleW")?, or_zero("scaleH")?];
                self.font.is_packed = or_zero("packed")? != 0;
                self.font.channels = ["redChnl", "greenChnl", "blueChnl", "alphaChnl"]
                    .map(|key| Holds::numbered(needed(key).ok()?));
                self.has_common = true;
            }
            "page" => self.font.add_page(or_zero("id")?, text("file")?.into())?,
            "chars" => self.promised = Some((line, or_zero("count")?)),
            "char" => {
                let [id, x, y, width, height, advance] =
                    ["id", "x", "y", "width", "height", "xadvance"].map(needed);
                let [left, top, page, channels] =
                    ["xoffset", "yoffset", "page", "chnl"].map(or_zero);
                let numbers =
                    [id?, x?, y?, width?, height?, left?, top?, advance?, page?, channels?];
                self.font.add_char(format!("line {line}"), numbers)?;
                self.chars += 1;
            }
            "kerning" => {
                self.font.add_kerning([needed("first")?, needed("second")?, needed("amount")?])?;
                self.pairs += 1;
            }
            _ => {}
        }
        Ok(())
    }
}
