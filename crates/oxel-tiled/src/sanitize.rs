//! Makes a checked copy of each of a map's XML files for the `tiled` crate, which trusts what it reads.
//!
//! What would make that crate panic, run out of memory or drop tiles without a word is refused
//! here, with its line. What Tiled accepts and the crate does not is rewritten.

use std::fmt::Write;

use quick_xml::escape::escape;
use quick_xml::events::Event;

use crate::budget::{Budget, MAX_DEPTH};
use crate::cell_data::Encoding;
use crate::xml_element::{XmlElement, broken_xml};

/// The bits of a cell that hold its tile's global id, the `gid`. The other three are its flips.
const TILE_ID_MASK: u32 = (1 << 29) - 1;
/// The side, in cells, of the square chunks in which the `tiled` crate stores an infinite layer.
const CHUNK_SIDE: i64 = 16;
const CUT_SHORT: &str = "the file is cut short; save or copy it again";

/// A file that is safe for the `tiled` crate to parse.
pub(crate) struct SanitizedXml {
    pub xml: String,
    /// How many of its objects name a template.
    pub template_uses: u64,
    pub is_template: bool,
}

pub(crate) fn sanitize(bytes: &[u8], budget: &mut Budget) -> Result<SanitizedXml, String> {
    budget.text_bytes.spend(bytes.len() as u64)?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    match text.trim_start().chars().next() {
        Some('{') => return Err("JSON is not supported; save it as .tmx, .tsx or .tx".to_owned()),
        Some('<') if is_malformed => return Err("it is not in UTF-8; save it as that".to_owned()),
        Some('<') if text.rfind('>') < text.rfind('<') => return Err(CUT_SHORT.to_owned()),
        Some('<') => {}
        None => return Err("it is empty; save or copy it again".to_owned()),
        _ => return Err("it is not XML; give a file that Tiled saved".to_owned()),
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut reader = quick_xml::Reader::from_str(&text);
    reader.expand_empty_elements(true);
    let output = SanitizedXml { xml: String::new(), template_uses: 0, is_template: false };
    let mut sanitizer = Sanitizer { output, budget, open: Vec::new(), is_infinite: false, first_gids: Vec::new() };
    match sanitizer.copy_all(&mut reader) {
        Ok(()) => Ok(sanitizer.output),
        Err(cause) => {
            let line = 1 + text.bytes().take(reader.buffer_position()).filter(|&byte| byte == b'\n').count();
            Err(format!("at line {line}, {cause}"))
        }
    }
}

struct Sanitizer<'a> {
    output: SanitizedXml,
    budget: &'a mut Budget,
    /// The elements that have started and not yet ended, from the root inwards.
    open: Vec<XmlElement>,
    is_infinite: bool,
    /// The global id of the first tile of each tileset so far, in ascending order.
    first_gids: Vec<u32>,
}

