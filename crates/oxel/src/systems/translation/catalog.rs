//! The strings of each language, and which language is spoken.

use std::panic::Location;
use std::rc::Rc;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};
use fluent_langneg::{NegotiationStrategy, negotiate_languages};
use oxel_reactive::{Scope, Signal, create_signal};
use unic_langid::LanguageIdentifier;

use crate::assets::file::unusable;
use crate::base::error::{Error, ErrorKind, Origin};
use crate::base::outside::{fact, look_again_later};
use crate::base::warnings::warn;
use crate::world::resources::resource;
use crate::world::runtime::{try_with_runtime, with_resource};

/// Embeds a file of strings in [Fluent](https://projectfluent.org)'s format for each language, for `<Game translations>`:
/// `translations! { "en" => "assets/en.ftl", "de" => "assets/de.ftl" }`.
///
/// The first language stands in for the others where they lack a string. A path starts at the folder of the game's
/// `Cargo.toml`, and a missing file is a compile error.
#[macro_export]
macro_rules! translations {
    ($($language:literal => $path:literal),+ $(,)?) => {
        $crate::Translations::new(&[
            $(($language, $path, ::core::include_bytes!(::core::concat!(::core::env!("CARGO_MANIFEST_DIR"), "/", $path)))),+
        ])
    };
}

/// A game's strings in all its languages. Make them with [`translations!`](crate::translations).
#[derive(Clone, Debug)]
pub struct Translations {
    embedded: &'static [(&'static str, &'static str, &'static [u8])],
    added: Vec<(String, String, Vec<u8>)>,
}

impl Translations {
    /// From the tag of each language, such as `"pt-BR"`, what messages call its file, and that file's contents.
    #[doc(hidden)]
    pub const fn new(files: &'static [(&'static str, &'static str, &'static [u8])]) -> Self {
        Self { embedded: files, added: Vec::new() }
    }

    /// Adds a file that was read at run time, as by [`load_bytes`](crate::load_bytes). A language may have several, and
    /// a string in a later one wins.
    #[must_use]
    pub fn with(mut self, language: &str, name: &str, bytes: &[u8]) -> Self {
        self.added.push((language.to_owned(), name.to_owned(), bytes.to_vec()));
        self
    }

    /// Gives them to the current game, which starts in the player's language.
    pub(crate) fn install(self) -> Result<(), Error> {
        let added = self.added.iter().map(|(tag, name, bytes)| (&**tag, &**name, &**bytes));
        let mut languages: Vec<Language> = Vec::new();
        for (tag, name, bytes) in self.embedded.iter().copied().chain(added) {
            let index = languages.iter().position(|known| known.tag == tag).unwrap_or(languages.len());
            if index == languages.len() {
                languages.push(Language::new(tag)?);
            }
            languages[index].bundle.add_resource_overriding(parse(name, bytes)?);
        }
        let first = languages.first().map(|language| language.tag.clone());
        with_resource(|catalog: &mut Catalog| catalog.languages = languages.into());
        use_language().set(first.unwrap_or_default());
        look_again_later(take_players_language);
        Ok(())
    }
}

/// The tag of the language that [`tr!`](crate::tr) speaks, such as `"de"`. Set it to change that.
///
/// In a window it starts as the one of the game's languages that suits the player's system best, and otherwise as the
/// first.
#[track_caller]
pub fn use_language() -> Signal<String> {
    with_resource(|catalog: &mut Catalog| catalog.language)
}

struct Catalog {
    languages: Rc<[Language]>,
    language: Signal<String>,
}

resource!(Catalog);

impl Default for Catalog {
    fn default() -> Self {
        Self { languages: Rc::default(), language: Scope::fallback().run(|| create_signal(String::new())) }
    }
}

struct Language {
    tag: String,
    id: LanguageIdentifier,
    bundle: FluentBundle<FluentResource>,
}

impl AsRef<LanguageIdentifier> for Language {
    fn as_ref(&self) -> &LanguageIdentifier {
        &self.id
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.tag == other.tag
    }
}

