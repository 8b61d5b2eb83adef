//! The tree of the game's nodes, and the props of the one that is picked.

use oxel_macros::{component, scene};
use oxel_reactive::untrack;
use oxel_render::Color;

use super::model::{DIM, FONT_SIZE, MARK, Model};
use super::view::{NodeKey, PropRow, Request, Row};
use crate::hooks::nodes::use_node;
use crate::hooks::state::use_effect;
use crate::markup::element::Element;
use crate::markup::list::List;
use crate::systems::layout::handles::{Scroll, TextInput};

const ROW_HEIGHT: f32 = 16.0;

#[component]
pub(super) fn Tree(model: Model) -> Element {
    let (rows, picked) = (model.part(|view| view.rows.clone()), model.part(|view| Some(view.picked.as_ref()?.node)));
    let scroll = use_node::<Scroll>();
    use_effect(move || {
        let picked = picked.get();
        untrack(|| {
            let Some(index) = rows.get().iter().position(|row| picked.is_some() && row.node == picked) else { return };
            let top = index as f32 * ROW_HEIGHT;
            scroll.scroll_to(scroll.offset().min(top).max(top + ROW_HEIGHT - scroll.size().y));
        });
    });
    let line = move |Row { node, depth, label, source, is_open }: Row| {
        let ask = move |request: fn(NodeKey) -> Request| _ = node.inspect(|&node| model.ask(request(node)));
        let background = move || (node.is_some() && picked.get() == node).then_some(MARK.with_alpha(0.3));
        let arrow = is_open.map_or("", |is_open| if is_open { "▾" } else { "▸" });
        scene! {
            <row height={ROW_HEIGHT} minHeight={ROW_HEIGHT} align="center" background={background}>
                <row minWidth={depth * 10} />
                <button
                    bare
                    text={arrow}
                    width={14}
                    padding={0}
                    focusable={false}
                    onClick={move || ask(Request::Fold)}
                />
                <button
                    bare
                    text={label}
                    grow={1}
                    padding={0}
                    justify="start"
                    focusable={false}
                    onClick={move || ask(Request::Pick)}
                />
                <text fontSize={9} fillColor={DIM} text={source} position={[-8, 0]} />
            </row>
        }
    };
    // Two lines for children that are left out may be alike.
    let key = |(index, row): &(usize, Row)| (row.clone(), row.node.is_none().then_some(*index));
    scene! {
        <scroll ref={scroll} height={0} grow={1} background={Color::hex(0x0d0f19)}>
            <List array={move || Vec::from_iter(rows.get().into_iter().enumerate())} itemKey={key}>
                {move |(_, row)| line(row)}
            </List>
        </scroll>
    }
}

#[component]
pub(super) fn Props(model: Model) -> Element {
    let title = model
        .part(|view| view.picked.as_ref().map_or("Click a node to pick it.".to_owned(), |picked| picked.title.clone()));
    let names = model.part(|view| {
        Vec::from_iter(view.picked.iter().flat_map(|picked| picked.props.iter().map(|prop| (picked.node, prop.name))))
    });
    scene! {
        <text fontSize={FONT_SIZE} fillColor={MARK} text={title} />
        <scroll height={0} grow={1} gap={2}>
            <List array={names} itemKey={|key| *key}>
                {move |(_, name)| scene! { <Field model={model} name={name} /> }}
            </List>
        </scroll>
    }
}

#[component]
fn Field(model: Model, name: &'static str) -> Element {
    let prop = model.part(move |view| view.picked.as_ref()?.props.iter().find(|prop| prop.name == name).cloned());
    let (field, can_change) = (use_node::<TextInput>(), untrack(|| prop.get()).is_some_and(|prop| prop.can_change));
    use_effect(move || {
        // What the author is typing stays.
        if let Some(PropRow { value, .. }) = prop.get().filter(|_| !field.is_focused()) {
            field.set_value(value);
        }
    });
    let submit = move || {
        model.ask(Request::Set(name, field.value()));
        field.blur();
    };
    scene! {
        <row align="center" justify="between">
            <text fontSize={FONT_SIZE} fillColor={DIM} text={name} />
            <text-input ref={field} width={190} position={[-8, 0]} disabled={!can_change} onSubmit={submit} />
        </row>
    }
}
