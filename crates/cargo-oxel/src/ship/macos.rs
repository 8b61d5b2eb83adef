//! A game for macOS, as an app.

use quick_xml::escape::escape;

use super::bundle::Bundle;
use super::game::Game;
use super::icon::Icon;
use super::licences;
use crate::report::Outcome;

/// The kinds of picture in an .icns file, each with its side.
const ICON_KINDS: [(&[u8; 4], u32); 5] = [(b"ic11", 32), (b"ic12", 64), (b"ic07", 128), (b"ic08", 256), (b"ic09", 512)];

/// Of four bytes each, they stay within the 255 of a file's name.
const MAX_NAME_LETTERS: usize = 60;

pub fn bundle(game: Game) -> Outcome<Bundle> {
    let contents = format!("{}.app/Contents", app_name(&game));
    let advice =
        "It is not signed, so a Mac refuses it as a download; the manual's page on shipping tells how to sign it.";
    let mut bundle = Bundle { advice: advice.to_owned(), ..Bundle::default() };
    bundle.add(format!("{contents}/Info.plist"), property_list(&game))?;
    bundle.add(format!("{contents}/Resources/icon.icns"), icns(&game.icon)?)?;
    bundle.add(format!("{contents}/Resources/{}", licences::FILE_NAME), game.licences)?;
    bundle.add_program(format!("{contents}/MacOS/{}", game.name), game.program)?;
    bundle.add_all(&format!("{contents}/Resources/"), game.assets)?;
    Ok(bundle)
}

/// The title, without what would make it a path or what some system refuses in a file's name.
fn app_name(game: &Game) -> String {
    let words = game.title.split(['/', '\\', ':', '*', '?', '"', '<', '>', '|', ' ']).filter(|word| !word.is_empty());
    let name: String = words.collect::<Vec<_>>().join(" ").chars().take(MAX_NAME_LETTERS).collect();
    Some(name.trim_matches(['.', ' '])).filter(|name| !name.is_empty()).unwrap_or(&game.name).to_owned()
}

fn property_list(game: &Game) -> String {
    let usual_identifier =
        || format!("oxel.{}", game.name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-"));
    let identifier = game.identifier.clone().unwrap_or_else(usual_identifier);
    let version = format!("{}.{}.{}", game.version.major, game.version.minor, game.version.patch);
    let strings = [
        ("CFBundleDisplayName", &*game.title),
        ("CFBundleExecutable", &game.name),
        ("CFBundleIconFile", "icon.icns"),
        ("CFBundleIdentifier", &identifier),
        ("CFBundleInfoDictionaryVersion", "6.0"),
        ("CFBundleName", &game.title),
        ("CFBundlePackageType", "APPL"),
        ("CFBundleShortVersionString", &version),
        ("CFBundleVersion", &version),
        ("LSApplicationCategoryType", "public.app-category.games"),
    ];
    let entries = strings.map(|(key, text)| format!("  <key>{key}</key><string>{}</string>\n", escape(text))).concat();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\">\n<dict>\n\
         {entries}  <key>NSHighResolutionCapable</key><true/>\n</dict>\n</plist>\n"
    )
}

fn icns(icon: &Icon) -> Outcome<Vec<u8>> {
    let chunk = |kind: &[u8; 4], body: Vec<u8>| [&kind[..], &(body.len() as u32 + 8).to_be_bytes(), &body].concat();
    let pictures: Outcome<Vec<_>> = ICON_KINDS.iter().map(|&(kind, side)| Ok(chunk(kind, icon.png(side)?))).collect();
    Ok(chunk(b"icns", pictures?.concat()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_app_has_each_file_in_its_place() {
        let bundle = bundle(Game::sample("Hop: A/B", vec![7])).unwrap();
        let files =
            ["Info.plist", "MacOS/hop", "Resources/LICENSES.txt", "Resources/assets/a.png", "Resources/icon.icns"];
        assert!(bundle.files.keys().eq(&files.map(|file| format!("Hop A B.app/Contents/{file}"))));
        assert_eq!(bundle.mode("Hop A B.app/Contents/MacOS/hop"), 0o755);
        let icon = &bundle.files["Hop A B.app/Contents/Resources/icon.icns"];
        assert_eq!(icon[..8], [*b"icns", (icon.len() as u32).to_be_bytes()].concat());
    }

    #[test]
    fn a_title_stays_text() {
        for title in ["../../x", "..", "</string><key>A</key> & 'b'", &"🎮".repeat(300)] {
            let game = Game::sample(title, Vec::new());
            let (name, list) = (app_name(&game), property_list(&game));
            assert!(!name.is_empty() && !name.starts_with('.') && !name.contains('/') && name.len() < 250, "{name}");
            let written = list.split_once("CFBundleName</key><string>").unwrap().1.split('<').next().unwrap();
            assert_eq!(quick_xml::escape::unescape(written).unwrap(), title);
        }
    }
}
