//! Solid tilemaps, and digging them.

use super::*;

fn at(point: Vec2) -> Vec<Collider> {
    CollisionSystem::query_point(point, &QueryFilter::all())
}

fn cell_hit(from: Vec2, to: Vec2) -> Option<(i32, i32)> {
    CollisionSystem::cast_ray(from, to - from, &QueryFilter::all())?.cell().map(|cell| (cell.column, cell.row))
}

#[test]
fn each_character_blocks_senses_or_does_nothing_in_its_group() {
    let (mut game, map) = (game(), use_tilemap());
    game.mount(scene! {
        <tilemap
            ref={map}
            tiles={tiles()}
            map={["#=~ "]}
            solid="#"
            oneWay="="
            sensor={[("~", "water")]}
            group="ground"
        />
    });
    let kinds = || {
        let kind = |it: &Collider| format!("{} {} {}", it.groups().concat(), it.one_way(), it.is_sensor());
        [0, 1, 2, 3].map(|column| at(map.cell_center(column, 0)).iter().map(kind).collect::<String>())
    };
    assert_eq!(kinds(), ["ground false false", "ground true false", "water false true", ""]);
    map.set_solid(false);
    assert_eq!(kinds(), ["", "ground true false", "water false true", ""]);
}

#[test]
fn the_colliders_are_the_cells_after_any_changes() {
    let (mut game, mut dice) = (game(), fastrand::Rng::with_seed(length::seed()));
    let map = solid_map(&vec!["#".repeat(12); 12]);
    (0..9).for_each(|index| _ = square(20 * index + 9, -9, 10));
    for round in 0..length::rounds(400, 8000) {
        if round % 50 == 49 {
            map.set_map(
                (0..12).map(|_| (0..12).map(|_| if dice.u8(..4) == 0 { ' ' } else { '#' }).collect::<String>()),
            );
        }
        map.set_cell(dice.u8(..12), dice.u8(..12), if dice.bool() { ' ' } else { '#' });
        game.step(dice.u32(..2));
        for (column, row) in (0..12).flat_map(|row| (0..12).map(move |column| (column, row))) {
            let found = at(map.cell_center(column, row)).into_iter().filter(|it| it.body().is_none()).count();
            assert_eq!(found, usize::from(map.cell(column, row) == Some('#')), "({column}, {row}) in round {round}");
        }
    }
    assert!(map.children().len() <= 144 && game.warnings().is_empty());
}

#[test]
fn what_rests_on_a_dug_tile_falls_and_its_neighbours_hear_nothing() {
    let mut game = game();
    let map = solid_map(&["#########", "#########"]);
    let (dug, left, right, walker) = (square(72, -5, 10), square(56, -5, 10), square(88, -5, 10), hero(120, 0));
    game.step(120);
    let tallies = [left, right, walker].map(|body| tally(collider_of(body)));
    assert!(dug.is_asleep());
    map.set_cell(4, 0, ' ');
    for _ in 0..60 {
        game.step(1);
        assert!(walker.is_grounded());
    }
    assert_near(dug.position().y, 11.0, 0.5);
    [left, right].into_iter().for_each(|body| assert_near(body.position().y, -5.0, 0.5));
    assert_eq!(tallies.map(Signal::get), [(0, 0); 3]);
}

#[test]
fn a_box_slides_and_a_character_walks_over_refilled_cells() {
    let mut game = game();
    let map = solid_map(&["#".repeat(60)]);
    for character in [' ', '#'] {
        (0..60).step_by(2).for_each(|column| map.set_cell(column, 0, character));
    }
    let (slider, walker) = (square(60, -7, 14), hero(20, 0));
    slider.set_friction(0);
    slider.set_velocity([200, 0]);
    walk(&mut game, walker, 100, 120);
    assert_near(slider.velocity().x, 200.0, 0.5);
    assert_near(walker.position().x, 220.0, 1.0);
}

