//! Every built-in tag with its props, as data. It is all `inline`, so a game that does not read it never compiles it.

use crate::markup::node_props::NodeProps;
use crate::markup::props::TagHandle;
use crate::markup::table::{Describe, TagInfo};
use crate::systems::animation::player::AnimationPlayer;
use crate::systems::animation::timer::Timer;
use crate::systems::camera::handles::{Camera, Viewport};
use crate::systems::camera::parallax::ParallaxProp;
use crate::systems::drawing::callbacks::DrawnHandler;
use crate::systems::drawing::canvas::Canvas;
use crate::systems::drawing::containers::Transform;
use crate::systems::drawing::geometry::Geometry;
use crate::systems::drawing::handles::{Group, Sprite, Tilemap, View};
use crate::systems::layout::handles::{
    Button, Checkbox, Container, KeyBinding, Modal, ProgressBar, Scroll, Select, Slider, TextInput,
};
use crate::systems::lighting::tags::{Light, Lighting};
use crate::systems::navigation::tag::NavGrid;
use crate::systems::particles::state::Particles;
use crate::systems::physics::handles::{
    Collider, Detector, DistanceJoint, HingeJoint, RayCast, RigidBody, RopeJoint, SliderJoint, WeldJoint, WheelJoint,
};
use crate::systems::picture::post_process::PostProcess;
use crate::systems::pointer::handles::{Clickable, Draggable, DropArea, TouchButton, TouchStick};
use crate::systems::text::handles::{Span, Text};

/// The props and handlers that every tag has.
#[inline]
pub fn props_of_every_tag() -> TagInfo {
    let mut tag = TagInfo { handle: "Node", ..TagInfo::default() };
    NodeProps::describe(&mut tag);
    ParallaxProp::describe(&mut tag);
    DrawnHandler::describe(&mut tag);
    tag
}

/// Each kind of node, in the order of the manual.
#[inline]
pub fn tag_table() -> Vec<TagInfo> {
    vec![
        row::<Transform>(&[&["transform"]]),
        row::<Group>(&[&["group"]]),
        row::<View>(&[&["view"]]),
        row::<Camera>(&[&["camera"]]),
        row::<Viewport>(&[&["viewport"]]),
        row::<Geometry>(&[&["rectangle"], &["geometry"]]),
        row::<Sprite>(&[&["sprite"]]),
        row::<Tilemap>(&[&["tilemap"]]),
        row::<Text>(&[&["text"]]),
        row::<Span>(&[&["span"]]),
        row::<Canvas>(&[&["canvas"]]),
        row::<Particles>(&[&["particles"]]),
        row::<Light>(&[&["light"]]),
        row::<Lighting>(&[&["lighting"]]),
        row::<PostProcess>(&[&["post-process"]]),
        row::<Collider>(&[&["collider"]]),
        row::<Detector>(&[&["detector"]]),
        row::<RayCast>(&[&["ray-cast", "raycast"]]),
        row::<RigidBody>(&[&["rigid-body", "body"]]),
        row::<DistanceJoint>(&[&["distance-joint"], &["spring-joint"]]),
        row::<RopeJoint>(&[&["rope-joint"]]),
        row::<HingeJoint>(&[&["hinge-joint"]]),
        row::<WeldJoint>(&[&["weld-joint"]]),
        row::<SliderJoint>(&[&["slider-joint"]]),
        row::<WheelJoint>(&[&["wheel-joint"]]),
        row::<NavGrid>(&[&["nav-grid"]]),
        row::<Clickable>(&[&["clickable"]]),
        row::<Draggable>(&[&["draggable"]]),
        row::<DropArea>(&[&["droparea"]]),
        row::<TouchStick>(&[&["touch-stick"]]),
        row::<TouchButton>(&[&["touch-button"]]),
        row::<Container>(&[&["row"], &["column"], &["grid"]]),
        row::<Scroll>(&[&["scroll"]]),
        row::<Modal>(&[&["modal"]]),
        row::<Button>(&[&["button"]]),
        row::<Slider>(&[&["slider"]]),
        row::<Checkbox>(&[&["checkbox"]]),
        row::<Select>(&[&["select"]]),
        row::<ProgressBar>(&[&["progress-bar"]]),
        row::<TextInput>(&[&["text-input"]]),
        row::<KeyBinding>(&[&["key-binding"]]),
        #[cfg(feature = "audio")]
        row::<crate::systems::audio::events::AudioPlayer>(&[&["audio-player", "audio"]]),
        row::<AnimationPlayer>(&[&["animation-player", "animator"]]),
        row::<Timer>(&[&["timer"]]),
    ]
}

fn row<H: TagHandle<State: Describe<H>>>(names: &'static [&'static [&'static str]]) -> TagInfo {
    let handle = std::any::type_name::<H>().rsplit("::").next().unwrap_or_default();
    let mut tag = TagInfo { names, handle, ..TagInfo::default() };
    H::State::describe(&mut tag);
    tag
}