impl Sanitizer<'_> {
    fn copy_all(&mut self, reader: &mut quick_xml::Reader<&[u8]>) -> Result<(), String> {
        loop {
            match reader.read_event().map_err(broken_xml)? {
                Event::Start(start) => {
                    let element = XmlElement::new(&start)?;
                    let is_ignored = element.is_ignored();
                    let skips_children = is_ignored || element.is_tileset_reference();
                    if !is_ignored {
                        self.enter(element)?;
                    }
                    if skips_children {
                        reader.read_to_end(start.name()).map_err(broken_xml)?;
                    }
                }
                Event::Text(text) => self.add_text(&text.unescape().map_err(broken_xml)?),
                Event::CData(text) => self.add_text(&String::from_utf8_lossy(&text)),
                Event::End(_) => {
                    self.leave()?;
                    if self.open.is_empty() {
                        return Ok(());
                    }
                }
                Event::Eof => return Err(CUT_SHORT.to_owned()),
                _ => {}
            }
        }
    }

    fn enter(&mut self, mut element: XmlElement) -> Result<(), String> {
        self.budget.elements.spend(1)?;
        if self.open.len() == MAX_DEPTH {
            return Err(format!("elements lie more than {MAX_DEPTH} deep in each other; use fewer groups in groups"));
        }
        element.check_numbers()?;
        element.normalize();
        match (self.open.last(), &*element.name) {
            (None, "map") => {
                check_map(&element)?;
                self.is_infinite = element.get("infinite") == Some("1");
            }
            (None, "template") => self.output.is_template = true,
            (Some(_), "tileset") => self.add_tileset(&element)?,
            (_, "layer" | "imagelayer" | "group") => self.budget.layers.spend(1)?,
            (Some(parent), "objectgroup") if parent.name != "tile" => self.budget.layers.spend(1)?,
            (_, "object") => self.check_object(&element)?,
            (Some(image), "data") if image.name == "image" => {
                return Err("an image inside the file is not supported; save it as a file of its own".to_owned());
            }
            (Some(layer), "data") => {
                let encoding = element.encoding()?;
                if !self.is_infinite {
                    let count = layer.positive_integer("width")? * layer.positive_integer("height")?;
                    self.budget.cells.spend(count as u64)?;
                    element.cells = Some((encoding, count as u64));
                }
            }
            (Some(data), "chunk") => {
                let width = element.positive_integer("width")?;
                let height = element.positive_integer("height")?;
                // `tiled` allocates the whole of each of its own chunks that this one touches.
                let chunks_across =
                    |start: i64, side: i64| (start.rem_euclid(CHUNK_SIDE) + side + CHUNK_SIDE - 1) / CHUNK_SIDE;
                let chunks = chunks_across(element.integer("x")?, width) * chunks_across(element.integer("y")?, height);
                self.budget.cells.spend((chunks * CHUNK_SIDE * CHUNK_SIDE) as u64)?;
                element.cells = Some((data.encoding()?, (width * height) as u64));
            }
            _ => {}
        }
        _ = write!(self.output.xml, "<{}", element.name);
        for (name, value) in &element.attributes {
            _ = write!(self.output.xml, " {name}=\"{}\"", escape(value));
        }
        // `tiled` would take the end of a `<tileset source="..">` for the end of the map, and drop all after it.
        if element.is_tileset_reference() {
            self.output.xml.push_str("/>");
        } else {
            self.output.xml.push('>');
            self.open.push(element);
        }
        Ok(())
    }

    fn add_text(&mut self, text: &str) {
        if let Some(element) = self.open.last_mut() {
            element.text.push_str(text);
        }
    }

    fn leave(&mut self) -> Result<(), String> {
        let Some(mut element) = self.open.pop() else { return Ok(()) };
        if let Some((encoding, count)) = element.cells {
            element.text = match encoding {
                Encoding::Csv => element.text.trim().trim_end_matches(',').to_owned(),
                _ => element.text.split_whitespace().collect(),
            };
            encoding.check(&element.text, count, |gid| self.check_tile(gid))?;
        }
        _ = write!(self.output.xml, "{}</{}>", escape(&element.text), element.name);
        Ok(())
    }

    fn add_tileset(&mut self, element: &XmlElement) -> Result<(), String> {
        let least = self.first_gids.last().map_or(1, |&last| i64::from(last));
        match element.integer("firstgid")? {
            first if (least..=TILE_ID_MASK.into()).contains(&first) => self.first_gids.push(first as u32),
            first => {
                return Err(format!("a tileset's `firstgid` of {first} is out of order; save it again from Tiled"));
            }
        }
        Ok(())
    }

    fn check_object(&mut self, element: &XmlElement) -> Result<(), String> {
        if let Some(template) = element.get("template") {
            // If any file but the map could name a template, files could name each other in a cycle.
            if self.open.first().is_none_or(|root| root.name != "map") {
                return Err(format!("a template in a tileset or a template is not supported; detach \"{template}\""));
            }
            self.output.template_uses += 1;
        }
        element.get("gid").and_then(|gid| gid.parse().ok()).map_or(Ok(()), |gid| self.check_tile(gid))
    }

    fn check_tile(&self, gid: u32) -> Result<(), String> {
        let tile = gid & TILE_ID_MASK;
        if tile == 0 || self.first_gids.first().is_some_and(|&first| first <= tile) {
            return Ok(());
        }
        Err(format!("tile {tile} is in no tileset; add its tileset to the map, or erase it"))
    }
}

fn check_map(map: &XmlElement) -> Result<(), String> {
    match map.get("orientation") {
        Some("orthogonal") => map.positive_integer("tilewidth").and(map.positive_integer("tileheight")).map(drop),
        Some(other) => Err(format!("{other:.40} maps are not supported; set the map's Orientation to Orthogonal")),
        None => Err(map.attribute_error("orientation", "\"orthogonal\"")),
    }
}
