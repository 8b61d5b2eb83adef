//! Every prop and handler of every tag, through its public methods: they agree with each other and with the table.

mod samples;

use std::any::Any;

use self::samples::{markup_of, samples_of};
use crate::markup::table::{PropInfo, TagInfo};
use crate::prelude::*;
use crate::tag_table::{props_of_every_tag, tag_table};
use crate::world::runtime::with_runtime;

fn tags() -> impl Iterator<Item = TagInfo> {
    tag_table().into_iter().chain([props_of_every_tag()])
}

fn for_each_prop(check: impl Fn(&TagInfo, &PropInfo)) {
    tags().for_each(|tag| tag.props.iter().for_each(|prop| check(&tag, prop)));
}

/// Mounts a tag in a new game, with what `write` adds to its markup, and gives what `read` then finds.
fn mounted<R>(tag: &TagInfo, write: impl FnOnce(Element) -> Element, read: impl FnOnce(Node) -> R) -> R {
    let mut game = Headless::new(8, 8);
    let parent = if tag.handle == "Span" {
        scene! { <text text="" /> }
    } else {
        scene! { <group /> }
    };
    let parent = game.mount(parent).unwrap();
    let found = read(parent.try_spawn(write(markup_of(tag.handle))).unwrap().unwrap());
    assert_eq!(game.warnings(), [""; 0]);
    found
}

fn shown(prop: &PropInfo, node: Node) -> Option<String> {
    prop.getter.as_ref().map(|getter| (getter.show)(node))
}

#[test]
fn each_name_in_markup_and_the_setter_give_what_the_getter_then_reads() {
    for_each_prop(|tag, prop| {
        let name = format!("{} of {}", prop.names[0], tag.handle);
        let (untouched, mut has_changed) = (mounted(tag, |markup| markup, |node| shown(prop, node)), false);
        assert_eq!(prop.setter.is_none(), prop.is_fixed, "{name}");
        for sample in samples_of(prop) {
            let by_markup = prop
                .builders
                .iter()
                .map(|build| mounted(tag, |markup| build(markup, Some(sample())), |node| shown(prop, node)));
            let by_setter = prop.call_setter.map(|set| {
                let set_and_read = |node| {
                    set(node, sample());
                    shown(prop, node)
                };
                mounted(tag, |markup| markup, set_and_read)
            });
            let values: Vec<_> = by_markup.chain(by_setter).collect();
            assert!(values.iter().all(|value| *value == values[0]), "{name}: {values:?}");
            has_changed |= values.iter().any(|value| *value != untouched);
        }
        assert!(has_changed || untouched.is_none() || prop.builders.is_empty(), "{name} stays {untouched:?}");
    });
}

#[test]
fn none_is_the_same_as_leaving_a_prop_out() {
    for_each_prop(|tag, prop| {
        let untouched = mounted(tag, |markup| markup, |node| shown(prop, node));
        // For a prop that is an `Option` itself, `None` is a value, such as no fill.
        for build in prop.builders.iter().filter(|_| !prop.type_name.starts_with("Option")) {
            let value = mounted(tag, |markup| build(markup, None), |node| shown(prop, node));
            assert_eq!(value, untouched, "{} of {}", prop.names[0], tag.handle);
        }
    });
}

#[test]
fn each_default_of_the_table_is_what_a_node_starts_with() {
    for_each_prop(|tag, prop| {
        // These tags would have nothing to show without them.
        let is_given = prop.is_required || matches!((tag.handle, prop.names[0]), ("Collider", "shape"));
        if let Some((default, build)) = prop.default.as_ref().zip(prop.builders.first()).filter(|_| !is_given) {
            let given: fn() -> Box<dyn Any> = default.value;
            let value = mounted(tag, |markup| build(markup, Some(given())), |node| shown(prop, node));
            assert_eq!(value, mounted(tag, |markup| markup, |node| shown(prop, node)), "{}", prop.names[0]);
        }
    });
}

#[test]
fn each_name_of_a_handler_listens_for_its_own_event() {
    for tag in tags() {
        let heard = |node: Node| -> Vec<&str> {
            let heard =
                tag.handlers.iter().filter(|known| with_runtime(|runtime| (known.is_heard_by)(runtime, node.key)));
            heard.map(|known| known.event).collect()
        };
        // Updating and drawing keep lists of their own.
        for handler in tag.handlers.iter().filter(|handler| !["Updated", "Drawn"].contains(&handler.event)) {
            for build in &handler.builders {
                assert_eq!(mounted(&tag, build, heard), [handler.event], "{:?} of {}", handler.names, tag.handle);
            }
        }
    }
}
