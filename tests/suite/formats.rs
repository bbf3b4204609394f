//! Tiled maps and MagicaVoxel models, from the disk to a run and a scene.

use std::time::Duration;

use cubecade::arcade::run::{Driver, Run};
use cubecade::arcade::{Arcade, Content, Event, Key, Presenter, Saved, Viewer};
use cubecade::files::{self, Root};
use cubecade::games::GAMES;
use cubecade::games::kit::{Cabinet, Outcome, Setup};
use cubecade::scene::{Cube, Motion, Scene};
use glam::{Vec2, Vec3};

use crate::check::assert_says;
use crate::desktop::Desktop;
use crate::program::Folder;
use crate::window::shows_problem;

const MAP: &str = r#"<map width="3" height="2" tilewidth="8" tileheight="8">
    <tileset firstgid="1" source="../tiles.tsx"/>
    <layer width="3" height="2"><data encoding="csv">0,0,2, 1,1,1</data></layer></map>"#;
const WINDMILL: &[u8] = include_bytes!("../../assets/models/windmill.vox");
/// The colour of its sails.
const CLOTH: [u8; 3] = [0xff, 0xfa, 0xf0];

fn tileset(class: &str) -> String {
    format!(r#"<tileset><tile id="1" type="{class}"/></tileset>"#)
}

fn root(folder: &Folder) -> Root {
    Root::at(folder.path(""))
}

fn content(root: &Root) -> Content {
    let (content, problems) = files::load_content(root, GAMES);
    assert_eq!(problems, []);
    content
}

fn platformer_levels(content: &Content) -> Vec<cubecade::arcade::LevelEntry> {
    let loaded = content.games.iter().find(|loaded| loaded.cabinet.info.name == "platformer").unwrap();
    loaded.levels["classic"].clone()
}

#[test]
fn the_shipped_map_is_among_the_levels_and_the_autopilot_finishes_it() {
    let listed = platformer_levels(&content(&Root::embedded()))
        .into_iter()
        .find(|it| it.file.ends_with(".tmx"))
        .unwrap();
    assert_eq!((listed.level.name.as_str(), listed.shipped), ("Windmill way", true));
    let setup =
        Setup { level: Some(listed.level), ..Setup::new(Cabinet::find(GAMES, "platformer").unwrap()) };
    let mut run = Run::new(setup, Driver::Autopilot).unwrap();
    while !run.status().outcome.is_over() && run.status().tick.seconds() < 120.0 {
        run.tick();
    }
    assert_eq!(run.status().outcome, Outcome::Won);
}

#[test]
fn a_listed_map_follows_its_tileset_and_stays_as_it_was_when_that_breaks() {
    let tiles = "assets/levels/platformer/tiles.tsx";
    let folder = Folder::with(&[("assets/levels/platformer/classic/00-mine.tmx", MAP)]);
    let mut content = content(&root(&folder));
    let mine = |content: &Content| platformer_levels(content).pop().unwrap().level.to_string();
    assert_eq!(mine(&content), "name: 00-mine\nP.=\n###\n");
    for (text, problems) in [(tileset("goal"), 0), ("<tileset".into(), 1)] {
        folder.write(tiles, text);
        assert_eq!(files::refresh_content(&root(&folder), &mut content).len(), problems);
        assert_eq!(mine(&content), "name: 00-mine\nP.G\n###\n");
    }
}

#[test]
fn a_replay_of_a_map_needs_neither_the_map_nor_its_tileset() {
    let folder = Folder::with(&[("maps/a.tmx", MAP), ("tiles.tsx", &tileset("goal"))]);
    let map = folder.path("maps/a.tmx");
    assert_eq!(files::level_files(&map), [map.clone(), map.with_file_name("../tiles.tsx")]);
    assert_says(&folder.output("sim platformer --level maps/a.tmx --autopilot --record a.replay"), "won");
    folder.write("tiles.tsx", "");
    assert_says(&folder.output("check a.replay"), "plays as recorded");
}

#[test]
fn a_model_takes_the_place_and_the_height_of_a_figure_and_plays_its_frames() {
    let folder = Folder::new();
    folder.write("assets/figures/Hero.VOX", WINDMILL);
    folder.write("assets/figures/new.vox", WINDMILL);
    let (shipped, art) = (content(&Root::embedded()).art, content(&root(&folder)).art);
    assert!((art.figure("hero").size().y - shipped.figure("hero").size().y).abs() < 1e-4);
    assert!((art.figure("new").size().y - 1.0).abs() < 1e-4);
    let cubes = |seconds| art.figure("hero").pose(&Motion::default(), seconds).collect::<Vec<_>>();
    assert!(cubes(0.0) != cubes(0.3) && cubes(0.0) == cubes(1.0));
}

#[test]
fn every_game_with_levels_shows_a_placed_model_at_its_cell() {
    let art = content(&Root::embedded()).art;
    for cabinet in GAMES {
        let Some(mode) = cabinet.info.modes.iter().find(|mode| mode.has_levels) else { continue };
        let sails = |heading: &str| {
            let level = cabinet.parse_level(&format!("model: windmill {heading}\n.P...\n#####")).unwrap();
            let run =
                Run::new(Setup { mode, level: Some(level), ..Setup::new(*cabinet) }, Driver::Player).unwrap();
            let mut scene = Scene::new(1.0);
            Presenter::default().view(&run, &art, 1.0, &mut scene);
            scene.moving.iter().rfind(|cube| cube.rgb == CLOTH).map(|cube: &Cube| cube.centre).unwrap()
        };
        assert!(
            (sails("3 1 up=1") - sails("1 1")).abs_diff_eq(Vec3::new(2.0, 1.0, 0.0), 1e-4),
            "{}",
            mode.name
        );
    }
}

#[test]
fn info_counts_the_voxels_of_the_first_frame() {
    let folder = Folder::new();
    folder.write("a.vox", WINDMILL);
    assert_eq!(folder.output("view a.vox --info"), "{\"voxels\":3995,\"size\":[31,40,17],\"frames\":8}\n");
}

#[test]
fn the_viewer_turns_zooms_keeps_its_camera_over_a_reload_and_leads_to_the_arcade() {
    let viewer = || Viewer::new("mill", files::read_model("assets/models/windmill.vox".as_ref()).unwrap());
    let mut arcade = Arcade::new(content(&Root::embedded()), Saved::default(), 1).unwrap();
    arcade.show_model(viewer());
    let first = arcade.view(1.0).camera;
    let click = || Key::named("MouseLeft");
    let drag = [Event::Press(click()), Event::Pointer(Vec2::X / 4.0), Event::Release(click())];
    drag.into_iter().chain([Event::Wheel(5)]).for_each(|event| arcade.handle(event));
    arcade.update(Duration::from_millis(200));
    arcade.set_model(viewer());
    let camera = arcade.view(1.0).camera;
    assert!((camera.rotation.angle_between(first.rotation).to_degrees() - 90.0).abs() < 0.01);
    assert_eq!((camera.distance, arcade.music()), (first.distance / 2.0, None));
    arcade.handle(Event::Press(Key::named("Escape")));
    assert_eq!(arcade.music(), Some("menu"));
    assert_ne!(arcade.view(1.0).camera, camera);
}

#[test]
fn a_run_has_the_same_hash_whatever_its_level_is_called_and_whichever_tool_made_it() {
    let files = [("maps/a.tmx", MAP), ("tiles.tsx", &tileset("goal")), ("b.txt", "hint: Run\nP.G\n###")];
    let folder = Folder::with(&files);
    let hash = |level| folder.json(&format!("sim platformer --ticks 9 --level {level}"))["hash"].clone();
    assert_eq!(hash("maps/a.tmx"), hash("b.txt"));
}

#[test]
#[ignore = "needs a display"]
fn a_model_on_show_and_the_tileset_of_a_map_in_play_are_read_again_when_they_are_saved() {
    let is_green = |[red, green, blue]: [u8; 3]| green > 120 && green / 2 > red.max(blue);
    let cloth = WINDMILL.windows(3).position(|rgb| rgb == CLOTH).unwrap();
    let green_sails = [&WINDMILL[..cloth], &[0, 255, 0], &WINDMILL[cloth + 3..]].concat();

    let mut desktop = Desktop::new();
    desktop.folder.write("a.vox", WINDMILL).write("maps/a.tmx", MAP).write("tiles.tsx", tileset("coin"));
    desktop.open("view a.vox --look plain").moves();
    assert_eq!(desktop.share(is_green), 0.0);
    desktop.folder.write("a.vox", &WINDMILL[..100]);
    desktop.wait_until("the problem", shows_problem).folder.write("a.vox", green_sails);
    desktop.wait_until("green sails", |desktop| desktop.share(is_green) > 0.002 && !shows_problem(desktop));
    desktop.keys("Escape Up Return");
    assert!(desktop.ends_well());

    desktop.open("play platformer --level maps/a.tmx").folder.write("tiles.tsx", "<tileset");
    desktop.wait_until("the problem", shows_problem).folder.write("tiles.tsx", tileset("goal"));
    desktop.wait_until("the problem to go", |desktop| !shows_problem(desktop));
}

#[test]
fn a_level_and_a_replay_come_back_whole_from_their_codes() {
    let text = "name: CUBE2: 언덕\nhint: Jump!\nP..G\n####\n";
    let folder = Folder::with(&[("hill.txt", text)]);
    let code = folder.output("share hill.txt");
    folder
        .write("sent.txt", format!("\u{feff}Try this:\r\n> {}\r\n> {}", &code[..20], &code[20..]))
        .write("cut.txt", &code[..30]);
    assert_eq!(folder.output("convert sent.txt"), text);
    assert!(folder.failure("convert cut.txt").contains("cut short"));
    assert!(folder.failure("convert sent.txt --game snake").contains("is for `platformer`"));

    folder.output("sim platformer --level sent.txt --autopilot --record run.replay");
    folder.write("run.txt", folder.output("share run.replay"));
    assert_eq!(
        folder.output("replay run.txt --verify"),
        folder.output("replay run.replay --verify").replace("run.replay", "run.txt")
    );
}

#[test]
fn check_tells_of_each_layer_and_faults_a_map_with_no_ground() {
    let map = |ground| {
        format!(
            r#"{{"type":"map","width":3,"height":2,"tilewidth":8,"tileheight":8,"layers":[
            {{"type":"tilelayer","name":"Blue","width":3,"height":2,"data":[1,1,1,1,1,1]}},
            {{"type":"tilelayer","name":"Rocks","width":3,"height":2,"data":[0,0,0,{ground}]}}]}}"#
        )
    };
    let folder = Folder::with(&[("a.tmj", &map("2,2,2")), ("b.json", &map("0,0,0"))]);
    let told = folder.output("check a.tmj --game platformer");
    assert!(
        told.contains("`Blue`: left out, as it covers the whole map") && told.contains("class `solid`"),
        "{told}"
    );
    assert_eq!(folder.output("convert a.tmj --game platformer"), "name: a\nP..\n###\n");
    assert!(folder.failure("check b.json --game platformer").contains("this map has no ground"));
}
