//! `sim`, `replay` and `export`, and what they say of bad arguments.

use serde_json::{Value, json};

use crate::pictures::Picture;
use crate::program::Folder;

#[test]
fn sim_plays_exactly_the_ticks_asked_for_even_past_the_end() {
    let folder = Folder::new();
    let (end, later) = (folder.json("sim snake"), folder.json("sim snake --ticks 500"));
    assert_eq!(
        (&end["tick"], &end["outcome"], &end["state"]["body"][0]),
        (&json!(72), &json!("lost"), &json!([7, 0]))
    );
    assert_eq!((&later["tick"], &later["state"]["body"]), (&json!(500), &end["state"]["body"]));
}

#[test]
fn a_trace_has_a_line_for_every_tick_and_ends_as_the_plain_run_does() {
    let folder = Folder::new();
    let trace = folder.output("sim rgb --ticks 5 --trace");
    let lines: Vec<Value> = trace.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines.iter().map(|line| line["tick"].as_u64().unwrap()).collect::<Vec<_>>(), [1, 2, 3, 4, 5]);
    assert_eq!(lines[4], folder.json("sim rgb --ticks 5"));
}

#[test]
fn each_games_state_has_its_documented_fields() {
    let fields: [(&str, &[&str]); 4] = [
        ("snake", &["/body/0/1", "/food/1"]),
        ("rgb", &["/target", "/cubes/2"]),
        (
            "platformer",
            &["/player/position/1", "/monsters/0/position", "/monsters/0/speed", "/monsters/0/facing"],
        ),
        (
            "arena",
            &[
                "/player/position/1",
                "/player/health",
                "/monsters/0/position",
                "/monsters/0/health",
                "/monsters/0/state",
            ],
        ),
    ];
    let folder = Folder::new();
    folder.write("level.txt", "#######\n#P...M#\n#######");
    for (game, pointers) in fields {
        let level = if pointers[0].starts_with("/player") { "--level level.txt" } else { "" };
        let line = folder.json(&format!("sim {game} --ticks 1 {level}"));
        pointers
            .iter()
            .for_each(|pointer| assert!(line["state"].pointer(pointer).is_some(), "{game} lacks {pointer}"));
    }
}

#[test]
fn the_seed_alone_decides_the_hash() {
    let hash = |seed| {
        Folder::new().json(&format!("sim arena --autopilot --ticks 300 --seed {seed}"))["hash"].clone()
    };
    assert_eq!(hash(5), hash(5));
    assert_ne!(hash(5), hash(6));
}

#[test]
fn a_script_the_tuning_file_and_set_all_reach_the_game() {
    let folder = Folder::new();
    folder.write("turns.txt", "1 tap up # and then\r\n1 tap left\r\n");
    folder.write("assets/tuning/snake.toml", "[snake]\nstep_seconds = 1\nstart_length = 5");
    let line = folder.json("sim snake --script turns.txt --set snake.start_length=2 --ticks 120");
    assert_eq!(line["state"]["body"], json!([[-1, 1], [0, 1]]));
}

