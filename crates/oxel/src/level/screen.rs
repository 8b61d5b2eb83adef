//! Copies a map's XML files for the `tiled` crate, which trusts what it reads.
//!
//! What would make that crate panic, run out of memory or drop tiles without a word is refused
//! here, with its line. What Tiled accepts and the crate does not is rewritten.

use std::collections::BTreeMap;
use std::fmt::Write;

use quick_xml::escape::escape;
use quick_xml::events::{BytesStart, Event};

use super::Refusable;
use super::budget::{Budget, MAX_ATTRIBUTES, MAX_DEPTH, MAX_NUMBER, MAX_POLYGON_POINTS};
use super::cell_data::Encoding;

/// The attributes that are positions, sizes or factors, on whichever element.
const MEASURES: [&str; 16] = [
    "x",
    "y",
    "width",
    "height",
    "tilewidth",
    "tileheight",
    "margin",
    "spacing",
    "rotation",
    "opacity",
    "offsetx",
    "offsety",
    "parallaxx",
    "parallaxy",
    "parallaxoriginx",
    "parallaxoriginy",
];
/// The bits of a cell that are not flips.
const TILE_BITS: u32 = (1 << 29) - 1;
/// The side of the squares in which the crate keeps an infinite layer.
const BLOCK: i64 = 16;
const CUT_SHORT: &str = "the file is cut short; save or copy it again";

/// A file, fit to be parsed.
pub(super) struct Screened {
    pub xml: String,
    pub template_uses: u64,
    pub is_template: bool,
}

pub(super) fn screen(bytes: &[u8], budget: &mut Budget) -> Refusable<Screened> {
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
    let copy = Screened { xml: String::new(), template_uses: 0, is_template: false };
    let mut screen = Screen { copy, budget, open: Vec::new(), is_infinite: false, first_tiles: Vec::new() };
    match screen.copy_all(&mut reader) {
        Ok(()) => Ok(screen.copy),
        Err(cause) => {
            let line = 1 + text.bytes().take(reader.buffer_position()).filter(|&byte| byte == b'\n').count();
            Err(format!("at line {line}, {cause}"))
        }
    }
}

struct Screen<'a> {
    copy: Screened,
    budget: &'a mut Budget,
    /// From the root inwards.
    open: Vec<Tag>,
    is_infinite: bool,
    /// The number of the first tile of each tileset so far.
    first_tiles: Vec<u32>,
}

struct Tag {
    name: String,
    attributes: BTreeMap<String, String>,
    text: String,
    /// If its text is cells: how they are written, and how many there must be.
    cells: Option<(Encoding, u64)>,
}

