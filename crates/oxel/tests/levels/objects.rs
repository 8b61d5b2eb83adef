use oxel::prelude::*;

use crate::*;

#[test]
fn objects_have_their_own_their_templates_and_their_tiles_settings() {
    let [bat, gem, path] = &CAVE.objects()[..] else { panic!("there are three") };
    assert_eq!((bat.id(), bat.class(), bat.layer(), bat.property("speed")), (1, "Bat", "things", Some(12.5)));
    assert_eq!((bat.position(), bat.center(), bat.size()), (vec2(4.0, 2.0), vec2(5.0, 1.0), vec2(2.0, 2.0)));
    assert_eq!(
        (gem.name(), gem.class(), gem.property("worth"), gem.property("worth")),
        ("rubí", "Gem", Some(5), Some(5.0))
    );
    assert_eq!(path.points(), [vec2(0.5, 1.0), vec2(4.5, 1.0), vec2(4.5, 3.5)]);
    assert_eq!((CAVE.bounds(), CAVE.tile_size()), (region(0, 0, 8, 4), vec2(2.0, 2.0)));
    assert_eq!(CAVE.background(), Some(Color::hex(0x102030)));
}

#[test]
fn objects_spawn_components_that_end_with_the_level() {
    let mut game = Headless::new(8, 4);
    game.step(2);
    let (ticks, is_shown) = (use_signal(0), use_signal(false));
    let spawn = move |object: MapObject| match object.class() {
        "Bat" => {
            use_update(move |_| ticks.set(ticks.get() + 1));
            scene! { <transform id="bat" position={object.center() - vec2(2.0, 0.0)}>{object.picture()}</transform> }
        }
        _ => Element::default(),
    };
    game.mount(scene! { {move || is_shown.get().then(|| scene! { <TiledLevel map={CAVE} spawn={spawn} /> })} });
    let before = game.object_count();
    is_shown.set(true);
    game.step(3);
    assert_eq!(letters(&mut game), ["RGRG....", "BWBW....", "WWWWWWWW", "WWWWWWWW"]);
    assert!(use_game().child::<Node>("things/bat").is_some());

    is_shown.set(false);
    game.step(3);
    assert_eq!((ticks.get(), game.object_count(), game.warnings()), (3, before, vec![]));
}

#[test]
fn every_type_of_property_is_read_and_a_wrong_one_is_warned_of() {
    let object = r##"<object id="7" class="Sign" width="4" height="2" rotation="90" visible="0"><text>Hi</text><properties>
        <property name="lit" type="bool" value="true"/><property name="tint" type="color" value="#80ff0000"/>
        <property name="unset" type="color" value=""/><property name="next" type="object" value="9"/>
        <property name="loot" type="list"><item type="class"><properties><property name="count" type="int" value="3"/></properties></item></property>
        </properties></object>"##;
    let game = Headless::new(8, 8);
    let sign = &load("", &["<objectgroup>", object, "</objectgroup>"]).objects()[0];
    assert_eq!((sign.class(), sign.text(), sign.is_visible(), sign.rotation()), ("Sign", Some("Hi"), false, 90.0));
    assert!(sign.center().distance(vec2(-1.0, 2.0)) < 1e-5 && sign.shape() == shapes::cuboid(2, 1));
    assert_eq!(
        (sign.property("lit"), sign.property("next"), sign.property("loot.0.count")),
        (Some(true), Some(9_u32), Some(3))
    );
    assert_eq!([sign.property("tint"), sign.property("unset")], [Some(Color::from_bytes([255, 0, 0, 128])), None]);
    assert!(game.warnings().is_empty());

    assert_eq!(sign.property::<f32>("lit"), None);
    assert!(game.warnings()[0].contains("object 7") && game.warnings()[0].contains("give it the type float"));
}
