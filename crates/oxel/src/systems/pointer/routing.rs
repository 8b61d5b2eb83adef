//! Gives each finger its part: it holds an on-screen control, or it is the pointer, or it is only seen in `Input::touches`.

use glam::Vec2;
use oxel_platform::{InputEvent, MouseButton};

use super::hit_test::{control_at, is_holdable};
use super::touch_controls::{TouchStickState, hold};
use crate::systems::camera::screen::Screen;
use crate::systems::input::binding::Binding;
use crate::systems::input::state::{InputState, Queued};
use crate::systems::input::touches::MAX_FINGERS;
use crate::tree::node::NodeId;
use crate::world::resources::resource;
use crate::world::runtime::{Runtime, with_runtime};

#[derive(Default)]
struct Routing {
    fingers: Vec<Finger>,
    /// Where the mouse is on screen.
    mouse: Option<Vec2>,
    /// The controls that are held, and what the game has been told that they press.
    held: Vec<NodeId>,
    pressed: Vec<(Binding, f32)>,
}

resource!(Routing);

struct Finger {
    /// `None` for the mouse, while its left button holds a control.
    id: Option<u32>,
    position: Vec2,
    role: Role,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Pointer,
    /// It keeps the stick however far it strays from where it took hold.
    Stick(NodeId, Vec2),
    /// It holds whichever button it is over.
    Buttons,
    None,
}

/// Passes on what has arrived since the last frame, with what the fingers in it amount to.
pub(crate) fn route_input() {
    with_runtime(|runtime| {
        let mut routing: Routing = std::mem::take(runtime.resources.get_mut());
        let mut arrived = std::mem::take(&mut runtime.resources.get_mut::<InputState>().arrived);
        // Controls come, go and move under a finger that does not.
        routing.press_controls(runtime);
        arrived.drain(..).for_each(|event| routing.route(runtime, event));
        runtime.resources.get_mut::<InputState>().arrived = arrived;
        *runtime.resources.get_mut() = routing;
    });
}

fn send(runtime: &mut Runtime, event: InputEvent) {
    runtime.resources.get_mut::<InputState>().queue.push_back(Queued::Event(event));
}

impl Routing {
    fn route(&mut self, runtime: &mut Runtime, event: InputEvent) {
        match event {
            InputEvent::Touch(id, position) => self.touch(runtime, id, position),
            InputEvent::TouchEnded(id) | InputEvent::TouchCancelled(id) => {
                send(runtime, event);
                if self.lift(Some(id)) == Some(Role::Pointer) {
                    // The system took the touch away, so its release must be no click and no drop.
                    if event == InputEvent::TouchCancelled(id) {
                        send(runtime, InputEvent::PointerLeft);
                    }
                    send(runtime, InputEvent::Mouse(MouseButton::Left, false));
                }
            }
            InputEvent::Mouse(MouseButton::Left, true) => match self.mouse.zip(self.role_of_mouse(runtime)) {
                Some((position, role)) if self.finger(None).is_none() => {
                    self.fingers.push(Finger { id: None, position, role });
                }
                Some(_) => {}
                None => send(runtime, event),
            },
            InputEvent::Mouse(MouseButton::Left, false) => {
                self.lift(None);
                send(runtime, event);
            }
            InputEvent::PointerMoved(position) => {
                self.mouse = Some(position).filter(|position| position.is_finite());
                self.mouse.zip(self.finger(None)).into_iter().for_each(|(position, held)| held.position = position);
                send(runtime, event);
            }
            InputEvent::PointerLeft => {
                self.mouse = None;
                send(runtime, event);
            }
            InputEvent::Focus(false) => {
                self.fingers.clear();
                send(runtime, event);
            }
            _ => return send(runtime, event),
        }
        self.press_controls(runtime);
    }