impl Language {
    fn new(tag: &str) -> Result<Self, Error> {
        let refuse = |_| {
            Error::new(ErrorKind::BadValue, format!("{tag:?} is no language; give a tag such as \"de\" or \"pt-BR\""))
        };
        let id: LanguageIdentifier = tag.parse().map_err(refuse)?;
        let mut bundle = FluentBundle::new(vec![id.clone()]);
        // The marks would count as letters, and most fonts for games have no glyph for them.
        bundle.set_use_isolating(false);
        _ = bundle.add_builtins();
        Ok(Self { tag: tag.to_owned(), id, bundle })
    }

    /// `None` if it lacks the string.
    fn format(&self, id: &str, arguments: &FluentArgs<'_>, origin: Origin) -> Option<String> {
        let pattern = match id.split_once('.') {
            Some((id, attribute)) => self.bundle.get_message(id)?.get_attribute(attribute)?.value(),
            None => self.bundle.get_message(id)?.value()?,
        };
        let mut errors = Vec::new();
        let text = self.bundle.format_pattern(pattern, Some(arguments), &mut errors).into_owned();
        if let Some(error) = errors.first() {
            let remedy = "give `tr!` that argument, or mend the string";
            warn(origin, format!("the string {id:?} in {:?} is not whole: {error}; {remedy} (at {origin})", self.tag));
        }
        Some(text)
    }
}

fn parse(name: &str, bytes: &[u8]) -> Result<FluentResource, Error> {
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(bytes);
    if has_errors {
        return Err(unusable("translation", name, "it is not in UTF-8; save it as that"));
    }
    FluentResource::try_new(text.replace("\r\n", "\n").replace('\r', "\n")).map_err(|(resource, errors)| {
        let start = errors.first().and_then(|error| error.slice.clone()).map_or(0, |entry| entry.start);
        let (before, entry) = resource.source().split_at_checked(start).unwrap_or_default();
        let (line, words) = (before.matches('\n').count() + 1, entry.lines().next().unwrap_or_default());
        let cause = errors.first().map(|error| error.kind.to_string()).unwrap_or_default();
        unusable(
            "translation",
            name,
            format_args!("line {line}, \"{words:.60}\", is not in Fluent's format ({cause}); mend that"),
        )
    })
}

/// Those that suit some tags, the best first.
fn matching<'a>(languages: &'a [Language], tags: &str) -> Vec<&'a Language> {
    let wanted: Vec<LanguageIdentifier> = tags.split(',').filter_map(|tag| tag.parse().ok()).collect();
    negotiate_languages(&wanted, languages, None, NegotiationStrategy::Filtering)
}

/// Says whether that is another than the game has spoken so far. A language that the game has set itself stays.
fn take_players_language() -> bool {
    let (languages, language) = with_resource(|catalog: &mut Catalog| (catalog.languages.clone(), catalog.language));
    let preferred = fact("language", "", || {
        #[cfg(feature = "window")]
        if crate::base::outside::is_in_window() {
            return Some(oxel_platform::languages().join(","));
        }
        None
    });
    let is_untouched = |first: &Language| first.tag == language.peek();
    let best = preferred.filter(|_| languages.first().is_some_and(is_untouched));
    let best = best.and_then(|tags| Some(matching(&languages, &tags).first()?.tag.clone()));
    best.filter(|best| *best != language.peek()).map(|best| language.set(best)).is_some()
}

/// A string in the language of now, which this follows.
pub(super) fn translate(id: &str, arguments: &FluentArgs<'_>, origin: Origin) -> String {
    let catalog = try_with_runtime(|runtime| {
        let catalog: &Catalog = runtime.resources.get();
        (catalog.languages.clone(), catalog.language)
    });
    let Some((languages, language)) = catalog.filter(|(languages, _)| !languages.is_empty()) else {
        warn(
            Location::caller(),
            "`tr!` has no strings, so it gives their ids; give `<Game>` `translations`".to_owned(),
        );
        return id.to_owned();
    };
    let tag = language.get();
    let own = matching(&languages, &tag).into_iter().find_map(|language| language.format(id, arguments, origin));
    own.unwrap_or_else(|| {
        let fallback = languages[0].format(id, arguments, origin);
        let shown = if fallback.is_some() { format!("that of {:?}", languages[0].tag) } else { "its id".to_owned() };
        warn(
            origin,
            format!("{tag:?} has no string {id:?}, so {shown} shows; add it to that language's file (at {origin})"),
        );
        fallback.unwrap_or_else(|| id.to_owned())
    })
}
