//! Pictures, videos and clips to show to others.

use std::process::Command;

use crate::desktop::Desktop;
use crate::pictures::Picture;
use crate::program::Folder;

const COUNTER: &str = "var<private> rise = 1.0; // slider 0 to 4
    fn post(uv: vec2f) -> vec3f { return previous_at(uv) + rise / 100.0; }";

/// The width, height, frame rate and number of frames.
fn probe(folder: &Folder, name: &str) -> String {
    let asked =
        "-v error -count_frames -show_entries stream=width,height,r_frame_rate,nb_read_frames -of csv=p=0";
    let output = Command::new("ffprobe").args(asked.split(' ')).arg(folder.path(name)).output().unwrap();
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_picture_has_its_looks_feedback_and_sliders_and_may_leave_out_the_hud() {
    let folder = Folder::with(&[("shaders/looks/counter.wgsl", COUNTER)]);
    let picture = |arguments: &str| {
        folder.output(&format!("{arguments} --png a.png --look counter --size 160x90"));
        Picture::load(&folder.path("a.png"))
    };
    let plain = picture("sim snake --ticks 22 --no-hud");
    assert!(plain.at(80, 45)[0].abs_diff(129) <= 2, "{:?}", plain.at(80, 45));
    assert!(plain.rgba.as_chunks::<4>().0.iter().all(|pixel| *pixel == plain.rgba[..4]));
    assert!(picture("sim snake --ticks 22").wrong_pixels(&plain) > 20);
    // With no `--ticks`, this snake meets the wall at tick 8.
    let to_the_end = picture("--set look.rise=2.75 sim snake --set snake.step_seconds=0.017 --no-hud");
    assert_eq!(to_the_end.wrong_pixels(&plain), 0);
    assert!(folder.failure("sim snake --look counter --png a.png --set look.rise=5").contains("from 0 to 4"));
}

#[test]
#[ignore = "needs a graphics adapter and ffmpeg"]
fn a_replay_exports_as_a_video_that_replaces_only_an_earlier_one() {
    let folder = Folder::with(&[("theirs.mp4", "a holiday")]);
    folder.json("sim snake --autopilot --ticks 90 --record run.replay");
    let export =
        |name: &str| format!("replay run.replay --video {name} --from 30 --to 59 --size 95x64 --quality low");
    for name in ["run.mp4", "run.webm", "run.mp4", "run.webm"] {
        folder.output(&export(name));
        assert_eq!(probe(&folder, name), "96,64,60/1,30", "{name}");
    }
    assert!(folder.failure(&export("theirs.mp4")).contains("left alone"));
    let without = folder.command(&export("run.mp4")).env("PATH", "").output().unwrap();
    assert!(String::from_utf8_lossy(&without.stderr).contains("needs `ffmpeg`"));
    assert_eq!(probe(&folder, "run.mp4"), "96,64,60/1,30");
}

#[test]
#[ignore = "needs a display and ffmpeg"]
fn one_key_saves_a_clip_and_a_slider_that_was_moved_is_kept() {
    let mut desktop = Desktop::new();
    desktop.folder.write("shaders/looks/counter.wgsl", COUNTER);
    desktop.open("play snake --look counter --set snake.edge=2 --set snake.step_seconds=0.05");
    desktop
        .wait_for_title("Cubecade: Snake")
        .keys("Right")
        .wait_for_title("Cubecade: Snake, results")
        .keys("F9");
    desktop.wait_until("the clip", |it| it.folder.path("data/clips/snake.mp4").exists());
    assert!(probe(&desktop.folder, "data/clips/snake.mp4").starts_with("640,360,60/1,"));
    desktop.keys("Escape").wait_for_title("Cubecade").keys("Escape Up Up Return Down Down Down Right");
    let settings =
        |it: &Desktop| std::fs::read_to_string(it.folder.path("data/settings.toml")).unwrap_or_default();
    desktop.wait_until("the slider", |it| settings(it).contains("\"counter.rise\" = [1.2, 1.0]"));
}