impl Screen<'_> {
    fn copy_all(&mut self, reader: &mut quick_xml::Reader<&[u8]>) -> Refusable {
        loop {
            match reader.read_event().map_err(broken)? {
                Event::Start(start) => {
                    let tag = Tag::new(&start)?;
                    let (is_useless, is_reference) = (tag.is_useless(), tag.is_reference());
                    if !is_useless {
                        self.enter(tag)?;
                    }
                    if is_useless || is_reference {
                        reader.read_to_end(start.name()).map_err(broken)?;
                    }
                }
                Event::Text(text) => self.add_text(&text.unescape().map_err(broken)?),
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

    fn enter(&mut self, mut tag: Tag) -> Refusable {
        self.budget.elements.spend(1)?;
        if self.open.len() == MAX_DEPTH {
            return Err(format!("elements lie more than {MAX_DEPTH} deep in each other; use fewer groups in groups"));
        }
        tag.check_numbers()?;
        tag.mend();
        match (self.open.last(), &*tag.name) {
            (None, "map") => {
                check_orientation(&tag)?;
                self.is_infinite = tag.get("infinite") == Some("1");
            }
            (None, "template") => self.copy.is_template = true,
            (Some(_), "tileset") => self.note_tileset(&tag)?,
            (_, "layer" | "imagelayer" | "group") => self.budget.layers.spend(1)?,
            (Some(parent), "objectgroup") if parent.name != "tile" => self.budget.layers.spend(1)?,
            (_, "object") => self.check_object(&tag)?,
            (Some(image), "data") if image.name == "image" => {
                return Err("an image inside the file is not supported; save it as a file of its own".to_owned());
            }
            (Some(layer), "data") => {
                let encoding = tag.encoding()?;
                if !self.is_infinite {
                    let count = layer.side("width")? * layer.side("height")?;
                    self.budget.cells.spend(count as u64)?;
                    tag.cells = Some((encoding, count as u64));
                }
            }
            (Some(data), "chunk") => {
                let (width, height) = (tag.side("width")?, tag.side("height")?);
                let blocks = |start: i64, side: i64| (start.rem_euclid(BLOCK) + side + BLOCK - 1) / BLOCK;
                let blocks = blocks(tag.whole("x")?, width) * blocks(tag.whole("y")?, height);
                self.budget.cells.spend((blocks * BLOCK * BLOCK) as u64)?;
                tag.cells = Some((data.encoding()?, (width * height) as u64));
            }
            _ => {}
        }
        _ = write!(self.copy.xml, "<{}", tag.name);
        for (name, value) in &tag.attributes {
            _ = write!(self.copy.xml, " {name}=\"{}\"", escape(value));
        }
        // The crate would take a reference's end tag for the map's, and drop all after it.
        if tag.is_reference() {
            self.copy.xml.push_str("/>");
        } else {
            self.copy.xml.push('>');
            self.open.push(tag);
        }
        Ok(())
    }

    fn add_text(&mut self, text: &str) {
        if let Some(tag) = self.open.last_mut() {
            tag.text.push_str(text);
        }
    }

    fn leave(&mut self) -> Refusable {
        let Some(mut tag) = self.open.pop() else { return Ok(()) };
        if let Some((encoding, count)) = tag.cells {
            tag.text = match encoding {
                Encoding::Csv => tag.text.trim().trim_end_matches(',').to_owned(),
                _ => tag.text.split_whitespace().collect(),
            };
            encoding.check(&tag.text, count, |gid| self.check_tile(gid))?;
        }
        _ = write!(self.copy.xml, "{}</{}>", escape(&tag.text), tag.name);
        Ok(())
    }

    fn note_tileset(&mut self, tag: &Tag) -> Refusable {
        let least = self.first_tiles.last().map_or(1, |&last| i64::from(last));
        match tag.whole("firstgid")? {
            first if (least..=TILE_BITS.into()).contains(&first) => self.first_tiles.push(first as u32),
            first => {
                return Err(format!("a tileset's `firstgid` of {first} is out of order; save it again from Tiled"));
            }
        }
        Ok(())
    }

    fn check_object(&mut self, tag: &Tag) -> Refusable {
        if let Some(template) = tag.get("template") {
            // Elsewhere, files could name each other without end.
            if self.open.first().is_none_or(|root| root.name != "map") {
                return Err(format!("a template in a tileset or a template is not supported; detach \"{template}\""));
            }
            self.copy.template_uses += 1;
        }
        tag.get("gid").and_then(|gid| gid.parse().ok()).map_or(Ok(()), |gid| self.check_tile(gid))
    }

    fn check_tile(&self, gid: u32) -> Refusable {
        let tile = gid & TILE_BITS;
        if tile == 0 || self.first_tiles.first().is_some_and(|&first| first <= tile) {
            return Ok(());
        }
        Err(format!("tile {tile} is in no tileset; add its tileset to the map, or erase it"))
    }
}

impl Tag {
    fn new(start: &BytesStart<'_>) -> Refusable<Self> {
        let mut attributes = BTreeMap::new();
        for (index, attribute) in start.attributes().enumerate() {
            if index == MAX_ATTRIBUTES {
                return Err(format!("an element has more than {MAX_ATTRIBUTES} attributes; save it again from Tiled"));
            }
            let attribute = attribute.map_err(broken)?;
            let value = attribute.unescape_value().map_err(broken)?;
            attributes.insert(plain_name(attribute.key.local_name().as_ref())?, value.into_owned());
        }
        Ok(Self { name: plain_name(start.local_name().as_ref())?, attributes, text: String::new(), cells: None })
    }

    fn get(&self, attribute: &str) -> Option<&str> {
        self.attributes.get(attribute).map(String::as_str)
    }

    fn bad(&self, attribute: &str, wanted: &str) -> String {
        let found = self.get(attribute).map_or_else(|| "missing".to_owned(), |value| format!("\"{value:.40}\""));
        format!("the `{attribute}` of a <{}> is {found}; give {wanted}", self.name)
    }

    fn whole(&self, attribute: &str) -> Refusable<i64> {
        self.get(attribute).and_then(|value| value.parse().ok()).ok_or_else(|| self.bad(attribute, "a whole number"))
    }

    fn side(&self, attribute: &str) -> Refusable<i64> {
        self.whole(attribute).and_then(|side| if side > 0 { Ok(side) } else { Err(self.bad(attribute, "1 or more")) })
    }

    fn encoding(&self) -> Refusable<Encoding> {
        Encoding::new(self.get("encoding"), self.get("compression"))
    }

    /// Whether it stands for a tileset in another file.
    fn is_reference(&self) -> bool {
        self.name == "tileset" && self.get("source").is_some()
    }

    /// Whether it means nothing to a game, and the crate might fail on it.
    fn is_useless(&self) -> bool {
        let is_unset_color = self.get("type") == Some("color") && self.get("value") == Some("");
        match &*self.name {
            "wangsets" => true,
            "property" | "item" => is_unset_color,
            "image" => self.get("source") == Some(""),
            _ => false,
        }
    }

    fn check_numbers(&self) -> Refusable {
        let fits = |text: &str| text.parse::<f32>().is_ok_and(|number| number.abs() <= MAX_NUMBER);
        if let Some(name) = MEASURES.into_iter().find(|name| self.get(name).is_some_and(|value| !fits(value))) {
            return Err(self.bad(name, "a number such as 1.5, within ±1e7"));
        }
        let points = self.get("points").unwrap_or_default().split_whitespace();
        if self.name == "polygon" && points.clone().count() > MAX_POLYGON_POINTS {
            return Err(format!("a polygon has more than {MAX_POLYGON_POINTS} points; split it, or use a polyline"));
        }
        if !points.flat_map(|point| point.split(',')).all(fits) {
            return Err(self.bad("points", "pairs such as 1.5,2 within ±1e7"));
        }
        Ok(())
    }

    fn mend(&mut self) {
        let attributes = &mut self.attributes;
        for (name, value) in attributes.iter_mut() {
            match &**name {
                "source" | "template" => *value = value.replace('\\', "/"),
                "points" => *value = value.split_whitespace().collect::<Vec<_>>().join(" "),
                _ => {}
            }
        }
        attributes.retain(|name, value| name != "compression" || !value.is_empty());
        // Tiled 1.9 wrote `class`, which the crate lets a template's class override.
        if let Some(class) = attributes.remove("class") {
            attributes.entry("type".to_owned()).or_insert(class);
        }
        // The crate allocates by a tileset's count, and wants what old files lack. The images tell all of it.
        attributes.remove("tilecount");
        let zeros: &[&str] = match &*self.name {
            "tileset" if !attributes.contains_key("source") => &["tilecount", "columns"],
            "image" => &["width", "height"],
            _ => &[],
        };
        for &name in zeros {
            attributes.entry(name.to_owned()).or_insert_with(|| "0".to_owned());
        }
    }
}

fn check_orientation(map: &Tag) -> Refusable {
    match map.get("orientation") {
        Some("orthogonal") => map.side("tilewidth").and(map.side("tileheight")).map(drop),
        Some(other) => Err(format!("{other:.40} maps are not supported; set the map's Orientation to Orthogonal")),
        None => Err(map.bad("orientation", "\"orthogonal\"")),
    }
}

/// A name that reads back as itself, so that the crate sees just what was checked.
fn plain_name(name: &[u8]) -> Refusable<String> {
    let name = String::from_utf8_lossy(name);
    if name.is_empty() || !name.chars().all(|letter| letter.is_alphanumeric() || "_-.".contains(letter)) {
        return Err(broken(format_args!("\"{name:.40}\" is no name")));
    }
    Ok(name.into_owned())
}

fn broken(cause: impl std::fmt::Display) -> String {
    format!("the XML is broken ({cause}); mend it, or save it again from Tiled")
}