#[test]
fn rays_name_a_lone_cell_from_every_side_and_corner() {
    for (position, scale) in [(0.0, [1, 1]), (-100.0, [1, 1]), (-100.0, [-1, 1]), (-100.0, [1, -2])] {
        let _game = game();
        let map = solid_map(&["     ", "     ", "     ", "   # ", "     "]);
        map.set_position(Vec2::splat(position));
        map.set_scale(scale);
        let middle = map.cell_center(3, 3);
        assert_eq!(map.cell_at(middle), (3, 3));
        for way in [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1]] {
            assert_eq!(cell_hit(map.cell_center(3 + 2 * way[0], 3 + 2 * way[1]), middle), Some((3, 3)), "from {way:?}");
        }
    }
}

#[test]
fn a_handler_breaks_the_cell_that_its_ball_has_met() {
    let mut game = weightless_game();
    let (map, ball, broken) = (solid_map(&["####", "####"]), ball(40, 60, 3), use_signal(Vec::new()));
    use_event(collider_of(ball), ColliderEntered, move |other| {
        let cell = collider_of(ball).contact_with(other).and_then(|contact| contact.cell()).unwrap();
        broken.update(|cells| cells.push((cell.column, cell.row, cell.character())));
        cell.clear();
    });
    for _ in 0..60 {
        ball.set_velocity([0, -120]);
        game.step(1);
    }
    assert_eq!(broken.get(), [(2, 1, Some('#')), (2, 0, Some('#'))]);
    assert!(ball.position().y < -10.0 && map.cell(1, 1) == Some('#') && game.warnings().is_empty());
}

#[test]
fn rows_from_a_signal_change_only_what_differs_and_digging_works_in_a_pause() {
    let (mut game, rows, map) = (game(), use_signal(vec!["#####".to_owned()]), use_tilemap());
    game.mount(scene! { <tilemap ref={map} tiles={tiles()} map={move || rows.get()} solid /> });
    let [stays, falls, later] = [8, 40, 72].map(|x| square(x, -5, 10));
    game.step(60);
    let counts = tally(collider_of(stays));
    rows.set(vec!["## ##".to_owned()]);
    game.step(30);
    use_game().pause();
    map.set_cell(4, 0, ' ');
    game.step(5);
    use_game().resume();
    game.step(30);
    assert!(falls.position().y > 50.0 && later.position().y > 50.0 && counts.get() == (0, 0));
}

#[test]
fn a_map_on_a_moving_body_carries_what_stands_on_it_and_ends_with_its_colliders() {
    let (mut game, map) = (game(), use_tilemap());
    let nodes = game.node_count();
    let ship = body(scene! {
        <rigid-body isKinematic velocity={[30, 0]}>
            <tilemap ref={map} tiles={tiles()} map={["####"]} solid />
        </rigid-body>
    });
    let sailor = hero(24, 0);
    game.step(30);
    map.set_cell(3, 0, ' ');
    game.step(30);
    assert_near(sailor.position().x - ship.position().x, 24.0, 1.5);
    map.set_cell(1, 0, ' ');
    assert!(game.step_until(60, || sailor.position().y > 30.0));
    [*ship, *sailor].into_iter().for_each(Node::destroy);
    game.step(1);
    assert_eq!((game.node_count(), game.warnings()), (nodes, vec![]));
}

#[test]
fn hits_from_before_any_digging_still_name_their_cells() {
    for order in [[7, 1, 4, 8, 6], [1, 7, 8, 6, 4], [4, 0, 8, 1, 7]] {
        let (_game, map) = (game(), solid_map(&["#########"]));
        let hits =
            order.map(|column| CollisionSystem::cast_ray([16 * column + 8, -9], [0, 20], &QueryFilter::all()).unwrap());
        assert_eq!(hits.map(|hit| hit.cell().inspect(|cell| cell.clear()).map(|cell| cell.column)), order.map(Some));
        assert_eq!((hits[0].cell(), map.cell(7, 0)), (None, Some(' ')));
    }
}

