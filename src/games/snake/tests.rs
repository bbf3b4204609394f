use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use glam::{IVec2, ivec2};

use super::board::Board;
use super::*;
use crate::games::kit::{Cabinet, Given, Scenario, Setup};
use crate::sim::Button::{Down, Left, Right, Up};
use crate::sim::{FixedTimestep, Seconds, Ticks};

const STEP: Ticks = Ticks(9);

/// A snake of this length, with the apple out of its way.
fn snake_of(length: usize) -> Scenario<Snake> {
    let mut snake = Snake::given().set(&format!("snake.start_length={length}")).start();
    snake.food = Some(ivec2(-7, -7));
    snake
}

fn maze(level: &str) -> Given<Snake> {
    Snake::given().mode("maze").level(level)
}

/// Plays until the head has moved, or the game is over.
fn step(snake: &mut Scenario<Snake>) -> IVec2 {
    let last = snake.snakes[0].last_move;
    snake.run_until(|snake| snake.snakes[0].last_move != last || snake.ending().is_some()).head()
}

/// Puts the apple in front of the snake, and lets it eat.
fn feed(snake: &mut Scenario<Snake>) {
    snake.food = snake.board.ahead(snake.snakes[0].front()).map(|place| place.cell);
    step(snake);
}

fn wins(given: Given<Snake>) -> bool {
    let mut snake = given.set("snake.step_seconds=0.01").start();
    snake.autopilot(Ticks(30_000)).status().outcome == Outcome::Won
}

#[test]
fn it_starts_in_the_centre_heading_right_and_moves_every_nine_ticks() {
    let mut snake = snake_of(3);
    assert_eq!(snake.run(Ticks(8)).body(), [ivec2(0, 0), ivec2(-1, 0), ivec2(-2, 0)]);
    assert_eq!(snake.tick().body(), [ivec2(1, 0), ivec2(0, 0), ivec2(-1, 0)]);
    assert_eq!(snake.tap(Up).run(STEP).head(), ivec2(1, 1));
}

#[test]
fn right_is_drawn_at_plus_x_and_up_at_minus_z() {
    assert_eq!(view::above(&Board::walled(7), ivec2(2, 3)), glam::vec3(2.0, 0.5, -3.0));
}

#[test]
fn at_five_frames_a_second_it_still_moves_twenty_cells_in_three_seconds() {
    let (mut snake, mut timestep) = (Snake::given().set("snake.edge=30").start(), FixedTimestep::default());
    for _ in 0..15 {
        snake.run(Ticks(timestep.owed(Duration::from_millis(200))));
    }
    assert_eq!(snake.head(), ivec2(20, 0));
}

#[test]
fn a_turn_that_reverses_is_refused() {
    assert_eq!(snake_of(3).tap(Left).run(STEP).head(), ivec2(1, 0));
    assert_eq!(snake_of(1).tap(Left).run(STEP).head(), ivec2(1, 0));
}

#[test]
fn a_quick_up_then_left_goes_up_and_then_left() {
    let mut snake = snake_of(3);
    snake.tap(Up).tap(Left);
    assert_eq!([step(&mut snake), step(&mut snake)], [ivec2(0, 1), ivec2(-1, 1)]);
}

#[test]
fn a_quick_up_then_down_goes_down() {
    assert_eq!(snake_of(3).tap(Up).tap(Down).run(STEP * 2).head(), ivec2(0, -2));
}

#[test]
fn only_two_turns_wait_and_a_repeated_press_is_none() {
    assert_eq!(snake_of(3).tap(Right).tap(Up).tap(Up).tap(Left).tap(Down).run(STEP * 3).head(), ivec2(-2, 1));
}

