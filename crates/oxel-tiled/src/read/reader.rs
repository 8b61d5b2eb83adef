//! What reading one map keeps track of: its files, its limits and its warnings.

use std::borrow::Cow;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use oxel_documents::{Document, Element, path_beside};
use rustc_hash::FxHashMap;

use super::attributes::Attributes;
use super::cell_data;
use super::json::root_element;
use super::properties::{read_classes, read_properties};
use crate::budget::{Budget, MAX_WARNINGS};
use crate::image::Image;
use crate::properties::{Classes, Properties, PropertySet};
use crate::tile::Tile;
use crate::tileset::Tileset;

/// The folder of a map. All paths start there.
pub trait Folder {
    /// The bytes of a file, or a complete error message that calls it a `noun`.
    fn read(&self, noun: &str, path: &Path) -> Result<Cow<'static, [u8]>, String>;

    /// Tiled's project file, if the map has one.
    fn project(&self) -> Option<PathBuf>;
}

/// The object in a template's file.
pub(super) struct Template {
    pub path: PathBuf,
    pub root: Element,
    pub properties: Arc<PropertySet>,
}

pub(super) struct Reader<'a> {
    folder: &'a dyn Folder,
    pub budget: Budget,
    classes: Arc<Classes>,
    pub tilesets: FxHashMap<PathBuf, Arc<Tileset>>,
    templates: FxHashMap<PathBuf, Rc<Template>>,
    /// Each image's index in `images`, by its file and its transparent colour.
    image_files: FxHashMap<(PathBuf, Option<[u8; 3]>), usize>,
    images: Vec<Arc<Image>>,
    /// By the address of an image or of a tile.
    uses: FxHashMap<usize, Use>,
    warnings: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Use {
    Hidden,
    Shown,
}

impl<'a> Reader<'a> {
    pub fn new(folder: &'a dyn Folder) -> Result<Self, String> {
        let classes = folder.project().map(|path| {
            let classes =
                Document::parse_json(&folder.read("project", &path)?).and_then(|json| read_classes(&json, &path));
            classes.map_err(|cause| unusable_file("project", &path, cause))
        });
        let (budget, tilesets, templates, image_files, images, uses, warnings) = Default::default();
        let classes = Arc::new(classes.transpose()?.unwrap_or_default());
        Ok(Self { folder, budget, classes, tilesets, templates, image_files, images, uses, warnings })
    }

    /// Parses a file of either format, whose root must be a `kind` of element.
    pub fn parse(&mut self, bytes: &[u8], kind: &str) -> Result<Element, String> {
        self.budget.text_bytes.spend(bytes.len() as u64)?;
        let root = match Document::parse(bytes)? {
            Document::Xml(root) => root,
            Document::Json(json) => root_element(json, kind),
        };
        if root.name != kind {
            return Err(format!("it is a {:.40}, and not a {kind}; give a {kind} that Tiled saved", root.name));
        }
        self.budget.elements.spend(root.count() as u64)?;
        Ok(root)
    }

    /// Has `read` make something of a tileset or a template, and names the file in any error.
    pub fn read_file<T>(
        &mut self,
        path: &Path,
        kind: &str,
        read: impl FnOnce(&mut Self, Element) -> Result<T, String>,
    ) -> Result<T, String> {
        let bytes = self.folder.read(kind, path)?;
        self.parse(&bytes, kind).and_then(|root| read(self, root)).map_err(|cause| unusable_file(kind, path, cause))
    }

    /// The template that an object of `file` names, if it names one. Its tileset is not read yet.
    pub fn template_of(&mut self, object: &Element, file: &Path) -> Result<Option<Rc<Template>>, String> {
        let Some(path) = object.text("template").map(|name| path_beside(file, name)) else { return Ok(None) };
        if !self.templates.contains_key(&path) {
            let template = self.read_file(&path, "template", |_, root| {
                let object = root.child("object").ok_or("it has no object; save it again from Tiled")?;
                if let Some(inner) = object.text("template") {
                    return Err(format!("a template cannot be made from a template; detach \"{inner}\""));
                }
                Ok(Template { path: path.clone(), properties: Arc::new(read_properties(object, &path)?), root })
            })?;
            self.templates.insert(path.clone(), Rc::new(template));
        }
        Ok(self.templates.get(&path).cloned())
    }