#[test]
fn a_swept_bullet_names_the_first_cell_on_its_way_whichever_is_older() {
    for (step, is_older) in [3, 30, 70, 200].into_iter().flat_map(|step| [(step, false), (step, true)]) {
        let (mut game, bullet, cell) = (game(), use_collider(), use_signal(None));
        let hit = move |other| {
            cell.set(bullet.contact_with(other).and_then(|contact| contact.cell()).map(|cell| (cell.column, cell.row)));
            bullet.destroy();
        };
        let mut parts = [
            scene! { <tilemap tiles={tiles()} map={["####"; 4]} solid /> },
            scene! {
                <collider
                    ref={bullet}
                    swept
                    position={[-10, 24]}
                    shape={shapes::circle(2)}
                    onUpdate={move |_| bullet.translate([step, 0])}
                    onColliderEnter={hit}
                />
            },
        ];
        parts.rotate_left(usize::from(is_older));
        parts.into_iter().for_each(|part| _ = game.mount(part));
        game.step(10);
        assert_eq!(cell.get(), Some((0, 1)), "at {step} px a frame");
    }
}

/// Where a body ends up after `act`, in a map whose cell (3, 1) is either dug with something near, or empty from the start.
fn assert_alike_dug_or_not(rows: [&str; 4], act: impl Fn(&mut Headless) -> RigidBody) {
    let [dug, fresh] = [rows[1].to_owned(), [&rows[1][..3], " ", &rows[1][4..]].concat()].map(|row| {
        let (mut game, map) = (game(), use_tilemap());
        game.mount(scene! {
            <tilemap ref={map} tiles={tiles()} map={[rows[0], &row, rows[2], rows[3]]} solid oneWay="=" />
            <collider position={[56, 24]} shape={shapes::circle(30)} />
        });
        game.step(2);
        map.set_cell(3, 1, ' ');
        let body = act(&mut game);
        game.step(90);
        body.position()
    });
    assert!(dug.distance(fresh) < 0.5, "{dug} and {fresh}");
}

#[test]
fn a_dug_platform_lets_through_what_a_fresh_one_does() {
    for (x, jump) in [10, 24, 40, 72, 100].into_iter().flat_map(|x| [0, 150, 200, 230, 260].map(|jump| (x, jump))) {
        let ground = if jump == 0 { 16 } else { 48 };
        for make in [hero as fn(i32, i32) -> RigidBody, |x, ground| square(x, ground - 5, 10)] {
            assert_alike_dug_or_not(["        ", "========", "        ", "########"], |game| {
                let body = make(x, ground);
                game.step(20);
                if jump == 0 {
                    body.drop_through()
                } else {
                    body.set_velocity([0, -jump])
                }
                body
            });
        }
    }
}

#[test]
fn a_body_comes_out_of_dug_rock_as_out_of_fresh() {
    for (x, y) in [(20, 6), (90, 20), (100, 10)] {
        assert_alike_dug_or_not(["########"; 4], |_| square(x, y, 10));
    }
}

#[test]
fn an_area_over_the_whole_map_does_not_keep_all_its_pieces_on_one_collider() {
    let (mut game, map) = (game(), solid_map(&vec!["#".repeat(30); 30]));
    game.mount(scene! { <detector wind={1}><collider shape={shapes::cuboid(900, 900)} /></detector> });
    for index in (0..900).step_by(7) {
        game.step(1);
        map.set_cell(index % 30, index / 30, ' ');
    }
    let cells =
        (0..900).flat_map(|index| at(map.cell_center(index % 30, index / 30))).filter(|it| it.parent() == Some(*map));
    let colliders: Vec<Collider> = cells.collect();
    let largest = colliders.iter().map(|one| colliders.iter().filter(|other| one == *other).count()).max().unwrap();
    assert!(largest <= 8 * 6, "{largest} cells");
}
