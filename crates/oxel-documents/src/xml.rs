//! XML as a tree of elements.

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

/// The most elements in one file. docs/limits.md lists these limits.
pub const MAX_ELEMENTS: usize = 1 << 20;
const MAX_DEPTH: usize = 40;
const MAX_ATTRIBUTES: usize = 64;

const CUT_SHORT: &str = "the file is cut short; save or copy it again";

/// An element with all that is in it.
#[derive(Clone, Debug, Default)]
pub struct Element {
    /// Without any namespace.
    pub name: String,
    /// Each name with its value.
    pub attributes: Vec<(String, String)>,
    /// In the order of the file.
    pub children: Vec<Element>,
    /// All its own text, joined.
    pub text: String,
    /// The numbers of the `<tile>`s in a `<data>` or a `<chunk>`. A map has too many of those to keep as elements.
    pub cells: Vec<u32>,
    /// Where it starts, from 1. It is 0 for an element that was not read from XML.
    pub line: usize,
}

impl Element {
    /// The value of an attribute.
    pub fn get(&self, attribute: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| name == attribute).map(|(_, value)| &**value)
    }

    /// Its children of one name.
    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// Its first child of one name.
    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// How many elements it and those in it are.
    pub fn count(&self) -> usize {
        1 + self.children.iter().map(Self::count).sum::<usize>()
    }

    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        if text.rfind('>') < text.rfind('<') {
            return Err(CUT_SHORT.to_owned());
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut builder = TreeBuilder { open: Vec::new(), elements: 0, line: 1 };
        builder.build(&text).map_err(|cause| format!("at line {}, {cause}", builder.line))
    }
}

struct TreeBuilder {
    /// The elements that have started and not yet ended, from the root inwards.
    open: Vec<Element>,
    elements: usize,
    line: usize,
}

impl TreeBuilder {
    fn build(&mut self, text: &str) -> Result<Element, String> {
        let mut reader = quick_xml::Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        loop {
            let start = reader.buffer_position() as usize;
            match reader.read_event().map_err(broken)? {
                Event::Start(tag) => self.enter(&tag)?,
                Event::Text(part) => self.add_text(&String::from_utf8_lossy(&part)),
                Event::CData(part) => self.add_text(&String::from_utf8_lossy(&part)),
                Event::GeneralRef(name) => self.add_text(&unescaped(&[b"&", &*name, b";"].concat())?),
                Event::End(_) => {
                    if let Some(root) = self.leave()? {
                        return Ok(root);
                    }
                }
                Event::Eof => return Err(CUT_SHORT.to_owned()),
                _ => {}
            }
            let read = text.as_bytes().get(start..reader.buffer_position() as usize).unwrap_or_default();
            self.line += read.iter().filter(|&&byte| byte == b'\n').count();
        }
    }

    fn enter(&mut self, tag: &BytesStart<'_>) -> Result<(), String> {
        if self.open.len() == MAX_DEPTH {
            return Err(format!("elements lie more than {MAX_DEPTH} deep in each other; use fewer groups in groups"));
        }
        let name = String::from_utf8_lossy(tag.local_name().as_ref()).into_owned();
        let mut element = Element { name, line: self.line, ..Element::default() };
        for attribute in tag.attributes() {
            if element.attributes.len() == MAX_ATTRIBUTES {
                return Err(format!("an element has more than {MAX_ATTRIBUTES} attributes; save it again"));
            }
            let attribute = attribute.map_err(broken)?;
            let name = String::from_utf8_lossy(attribute.key.local_name().as_ref()).into_owned();
            element.attributes.push((name, unescaped(&attribute.value)?));
        }
        self.open.push(element);
        Ok(())
    }

    fn add_text(&mut self, text: &str) {
        if let Some(element) = self.open.last_mut() {
            element.text.push_str(text);
        }
    }

    /// Gives the root when that ends.
    fn leave(&mut self) -> Result<Option<Element>, String> {
        let element = self.open.pop().ok_or_else(|| broken("a tag ends that has not begun"))?;
        let Some(parent) = self.open.last_mut() else { return Ok(Some(element)) };
        if element.name == "tile" && matches!(&*parent.name, "data" | "chunk") {
            let gid = element.get("gid").unwrap_or("0");
            parent.cells.push(gid.parse().map_err(|_| format!("\"{gid:.20}\" is no tile's number; save it again"))?);
            return Ok(None);
        }
        self.elements += 1;
        if self.elements == MAX_ELEMENTS {
            return Err(format!("it has more than {MAX_ELEMENTS} elements; split it into several files"));
        }
        parent.children.push(element);
        Ok(None)
    }
}

fn unescaped(bytes: &[u8]) -> Result<String, String> {
    Ok(unescape(&String::from_utf8_lossy(bytes)).map_err(broken)?.into_owned())
}

fn broken(cause: impl std::fmt::Display) -> String {
    format!("the XML is broken ({cause}); mend it, or save it again")
}
