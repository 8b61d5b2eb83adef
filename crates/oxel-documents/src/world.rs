//! Tiled's worlds, which say where several maps lie.

use regex_lite::{Captures, Regex};

use crate::Json;

const MAX_MAPS: usize = 1 << 16;
const MAX_PATTERNS: usize = 64;
const MAX_NUMBER: f64 = 1e7;

/// One map of a world.
pub struct WorldEntry {
    /// Its path from the world's folder.
    pub file: String,
    /// Where its origin is, in pixels.
    pub position: [f32; 2],
    /// In pixels. Old versions of Tiled leave it out.
    pub size: Option<[f32; 2]>,
}

/// The maps that a world lists, and then those that its patterns find among the `files` in its folder.
pub fn world_entries(world: &Json, files: &[String]) -> Result<Vec<WorldEntry>, String> {
    let [maps, patterns] = [world.get("maps"), world.get("patterns")];
    if *maps == Json::Null && *patterns == Json::Null {
        return Err("it has neither `maps` nor `patterns`; give a .world file that Tiled saved".to_owned());
    }
    if patterns.items().len() > MAX_PATTERNS {
        return Err(format!("it has more than {MAX_PATTERNS} patterns; list its maps instead"));
    }
    let mut entries = maps.items().iter().map(listed_entry).collect::<Result<Vec<_>, _>>()?;
    for pattern in patterns.items() {
        entries.extend(matching_entries(pattern, files)?);
    }
    if entries.len() > MAX_MAPS {
        return Err(format!("it has more than {MAX_MAPS} maps; split it into several"));
    }
    Ok(entries)
}

fn listed_entry(map: &Json) -> Result<WorldEntry, String> {
    let file = map.get("fileName").text().ok_or("one of its maps has no `fileName`; save it again from Tiled")?;
    let size = Some(pair(map, ["width", "height"], [0.0; 2])?).filter(|size| size[0] > 0.0 && size[1] > 0.0);
    Ok(WorldEntry { file: file.to_owned(), position: pair(map, ["x", "y"], [0.0; 2])?, size })
}

fn matching_entries(pattern: &Json, files: &[String]) -> Result<Vec<WorldEntry>, String> {
    let text = pattern.get("regexp").text().unwrap_or_default();
    let unusable = |cause: &dyn std::fmt::Display| {
        format!("the pattern \"{text:.80}\" cannot be used ({cause}); mend it, or list the maps instead")
    };
    let regex = Regex::new(text).map_err(|cause| unusable(&cause))?;
    if regex.captures_len() != 3 {
        return Err(unusable(&"it must capture two numbers"));
    }
    let step = pair(pattern, ["multiplierX", "multiplierY"], [1.0; 2])?;
    let offset = pair(pattern, ["offsetX", "offsetY"], [0.0; 2])?;
    let size = Some(pair(pattern, ["mapWidth", "mapHeight"], step.map(f32::abs))?);
    let entry = |(file, found): (&String, Captures<'_>)| {
        let index = |axis: usize| found.get(axis + 1).and_then(|digits| digits.as_str().parse::<i32>().ok());
        let position = [0, 1].map(|axis| index(axis).unwrap_or(0) as f32 * step[axis] + offset[axis]);
        if position.iter().any(|&place| f64::from(place.abs()) > MAX_NUMBER) {
            return Err(unusable(&format_args!("it puts \"{file}\" at {position:?}, past ±1e7")));
        }
        Ok(WorldEntry { file: file.clone(), position, size })
    };
    // Tiled skips hidden files too, such as an editor's swap file.
    let shown = files.iter().filter(|file| !file.starts_with('.'));
    shown.filter_map(|file| Some((file, regex.captures(file)?))).map(entry).collect()
}

fn pair(object: &Json, keys: [&str; 2], defaults: [f32; 2]) -> Result<[f32; 2], String> {
    let [x, y] = [0, 1].map(|axis| match object.get(keys[axis]) {
        Json::Null => Ok(defaults[axis]),
        &Json::Number(number) if number.abs() <= MAX_NUMBER => Ok(number as f32),
        _ => Err(format!("a `{}` in it is no number within ±1e7; give one", keys[axis])),
    });
    Ok([x?, y?])
}