#[test]
fn at_the_wall_it_dies_and_nothing_moves_or_shrinks() {
    let mut snake = snake_of(3);
    assert_eq!(snake.run(Seconds(3.0)).body(), [ivec2(7, 0), ivec2(6, 0), ivec2(5, 0)]);
    assert_eq!(snake.log, [(STEP * 8, Event::Ended(Ending::HitWall))]);
    assert_eq!(snake.tap(Up).run(Seconds(1.0)).head(), ivec2(7, 0));
    assert!(snake.core.timers.is_empty());
}

#[test]
fn four_cubes_circle_a_square_for_ever_and_five_die() {
    let circle = |length| {
        let mut snake = snake_of(length);
        [Up, Left, Down, Right].repeat(25).into_iter().for_each(|turn| _ = snake.tap(turn).run(STEP));
        (snake.ending(), snake.body().len())
    };
    assert_eq!([circle(4), circle(5)], [(None, 4), (Some(Ending::BitItself), 5)]);
}

#[test]
fn eating_scores_a_point_and_adds_a_segment_where_the_tail_ended() {
    let mut snake = snake_of(2);
    feed(&mut snake);
    assert_eq!((snake.status().score, snake.body()), (1, vec![ivec2(1, 0), ivec2(0, 0), ivec2(-1, 0)]));
}

#[test]
fn food_falls_on_every_free_cell_equally_often() {
    let (mut setup, mut counts) = (Setup::new(Cabinet::of::<Snake>()), BTreeMap::new());
    setup.tuning.set("snake.edge=1").unwrap();
    let tuning = setup.tuning.read::<Snake>().unwrap();
    for seed in 0..3000 {
        let snake =
            Snake::new(Start { mode: Mode::Classic, seed, players: 1, tuning, level: Level::default() });
        *counts.entry(snake.food.unwrap().to_array()).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 9 - 3);
    assert!(counts.values().all(|count| (430..570).contains(count)), "{counts:?}");
}

#[test]
fn with_no_free_cell_the_game_is_won() {
    let mut snake = Snake::given().set("snake.edge=1").start();
    snake.autopilot(Seconds(60.0));
    assert_eq!((snake.ending(), snake.body().len(), snake.food), (Some(Ending::FilledBoard), 9, None));
    assert_eq!(maze("P").start().tick().status().outcome, Outcome::Won);
}

#[test]
fn a_long_snake_starts_folded_with_the_way_ahead_clear() {
    for length in [8, 9, 100, 223, 224] {
        let mut snake = Snake::given().set(&format!("snake.start_length={length}")).start();
        let body = snake.body();
        assert_eq!(BTreeSet::from_iter(body.iter().map(IVec2::to_array)).len(), length);
        assert!(body.windows(2).all(|pair| pair[0].manhattan_distance(pair[1]) == 1));
        assert_eq!((body[7], snake.run(STEP * 6).head()), (ivec2(-7, 0), ivec2(6, 0)));
    }
}

#[test]
fn a_snake_that_leaves_no_room_for_an_apple_is_refused() {
    let mut setup = Setup::new(Cabinet::of::<Snake>());
    setup.tuning.set("snake.start_length=225").unwrap();
    assert!(setup.start().err().unwrap().cause.ends_with("a 15 by 15 board has room for 224 and an apple"));
}

#[test]
fn a_maze_wraps_where_it_has_no_wall() {
    let mut snake = maze("#####\n....P\n#####").start();
    assert_eq!(step(&mut snake), ivec2(-2, 0));
    assert_eq!(snake.tap(Up).run(STEP).ending(), Some(Ending::HitWall));
}

#[test]
fn a_portal_leads_out_of_the_far_side_of_its_twin() {
    let mut snake = maze("1....\n.....\n..P1.").start();
    assert_eq!((step(&mut snake), snake.log[0].1), (ivec2(-1, 1), Event::Warped(ivec2(-1, 1))));
}

