//! What the page around a game adds to its look.

use super::files::Files;

pub(crate) struct Page {
    pub title: Option<String>,
    /// What shows where the game draws nothing, as `#rrggbb`. A project without a page has none.
    pub background: Option<String>,
}

impl Page {
    pub fn read(files: &Files) -> Self {
        let text_of = |path| files.text(path).ok();
        let html = files.find("index.html").and_then(text_of).unwrap_or_default();
        let title = between(&html, "<title>", "</title>")
            .map(|title| html_escape::decode_html_entities(title.trim()).into_owned());
        let mut styles: Vec<String> = files.all().filter(|path| path.ends_with(".css")).filter_map(text_of).collect();
        styles.extend(between(&html, "<style>", "</style>").map(str::to_owned));
        // A canvas is transparent, so the nearest thing behind it shows.
        let behind = ["canvas", "#app", "#root", "#game", "body", "html", ":root"];
        let background = behind.iter().find_map(|selector| styles.iter().find_map(|style| background(style, selector)));
        Self {
            title: title.filter(|title| !title.is_empty()),
            background: background.or_else(|| (!html.is_empty()).then(|| "#ffffff".to_owned())),
        }
    }
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

/// The plain colour that the last rule for a selector gives.
fn background(style: &str, selector: &str) -> Option<String> {
    let rules = style.split('}').filter_map(|rule| rule.rsplit_once('{'));
    let matching =
        rules.filter(|(selectors, _)| selectors.split(',').any(|it| it.split_whitespace().last() == Some(selector)));
    let values = matching.flat_map(|(_, body)| body.split(';')).filter_map(|declaration| declaration.split_once(':'));
    let colors = values.filter(|(name, _)| ["background", "background-color"].contains(&name.trim()));
    let color =
        colors.filter_map(|(_, value)| csscolorparser::parse(value.trim_end_matches("!important")).ok()).next_back()?;
    (color.a == 1.0).then(|| color.to_css_hex().to_string())
}
