//! Top scores, best times, medals, gems and challenges.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::games::kit::{Info, Medal, ModeInfo, Outcome, digest};
use crate::sim::Ticks;
use crate::source::fold;

/// How many scores a table keeps.
const TOP: usize = 10;

/// All scores and progress, as they are stored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Records {
    /// By the key of a plan, followed by `/Name of the level` if it has levels. From the best.
    scores: BTreeMap<String, Vec<Score>>,
    /// The same for runs that had an [`Aid`].
    aided_scores: BTreeMap<String, Vec<Score>>,
    /// The quickest win, by `game/mode/level`.
    best_ticks: BTreeMap<String, Ticks>,
    /// The best medal, and the most gems of any win, likewise.
    medals: BTreeMap<String, Medal>,
    gems: BTreeMap<String, u32>,
    /// The names of the challenges that have been done.
    challenges: BTreeSet<String>,
}

/// What a run earns beside its score.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Laurels {
    pub medal: Option<Medal>,
    pub gems: u32,
    pub challenges: Vec<String>,
}

/// A row of a score table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Score {
    pub points: u32,
    pub ticks: Ticks,
    pub outcome: Outcome,
    /// The level's name.
    pub level: Option<String>,
    pub aid: Option<Aid>,
}

/// Why a run cannot be compared with the others, from the least help to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Aid {
    Level,
    Company,
    Seed,
    Slowed,
    Inspector,
    Tuning,
    Script,
    Autopilot,
}

impl Aid {
    /// The messages for its note in a table, and for the warning during a run.
    pub fn messages(self) -> [&'static str; 2] {
        match self {
            Self::Level => ["aid-level", "aid-level-apart"],
            Self::Company => ["aid-company", "aid-company-apart"],
            Self::Seed => ["aid-seed", "aid-seed-apart"],
            Self::Slowed => ["aid-slowed", "aid-slowed-apart"],
            Self::Inspector => ["aid-inspector", "aid-inspector-apart"],
            Self::Tuning => ["aid-tuning", "aid-tuning-apart"],
            Self::Script => ["aid-script", "aid-script-apart"],
            Self::Autopilot => ["aid-autopilot", "aid-autopilot-apart"],
        }
    }
}

/// A finished run, ready to be added to the [`Records`].
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// What its scores are kept under, and that without any choices: what its medals are.
    pub(super) mode: String,
    pub(super) plain_mode: String,
    pub(super) laurels: Laurels,
    /// What its level's best time is kept under.
    pub(super) level_key: Option<String>,
    pub(super) score: Score,
}

impl Entry {
    pub(super) fn table(&self) -> String {
        table_name(&self.mode, self.score.level.as_deref())
    }
}

/// What a mode's records are kept under: `game/mode`, and `game/mode@2` from its second edition on.
pub(super) fn mode_key(game: &Info, mode: &ModeInfo) -> String {
    match mode.edition {
        ..=1 => format!("{}/{}", game.name, mode.name),
        edition => format!("{}/{}@{edition}", game.name, mode.name),
    }
}

/// The name of the table of a mode, on a level if it has levels.
pub(super) fn table_name(mode: &str, level: Option<&str>) -> String {
    level.map_or(mode.to_owned(), |level| format!("{mode}/{level}"))
}

/// The name that a run is kept under as the best on its level. Of the level's name only letters and
/// digits go in it, so that of a user's own level is followed by its digest.
pub fn best_replay_name(mode_key: &str, level: Option<&str>, is_own_level: bool) -> String {
    const LONGEST: usize = 48;
    let mut parts = vec![mode_key.replace(['/', '+'], "-")];
    if let Some(name) = level {
        let short: String = fold(name).chars().take(LONGEST).collect();
        parts.extend(
            short.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(Into::into),
        );
        parts.extend(is_own_level.then(|| format!("{:08x}", digest(name.as_bytes()) as u32)));
    }
    parts.join("-") + "-best"
}

impl Records {
    /// Gives each level its own tables, where format 1 had a pair for the whole mode.
    pub fn split_by_level(&mut self) {
        for tables in [&mut self.scores, &mut self.aided_scores] {
            for (mode, scores) in std::mem::take(tables) {
                for score in scores {
                    tables.entry(table_name(&mode, score.level.as_deref())).or_default().push(score);
                }
            }
        }
    }

    /// Adds a run, and gives its place in its table if it has earned one, from 0.
    /// Of equal scores the quicker win comes first, and else the earlier run.
    pub fn add(&mut self, entry: &Entry) -> Option<usize> {
        let Entry { mode, plain_mode, level_key, score, .. } = entry;
        let Laurels { medal, gems, challenges } = self.news(entry);
        let level = format!("{plain_mode}/{}", level_key.as_deref().unwrap_or_default());
        self.medals.extend(medal.map(|medal| (level.clone(), medal)));
        if gems > 0 {
            *self.gems.entry(level).or_default() += gems;
        }
        self.challenges.extend(challenges);
        if let Some(level) = level_key.as_ref().filter(|_| self.is_best_time(entry)) {
            self.best_ticks.insert(format!("{mode}/{level}"), score.ticks);
        }
        let tables = if score.aid.is_some() { &mut self.aided_scores } else { &mut self.scores };
        let scores = tables.entry(entry.table()).or_default();
        let merit = |score: &Score| {
            (score.points, (score.outcome == Outcome::Won).then_some(u32::MAX - score.ticks.0))
        };
        let place = scores.partition_point(|other| merit(other) >= merit(score));
        scores.insert(place, score.clone());
        scores.truncate(TOP);
        (place < TOP).then_some(place)
    }