#[test]
fn a_portal_without_a_twin_is_refused() {
    let problem =
        Cabinet::of::<Snake>().parse_level("\r\nname: Lone\r\n\r\n1\r\nP.2\r\n1###\r\n\r\n").unwrap_err();
    assert_eq!(problem.to_string(), "5:3: portal 2 needs two ends, and has 1");
}

#[test]
fn no_food_falls_where_the_snake_cannot_get() {
    for seed in 0..8 {
        assert_eq!(maze("#########\n#..P.#..#\n#########").seed(seed).start().food, Some(ivec2(0, 0)));
    }
}

#[test]
fn a_maze_quickens_and_is_won_by_eating_enough() {
    let mut snake = maze(&format!("..P{}", ".".repeat(40))).set("snake.maze.apples=4").start();
    (0..4).for_each(|_| feed(&mut snake));
    assert_eq!(snake.ticks_of(|event| matches!(event, Event::Ate(_))), [9, 17, 25, 32]);
    assert_eq!(snake.ending(), Some(Ending::AteEnough));
}

#[test]
fn a_star_is_worth_less_as_it_waits_and_then_fades() {
    let mut snake = Snake::given().mode("cube").set("snake.star.every=1").start();
    feed(&mut snake);
    snake.food = Some(ivec2(0, 3));
    let mut patient = snake.clone();
    snake.star = Some(ivec2(2, 0));
    step(&mut snake);
    assert_eq!((snake.status().score, snake.body().len(), snake.star), (1 + 9, 4, None));

    patient.star = Some(ivec2(0, -3));
    snake.game = patient;
    assert_eq!(snake.run(Seconds(3.0)).star_points(), 5);
    assert_eq!(snake.run(Seconds(3.0)).star, None);
}

#[test]
fn straight_on_goes_round_four_faces_of_the_cube_and_keeps_its_heading() {
    for (turn, heading) in [(Right, Heading::Right), (Up, Heading::Up), (Down, Heading::Down)] {
        let mut snake = Snake::given().mode("cube").start();
        snake.tap(turn);
        let cells = [(); 28].map(|()| step(&mut snake));
        assert_eq!(BTreeSet::from(cells.map(|cell| snake.board.face(cell).0)).len(), 4);
        assert_eq!((snake.head(), snake.snakes[0].heading), (IVec2::ZERO, heading));
    }
}

#[test]
fn every_move_on_the_cube_is_to_a_neighbour_and_can_be_undone() {
    let board = Board::cube(2);
    for from in board.cells().flat_map(|cell| Heading::ALL.map(|heading| board::Place { cell, heading })) {
        let to = board.ahead(from).unwrap();
        assert!(view::above(&board, from.cell).distance(view::above(&board, to.cell)) < 1.5);
        assert_eq!(board.behind(to), Some(from));
    }
}

#[test]
fn the_tour_is_a_closed_walk_over_all_but_one_corner() {
    for edge in 1..=8 {
        let (stops, side) = (tour::stops(edge), 2 * edge as usize + 1);
        let mut cells = BTreeSet::from_iter(stops.iter().map(IVec2::to_array));
        assert!(cells.insert(tour::detour(edge).0.to_array()));
        assert_eq!((cells.len(), stops.len()), (side * side, side * side - 1));
        assert!(stops.iter().zip(stops.iter().cycle().skip(1)).all(|(a, b)| a.manhattan_distance(*b) == 1));
    }
}

#[test]
fn the_autopilot_fills_the_board_on_a_hundred_seeds() {
    assert_eq!(Vec::from_iter((1..=100).filter(|&seed| !wins(Snake::given().seed(seed)))), [0; 0]);
}

#[test]
fn the_autopilot_fills_small_boards_and_takes_over_a_long_snake() {
    for (edge, length) in [(1, 1), (1, 8), (2, 2), (3, 40), (4, 3), (7, 150)] {
        let tuning = format!("[snake]\nedge = {edge}\nstart_length = {length}");
        assert!((1..=4).all(|seed| wins(Snake::given().tuning(&tuning).seed(seed))), "{tuning}");
    }
}

