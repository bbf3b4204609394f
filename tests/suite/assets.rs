//! The embedded assets together with the games that use them.

use std::time::Duration;

use cubecade::arcade::run::{Driver, Run};
use cubecade::arcade::{Arcade, Content, Plan, Presenter, Saved};
use cubecade::files::{self, Root};
use cubecade::games::GAMES;
use cubecade::games::kit::{Palette, Pose, Tuning};
use cubecade::scene::Scene;
use cubecade::sim::Named;

fn content() -> Content {
    let (content, problems) = files::load_content(&Root::embedded(), GAMES);
    assert_eq!(problems, []);
    content
}

#[test]
fn every_pose_has_a_clip() {
    let art = content().art;
    Pose::ALL.iter().for_each(|&pose| assert!(art.motions.contains_key(pose.name()), "{pose:?}"));
}

#[test]
fn every_number_in_the_tuning_states_its_range() {
    for game in GAMES {
        let tuning = Tuning::defaults(game.info);
        let unbounded: Vec<_> = tuning.ranges().filter(|(_, range)| range.is_none()).collect();
        assert_eq!(unbounded, []);
    }
}

#[test]
fn every_level_is_drawn_with_paints_and_figures_that_exist() {
    let content = content();
    for (loaded, mode) in content
        .games
        .iter()
        .flat_map(|loaded| loaded.cabinet.info.modes.iter().map(move |mode| (loaded, mode)))
    {
        let levels = loaded.levels(mode).iter().map(|listed| Some(listed.level.clone()));
        for level in levels.chain([None]) {
            let (mut run, mut presenter) =
                (Run::new(loaded.setup(mode, level, 1), Driver::Autopilot).unwrap(), Presenter::default());
            for _ in 0..4 {
                for _ in 0..60 {
                    run.tick();
                    presenter.follow(&run, &content.art, |_, _| {});
                }
                let mut scene = Scene::new(16.0 / 9.0);
                presenter.view(&run, &content.art, 0.5, &mut scene);
                let mut cubes = scene.still.iter().flat_map(|batch| batch.cubes()).chain(&scene.moving);
                let wrong = cubes.find(|cube| {
                    cube.rgb == Palette::MISSING.colour.0[..3] || !(cube.centre + cube.size).is_finite()
                });
                assert_eq!(wrong, None, "{} {}", loaded.cabinet.info.name, mode.name);
            }
        }
    }
}

#[test]
fn a_steady_frame_of_a_classic_game_allocates_nothing() {
    let content = content();
    for (game, loaded) in content.games.iter().enumerate() {
        // The autopilot's own plans may allocate, so its run is played again from a script.
        let mode = &loaded.cabinet.info.modes[0];
        let mut piloted = Run::recorded(loaded.setup(mode, None, 1), Driver::Autopilot).unwrap();
        (0..600).take_while(|_| (piloted.tick(), !piloted.status().outcome.is_over()).1).for_each(drop);
        let end = piloted.input_log().end();
        let mut arcade = Arcade::new(content.clone(), Saved::default(), 1).unwrap();
        arcade.play(Plan {
            seed: Some(1),
            driver: Driver::Script(piloted.input_log().script(end)),
            ..Plan::new(game, mode, None)
        });

        let mut frames_that_allocate = 0;
        while arcade.current().0.status().tick.0 + 2 < end.0 {
            let allocations = allocation_counter::measure(|| {
                arcade.update(Duration::from_micros(16_667));
                arcade.view(16.0 / 9.0);
                while arcade.next_request().is_some() {}
            });
            frames_that_allocate +=
                u32::from(allocations.count_total > 0 && arcade.current().0.status().tick.0 > 60);
        }
        // A list that has never been so long before has to grow, once.
        assert!(
            end.0 > 200 && frames_that_allocate <= 8,
            "{frames_that_allocate} frames of {}",
            loaded.cabinet.info.name
        );
    }
}

#[test]
fn levels_that_share_a_file_name_or_a_name_are_told_apart() {
    let names = ["one.txt", "classic/one.txt", "classic/more/one.txt"]
        .map(|name| format!("assets/levels/platformer/{name}"));
    let folder = crate::program::Folder::with(&names.each_ref().map(|name| (name.as_str(), "P.G\n###")));
    let (content, _) = cubecade::files::load_content(&Root::at(folder.path("")), GAMES);
    let own = content.games[2].levels["classic"].iter().filter(|listed| !listed.shipped);
    let expected = ["classic/more/one.txt", "classic/one.txt", "one.txt"]
        .map(|file| (file.into(), format!("one ({file})")));
    assert_eq!(Vec::from_iter(own.map(|listed| (listed.file.clone(), listed.level.name.clone()))), expected);
}

#[test]
fn a_file_with_an_extra_txt_is_told_its_right_name() {
    let folder = crate::program::Folder::with(&[("assets/tuning/snake.toml.txt", "snake.edge = 3")]);
    let cause = "its name has an extra `.txt`: rename it to `snake.toml`";
    assert!(folder.failure("check assets/tuning/snake.toml.txt").contains(cause));
    let (_, problems) = cubecade::files::load_content(&Root::at(folder.path("")), GAMES);
    assert_eq!(Vec::from_iter(problems.iter().map(|problem| &problem.cause)), [cause]);
}

#[test]
fn a_name_matches_whether_it_is_composed_or_not() {
    let [whole, pieces] = ["밤é", "\u{1107}\u{1161}\u{11b7}e\u{301}"];
    for (file, typed) in [(pieces, whole), (whole, pieces)] {
        let folder = crate::program::Folder::with(&[
            (&format!("assets/palettes/{file}.toml"), "like = 'meadow'"),
            (&format!("assets/figures/{file}.toml"), include_str!("../../assets/figures/hero.toml")),
            (&format!("shaders/looks/{file}.wgsl"), include_str!("../../shaders/looks/plain.wgsl")),
            ("level.txt", &format!("setting: {typed}\nP.G\n###")),
        ]);
        folder.output("sim platformer --level level.txt --ticks 1");
        folder.output(&format!("sim arena --set arena.grunt.figure={typed} --ticks 1"));
        assert!(cubecade::render::check(&Root::at(folder.path("")).shaders(), typed).is_ok());
    }
}
