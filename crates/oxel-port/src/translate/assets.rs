//! Pictures and sounds, which a port embeds.

use base64::Engine;

use super::state::{Outcome, Translator, problem};
use super::ty::{Text, Ty};
use super::value::Value;
use crate::media::Media;
use crate::paths::beside;
use crate::project::program::EMBEDDED;
use crate::rust;
use crate::syntax::ast::{Expr, Site};

impl Translator<'_> {
    pub fn load(&mut self, address: &Expr, media: Media) -> Outcome {
        let ty = Ty::api(&rust::camel(media.name()));
        let Some(fixed) = self.peek(address).text().cloned() else {
            self.output.lookups.extend(self.peeking.is_none().then_some(media));
            let path = self.expression_as(address, &Ty::Text(Text::Borrowed))?;
            return Ok(path.wrap(&format!("crate::{EMBEDDED}::{}_at", media.name()), ty));
        };
        let copy = match fixed.strip_prefix("data:") {
            Some(data) => self.decode(data, media, address.site)?,
            None => self.copy_of(&fixed, media, address.site)?,
        };
        Ok(Value::constant(format!("{}!({})", media.name(), rust::string(&copy)), ty))
    }

    fn copy_of(&self, address: &str, media: Media, site: Site) -> Outcome<String> {
        let path = address.split(['?', '#']).next().unwrap_or(address).replace("%20", " ");
        // A page finds it in its own folder or in `public`.
        let places = ["", "public/", &self.program.files[site.module].path]
            .map(|from| beside(from, path.trim_start_matches('/')));
        let find = |place: &String| {
            self.program
                .assets
                .get_key_value(place)
                .or_else(|| self.program.assets.iter().find(|(own, _)| own.eq_ignore_ascii_case(place)))
        };
        match places.iter().flatten().find_map(find) {
            Some((own, copy)) if Media::of(own) == Some(media) => Ok(copy.clone()),
            Some(_) => problem(
                site,
                format!("{address:?} is of a kind that Oxel does not load; convert it to {}", media.formats()),
            ),
            None => problem(
                site,
                format!(
                    "there is no file {address:?} in the project; put it into `assets`, and name it in `{}!`",
                    media.name()
                ),
            ),
        }
    }

    /// The path in the port of what a `data:` address holds.
    fn decode(&mut self, data: &str, media: Media, site: Site) -> Outcome<String> {
        let (kind, encoded) = data.split_once(";base64,").unwrap_or_default();
        let extension = kind.rsplit('/').next().unwrap_or_default().trim_start_matches("x-").replace("mpeg", "mp3");
        let bytes = base64::engine::general_purpose::STANDARD
            .decode(encoded)
            .ok()
            .filter(|_| Media::of(&format!(".{extension}")) == Some(media));
        let Some(bytes) = bytes.filter(|_| extension.chars().all(char::is_alphanumeric)) else {
            return problem(site, format!("this `data:` address is not ported; save it as a {} file", media.formats()));
        };
        let known = self.output.decoded.iter().find(|(_, known)| **known == bytes).map(|(path, _)| path.clone());
        let path = known.unwrap_or_else(|| format!("assets/from-data/{}.{extension}", self.output.decoded.len() + 1));
        self.output.decoded.insert(path.clone(), bytes);
        Ok(path)
    }

    /// The functions that find a file by a path which the game works out.
    pub fn lookups(&self) -> String {
        let function = |&media: &Media| {
            let (name, ty) = (media.name(), rust::camel(media.name()));
            let files = self.program.assets.iter().filter(|(path, _)| Media::of(path) == Some(media));
            let arms: std::collections::BTreeMap<_, _> =
                files.map(|(path, copy)| (path.strip_prefix("public/").unwrap_or(path), copy)).collect();
            let arms: String = arms
                .iter()
                .map(|(path, copy)| format!("{} => {name}!({}),\n", rust::string(path), rust::string(copy)))
                .collect();
            let missing = format!("panic!(\"there is no {name} at {{path:?}}; add it here\")");
            let body = if arms.is_empty() {
                missing
            } else {
                format!("match path.trim_start_matches(['.', '/']) {{\n{arms}_ => {missing},\n}}")
            };
            format!(
                "/// The {name} that the original loaded from a path.\npub fn {name}_at(path: &str) -> {ty} {{\n{body}\n}}\n\n"
            )
        };
        self.output.lookups.iter().map(function).collect()
    }
}
