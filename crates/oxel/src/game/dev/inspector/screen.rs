//! The game's picture, what is marked in it, and the notice over it.

use glam::{UVec2, Vec2};
use oxel_live::{Goal, Notice, NoticeKind};
use oxel_macros::{component, scene};
use oxel_render::Color;

use super::model::{ALARM, FONT_SIZE, MARK, Model, PANEL_WIDTH};
use super::panel::Panel;
use super::view::Control;
use crate::base::rect::Rect;
use crate::game::control::use_game;
use crate::hooks::nodes::use_node;
use crate::hooks::state::{use_cleanup, use_effect};
use crate::markup::element::Element;
use crate::systems::drawing::pen::Pen;
use crate::systems::layout::handles::Container;
use crate::systems::picture::dynamic_texture::use_texture;

#[component]
pub(super) fn Screen(model: Model) -> Element {
    let size = model.part(|view| view.picture_size.max(UVec2::ONE));
    let (notice, is_inspecting) = (model.part(|view| view.notice.clone()), model.part(|view| view.desk.is_inspecting));
    scene! {
        {move || scene! { <GamePicture model={model} size={size.get()} /> }}
        <canvas visible={is_inspecting} draw={move |pen| mark(pen, model)} />
        {move || notice.get().map(|notice| scene! { <Banner model={model} notice={notice} /> })}
        {move || is_inspecting.get().then(|| scene! { <Panel model={model} /> })}
    }
}

#[component]
fn GamePicture(model: Model, size: UVec2) -> Element {
    let (texture, area) = (use_texture(size.x, size.y), model.game_area);
    let paint = move |_: &mut Pen| {
        let whole = Rect { min: Vec2::ZERO, max: size.as_vec2() };
        // A game that has panicked in its first frame has no picture.
        model.game_picture.with(|bytes| (!bytes.is_empty()).then(|| texture.set_pixels(whole, bytes)));
    };
    scene! {
        <canvas draw={paint} />
        <sprite texture={texture} position={move || area.get().min} displaySize={move || area.get().size()} />
    }
}

fn mark(pen: &mut Pen, model: Model) {
    let area = model.game_area.get();
    model.view.with(|view| {
        let place = |&point: &Vec2| area.min + point / view.game_size * area.size();
        match &view.outline[..] {
            [] => {}
            [origin] => pen.color(MARK).width(1.5).circle(place(origin), 5),
            corners => pen.color(MARK).width(1.5).polygon(corners.iter().map(place)),
        }
        view.contacts.iter().for_each(|contact| pen.color(ALARM).fill_circle(place(&contact.point), 2.5));
    });
}

#[component]
fn Banner(model: Model, notice: Notice) -> Element {
    let (banner, Notice { kind, title, details }) = (use_node::<Container>(), notice);
    if kind == NoticeKind::Progress {
        return scene! {
            <row anchor="top-left" padding={4} background="#000a"><text fontSize={FONT_SIZE} text={title} /></row>
        };
    }
    use_effect(move || model.notice_height.set(banner.size().y));
    use_cleanup(move || model.notice_height.set(0.0));
    let is_inspecting = model.part(|view| view.desk.is_inspecting);
    let width = move || use_game().size().x - if is_inspecting.get() { PANEL_WIDTH } else { 0.0 };
    let background = Color::hex(if kind == NoticeKind::Mistake { 0x58141c } else { 0x4d3a0c }).with_alpha(0.93);
    scene! {
        <column ref={banner} anchor="top-left" width={width} padding={10} gap={6} background={background}>
            <text fontSize={15} text={title} />
            <text fontSize={12} fontFamily="monospace" text={details} />
            <row gap={6}>
                <group visible={kind == NoticeKind::Astray}>
                    <button
                        text="F5  Start of the scene"
                        onClick={move || model.control(Control::Go(Goal::SceneStart))}
                    />
                    <button text="F6  Start afresh" onClick={move || model.control(Control::Go(Goal::Afresh))} />
                </group>
                <button text="F4  Hide this" onClick={move || model.control(Control::Dismiss)} />
            </row>
        </column>
    }
}
