use super::*;
use crate::source::Embedded;

const ZOO: Info = Info {
    name: "zoo",
    assets: Embedded { folder: "assets", files: &[("tuning/zoo.toml", DEFAULTS)] },
    ..Info::DEFAULT
};
const DEFAULTS: &[u8] = br#"
        [zoo]
        # Between meals. (0.5 to 10)
        feed_seconds = 2.0
        # The sky. (sun | rain)
        weather = "sun"
        # Who feeds them.
        keeper = "ann"

        [zoo.cat]
        # How many it has. (1 to 9)
        lives = 9
        # Whether it purrs.
        tame = true

        [zoo.lion]
        like = "cat"
        tame = false
    "#;

fn layered(text: &str) -> Result<String, String> {
    let mut tuning = Tuning::defaults(&ZOO);
    tuning.layer(&Source::new("zoo.toml", text)).map_err(|problem| problem.to_string())?;
    Ok(tuning.changes())
}

fn set(assignment: &str) -> Result<String, String> {
    let mut tuning = Tuning::defaults(&ZOO);
    tuning.set(assignment).map_err(|problem| problem.to_string())?;
    Ok(tuning.changes())
}

#[test]
fn a_file_holds_only_the_keys_that_it_changes() {
    assert_eq!(layered("[zoo.cat]\nlives = 3").unwrap(), "zoo.cat.lives = 3\n");
    assert_eq!(layered(&ZOO.tuning().unwrap().text).unwrap(), "");
}

#[test]
fn a_file_reads_the_same_however_it_was_typed() {
    let untidy = "\u{feff}\r\n[Zoo]\r\nFEED_SECONDS = 3\r\nweather = 'Rain'\r\ncat.lives = 3.0\r\n";
    assert_eq!(layered(untidy), layered("[zoo]\nfeed_seconds = 3.0\nweather = \"rain\"\ncat.lives = 3"));
}

#[test]
fn a_misspelt_key_gets_the_nearest_right_one() {
    let fault = |text| layered(text).unwrap_err();
    assert_eq!(
        fault("[zoo.cat]\n live = 3"),
        "zoo.toml:2:2: unknown key `zoo.cat.live`: did you mean `zoo.cat.lives`?"
    );
    assert_eq!(fault("weather = 'sun'"), "zoo.toml:1:1: unknown key `weather`: did you mean `zoo.weather`?");
}

#[test]
fn a_wrong_value_gets_what_is_allowed() {
    for bad in ["0", "-1.5", "nan", "inf", "\"2\"", "true"] {
        let expected = format!("zoo.toml:1:5: `zoo.feed_seconds` must be a number from 0.5 to 10, not {bad}");
        assert_eq!(layered(&format!("zoo.feed_seconds = {bad}")), Err(expected));
    }
    assert!(set("zoo.lion.lives=1.5").unwrap_err().ends_with("must be a whole number from 1 to 9, not 1.5"));
    assert!(set("zoo.weather=snow").unwrap_err().ends_with("must be one of sun, rain, not \"snow\""));
}

#[test]
fn set_takes_values_as_a_shell_passes_them() {
    assert_eq!(set("zoo.feed_seconds = .5").unwrap(), "zoo.feed_seconds = 0.5\n");
    assert_eq!(set("zoo.weather=rain").unwrap(), "zoo.weather = \"rain\"\n");
    assert_eq!(set("zoo.weather").unwrap_err(), "--set zoo.weather: write it as KEY=VALUE");
}

#[test]
fn a_new_table_starts_as_a_copy_of_the_one_that_it_is_like() {
    let expected = "zoo.tiger.like = \"lion\"\nzoo.tiger.lives = 2\nzoo.tiger.tame = false\n";
    assert_eq!(layered("[zoo.tiger]\nlives = 2\nlike = 'lion'").unwrap(), expected);
    assert_eq!(layered(expected).unwrap(), expected);
    assert!(layered("zoo.tiger.like = 'lino'").unwrap_err().ends_with("did you mean `lion`?"));
}

#[test]
fn what_copies_of_a_table_would_multiply_is_kept_short() {
    let (word, line) = ("x".repeat(LONGEST_WORD + 1), "x".repeat(LONGEST_LINE));
    let fault = |text: String| layered(&text).unwrap_err();
    assert_eq!(
        fault(format!("\nzoo.cat.lives = 3 # {line}")),
        "zoo.toml:2:1: a line of a tuning has at most 1024 bytes"
    );
    assert!(fault(format!("zoo.{word}.like = 'cat'")).ends_with("a table's name has at most 256 bytes"));
    assert!(fault(format!("zoo.keeper = '{word}'")).contains("must be a word of at most 256 bytes"));
}

#[test]
fn a_printed_tuning_is_recalled_without_what_no_longer_fits() {
    let kept =
        "zoo.tiger.like = \"lion\"\nzoo.keeper = 'o\"hara'\nzoo.tiger.lives = 2\nzoo.tiger.tame = false\n";
    let stale = "zoo.puma.like = \"lynx\"\nzoo.puma.lives = 2\nzoo.cat.lives = 10\nzoo.cat = { legs = 4 }\n";
    let mut tuning = Tuning::defaults(&ZOO);
    tuning.recall(&format!("zoo.lion.like = \"cat\"\nzoo.lion.tame = false\n{stale}{kept}"));
    assert_eq!(Ok(tuning.changes()), layered(kept));
}

/// The zoo, with this for its defaults.
fn defined(text: &str) -> Result<Tuning, String> {
    let mut tuning = Tuning { info: &ZOO, keys: BTreeMap::new(), copies: Vec::new() };
    tuning.apply(&Source::new("zoo.toml", text), true).map_err(|problem| problem.to_string())?;
    Ok(tuning)
}

#[test]
fn a_range_is_found_wherever_its_comment_has_it() {
    for text in [
        "# Speed (1 to 20).\nspeed = 5",
        "# Speed (from 1 to 20 cells a second), at most.\r\nspeed = 5",
        "# (1 TO 20) Speed,\n# in cells (not metres).\nspeed = 5",
        "speed = 5 # Speed. (1 to 20)",
    ] {
        assert_eq!(Vec::from_iter(defined(text).unwrap().ranges()), [("speed", Some((1.0, 20.0)))], "{text}");
    }
}

#[test]
fn a_range_that_cannot_be_read_or_that_leaves_out_its_own_default_is_refused() {
    let fault = |text| defined(text).unwrap_err();
    assert_eq!(fault("# (1-20)\nspeed = 5"), "zoo.toml:2:1: `(1-20)` is no range: write one as `(1 to 20)`");
    assert_eq!(
        fault("# (1 to 4)\nspeed = 5"),
        "zoo.toml:2:1: `speed` must be a whole number from 1 to 4, not 5"
    );
}

#[test]
fn what_an_old_replay_lacks_takes_the_value_that_gives_the_old_play() {
    let newer = "[zoo.cat]\nlives = 9\n# (0 to 5; 0 in older replays)\nnap = 2.5\n[zoo.lynx]\nlike = 'cat'";
    let recalled = |printed: &str| {
        let mut tuning = defined(newer).unwrap();
        tuning.recall(printed);
        tuning.to_string()
    };
    assert_eq!(recalled("zoo.cat.lives = 7\n"), "zoo.cat.lives = 7\nzoo.cat.nap = 0.0\n");
    let present = defined(newer).unwrap().to_string();
    assert_eq!(recalled(&present), present);
}
