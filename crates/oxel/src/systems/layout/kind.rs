//! What every box does as a node.

use std::any::Any;
use std::rc::Rc;

use glam::{Affine2, Vec2};
use oxel_geometry::Aabb;
use oxel_render::{DrawList, Layer};

use super::arrange::update_layer;
use super::flush::flush_layout;
use super::items::{BoxKind, Layout, box_of, is_box};
use super::paint::Painter;
use super::theme::{GameTheme, check_slices};
use crate::base::error::{Checked, Problem};
use crate::systems::drawing::nine_slice::Borders;
use crate::systems::pointer::state::Pointer;
use crate::systems::text::style::Theme;
use crate::tree::node::{Bounds, NodeId};
use crate::world::runtime::{DrawContext, Kind, Runtime, Surface};

/// Flexbox is worked out by recursion.
const MAX_DEPTH: usize = 64;

impl<T: BoxKind> Kind for T {
    fn sync(&mut self, runtime: &mut Runtime, id: NodeId) -> Checked {
        let outer = runtime.tree.lineage(id).skip(1).find(|&up| is_box(runtime, up));
        let outer = outer
            .and_then(|up| box_of(runtime, up))
            .map(|outer| (outer.props().theme.clone(), outer.props().depth + 1));
        let (inherited, depth) = outer.unwrap_or_else(|| (runtime.resources.get::<GameTheme>().0.clone(), 0));
        if depth >= MAX_DEPTH {
            return Err(Problem::new(format!(
                "it lies in {MAX_DEPTH} containers or widgets; use fewer inside each other"
            )));
        }
        let props = self.props_mut();
        if let Some(image) = props.texture {
            check_slices(image, props.nine_slice.unwrap_or(Borders::ZERO)).map_err(|problem| problem.of("texture"))?;
        }
        props.depth = depth;
        props.theme = props.widget_theme.map_or(inherited, Rc::new);
        props.text_style = props.theme.text.unwrap_or(runtime.resources.get::<Theme>().0);
        enlist::<T>(runtime, id);
        let is_counted = self.takes_pointer().is_some();
        count_for_pointer(self, runtime, is_counted);
        update_layer(self);
        BoxKind::sync(self, runtime, id)
    }

    fn leave(&mut self, runtime: &mut Runtime, id: NodeId) {
        count_for_pointer(self, runtime, false);
        let layout: &mut Layout = runtime.resources.get_mut();
        layout.boxes.remove(id);
        layout.items.remove(id);
        BoxKind::leave(self, runtime, id);
    }

    fn draw(&mut self, list: &mut DrawList, transform: Affine2, _: &DrawContext) {
        // The node's layer holds only its children.
        let opacity = self.props().layer.as_ref().map(|layer| layer.opacity).filter(|&opacity| opacity < 1.0);
        opacity.inspect(|&opacity| list.begin_layer(transform, &Layer { clip: None, opacity, paint: None }));
        self.paint(&mut Painter { list, transform });
        opacity.inspect(|_| list.end_layer());
    }

    fn layer(&self) -> Option<&Layer> {
        self.props().layer.as_ref()
    }

    fn bounds(&mut self) -> Bounds {
        // Its words may be too long for it.
        let (content, props) = (self.flow().content, self.props());
        Bounds::Within(
            Aabb { min: Vec2::ZERO, max: props.size }
                .grown(props.ems(1.0) + (content - props.size).max_element().max(0.0)),
        )
    }

    fn surface(&self) -> Option<Surface> {
        self.takes_pointer().map(|is_active| Surface { size: self.props().size, is_active })
    }

    fn label(&self) -> Option<&str> {
        BoxKind::label(self)
    }
}

fn enlist<T: BoxKind>(runtime: &mut Runtime, id: NodeId) {
    runtime.lay_out = Some(flush_layout);
    let layout: &mut Layout = runtime.resources.get_mut();
    layout.boxes.insert(id, |kind| (kind as &mut dyn Any).downcast_mut::<T>().expect("the node's own kind"));
    if !std::mem::replace(&mut runtime.tree[id].layout.is_measured, true) {
        layout.items.remove(id);
    }
    runtime.tree.invalidate_layout(id);
}

fn count_for_pointer(state: &mut dyn BoxKind, runtime: &mut Runtime, is_counted: bool) {
    let was_counted = std::mem::replace(&mut state.props_mut().is_counted, is_counted);
    let pointer: &mut Pointer = runtime.resources.get_mut();
    pointer.area_count = pointer.area_count + usize::from(is_counted) - usize::from(was_counted);
}
