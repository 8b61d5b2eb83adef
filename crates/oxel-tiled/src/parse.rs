//! Runs the `tiled` crate's parser on a map, and sanitizes each file before the parser sees it.

use std::io::{self, Cursor};
use std::path::Path;

use crate::budget::Budget;
use crate::files::{ReadFile, unusable_file};
use crate::sanitize::sanitize;

pub(crate) fn parse(bytes: &[u8], read_file: ReadFile<'_>, budget: &mut Budget) -> Result<tiled::Map, String> {
    let map = sanitize(bytes, budget)?;
    let reader = SanitizingReader {
        map_xml: Some(map.xml),
        template_uses: map.template_uses,
        largest_template_bytes: 0,
        read_file,
        budget,
    };
    // `tiled` joins each path in a map to the map's folder. This name has no folder, so the paths stay relative.
    tiled::Loader::with_reader(reader).load_tmx_map("map").map_err(|error| match error {
        tiled::Error::ResourceLoadingError { err, .. } => err.to_string(),
        other => format!("it or a file that it names is not as Tiled writes it ({other}); save it again from Tiled"),
    })
}

/// Gives the `tiled` crate first the map, and then each tileset and template that it asks for.
struct SanitizingReader<'a> {
    /// Taken by the first read.
    map_xml: Option<String>,
    template_uses: u64,
    largest_template_bytes: u64,
    read_file: ReadFile<'a>,
    budget: &'a mut Budget,
}

impl tiled::ResourceReader for SanitizingReader<'_> {
    type Resource = Cursor<String>;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Self::Resource> {
        if let Some(xml) = self.map_xml.take() {
            return Ok(Cursor::new(xml));
        }
        let unusable = |cause| io::Error::other(unusable_file("file", path, cause));
        let bytes = (self.read_file)("file", path).map_err(io::Error::other)?;
        let file = sanitize(&bytes, self.budget).map_err(unusable)?;
        if file.is_template {
            // Every use of a template copies its properties and points. Uses are not counted by
            // template, so each is charged the size of the largest template so far.
            let growth = (file.xml.len() as u64).saturating_sub(self.largest_template_bytes);
            self.largest_template_bytes += growth;
            self.budget.text_bytes.spend(growth * self.template_uses).map_err(unusable)?;
        }
        Ok(Cursor::new(file.xml))
    }
}
