//! XML's own way to say how it is encoded.

use quick_xml::Reader;
use quick_xml::events::Event;

use crate::support::error::Result;
use crate::support::text;

/// The text, in the encoding of its byte-order mark, or else of its declaration, or else UTF-8.
pub(in crate::import) fn decode(bytes: &[u8]) -> Result<String> {
    if let Ok(Event::Decl(declaration)) = Reader::from_reader(bytes.trim_ascii_start()).read_event()
        && let Some(Ok(label)) = declaration.encoding()
    {
        return text::decode_labelled(bytes, &label);
    }
    text::decode(bytes)
}
