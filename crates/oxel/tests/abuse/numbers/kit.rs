//! The scene that numbers are tried on.

use oxel::NavGrid;

use crate::*;

/// One node of each tag, touching each other under the pointer.
#[derive(Clone, Copy)]
pub struct Kit {
    pub top: Transform,
    pub body: RigidBody,
    pub walker: RigidBody,
    pub lift: RigidBody,
    pub collider: Collider,
    pub ray: RayCast,
    pub rod: DistanceJoint,
    pub hinge: HingeJoint,
    pub sprite: Sprite,
    pub text: Text,
    pub shape: Geometry,
    pub tiles: Tilemap,
    pub camera: Camera,
    pub timer: Timer,
    pub handle: Draggable,
    /// A group, a viewport, particles, a light, lighting, a span, and an on-screen stick and button.
    pub looks: [Node; 8],
    /// A rope, a weld, a slider and a wheel, an area and a grid.
    pub extras: [Node; 6],
    /// One of each container and widget.
    pub menu: [Node; 10],
    #[cfg(feature = "audio")]
    pub player: AudioPlayer,
}

#[cfg(feature = "audio")]
pub const TONE: Sound = sound!("tests/tags/assets/tone.wav");

pub fn tiles(size: f32) -> Tileset {
    tileset(HERO, (size, size), [('#', tile((0, 0)))])
}

pub fn small_theme(size: f32) -> WidgetTheme {
    let mut theme = WidgetTheme::DARK;
    theme.text = Some(TextStyle::new(3.0, Color::WHITE));
    theme.padding = Some(Vec2::splat(size));
    theme.corner_radius = size;
    theme
}

impl Kit {
    pub fn mount(game: &mut Headless) -> Self {
        let kit = Self {
            top: use_node(),
            body: use_node(),
            walker: use_node(),
            lift: use_node(),
            collider: use_node(),
            ray: use_node(),
            rod: use_node(),
            hinge: use_node(),
            sprite: use_node(),
            text: use_node(),
            shape: use_node(),
            tiles: use_node(),
            camera: use_node(),
            timer: use_node(),
            handle: use_node(),
            looks: std::array::from_fn(|_| use_node()),
            extras: std::array::from_fn(|_| use_node()),
            menu: std::array::from_fn(|_| use_node()),
            #[cfg(feature = "audio")]
            player: use_node(),
        };
        let trailer = use_rigid_body();
        game.mount(scene! {
            <transform ref={kit.top}>
                <rigid-body ref={kit.lift} isKinematic position={[-20, 8]}>
                    <collider shape={shapes::rectangle(60, 8)} />
                </rigid-body>
                <rigid-body ref={kit.body} canRotate>
                    <collider ref={kit.collider} swept shape={shapes::rectangle(8, 8)} />
                </rigid-body>
                <rigid-body ref={kit.walker} isCharacter position={[7, -2]} velocity={[-30, 0]}>
                    <collider shape={shapes::capsule(10, 3)} />
                </rigid-body>
                <distance-joint ref={kit.rod} bodyA={kit.body} position={[0, -9]} />
                <hinge-joint ref={kit.hinge} bodyA={kit.body} />
                <rigid-body ref={trailer} canRotate position={[-9, 0]}>
                    <collider shape={shapes::circle(2)} />
                </rigid-body>
                <rope-joint ref={kit.extras[0]} bodyA={trailer} />
                <weld-joint ref={kit.extras[1]} bodyA={trailer} bodyB={kit.body} />
                <slider-joint ref={kit.extras[2]} bodyA={trailer} />
                <wheel-joint ref={kit.extras[3]} bodyA={trailer} bodyB={kit.body} />
                <detector ref={kit.extras[4]} wind={1}><collider shape={shapes::circle(20)} /></detector>
                <nav-grid ref={kit.extras[5]} bounds={region(-16, -24, 32, 40)} />
                <ray-cast ref={kit.ray} direction={[9, 9]} />
                <sprite ref={kit.sprite} texture={HERO} />
                <text ref={kit.text} text="Ab c" outlineColor="#000"><span ref={kit.looks[5]}>"fi"</span></text>
                <group ref={kit.looks[0]} rotation={10} opacity={0.5}><rectangle size={9} cornerRadius={2} /></group>
                <viewport ref={kit.looks[1]} size={9} />
                <particles ref={kit.looks[2]} burst={3} />
                <light ref={kit.looks[3]} position={[3, -9]} radius={20} shadows />
                <collider isStatic position={[0, -20]} shape={shapes::circle(3)} />
                <lighting ref={kit.looks[4]} />
                <geometry ref={kit.shape} shape={shapes::capsule(9, 3)} strokeColor="#f00" />
                <rectangle size={5} strokeColor="#0f0" />
                <tilemap ref={kit.tiles} tiles={tiles(2.0)} map={["##", "##"]} solid />
                <canvas draw={|pen| pen.circle((0, 0), 5)} />
                <timer ref={kit.timer} duration={1} looping autoPlay />
                <touch-stick ref={kit.looks[6]} position={[-20, 0]} radius={5} />
                <touch-button ref={kit.looks[7]} position={[0, 15]} radius={5} action={Key::A} />
                <modal ref={kit.menu[0]} visible={false} />
                <scroll ref={kit.menu[1]} height={9} position={[-30, -20]} widgetTheme={small_theme(3.0)}>
                    <grid ref={kit.menu[2]} columns={2}>
                        <slider ref={kit.menu[3]} autoFocus />
                        <checkbox ref={kit.menu[4]} />
                        <progress-bar ref={kit.menu[5]} />
                        <select ref={kit.menu[6]} options={["a"]} />
                        <text-input ref={kit.menu[7]} value="a" />
                        <key-binding ref={kit.menu[8]} action={Key::A} />
                        <button ref={kit.menu[9]}><text text="a b" /></button>
                    </grid>
                </scroll>
                <draggable ref={kit.handle} size={9} />
            </transform>
            <camera ref={kit.camera} />
        });
        #[cfg(feature = "audio")]
        kit.top.spawn(scene! { <audio-player ref={kit.player} sound={TONE} looping autoPlay /> });
        use_game().set_debug_view(true);
        game.move_pointer((34, 26));
        game.press(MouseButton::Left);
        game.touch(0, (14, 25));
        game.touch(1, (32, 39));
        game.step(1);
        kit
    }

