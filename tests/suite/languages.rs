//! The catalogues, and a tour of every screen in each language on a narrow and a wide screen.
//!
//! `CUBECADE_TOUR=FOLDER` also saves a picture of each stop there.

mod layout;
mod tour;

use cubecade::files::{self, Root};
use cubecade::games::GAMES;
use cubecade::games::kit::Language;
use cubecade::scene::Shape;

use crate::program::Folder;

/// What stays in Latin letters in Korean: what is printed on keys, names, and units.
const UNTRANSLATED: &str = "Enter Esc Space Shift Ctrl Alt Tab Backspace Start Select Numpad NumpadEnter LB RB LT RT \
    RGB GPU AI Tiled fps ms zz Mina windmill vox";

#[test]
fn korean_has_every_message() {
    assert_eq!(files::untranslated(&Root::embedded(), "ko.ftl".as_ref()), Ok(vec![]));
}

#[test]
fn every_level_state_reason_and_kind_has_its_korean() {
    let (content, korean) = (
        files::load_content(&Root::embedded(), GAMES).0,
        files::find_language(&Root::embedded(), "ko").unwrap(),
    );
    let mut lacking = Vec::new();
    for loaded in &content.games {
        let game = loaded.cabinet.info;
        let levels = loaded.levels.values().flatten().map(|listed| &listed.level);
        let of_levels =
            levels.flat_map(|it| [korean.level_name(game, &it.name), korean.level_hint(game, it).unwrap()]);
        let edges = game.machines.iter().flat_map(|(_, edges)| *edges);
        let of_machines = edges.flat_map(|it| {
            [korean.term(it.from).into(), korean.term(it.to).into(), korean.reason(it.reason)]
        });
        let kinds = loaded
            .cabinet
            .kinds(&loaded.tuning)
            .unwrap()
            .into_iter()
            .map(|kind| korean.term(&kind).to_owned());
        lacking.extend(
            of_levels.map(String::from).chain(of_machines).chain(kinds).filter(|text| text.is_ascii()),
        );
    }
    assert_eq!(lacking, [""; 0]);
}

#[test]
fn on_every_screen_all_words_come_from_the_catalogue_and_fit_their_boxes() {
    let (english, mut faults, mut stops) = (Language::default(), std::collections::BTreeSet::new(), 0);
    for tag in ["en", "ko"] {
        tour::tour(tag, &mut |stop, scene| {
            stops += 1;
            faults.extend(
                layout::faults(&scene.overlay).into_iter().map(|fault| format!("{tag} {stop}: {fault}")),
            );
            let texts = scene.overlay.shapes().iter().filter_map(|shape| match shape {
                Shape::Text { words, .. } => Some(scene.overlay.words(words)),
                _ => None,
            });
            // The inspector's last part lists timers and routines by their names in the code.
            for text in texts.take_while(|&text| !["TIMERS AND ROUTINES", "타이머와 루틴"].contains(&text))
            {
                let mut words = text.split(|letter: char| !letter.is_ascii_alphabetic());
                let is_english =
                    words.any(|word| word.len() > 1 && UNTRANSLATED.split_whitespace().all(|it| it != word));
                let is_a_name = text.contains('-')
                    && text.chars().all(|it| it.is_ascii_lowercase() || it == '-')
                    && text != "-";
                if tag == "ko" && is_english
                    || is_a_name && english.get(text).is_none()
                    || text.contains("{$")
                {
                    faults.insert(format!("{tag}: `{text}` is not from the catalogue"));
                }
            }
        });
    }
    assert!(faults.is_empty() && stops > 200, "in {stops} stops: {faults:#?}");
}

#[test]
fn a_user_adds_a_language_with_one_file() {
    let folder = Folder::with(&[(
        "assets/languages/pt_BR.FTL",
        "\u{feff}menu-quit = Sair\r\nsnake-level-coil = Espiral\r\n",
    )]);
    let (content, problems) = files::load_content(&Root::at(folder.path("")), GAMES);
    let texts = |locale| content.language(locale).map(|it| [it.text("menu-quit"), it.text("menu-back")]);
    assert_eq!(
        (texts("pt_PT.UTF-8"), texts("ko-KR"), texts("fr"), problems),
        (Some(["Sair", "Back"]), Some(["종료", "뒤로"]), None, vec![])
    );
    assert!(
        folder
            .output("check assets/languages/pt_BR.FTL")
            .contains("messages in English, such as `language-name`")
    );
    assert!(
        folder
            .failure("sim snake --language fr --png a.png")
            .contains("unknown language `fr`: choose from en, ko, pt-br")
    );
}
