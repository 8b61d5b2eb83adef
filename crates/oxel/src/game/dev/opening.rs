//! What a game's history says of its first mount.

use oxel_live::History;

use super::edits::Setting;
use super::handed::from_json;
use super::link::link;
use crate::game::scenes::Scenes;
use crate::world::runtime::with_resource;

/// Before there is a game.
pub(crate) fn prepare(history: &History) {
    for edit in &history.first_values {
        Setting::of_edit(edit).inspect(|setting| setting.give_to_later_nodes(&edit.site));
    }
}

/// The scene to start in, if that is not the game's first. It hands that its value.
pub(crate) fn opening_scene() -> Option<String> {
    let scene = link()?.start.history.opening.clone()?;
    with_resource(|scenes: &mut Scenes| scenes.value = scene.handed.as_ref().and_then(from_json));
    scene.name
}