    pub fn nodes(self) -> Vec<Node> {
        let Self {
            top,
            body,
            walker,
            lift,
            collider,
            ray,
            rod,
            hinge,
            sprite,
            text,
            shape,
            tiles,
            camera,
            timer,
            handle,
            ..
        } = self;
        let nodes = [
            *top, *body, *walker, *lift, *collider, *ray, *rod, *hinge, *sprite, *text, *shape, *tiles, *camera,
            *timer, *handle,
        ];
        #[cfg(feature = "audio")]
        let nodes = [&nodes[..], &[*self.player]].concat();
        [&nodes[..], &self.looks, &self.extras, &self.menu].concat()
    }

    pub fn nav(self) -> NavGrid {
        self.extras[5].cast().unwrap()
    }

    pub fn play(self, game: &mut Headless) {
        game.move_pointer((36, 27));
        [Key::ArrowRight, Key::ArrowDown].into_iter().for_each(|key| game.tap(key));
        #[cfg(feature = "audio")]
        assert!(game.step_and_listen(3).as_flattened().iter().all(|sample| sample.is_finite()), "a sample");
        #[cfg(not(feature = "audio"))]
        game.step(3);
        let way = self.nav().direction([-12, -20], [12, 12]);
        assert!(way.is_finite() && self.nav().path([12, -20], [-12, 12]).into_iter().flatten().all(Vec2::is_finite));
        game.frame();
        for node in self.top.children() {
            assert!(node.position().is_finite() && node.rotation().is_finite(), "{node} is nowhere");
            if let Some(body) = node.cast::<RigidBody>() {
                assert!(body.velocity().is_finite() && body.angular_velocity().is_finite(), "{body} has no speed");
            }
        }
    }
}