    /// The properties of an element of `file`, then the `inherited` ones, and then the defaults of a `class`.
    pub fn properties(
        &self,
        owner: &Element,
        file: &Path,
        inherited: &[Arc<PropertySet>],
        class: &str,
    ) -> Result<Properties, String> {
        let own = Some(read_properties(owner, file)?).filter(|own| !own.is_empty()).map(Arc::new);
        let sets = own.into_iter().chain(inherited.iter().chain(self.classes.get(class)).cloned()).collect();
        Ok(Properties { sets, classes: self.classes.clone() })
    }

    /// The `<image>` in an element of `file`, if it has one. That its file is missing matters only once it is shown.
    pub fn image_of(&mut self, owner: &Element, file: &Path) -> Result<Option<Arc<Image>>, String> {
        let Some(image) = owner.child("image") else { return Ok(None) };
        let clear = image.color("trans")?.and_then(|color| color.to_bytes().first_chunk().copied());
        let (name, bytes) = if let Some(data) = image.child("data") {
            let bytes = cell_data::bytes(data, data, self.budget.image_bytes.left() + 1)?;
            (format!("{} at line {}", file.display(), image.line).trim().to_owned(), Ok(Cow::Owned(bytes)))
        } else {
            let Some(path) = image.text("source").map(|name| path_beside(file, name)) else { return Ok(None) };
            let index = *self.image_files.entry((path.clone(), clear)).or_insert(self.images.len());
            if let Some(known) = self.images.get(index) {
                return Ok(Some(known.clone()));
            }
            (path.to_string_lossy().into_owned(), self.folder.read("image", &path))
        };
        self.budget.image_bytes.spend(bytes.as_ref().map_or(0, |bytes| bytes.len() as u64))?;
        self.images.push(Arc::new(Image::new(name, bytes, clear)));
        Ok(self.images.last().cloned())
    }

    /// Notes that a layer or an object has an image.
    pub fn use_image(&mut self, image: &Arc<Image>, is_shown: bool) {
        self.note_use(Arc::as_ptr(image).addr(), is_shown);
    }

    /// Likewise for all the images of a tile.
    pub fn use_tile(&mut self, tile: &Arc<Tile>, is_shown: bool) {
        if self.note_use(Arc::as_ptr(tile).addr(), is_shown) {
            tile.frames.iter().for_each(|frame| self.use_image(&frame.image, is_shown));
        }
    }

    /// Says whether that is news.
    fn note_use(&mut self, address: usize, is_shown: bool) -> bool {
        let (before, now) = (self.uses.get(&address).copied(), if is_shown { Use::Shown } else { Use::Hidden });
        self.uses.insert(address, before.unwrap_or(now).max(now));
        before < Some(now)
    }

    pub fn warn(&mut self, warning: String) {
        if self.warnings.len() < MAX_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Decodes the images that are used, once they are known to be within the limit. Gives all warnings.
    pub fn finish(mut self) -> Result<Vec<String>, String> {
        let with_use = |image: Arc<Image>| (self.uses.get(&Arc::as_ptr(&image).addr()).copied(), image);
        let images: Vec<_> = std::mem::take(&mut self.images).into_iter().map(with_use).collect();
        for size in images.iter().filter_map(|(usage, image)| usage.and(image.size)) {
            self.budget.pixels.spend(size.element_product().into())?;
        }
        for (usage, image) in images.iter().filter(|(usage, image)| usage.is_some() || image.size.is_none()) {
            match image.bitmap() {
                Err(cause) if *usage == Some(Use::Shown) => return Err(cause.clone()),
                Err(cause) => self.warn(format!("nothing shows it, but {cause}")),
                Ok(_) => {}
            }
        }
        Ok(self.warnings)
    }
}

/// The message for a file whose contents are at fault, worded as `oxel` words it for any asset.
fn unusable_file(noun: &str, path: &Path, cause: impl Display) -> String {
    format!("the {noun} \"{}\" cannot be used: {cause}", path.to_string_lossy())
}