    /// What a run has earned beyond what is here already.
    pub(super) fn news(&self, Entry { plain_mode, level_key, laurels, .. }: &Entry) -> Laurels {
        let level = level_key.as_deref().unwrap_or_default();
        Laurels {
            medal: laurels.medal.filter(|&medal| Some(medal) > self.medal(plain_mode, level)),
            gems: laurels.gems.saturating_sub(self.gems(plain_mode, level)),
            challenges: laurels.challenges.iter().filter(|name| !self.has_done(name)).cloned().collect(),
        }
    }

    pub(super) fn medal(&self, mode: &str, level_key: &str) -> Option<Medal> {
        self.medals.get(&format!("{mode}/{level_key}")).copied()
    }

    pub(super) fn gems(&self, mode: &str, level_key: &str) -> u32 {
        self.gems.get(&format!("{mode}/{level_key}")).copied().unwrap_or(0)
    }

    /// Of all a mode's levels.
    pub(super) fn all_gems(&self, mode: &str) -> u32 {
        let is_its = |key: &str| key.strip_prefix(mode).is_some_and(|rest| rest.starts_with('/'));
        self.gems.iter().filter(|(key, _)| is_its(key)).fold(0, |sum, (_, &gems)| sum.saturating_add(gems))
    }

    pub(super) fn has_done(&self, challenge: &str) -> bool {
        self.challenges.contains(challenge)
    }

    /// Every key under which a mode has scores: of any edition, choices or day.
    pub(super) fn keys_of(&self, game: &Info, mode: &ModeInfo) -> BTreeSet<String> {
        let plain = format!("{}/{}", game.name, mode.name);
        let key = |table: &String| {
            let own = table.strip_prefix(&plain)?.split('/').next()?;
            (own.is_empty() || own.starts_with(['@', '+'])).then(|| plain.clone() + own)
        };
        self.scores.keys().chain(self.aided_scores.keys()).filter_map(key).collect()
    }

    /// Whether a run wins its level more quickly than any before, with no aid but the level itself.
    pub(super) fn is_best_time(&self, Entry { mode, level_key, score, .. }: &Entry) -> bool {
        let is_quickest = |level: &String| self.best_time(mode, level).is_none_or(|best| score.ticks < best);
        score.outcome == Outcome::Won
            && matches!(score.aid, None | Some(Aid::Level))
            && level_key.as_ref().is_some_and(is_quickest)
    }

    pub(super) fn scores(&self, table: &str, aided: bool) -> &[Score] {
        (if aided { &self.aided_scores } else { &self.scores }).get(table).map_or(&[], Vec::as_slice)
    }

    /// The names of a mode's levels that have any score, whether or not they are still there to play.
    pub(super) fn levels_scored(&self, mode: &str) -> BTreeSet<&str> {
        let tables = self.scores.keys().chain(self.aided_scores.keys());
        tables.filter_map(|table| table.strip_prefix(mode)?.strip_prefix('/')).collect()
    }

    pub(super) fn best_time(&self, mode: &str, level_key: &str) -> Option<Ticks> {
        self.best_ticks.get(&format!("{mode}/{level_key}")).copied()
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    /// A win of the level `one` in the table `a/b`.
    pub fn win(points: u32, ticks: u32) -> Entry {
        let score = Score { points, ticks: Ticks(ticks), outcome: Outcome::Won, level: None, aid: None };
        Entry {
            mode: "a/b".into(),
            plain_mode: "a/b".into(),
            laurels: Laurels::default(),
            level_key: Some("one".into()),
            score,
        }
    }

    pub fn points(records: &Records) -> Vec<u32> {
        records.scores("a/b", false).iter().map(|score| score.points).collect()
    }

    #[test]
    fn a_table_keeps_the_ten_best_in_order() {
        let mut records = Records::default();
        let places: Vec<_> =
            [5, 7, 5, 9, 9, 9, 9, 9, 9, 9, 5, 6].iter().map(|&points| records.add(&win(points, 9))).collect();
        assert_eq!(places[..3], [Some(0), Some(0), Some(2)]);
        assert_eq!(places[10..], [None, Some(8)]);
        assert_eq!(points(&records), [9, 9, 9, 9, 9, 9, 9, 7, 6, 5]);
    }

    #[test]
    fn the_quickest_win_is_the_best_time_and_breaks_a_tie() {
        let mut records = Records::default();
        let places = [50, 40, 45].map(|ticks| records.add(&win(1, ticks)));
        assert_eq!((places, records.best_time("a/b", "one")), ([Some(0), Some(0), Some(1)], Some(Ticks(40))));
    }

    #[test]
    fn only_a_better_medal_and_more_gems_are_news() {
        let mut records = Records::default();
        let news = [(Medal::Silver, 2), (Medal::Bronze, 1), (Medal::Gold, 3)].map(|(medal, gems)| {
            let entry = Entry {
                laurels: Laurels { medal: Some(medal), gems, challenges: vec!["c".into()] },
                ..win(1, 1)
            };
            let news = records.news(&entry);
            records.add(&entry);
            (news.medal, news.gems, news.challenges.len())
        });
        assert_eq!(news, [(Some(Medal::Silver), 2, 1), (None, 0, 0), (Some(Medal::Gold), 1, 0)]);
        assert_eq!(["a/b", "a/c"].map(|mode| records.all_gems(mode)), [3, 0]);
    }

    #[test]
    fn an_aided_run_is_kept_apart_and_sets_no_best_time() {
        let (mut records, mut entry) = (Records::default(), win(9, 9));
        entry.score.aid = Some(Aid::Slowed);
        records.add(&entry);
        assert_eq!((points(&records), records.scores("a/b", true).len()), (vec![], 1));
        assert_eq!(records.best_time("a/b", "one"), None);
    }
}
