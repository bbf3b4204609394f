use super::*;
use crate::scene::Colour;

const ZOO: Info = Info {
    name: "zoo",
    title: "Zoo",
    colour: Colour::WHITE,
    modes: &[],
    tiles: &[],
    machines: &[],
    tuning: r#"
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
    "#,
};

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
    assert_eq!(layered(ZOO.tuning).unwrap(), "");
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
    tuning.recall(&format!("{stale}{kept}"));
    assert_eq!(Ok(tuning.changes()), layered(kept));
}
