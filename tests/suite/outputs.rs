//! What a command writes never destroys what a person made.

use crate::program::Folder;

const REFUSAL: &str = "so it is left alone";

fn with_a_replay() -> Folder {
    let folder = Folder::with(&[
        ("mine.script", "1 tap up\n"),
        ("level.txt", "P.G\n###"),
        ("mine.rs", "fn main() {}"),
    ]);
    folder.json("sim snake --autopilot --ticks 30 --record run.replay");
    folder
}

#[test]
fn no_output_replaces_a_file_of_another_kind_or_one_made_by_hand() {
    let folder = with_a_replay();
    folder
        .write("tiles.png", include_bytes!("../../assets/levels/platformer/tiles.png"))
        .write("cat.gif", "GIF89a...");
    folder.write("mill.vox", include_bytes!("../../assets/models/windmill.vox"));
    for arguments in [
        "replay run.replay --script mine.script",
        "replay run.replay --script run.replay",
        "replay run.replay --test mine.rs",
        "replay run.replay --gif cat.gif",
        "sim snake --png tiles.png",
        "view mill.vox --png tiles.png",
        "sim platformer --level level.txt --record level.txt",
        "play snake --script mine.script --record mine.script",
    ] {
        let path = folder.path(arguments.rsplit(' ').next().unwrap());
        let before = std::fs::read(&path).unwrap();
        assert!(folder.failure(arguments).contains(REFUSAL), "{arguments}");
        assert_eq!(std::fs::read(&path).unwrap(), before, "{arguments}");
    }
}

#[test]
fn an_earlier_output_or_an_empty_file_is_replaced_until_it_has_been_edited() {
    let folder = with_a_replay();
    folder.write("out.script", "").json("sim snake --ticks 60 --record run.replay");
    for (option, name) in [("script", "out.script"), ("test", "out.rs")] {
        let arguments = format!("replay run.replay --{option} {name}");
        folder.output(&arguments);
        folder.output(&arguments);
        let text = std::fs::read_to_string(folder.path(name)).unwrap();
        assert!(folder.write(name, text + "\n\n").failure(&arguments).contains(REFUSAL));
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn our_own_pictures_are_replaced() {
    let folder = with_a_replay();
    for arguments in
        ["sim snake --png out.png --size 32x32", "replay run.replay --gif out.gif --size 32x32"].repeat(2)
    {
        folder.output(arguments);
    }
}

#[test]
fn a_path_is_tested_before_the_work_begins() {
    let folder = with_a_replay();
    let cases = [
        ("sim snake --trace --record level.txt/run.replay", "level.txt/run.replay: cannot write it"),
        ("sim snake --trace --record .", ".: cannot write it"),
        ("sim snake --trace --png end.jpg", "end.jpg: this option writes a PNG: end the name in .png"),
        ("replay run.replay --verify --gif x.mp4", "x.mp4: this option writes a GIF: end the name in .gif"),
    ];
    for (arguments, expected) in cases {
        assert!(folder.failure(arguments).starts_with(expected), "{arguments}");
        assert_eq!(folder.command(arguments).output().unwrap().stdout, b"", "{arguments}");
    }
}
