//! The file of a save, which docs/saves.md describes. Every version must stay readable for good.

use serde_core::Serialize;
use serde_core::de::DeserializeOwned;
use serde_ignored::Path;
use serde_json::{Value, json};

use super::finite::check_numbers;

const MAGIC: &str = "oxelSave";
const VERSION: u64 = 1;

pub(super) const ENDING: &str = ".save";

/// A longer key is no plain name.
const MAX_PLAIN_LENGTH: usize = 64;

/// A name that any file system takes as it is, and that no other text gets, even where case does not count.
pub(super) fn plain_name(text: &str) -> String {
    if is_plain(text) {
        return text.to_owned();
    }
    let hint: String = text.chars().filter(char::is_ascii_alphanumeric).take(24).collect();
    format!("{}~{:032x}", hint.to_ascii_lowercase(), xxhash_rust::xxh3::xxh3_128(text.as_bytes()))
}

pub(super) fn is_plain(text: &str) -> bool {
    let is_allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_');
    let is_device_on_windows = matches!(text.as_bytes(), b"con" | b"prn" | b"aux" | b"nul")
        || matches!(text.as_bytes(), [b'c', b'o', b'm', last] | [b'l', b'p', b't', last] if last.is_ascii_digit());
    (1..=MAX_PLAIN_LENGTH).contains(&text.len()) && text.bytes().all(is_allowed) && !is_device_on_windows
}

pub(super) fn file_name(key: &str) -> String {
    plain_name(key) + ENDING
}

pub(super) fn write_file(key: &str, game_version: u32, value: &Value) -> String {
    format!("{:#}\n", json!({ MAGIC: VERSION, "gameVersion": game_version, "key": key, "value": value }))
}

/// The value in a file, or what is wrong with that.
pub(super) fn read_file(bytes: &[u8], game_version: u32) -> Result<Value, String> {
    let mut file = parse(bytes).map_err(|cause| format!("it is damaged ({cause})"))?;
    let number = |name: &str| file.get(name).and_then(Value::as_u64);
    match (number(MAGIC), number("gameVersion"), file.get("value")) {
        (Some(later), ..) if later > VERSION => Err(format!("its format is version {later}, from a later Oxel")),
        (Some(VERSION), Some(later), _) if later > game_version.into() => {
            Err(format!("a later version of the game wrote it, with a `saveVersion` of {later} and not {game_version}"))
        }
        (Some(VERSION), Some(_), Some(_)) => Ok(file["value"].take()),
        _ => Err("it is damaged, or no save of Oxel's".to_owned()),
    }
}

pub(super) fn key_in_file(bytes: &[u8]) -> Option<String> {
    Some(parse(bytes).ok()?.get("key")?.as_str()?.to_owned())
}

/// Players open saves in editors, which may add a byte-order mark or change to UTF-16.
#[cfg(not(target_family = "wasm"))]
fn parse(bytes: &[u8]) -> Result<Value, String> {
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(bytes);
    if has_errors {
        return Err("it is not in UTF-8".to_owned());
    }
    serde_json::from_str(&text).map_err(|cause| cause.to_string())
}

/// A browser's storage holds text, so a download is spared the tables of all encodings.
#[cfg(target_family = "wasm")]
fn parse(bytes: &[u8]) -> Result<Value, String> {
    serde_json::from_str(&String::from_utf8_lossy(bytes)).map_err(|cause| cause.to_string())
}

/// A game's value as JSON that is sure to open again.
pub(super) fn encode(value: &(impl Serialize + ?Sized)) -> Result<Value, String> {
    // As text an `f32` keeps its short form. In a list it is as deep as it will be in the file, and that has a limit.
    let text = check_numbers(value).and_then(|()| serde_json::to_string(value));
    text.and_then(|text| Ok(serde_json::from_str::<Value>(&format!("[{text}]"))?[0].take())).map_err(|cause| {
        format!("{cause}; a save holds what JSON can, so give finite numbers, and maps whose keys are text or integers")
    })
}

pub(super) struct Decoded<T> {
    pub value: T,
    /// The JSON pointers of those that the save has and the type has not.
    pub unknown_fields: Vec<String>,
}

/// A game's value from JSON. A field that this lacks is taken from `default`, if that has it in the same place.
pub(super) fn decode<T: DeserializeOwned>(mut json: Value, default: &Value) -> Result<Decoded<T>, String> {
    loop {
        let mut unknown_fields = Vec::new();
        match serde_ignored::deserialize(&json, |path| unknown_fields.push(pointer(&path))) {
            Ok(value) => return Ok(Decoded { value, unknown_fields }),
            Err(cause) => add_missing_field(&mut json, default, &cause)?,
        }
    }
}

fn pointer(path: &Path<'_>) -> String {
    match path {
        Path::Root => String::new(),
        Path::Seq { parent, index } => format!("{}/{index}", pointer(parent)),
        Path::Map { parent, key } => format!("{}/{}", pointer(parent), key.replace('~', "~0").replace('/', "~1")),
        Path::Some { parent } | Path::NewtypeStruct { parent } | Path::NewtypeVariant { parent } => pointer(parent),
    }
}

/// Only serde knows a struct from a map, whose entries must not come back. So this goes by what it has missed.
fn add_missing_field(json: &mut Value, default: &Value, cause: &serde_json::Error) -> Result<(), String> {
    let cause = cause.to_string();
    match cause.strip_prefix("missing field `").and_then(|rest| rest.strip_suffix('`')) {
        Some(field) if copy_field(json, default, field) => Ok(()),
        Some(field) => Err(format!("it lacks the field `{field}`, which needs `#[serde(default)]` if it is new")),
        None => Err(format!("it holds another type than the game reads ({cause})")),
    }
}

/// Says whether there was any place to copy it to.
fn copy_field(json: &mut Value, default: &Value, field: &str) -> bool {
    match (json, default) {
        (Value::Object(own), Value::Object(defaults)) => {
            let inner = own.iter_mut().filter_map(|(name, own)| Some(copy_field(own, defaults.get(name)?, field)));
            let has_copied = inner.filter(|&has_copied| has_copied).count() > 0;
            let missing = defaults.get(field).filter(|_| !own.contains_key(field));
            missing.inspect(|&value| _ = own.insert(field.to_owned(), value.clone())).is_some() || has_copied
        }
        (Value::Array(own), Value::Array(defaults)) => {
            let each = own.iter_mut().enumerate();
            let inner =
                each.filter_map(|(index, own)| Some(copy_field(own, defaults.get(index).or(defaults.first())?, field)));
            inner.filter(|&has_copied| has_copied).count() > 0
        }
        _ => false,
    }
}
