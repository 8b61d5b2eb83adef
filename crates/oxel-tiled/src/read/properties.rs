//! Reads custom properties, and the defaults of custom classes.

use std::path::Path;
use std::sync::Arc;

use oxel_documents::{Element, Json, path_beside};

use super::attributes::{Attributes, parse_flag};
use super::json::{self, UNTYPED_NUMBER, UNTYPED_TEXT};
use crate::properties::{Classes, PropertySet, Value};

/// The properties that an element of `file` sets itself.
pub(super) fn read_properties(owner: &Element, file: &Path) -> Result<PropertySet, String> {
    owner.all("properties").flat_map(|list| named_values(list, file)).collect()
}

/// The custom classes of the project in `file`.
pub(super) fn read_classes(project: &Json, file: &Path) -> Result<Classes, String> {
    let class = |class: &Json| {
        let members = json::properties(class.get("members"), &Json::Null).unwrap_or_default();
        let defaults = named_values(&members, file).collect::<Result<_, String>>()?;
        Ok((class.get("name").text().unwrap_or_default().to_owned(), Arc::new(defaults)))
    };
    project.get("propertyTypes").items().iter().map(class).collect()
}

fn named_values(list: &Element, file: &Path) -> impl Iterator<Item = Result<(String, Value), String>> {
    list.all("property")
        .map(|property| Ok((property.get("name").unwrap_or_default().to_owned(), value(property, file)?)))
}

fn value(property: &Element, file: &Path) -> Result<Value, String> {
    // A string of several lines stands between the tags.
    let text = property.get("value").unwrap_or(&property.text);
    let number =
        || property.parsed("value", "a number", |text| text.parse::<f64>().ok()).map(Option::unwrap_or_default);
    Ok(match property.get("type").unwrap_or_default() {
        "bool" => Value::Bool(property.parsed("value", "true or false", parse_flag)?.unwrap_or_default()),
        "int" => Value::Int(property.parsed("value", "a whole number", |text| text.parse().ok())?.unwrap_or_default()),
        "float" => Value::Float(number()? as f32),
        "color" => Value::Color(property.color("value")?),
        "object" => Value::Object(property.id("value")?.unwrap_or_default()),
        "file" => Value::Text(path_from_map(file, text)),
        "class" => Value::Class {
            name: property.get("propertytype").unwrap_or_default().to_owned(),
            members: read_properties(property, file)?,
        },
        "list" => Value::List(property.all("item").map(|item| value(item, file)).collect::<Result<_, _>>()?),
        UNTYPED_NUMBER => Value::UntypedNumber(number()?),
        UNTYPED_TEXT => Value::UntypedText(text.to_owned()),
        _ => Value::Text(text.to_owned()),
    })
}

/// A tileset, a template and a project name files from their own folders.
fn path_from_map(file: &Path, name: &str) -> String {
    let is_beside_map = file.parent().is_none_or(|folder| folder.as_os_str().is_empty());
    if is_beside_map || name.is_empty() || name.contains(':') {
        return name.to_owned();
    }
    path_beside(file, name).to_string_lossy().replace('\\', "/")
}
