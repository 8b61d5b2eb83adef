//! Turns a part of the tree into a draw list.

use glam::{Affine2, Vec2};
use oxel_geometry::Aabb;
use oxel_render::{Color, DrawList, Layer, MAX_LAYER_DEPTH, ShapeStyle};

use crate::base::warnings::warn;
use crate::systems::camera::view::Eye;
use crate::systems::camera::viewport::ViewportState;
use crate::systems::drawing::walk::{Sight, Visitor, walk};
use crate::systems::lighting::shadows::cast_shadows;
use crate::systems::text::gather::gather_spans;
use crate::tree::node::NodeId;
use crate::tree::pose::Moment;
use crate::world::resources::resource;
use crate::world::runtime::{DrawContext, Kind, Runtime};

/// The game's `smooth`, for what is drawn into textures.
#[derive(Default)]
pub(crate) struct Smoothing(pub bool);

resource!(Smoothing);

/// Adds all that is in sight to a list. `background` is that of a viewport without its own.
pub(crate) fn compose(runtime: &mut Runtime, list: &mut DrawList, sight: &Sight, background: Color) {
    gather_spans(runtime);
    walk(runtime, sight, &mut Painter { list, background, viewports: 0 });
    cast_shadows(runtime, list, sight.top, sight.moment);
    if list.is_too_deep {
        let message = format!(
            "groups with an `opacity`, a filter or a turned `clip` are nested more than {MAX_LAYER_DEPTH} deep, and the \
             inner ones are drawn without those; give the props to fewer of them"
        );
        warn(std::panic::Location::caller(), message);
    }
}

struct Painter<'a> {
    list: &'a mut DrawList,
    background: Color,
    /// How many have been drawn.
    viewports: usize,
}

impl Visitor for Painter<'_> {
    #[inline]
    fn visit(&mut self, _: NodeId, kind: &mut dyn Kind, transform: Affine2, context: &DrawContext) {
        kind.draw(self.list, transform, context);
    }

    fn begin_layer(&mut self, transform: Affine2, layer: &Layer) {
        self.list.begin_layer(transform, layer);
    }

    fn end_layer(&mut self) {
        self.list.end_layer();
    }

    fn begin_viewport(&mut self, runtime: &Runtime, id: NodeId, lens: Affine2, moment: Moment) -> Option<Sight> {
        let &ViewportState { size, background, .. } = runtime.state(id)?;
        self.list.begin_layer(lens, &Layer { clip: Some([Vec2::ZERO, size]), opacity: 1.0, paint: None });
        let [min, max] = self.list.visible_part();
        if min == max {
            self.list.end_layer();
            return None;
        }
        let background = ShapeStyle::filled(background.unwrap_or(self.background.with_alpha(1.0)));
        self.list.rectangle(Affine2::IDENTITY, [min, max - min], 0.0, &background);
        self.viewports += 1;
        self.list.view = self.viewports;
        let (eye, center) = (Eye::of(runtime, id, moment), lens.transform_point2(0.5 * size));
        Some(Sight { top: runtime.tree.root, eye, lens, area: Aabb { min, max }, center, moment, viewport: Some(id) })
    }

    fn end_viewport(&mut self) {
        self.list.view = 0;
        self.list.end_layer();
    }
}
