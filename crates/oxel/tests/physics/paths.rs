//! `<nav-grid>`.

use oxel::NavGrid;

use super::*;

const RADIUS: f32 = 5.0;

fn grid(width: usize, height: usize) -> NavGrid {
    let grid = scene! { <nav-grid bounds={region(0, 0, width, height)} radius={RADIUS} /> };
    use_game().spawn(grid).unwrap().cast().unwrap()
}

fn length_of(path: &[Vec2]) -> f32 {
    path.array_windows().map(|[from, to]| from.distance(*to)).sum()
}

#[track_caller]
fn assert_keeps_its_radius(path: &[Vec2]) {
    for &[from, to] in path.array_windows() {
        let hit = CollisionSystem::cast_shape(&shapes::circle(RADIUS - 0.05), from, 0, to - from, &QueryFilter::all());
        assert!(hit.is_none(), "from {from} to {to}: {hit:?}");
    }
}

/// A map of 16 by 16 cells with walls at random, and the middles of its free cells.
fn cave(dice: &mut fastrand::Rng) -> (Tilemap, Vec<Vec2>) {
    let rows: Vec<String> =
        (0..16).map(|_| (0..16).map(|_| if dice.u8(..10) < 3 { '#' } else { ' ' }).collect()).collect();
    let map = solid_map(&rows);
    let cells =
        (0..256).map(|index| (index % 16, index / 16)).filter(|&(column, row)| map.cell(column, row) == Some(' '));
    (map, cells.map(|(column, row)| map.cell_center(column, row)).collect())
}

/// The fewest steps from one free cell's middle to another's, along rows and columns.
fn steps_between(free: &[Vec2], from: Vec2, to: Vec2) -> Option<usize> {
    let (mut front, mut unseen) = (vec![from], free.to_vec());
    (0..free.len()).find(|_| {
        let is_there = front.contains(&to);
        front = unseen.extract_if(.., |cell| front.iter().any(|near| near.distance(*cell) < 17.0)).collect();
        is_there
    })
}

#[test]
fn a_path_is_straight_in_the_open_and_tight_round_a_wall() {
    let _game = game();
    let (nav, from, to) = (grid(320, 180), vec2(100.0, 20.0), vec2(220.0, 23.0));
    assert_eq!((nav.path(from, to), nav.direction(from, to)), (Some(vec![from, to]), (to - from).normalize()));
    block(150, 0, 20, 140);
    let path = nav.path(from, to).unwrap();
    assert_keeps_its_radius(&path);
    let tightest = length_of(&[from, vec2(150.0, 140.0), vec2(170.0, 140.0), to]);
    assert!(
        path.len() <= 6 && length_of(&path) < 1.1 * tightest && [path[0], path[path.len() - 1]] == [from, to],
        "{path:?}"
    );
    assert_eq!([nav.path(from, [160, 20]), nav.path(from, [400, 20])], [None, None]);
    assert_eq!([nav.direction(to, to), nav.direction(from, [160, 20])], [Vec2::ZERO; 2]);
    assert!(nav.direction([-50, 20], from).x > 0.9);
}

#[test]
fn in_any_cave_there_is_a_path_just_if_the_cells_connect_and_a_chaser_arrives() {
    let (mut dice, mut outcomes) = (fastrand::Rng::with_seed(length::seed()), [0, 0]);
    for _ in 0..length::rounds(12, 300) {
        let _game = game();
        let ((_, free), nav) = (cave(&mut dice), grid(256, 256));
        for _ in 0..12 {
            let [from, to] = [(); 2].map(|()| *dice.choice(&free).unwrap());
            let (path, steps) = (nav.path(from, to), steps_between(&free, from, to));
            assert_eq!(path.is_some(), steps.is_some(), "from {from} to {to}");
            outcomes[usize::from(path.is_some())] += 1;
            let Some((path, steps)) = path.zip(steps) else {
                assert_eq!(nav.direction(from, to), Vec2::ZERO);
                continue;
            };
            assert_keeps_its_radius(&path);
            assert!(length_of(&path) <= 16.0 * steps as f32 + 8.0, "{path:?} for {steps} steps");

            let mut trail = vec![from];
            while let Some(&here) = trail.last().filter(|here| here.distance(to) > 1.0) {
                assert!((trail.len() as f32) < 1.15 * length_of(&path) + 8.0, "at {here} from {from} to {to}");
                trail.push(here + nav.direction(here, to));
            }
            let walls = |&here: &Vec2| {
                CollisionSystem::query_shape(&shapes::circle(RADIUS - 1.0), here, 0, &QueryFilter::all())
            };
            assert_eq!(trail.iter().find(|here| !walls(here).is_empty()), None);
        }
    }
    assert!(outcomes.iter().all(|&count| count > 0), "{outcomes:?}");
}

#[test]
fn a_gap_narrower_than_the_walker_is_no_way_and_one_with_half_a_cell_to_spare_is() {
    for (gap, is_way) in [(9, false), (14, true)] {
        for (left, top) in (0..64).map(|index| (100 + index % 8, 40 + index / 8)) {
            let _game = game();
            block(left, 0, 10, top);
            block(left, top + gap, 10, 200);
            assert_eq!(grid(200, 100).path([20, 20], [180, 20]).is_some(), is_way, "{gap} px at {left}, {top}");
        }
    }
}

#[test]
fn a_goal_that_hugs_a_wall_is_reached_from_its_own_side() {
    let _game = game();
    block(100, 0, 2, 80);
    let path = grid(200, 100).path([20, 20], [103, 20]).unwrap();
    assert!(path.iter().any(|corner| corner.y > 80.0) && path.last() == Some(&vec2(103.0, 20.0)), "{path:?}");
}