#[test]
fn what_is_unknown_gets_a_suggestion_or_a_list() {
    let folder = Folder::new();
    folder.write("script.txt", "1 tap up\n9 tap lfet").write("level.txt", "P.\n#%");
    let cases = [
        ("sim snaek", "unknown game `snaek`: did you mean `snake`?"),
        ("play pong", "unknown game `pong`: choose from snake, rgb, platformer, arena"),
        ("sim rgb --mode zen", "unknown mode `zen`: choose from classic, rush"),
        (
            "sim snake --set snake.egde=3",
            "--set snake.egde=3: unknown key `snake.egde`: did you mean `snake.edge`?",
        ),
        ("sim snake --script script.txt", "script.txt:2:7: unknown button `lfet`: did you mean `left`?"),
        ("sim arena --level level.txt", "level.txt:2:2: unknown character `%`"),
        ("sim arena --level absent.txt", "absent.txt: cannot read it"),
        ("--look noen", "unknown look `noen`: did you mean `neon`?"),
    ];
    for (arguments, expected) in cases {
        let message = folder.failure(arguments);
        assert!(message.starts_with(expected), "{arguments}: {message}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_or_no_adapter_the_message_says_what_to_install() {
    let folder = Folder::new();
    assert!(folder.failure("").contains("apt install libxkbcommon-x11-0"));
    let output = folder.command("sim snake --png a.png").env("WGPU_BACKEND", "metal").output().unwrap();
    assert!(
        !output.status.success()
            && String::from_utf8_lossy(&output.stderr).contains("apt install mesa-vulkan-drivers")
    );
}

#[test]
fn export_writes_the_embedded_files_and_overwrites_nothing() {
    let folder = Folder::new();
    folder.write("mine/shaders/looks/neon.wgsl", "my own");
    assert!(folder.output("export mine").contains("left 1 that"));
    assert!(folder.path("mine/shaders/cube.wgsl").exists() && !folder.path("mine/shaders/cull").exists());
    let read = |name| std::fs::read_to_string(folder.path(name)).unwrap();
    assert_eq!(read("mine/shaders/looks/neon.wgsl"), "my own");
    assert_eq!(read("mine/assets/tuning/snake.toml"), include_str!("../../assets/tuning/snake.toml"));
}

#[test]
fn a_recorded_run_verifies_after_its_level_and_the_tuning_have_changed() {
    let folder = Folder::new();
    folder.write("level.txt", "#######\n#P...M#\n#######");
    let played =
        folder.json("sim arena --level level.txt --autopilot --set arena.grunt.damage=2 --record run.replay");
    folder.write("level.txt", "P").write("assets/tuning/arena.toml", "arena.grunt.health = 99");
    let verified = folder.json("replay run.replay --verify");
    assert_eq!(
        ["tick", "outcome", "score"].map(|key| &verified[key]),
        ["tick", "outcome", "score"].map(|key| &played[key])
    );
}

#[test]
fn a_replays_script_plays_the_same_run() {
    let folder = Folder::new();
    let played = folder.json("sim platformer --autopilot --ticks 300 --record run.replay");
    folder.output("replay run.replay --script run.txt");
    assert_eq!(folder.json("sim platformer --script run.txt --ticks 300"), played);
}

#[test]
fn a_damaged_replay_is_named() {
    let folder = Folder::new();
    folder.json("sim snake --record run.replay");
    folder.write("run.replay", &std::fs::read(folder.path("run.replay")).unwrap()[..60]);
    assert_eq!(
        folder.failure("replay run.replay --verify"),
        "run.replay: this replay is damaged or cut short"
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_snake_goes_right_and_up_on_screen_as_it_does_in_the_rules() {
    let folder = Folder::new();
    let look = "fn surface(s: Surface) -> vec3f { return vec3f(0.0, 0.0, f32(s.role == PLAYER)); }";
    folder.write("shaders/looks/player.wgsl", look).write("up.txt", "1 tap up");
    let middle_of_snake = |options: &str| {
        folder.output(&format!("sim snake {options} --look player --size 320x240 --png snake.png"));
        let picture = Picture::load(&folder.path("snake.png"));
        let is_blue = |&(x, y): &(u32, u32)| matches!(picture.at(x, y), [0..90, 0..90, 180..=255]);
        let blue: Vec<_> = (60..260).flat_map(|x| (30..220).map(move |y| (x, y))).filter(is_blue).collect();
        [blue.iter().map(|at| at.0).sum::<u32>(), blue.iter().map(|at| at.1).sum()]
            .map(|sum| sum as i32 / blue.len() as i32)
    };
    let [start, right, up] = ["--ticks 0", "--ticks 54", "--ticks 54 --script up.txt"].map(middle_of_snake);
    assert!(right[0] > start[0] + 40 && (right[1] - start[1]).abs() < 5, "{start:?} {right:?}");
    assert!(up[1] < start[1] - 25 && (up[0] - start[0]).abs() < 20, "{start:?} {up:?}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_replay_exports_as_a_gif_at_twenty_frames_a_second() {
    let folder = Folder::new();
    folder.json("sim snake --autopilot --ticks 90 --record run.replay");
    folder.output("replay run.replay --gif run.gif --from 30 --to 60 --size 96x64");
    let decoder = gif::Decoder::new(std::fs::File::open(folder.path("run.gif")).unwrap()).unwrap();
    let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
    assert_eq!((frames.len(), frames[0].width, frames[0].delay), (11, 96, 5));
    assert_ne!(frames[0].buffer, frames[10].buffer);
}

#[test]
fn the_data_folder_is_the_root_unless_another_is_given() {
    let folder = Folder::with(&[("data/assets/tuning/Snake.toml", "snake.step_seconds = 1")]);
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_cubecade"));
    command.args(["sim", "snake", "--data"]).arg(folder.path("data")).env_remove("CARGO_MANIFEST_DIR");
    assert!(command.output().unwrap().stdout.starts_with(b"{\"tick\":480,"));
    assert_eq!(folder.json("sim snake")["tick"], 72);
}