    fn touch(&mut self, runtime: &mut Runtime, id: u32, position: Vec2) {
        let is_new = self.finger(Some(id)).is_none();
        if !position.is_finite() || (is_new && self.fingers.len() >= MAX_FINGERS) {
            return;
        }
        if is_new {
            let is_pointer_free = self.fingers.iter().all(|finger| finger.role != Role::Pointer);
            let otherwise = if is_pointer_free { Role::Pointer } else { Role::None };
            let role = role_at(runtime, position).unwrap_or(otherwise);
            self.fingers.push(Finger { id: Some(id), position, role });
        }
        send(runtime, InputEvent::Touch(id, position));
        let Some(finger) = self.finger(Some(id)) else { return };
        finger.position = position;
        if finger.role == Role::Pointer {
            send(runtime, InputEvent::PointerMoved(position));
            if is_new {
                send(runtime, InputEvent::Mouse(MouseButton::Left, true));
            }
        }
    }

    fn role_of_mouse(&self, runtime: &mut Runtime) -> Option<Role> {
        role_at(runtime, self.mouse?)
    }

    fn finger(&mut self, id: Option<u32>) -> Option<&mut Finger> {
        self.fingers.iter_mut().find(|finger| finger.id == id)
    }

    fn lift(&mut self, id: Option<u32>) -> Option<Role> {
        self.fingers.extract_if(.., |finger| finger.id == id).next().map(|finger| finger.role)
    }

    /// Brings the controls up to date with the fingers, and tells the game of what they now press.
    fn press_controls(&mut self, runtime: &mut Runtime) {
        if self.held.is_empty() && self.fingers.iter().all(|finger| matches!(finger.role, Role::Pointer | Role::None)) {
            return;
        }
        let (mut held, mut pressed) = (Vec::new(), Vec::<(Binding, f32)>::new());
        for finger in &mut self.fingers {
            let Some(id) = finger.control(runtime).filter(|id| !held.contains(id)) else { continue };
            let at = Screen::at(runtime.now()).own_pixels_at(runtime, id, finger.position);
            held.push(id);
            for (action, amount) in hold(runtime, id, at).into_iter().filter(|&(_, amount)| amount > 0.0) {
                let Some(binding) = action.bindings().next() else { continue };
                match pressed.iter_mut().find(|(known, _)| known.button == binding.button) {
                    Some((_, most)) => *most = most.max(amount),
                    None => pressed.push((binding, amount)),
                }
            }
        }
        for &id in self.held.iter().filter(|id| !held.contains(id)) {
            if runtime.tree.is_alive(id) {
                _ = hold(runtime, id, None);
            }
        }
        let is_let_go = |(old, _): &&(Binding, f32)| pressed.iter().all(|(binding, _)| binding != old);
        let releases = self.pressed.iter().filter(is_let_go).map(|&(binding, _)| (binding, 0.0));
        let changes = releases.chain(pressed.iter().copied().filter(|press| !self.pressed.contains(press)));
        let queue = &mut runtime.resources.get_mut::<InputState>().queue;
        queue.extend(changes.map(|(binding, amount)| Queued::OnScreen(binding, amount)));
        self.held = held;
        self.pressed = pressed;
    }
}

impl Finger {
    /// The control that it holds now.
    fn control(&mut self, runtime: &mut Runtime) -> Option<NodeId> {
        match self.role {
            Role::Stick(id, _) if is_holdable(runtime, id) => Some(id),
            // A stick that a new scene puts in the same place carries on under the thumb.
            Role::Stick(_, start) => {
                let id = control_at(runtime, start).filter(|&id| is_stick(runtime, id))?;
                self.role = Role::Stick(id, start);
                Some(id)
            }
            Role::Buttons => control_at(runtime, self.position).filter(|&id| !is_stick(runtime, id)),
            Role::Pointer | Role::None => None,
        }
    }
}

fn role_at(runtime: &mut Runtime, position: Vec2) -> Option<Role> {
    control_at(runtime, position)
        .map(|id| if is_stick(runtime, id) { Role::Stick(id, position) } else { Role::Buttons })
}

fn is_stick(runtime: &Runtime, id: NodeId) -> bool {
    runtime.state::<TouchStickState>(id).is_some()
}