#[test]
fn the_autopilot_clears_every_maze_and_the_cube() {
    for seed in 1..=3 {
        for (mode, least) in [("maze", 24), ("cube", 6)] {
            let levels =
                ASSETS.files.iter().filter(|(name, _)| name.starts_with(&format!("levels/snake/{mode}/")));
            let is_won = |text| {
                Snake::given()
                    .mode(mode)
                    .level(text)
                    .seed(seed)
                    .start()
                    .autopilot(Seconds(300.0))
                    .status()
                    .outcome
                    == Outcome::Won
            };
            let lost = levels
                .clone()
                .filter(|(_, text)| !is_won(str::from_utf8(text).unwrap()))
                .map(|(name, _)| *name);
            assert_eq!((Vec::from_iter(lost), levels.count() >= least), (vec![], true), "seed {seed}");
        }
    }
}

#[test]
fn each_goal_ends_the_run_in_its_own_way() {
    let ending = |level: &str| {
        let mut snake =
            maze(level).set("snake.quests.survive_seconds=1").set("snake.quests.hunger_seconds=1").start();

        snake.run(Seconds(4.0)).ending()
    };
    let row = |rules: &str, cells: &str| format!("rules: {rules}\n..P{cells}{}", ".".repeat(400));
    assert_eq!(ending(&row("", ".A.A")), Some(Ending::AteEnough));
    assert_eq!(ending(&row("", ".+.+")), Some(Ending::Sowed));
    assert_eq!(ending(&row("survive", "")), Some(Ending::Survived));
    assert_eq!(ending(&row("", ".U")), None, "a burrow is shut at first");
    assert!(ending(&row("hunger", "")).is_some_and(|ending| ending.name() == "starved"));
}

#[test]
fn spikes_are_fatal_only_while_they_are_up() {
    let lives = |cells| {
        maze(&format!("..P{}X{}", ".".repeat(cells), ".".repeat(30)))
            .start()
            .run(STEP * 20)
            .ending()
            .is_none()
    };
    assert_eq!([3, 12, 17].map(lives), [true, false, true]);
}

#[test]
fn the_audit_finds_food_under_the_snake() {
    let mut snake = snake_of(3);
    assert_eq!(snake.audit(), Ok(()));
    snake.food = Some(ivec2(-1, 0));
    assert_eq!(snake.audit(), Err("food lies at [-1, 0], which is not free".into()));
}

#[test]
fn the_autopilot_finds_apples_that_lie_far_off_round_a_cube_or_a_wall() {
    let given = || {
        Snake::given().set("snake.step_seconds=0.02").set("snake.cube.apples=12").set("snake.maze.apples=12")
    };
    let (rim, row) = ("#".repeat(101), format!("#{0}#{0}#\n", ".".repeat(49)));
    let two_halls = format!("{rim}\n{}#.P{}#\n{rim}", row.repeat(90), ".".repeat(97));
    let cubes = [10, 15].map(|edge| given().mode("cube").set(&format!("snake.cube.edge={edge}")));
    for given in cubes.into_iter().chain([given().mode("maze").level(&two_halls)]) {
        assert_eq!(given.start().autopilot(Seconds(60.0)).ending(), Some(Ending::AteEnough));
    }
}

/// A round of `versus` on the tick before its first move, with these snakes, each from its head.
fn round_of(bodies: &[&[[i32; 2]]], food: [i32; 2]) -> Scenario<Snake> {
    let mut game = Snake::given().mode("versus").players(bodies.len()).set("snake.versus.rounds=1").start();
    game.run_until(|game| game.core.timers.has(Owner::GAME, Timer::Move)).covered.fill(false);
    for (player, cells) in Player::ALL.into_iter().zip(bodies) {
        let cells = Vec::from_iter(cells.iter().copied().map(IVec2::from));
        let heading = Heading::ALL.into_iter().find(|it| it.step() == cells[0] - cells[1]).unwrap();
        game.snakes[player] =
            Serpent::new(cells.iter().map(|&cell| board::Place { cell, heading }).collect(), 0);
        for cell in cells {
            let index = game.board.index(cell);
            game.covered[index] = true;
        }
    }
    game.food = Some(food.into());
    game
}

