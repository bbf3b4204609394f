use super::*;

const ENGLISH: &str = "play = Play\nquit = Quit\nwins = { $name } has { $count ->\n    [one] a win\n   *[other] { $count } wins\n}\n\
    game-level-one = One\ngame-level-one-hint = Press { $jump }.\nreason-gap-within-range = gap { $a } <= range { $b }";

fn french(text: &str) -> Result<Language, String> {
    Language::new("fr", &[Source::new("en.ftl", ENGLISH)], &[Source::new("fr.ftl", text)])
        .map_err(|it| it.to_string())
}

#[test]
fn english_stands_in_for_a_missing_message_and_a_name_for_an_unknown_one() {
    let french = french("\u{feff}play = Jouer\r\n").unwrap();
    assert_eq!(
        ["play", "quit", "My own words"].map(|name| french.text(name)),
        ["Jouer", "Quit", "My own words"]
    );
    let catalogues = [ENGLISH, "play = Jouer\nwins = {$name}"].map(|text| [Source::new("", text)]);
    assert_eq!(Language::untranslated(&catalogues[0], &catalogues[1])[..2], ["quit", "game-level-one"]);
}

#[test]
fn a_count_chooses_the_plural_and_a_name_stays_as_it_was_typed() {
    let say = |count| {
        french("").unwrap().say(Message::new("wins").with("name", "007 {$count}").count("count", count))
    };
    assert_eq!([say(1), say(3)], ["007 {$count} has a win", "007 {$count} has 3 wins"]);
}

#[test]
fn a_level_is_translated_until_its_words_are_changed() {
    let french = french(
        "game-level-one = Un\ngame-level-one-hint = Appuie sur { $jump }.\ngame-level-my-own = Le mien",
    )
    .unwrap();
    let names = ["One", "ONE!", "My own", "Two"].map(|name| french.level_name(&Info::DEFAULT, name));
    assert_eq!(names, ["Un", "ONE!", "Le mien", "Two"]);
    let levels = ["Press {jump}.", "Hold {jump}."]
        .map(|hint| Level::parse(&format!("name: One\nhint: {hint}\nP"), &[]).unwrap());
    let hints = levels.each_ref().map(|level| french.level_hint(&Info::DEFAULT, level).unwrap());
    assert_eq!(hints, ["Appuie sur {$jump}.", "Hold {jump}."]);
}

#[test]
fn a_reason_keeps_its_numbers_in_any_order() {
    let french =
        french("reason-gap-within-range = portée { $b }, écart { $a }\nterm-wind-up = Élan").unwrap();
    assert_eq!(french.reason("gap 1.0 <= range 2.5"), "portée 2.5, écart 1.0");
    assert_eq!((&*french.reason("gap 3 > range 2"), french.term("WindUp")), ("gap 3 > range 2", "Élan"));
}

#[test]
fn a_fault_is_named_with_its_file_line_and_cause() {
    let fault = |text: &str| french(text).unwrap_err();
    assert_eq!(
        fault("play = Jouer\nqiut = Quitter"),
        "fr.ftl:2:1: unknown message `qiut`: did you mean `quit`?"
    );
    assert_eq!(fault("wins = { $nmae }"), "fr.ftl:1:11: unknown argument `nmae`: did you mean `name`?");
    assert_eq!(fault("\nplay Jouer"), "fr.ftl:2:6: Expected a token starting with \"=\"");
    assert_eq!(
        fault(&format!("play = {}", "{".repeat(100_000))),
        "fr.ftl:1:1: a message has at most 32 brackets"
    );
    assert!(Language::new("my french", &[], &[]).is_err());
}

#[test]
fn a_catalogue_past_the_limit_is_refused_unread() {
    let refusal = Language::new("fr", &[], &[Source::new("fr.ftl", &"a = b\n".repeat(200_000))]).err();
    assert_eq!(refusal.unwrap().to_string(), "fr.ftl: it is larger than the limit of 1 MiB");
}
