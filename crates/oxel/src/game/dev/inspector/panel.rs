//! The inspector's panel: the controls of time, the graph, the tree, the props, contacts and warnings.

use glam::vec2;
use oxel_live::Goal;
use oxel_macros::{component, scene};
use oxel_render::Color;

use super::model::{ALARM, DIM, FONT_SIZE, Model, PANEL_WIDTH};
use super::nodes::{Props, Tree};
use super::view::{Control, Request, View};
use crate::game::dev::run::KEPT_TIMINGS;
use crate::markup::element::Element;
use crate::systems::debug::timings::FrameTimings;
use crate::systems::drawing::pen::Pen;

const PADDING: f32 = 6.0;
const GRAPH_HEIGHT: f32 = 40.0;

/// How far "Back" goes: three seconds at the usual rate.
const FRAMES_BACK: u32 = 180;

const PHASES: [(&str, Color); 4] = [
    ("update", Color::hex(0x6fa8ff)),
    ("collision", Color::hex(0xffe14d)),
    ("physics", Color::hex(0xff5fd2)),
    ("draw", Color::hex(0x4dff6a)),
];

#[component]
pub(super) fn Panel(model: Model) -> Element {
    let contacts = model.part(|view| Vec::from_iter(view.contacts.iter().map(|contact| &*contact.words)).join("\n"));
    let warnings = model.part(|view| view.warnings.join("\n"));
    let counts = model.part(|view| format!("Contacts: {}    Warnings: {}", view.contacts.len(), view.warnings.len()));
    scene! {
        <column anchor="top-right" width={PANEL_WIDTH} height="100%" padding={PADDING} gap={4} background="#171a29">
            <Controls model={model} />
            <Graph model={model} />
            <Tree model={model} />
            <Props model={model} />
            <text fontSize={FONT_SIZE} text={counts} />
            <scroll height={60} minHeight={60}>
                <text fontSize={9} fillColor={ALARM} text={warnings} visible={move || !warnings.get().is_empty()} />
                <text fontSize={9} fillColor={DIM} text={contacts} />
            </scroll>
        </column>
    }
}

#[component]
fn Controls(model: Model) -> Element {
    let (desk, frame) = (model.part(|view| view.desk), model.part(|view| format!("Frame {}", view.frame)));
    let button = move |text: &str, control: Control| {
        scene! { <button text={text} focusable={false} onClick={move || model.control(control)} /> }
    };
    let slow_down = move || model.control(Control::SlowDown((desk.get().slowness + 1) % 4));
    scene! {
        <row gap={4} align="center">
            <button
                text={move || if desk.get().is_paused { "Play" } else { "Pause" }}
                width={48}
                focusable={false}
                onClick={move || model.control(Control::Pause)}
            />
            {button("Step", Control::Step)}
            <button
                text={move || format!("Speed 1/{}", 1 << desk.get().slowness)}
                focusable={false}
                onClick={slow_down}
            />
            {button("Back", Control::Go(Goal::Back(FRAMES_BACK)))}
            <text fontSize={FONT_SIZE} fillColor={DIM} text={frame} />
        </row>
        <row gap={4} align="center">
            {button("Start of the scene", Control::Go(Goal::SceneStart))}
            {button("Start afresh", Control::Go(Goal::Afresh))}
            <checkbox
                text="Click picks"
                value={model.part(|view| view.is_picking)}
                focusable={false}
                onChange={move |is_on| model.ask(Request::Picking(is_on))}
            />
        </row>
    }
}

/// Each frame's phases, one upon the other. The longest frame fills its height.
#[component]
fn Graph(model: Model) -> Element {
    let width = PANEL_WIDTH - 2.0 * PADDING;
    let draw = move |pen: &mut Pen| {
        let frames = model.view.with(|view| Vec::from_iter(view.timings.iter().map(milliseconds)));
        let longest = frames.iter().map(|phases| phases.iter().sum()).fold(1.0, f32::max);
        let bar = width / KEPT_TIMINGS as f32;
        for (index, phases) in frames.into_iter().enumerate() {
            let mut top = GRAPH_HEIGHT;
            for (time, (_, color)) in phases.into_iter().zip(PHASES) {
                let height = GRAPH_HEIGHT * time / longest;
                top -= height;
                pen.color(color).fill_rectangle(vec2(index as f32 * bar, top), vec2(bar, height));
            }
        }
    };
    let legend = PHASES.into_iter().enumerate().map(move |(phase, (name, color))| {
        scene! {
            <text
                fontSize={9}
                fillColor={color}
                text={model.part(move |view| format!("{name} {:.2}", mean(view, phase)))}
            />
        }
    });
    scene! {
        <rectangle size={[width, GRAPH_HEIGHT]} fillColor="#0d0f19"><canvas draw={draw} /></rectangle>
        <row gap={10}>{legend}<text fontSize={9} fillColor={DIM} text="ms" /></row>
    }
}

fn milliseconds(&FrameTimings { update, collision, physics, draw }: &FrameTimings) -> [f32; 4] {
    [update, collision, physics, draw].map(|time| time.as_secs_f32() * 1e3)
}

fn mean(view: &View, phase: usize) -> f32 {
    view.timings.iter().fold(0.0, |sum, frame| sum + milliseconds(frame)[phase]) / view.timings.len().max(1) as f32
}
