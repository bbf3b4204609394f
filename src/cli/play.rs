//! `cubecade` and `cubecade play`: the window.

use std::hash::{BuildHasher, RandomState};

use super::Common;
use super::run_options::RunOptions;
use crate::arcade::{Arcade, Plan, Topic};
use crate::files::{self, Format, Output, Store};
use crate::games::kit::Cabinet;
use crate::platform::{self, WindowOptions};
use crate::problem::{Problem, unknown};
use crate::render::{self, look_names};
use crate::source::fold;

/// Goes straight into a game.
pub(super) fn play(options: RunOptions, common: &Common, cabinets: &[Cabinet]) -> Result<(), Problem> {
    let root = common.root()?;
    let setup = options.setup(&root, cabinets, &common.tuning)?;
    setup.level()?;
    let level = options
        .level
        .as_ref()
        .map(|path| files::load_loose_level(&root, setup.cabinet, &setup.tuning, path))
        .transpose()?;
    let driver = options.driver(&setup)?;
    let record = Output::if_given(options.record.as_deref(), Format::Replay)?;
    let day = options.day();
    open_window(common, cabinets, |arcade, window| {
        (window.opened, window.record) = (options.level, record);
        let game = arcade.content().place_of(setup.cabinet);
        let plan = day.map_or_else(
            || Plan::new(game, setup.mode, level),
            |date| Plan::daily(game, date, arcade.content()),
        );
        arcade.play(Plan {
            driver,
            assignments: common.tuning.clone(),
            seed: options.seed,
            seats: setup.seats,
            ..plan
        });
        Ok(())
    })
}

/// Loads everything, lets `prepare` choose what the arcade shows first, and runs it.
pub(super) fn open_window(
    common: &Common,
    cabinets: &[Cabinet],
    prepare: impl FnOnce(&mut Arcade, &mut WindowOptions) -> Result<(), Problem>,
) -> Result<(), Problem> {
    let (root, store) = (common.root()?, Store::find(common.data.as_deref()));
    let ((content, bad_assets), (saved, bad_saves)) = (files::load_content(&root, cabinets), store.load());
    let mut arcade = Arcade::new(content, saved, RandomState::new().hash_one(()))?;
    bad_assets.iter().chain(&bad_saves).for_each(|problem| eprintln!("{problem}"));
    bad_saves.iter().for_each(|problem| arcade.notify(problem.into()));
    arcade.set_problems(Topic::Assets, bad_assets);
    arcade.set_locale(sys_locale::get_locale().unwrap_or_default());
    if let Some(tag) = &common.language {
        arcade.try_language(files::find_language(&root, tag)?.tag());
    }
    if let Some(look) = &common.look {
        let names = look_names(&root.shaders());
        let found = names.iter().find(|name| fold(name) == fold(look));
        arcade.try_look(found.ok_or_else(|| Problem::new(unknown("look", look, &names)))?);
    }
    if !common.sliders.is_empty() {
        let (shaders, wanted) = (common.shaders()?, fold(arcade.look()));
        let look = look_names(&shaders).into_iter().find(|name| fold(name) == wanted).unwrap_or(wanted);
        arcade.try_sliders(&look, &common.moved(&render::check(&shaders, &look)?)?);
    }
    arcade.try_quality(common.quality);
    let mut options =
        WindowOptions { root, store, size: common.size, opened: None, new_level: None, record: None };
    prepare(&mut arcade, &mut options)?;
    if options.record.is_some() {
        arcade.record_first_run();
    }
    platform::run(arcade, options)
}
