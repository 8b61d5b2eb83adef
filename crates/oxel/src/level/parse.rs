//! Has the `tiled` crate parse a map, with each of its files screened first.

use std::io::{self, Cursor};
use std::path::Path;

use super::Refusable;
use super::budget::Budget;
use super::screen::screen;
use crate::assets::{Source, unusable};

pub(super) fn parse(bytes: &[u8], source: &Source, budget: &mut Budget) -> Refusable<tiled::Map> {
    let map = screen(bytes, budget)?;
    let files = Files { map: Some(map.xml), template_uses: map.template_uses, largest_template: 0, source, budget };
    // With no folder in this path, those that the crate asks for start at the map's.
    tiled::Loader::with_reader(files).load_tmx_map("map").map_err(|error| match error {
        tiled::Error::ResourceLoadingError { err, .. } => err.to_string(),
        other => format!("it or a file that it names is not as Tiled writes it ({other}); save it again from Tiled"),
    })
}

/// Gives the crate first the map, and then each tileset and template that it asks for.
struct Files<'a> {
    map: Option<String>,
    template_uses: u64,
    largest_template: u64,
    source: &'a Source,
    budget: &'a mut Budget,
}

impl tiled::ResourceReader for Files<'_> {
    type Resource = Cursor<String>;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Self::Resource> {
        if let Some(map) = self.map.take() {
            return Ok(Cursor::new(map));
        }
        let refuse = |cause| io::Error::other(unusable("file", &path.to_string_lossy(), cause));
        let file =
            screen(&self.source.read_beside("file", path).map_err(io::Error::other)?, self.budget).map_err(refuse)?;
        if file.is_template {
            // Every use of a template copies its properties and points.
            let growth = (file.xml.len() as u64).saturating_sub(self.largest_template);
            self.largest_template += growth;
            self.budget.text_bytes.spend(growth * self.template_uses).map_err(refuse)?;
        }
        Ok(Cursor::new(file.xml))
    }
}