#[test]
fn it_follows_doors_and_dug_tiles_at_once_and_so_does_what_reads_it() {
    let mut game = game();
    let (map, door, nav) = (solid_map(&["   #   ", "       ", "   #   "]), block(48, 16, 16, 16), grid(112, 48));
    let is_open = use_computed(move || nav.path([8, 8], [104, 8]).is_some());
    let changes: [(&dyn Fn(), bool); 7] = [
        (&|| {}, false),
        (&|| door.set_enabled(false), true),
        (&|| door.set_enabled(true), false),
        (&|| map.set_cell(3, 2, ' '), true),
        (&|| door.translate([0, 16]), true),
        (&|| map.set_cell(3, 1, '#'), false),
        (&|| door.destroy(), true),
    ];
    for (index, (change, expected)) in changes.into_iter().enumerate() {
        change();
        assert_eq!(nav.direction([8, 8], [104, 8]) != Vec2::ZERO, expected, "after change {index}");
        game.step(1);
        assert_eq!(is_open.get(), expected, "after change {index}");
    }
}

#[test]
fn what_moves_or_only_senses_is_a_wall_only_if_it_is_named() {
    let mut game = weightless_game();
    let (usual, wary) = (grid(200, 40), use_nav_grid());
    let cart = body(scene! {
        <rigid-body position={[100, 20]}><collider group="cart" shape={shapes::cuboid(5, 30)} /></rigid-body>
    });
    game.mount(scene! {
        <collider isStatic isSensor position={[50, 20]} shape={shapes::cuboid(5, 30)} />
        <nav-grid ref={wary} bounds={region(0, 0, 200, 40)} avoids="cart" />
    });
    let ways = || [usual, wary].map(|nav| nav.path([10, 20], [190, 20]).is_some());
    assert_eq!(ways(), [true, false]);
    cart.set_velocity([0, 120]);
    game.step(30);
    assert_eq!(ways(), [true, true]);
}

#[test]
fn mud_is_gone_round_only_if_that_is_cheaper_and_a_road_is_sought() {
    let lowest = |group: &'static str, area: Rect, cost: f32| {
        let (mut game, nav) = (game(), use_nav_grid());
        game.mount(scene! {
            <collider
                isStatic
                group={group}
                position={area.min}
                shape={shapes::rectangle(area.size().x, area.size().y)}
            />
            <nav-grid ref={nav} bounds={region(0, 0, 320, 180)} costs={[(group, cost)]} />
        });
        let (mut here, mut chased) = (vec2(20.0, 20.0), 0.0_f32);
        for _ in 0..500 {
            here += nav.direction(here, [300, 20]);
            chased = chased.max(here.y);
        }
        assert!(here.distance(vec2(300.0, 20.0)) < 1.5, "{here}");
        [nav.path([20, 20], [300, 20]).unwrap().iter().map(|corner| corner.y).fold(0.0, f32::max), chased]
    };
    assert!(lowest("mud", region(140, 0, 40, 100), 4.0).iter().all(|&y| y > 95.0));
    assert!(lowest("mud", region(140, 0, 40, 100), 1.2).iter().all(|&y| y < 30.0));
    assert!(lowest("road", region(0, 56, 320, 16), 0.25).iter().all(|&y| y > 55.0));
}

#[test]
fn an_answer_does_not_depend_on_what_was_asked_or_drawn_before() {
    let answers = |is_busy: bool| {
        let (mut game, mut dice) = (game(), fastrand::Rng::with_seed(7));
        let ((map, free), nav) = (cave(&mut dice), grid(256, 256));
        use_game().set_debug_view(is_busy);
        let ask = |round: usize| {
            map.set_cell(dice.u8(..16), dice.u8(..16), ' ');
            if is_busy {
                free.iter().for_each(|&from| _ = (nav.direction(from, free[9]), nav.direction(free[round], from)));
                game.frame();
            }
            let from = *dice.choice(&free).unwrap();
            (nav.direction(from, free[9]), nav.path(from, free[9]))
        };
        (0..10).map(ask).collect::<Vec<_>>()
    };
    assert_eq!(answers(false), answers(true));
}

#[test]
fn the_debug_view_shows_where_walkers_can_go_and_the_latest_path() {
    let mut game = game();
    block(150, 0, 20, 140);
    use_game().set_debug_view(true);
    let path = grid(320, 180).path([100, 20], [220, 20]).unwrap();
    let mut is_marked_after = |frames| {
        game.step(frames);
        [vec2(4.0, 60.0), path[0].lerp(path[1], 0.5)].map(|point| game.pixel(point.x as u32, point.y as u32)[2] > 60)
    };
    assert_eq!([is_marked_after(1), is_marked_after(130)], [[true, true], [true, false]]);
}

#[test]
fn a_grid_that_is_too_fine_is_refused_and_one_that_has_ended_has_no_ways() {
    let mut game = game();
    let error =
        game.try_mount(scene! { <nav-grid bounds={region(0, 0, 100_000, 100_000)} /> }).unwrap_err().to_string();
    assert!(error.contains("cellSize") && error.contains("give a larger one"), "{error}");
    let nav = grid(100, 100);
    nav.destroy();
    game.step(1);
    assert_eq!((nav.path([9, 9], [20, 20]), nav.direction([9, 9], [20, 20])), (None, Vec2::ZERO));
}