/// The endings after one move, which have to be the same whichever seat has which snake.
fn endings(one: &[[i32; 2]], other: &[[i32; 2]], food: [i32; 2]) -> [Option<Ending>; 2] {
    let after_a_move = |bodies: [&[[i32; 2]]; 2]| {
        let mut game = round_of(&bodies, food);
        assert_eq!(game.run(STEP).audit(), Ok(()));
        [game.snakes[0].ending(), game.snakes[1].ending()]
    };
    let ([first, second], swapped) = (after_a_move([one, other]), after_a_move([other, one]));
    assert_eq!([second, first], swapped);
    [first, second]
}

#[test]
fn heads_that_meet_both_lose_on_an_apple_too() {
    let both = [Some(Ending::HeadOn); 2];
    assert_eq!(endings(&[[-1, 0], [-2, 0]], &[[1, 0], [2, 0]], [5, 5]), both);
    assert_eq!(endings(&[[-1, 0], [-2, 0]], &[[0, 1], [0, 2]], [0, 0]), both);
    assert_eq!(endings(&[[-1, 0], [-2, 0]], &[[0, 0], [1, 0]], [5, 5]), both);
}

#[test]
fn a_rivals_tail_is_free_as_it_moves_on_unless_an_apple_holds_it_back() {
    let (follower, leader) = ([[-1, 0], [-2, 0]], [[0, 1], [0, 0]]);
    assert_eq!(endings(&follower, &leader, [5, 5]), [None, None]);
    assert_eq!(endings(&follower, &leader, [0, 2]), [Some(Ending::HitRival), Some(Ending::LastAlive)]);
}

#[test]
fn the_last_alive_wins_and_the_fallen_leave_the_board() {
    let mut game = round_of(&[&[[11, 0], [10, 0]], &[[8, 0], [7, 0]], &[[11, -7], [11, -6]]], [5, 5]);
    game.run_until(|game| game.is_over());
    assert_eq!((game.status().winner, game.status().scores), (Some(Player::TWO), [0, 100, 0, 0]));
    assert_eq!(game.covered.iter().filter(|&&is_covered| is_covered).count(), 2);
}

#[test]
fn snakes_that_never_meet_still_end_every_round() {
    let level = format!("P{}", ".".repeat(20) + &format!("\n{}", ".".repeat(21)).repeat(10));
    let mut game = Snake::given().mode("versus").level(&level).set("snake.versus.apple_points=0").start();
    game.run_until(|game| game.is_over());
    assert_eq!(game.ticks_of(|event| *event == Event::GrowthBegan).len(), 5);
}

#[test]
fn a_level_can_be_folded_round_a_cube() {
    let cube = |rows: &str| Cabinet::of::<Snake>().parse_level(&format!("Rules: Cube\n{rows}"));
    assert!(cube("P..\n...\n...").unwrap_err().to_string().starts_with("2:1: a cube is six squares"));
    let mut snake = maze("rules: cube\n..................\n.P........#.......\n..................")
        .set("snake.start_length=1")
        .start();
    snake.food = Some(ivec2(0, 1));
    assert_eq!(snake.run_until(|snake| snake.is_over()).head(), ivec2(8, 0));
}

#[test]
fn a_maze_whose_only_apple_is_under_the_tail_is_not_won_at_once() {
    let mut snake = Snake::given().mode("maze").level("#########\n#.AP....#\n#########").start();
    assert_eq!(snake.run(Seconds(0.2)).status().outcome, crate::sim::Outcome::Playing);
}
