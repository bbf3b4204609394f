//! Levels: a grid of characters, under a few optional `key: value` lines.

mod editing;

use std::fmt;

use glam::IVec2;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::{Par, Prop};
use crate::problem::{Problem, unknown, without_mark};
use crate::sim::{NavGrid, Terrain, middle_of};

/// A character that a game's levels may hold, in upper case if it is a letter, and its name, which
/// is also its class in a Tiled map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile(pub char, pub &'static str);

impl Tile {
    /// `#`, in every game.
    pub const SOLID: Self = Self('#', "solid");
    /// `.` or a space, in every game.
    pub const EMPTY: Self = Self('.', "empty");
    /// `P`, exactly once in every level.
    pub const PLAYER: Self = Self('P', "player");
    /// `M`
    pub const MONSTER: Self = Self('M', "monster");
    /// `G`
    pub const GOAL: Self = Self('G', "goal");
    /// The tiles that every game has.
    pub const COMMON: [Self; 3] = [Self::SOLID, Self::EMPTY, Self::PLAYER];
}

/// A level. Cell (0, 0) is at the bottom left of the text, and y goes up.
/// It prints as the text that parses to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Level {
    /// From `name:`, for the menu.
    pub name: String,
    /// From `setting:`, the name of a palette.
    pub setting: Option<String>,
    /// From `hint:`, shown at the start. `{jump}` stands for that button's key.
    pub hint: Option<String>,
    /// From `rules:`, words that change how its game plays it.
    pub rules: Vec<String>,
    /// From `par:`, what earns its gold medal.
    pub par: Option<Par>,
    /// From `gems:`, how many of its mode's gems open it in the menu.
    pub gems: Option<u32>,
    /// From `kinds:`, the characters that stand for kinds of monster, each with its kind's name.
    pub kinds: Vec<(char, String)>,
    /// From each `model:`.
    pub props: Vec<Prop>,
    size: IVec2,
    /// Row by row from the top.
    symbols: Vec<u8>,
}

impl Level {
    /// The most cells that a level has across or up.
    pub const LONGEST_SIDE: usize = 4096;
    /// The most cells that it has in all.
    pub const MOST_CELLS: usize = 1 << 20;
    /// The headings that a level has at most one of.
    pub const HEADINGS: [&str; 6] = ["name", "setting", "hint", "rules", "par", "gems"];
    /// The most characters in a heading's value.
    const LONGEST_HEADING: usize = 1024;

    /// Reads a level that may hold the [common](Tile::COMMON) tiles and `tiles`.
    pub fn parse(text: &str, tiles: &[Tile]) -> Result<Self, Problem> {
        let mut level = Self::default();
        let line_end = if text.contains('\n') { '\n' } else { '\r' };
        let lines = without_mark(text).trim_end().split_terminator(line_end);
        let mut lines = lines.map(|line| line.trim_end_matches([' ', '\u{a0}', '\r'])).peekable();
        while let Some(line) = lines.next_if(|line| line.trim().is_empty() || header(line).is_some()) {
            if let Some((key, value)) = header(line) {
                level.note(key, value).map_err(|cause| Problem::at_part(text, key, cause))?;
            }
        }
        let rows: Vec<&str> = lines.take(Self::LONGEST_SIDE + 1).collect();
        let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        Self::check_size(width, rows.len()).map_err(|cause| Problem::at_part(text, rows[0], cause))?;
        level.size = IVec2::new(width as i32, rows.len() as i32);
        let mut has_player = false;
        for row in &rows {
            let row_end = level.symbols.len() + width;
            for (offset, symbol) in row.char_indices() {
                let fault = |cause| Problem::at_part(text, &row[offset..], cause);
                let kind = level.kinds.iter().find(|(own, _)| own.eq_ignore_ascii_case(&symbol));
                let tile = kind
                    .map_or_else(|| tile_of(symbol, tiles), |&(own, _)| Ok(Tile(own, "monster")))
                    .map_err(fault)?;
                if tile == Tile::PLAYER && std::mem::replace(&mut has_player, true) {
                    return Err(fault("a second player: a level has one `P`".into()));
                }
                level.symbols.push(tile.0 as u8);
            }
            level.symbols.resize(row_end, Tile::EMPTY.0 as u8);
        }
        match has_player {
            true => Ok(level),
            false => Err(Problem::at_part(
                text,
                rows.first().unwrap_or(&text),
                "no player: put one `P` in the level",
            )),
        }
    }

    /// Refuses a size that is past the limits.
    pub fn check_size(width: usize, height: usize) -> Result<(), String> {
        let (side, cells) = (Self::LONGEST_SIDE, Self::MOST_CELLS);
        let fits = width.max(height) <= side && width * height <= cells;
        fits.then_some(())
            .ok_or_else(|| format!("a level has at most {side} cells a side and {cells} in all"))
    }

    /// How many of a level's characters and kinds make no sense to a game with these `tiles` and `kinds`.
    pub fn count_unknown(text: &str, tiles: &[Tile], kinds: &[String]) -> usize {
        let symbols = text.lines().filter(|line| header(line).is_none()).flat_map(str::chars);
        let mut named = Self::default();
        let lists = text.lines().filter_map(header).filter(|(key, _)| key.eq_ignore_ascii_case("kinds"));
        let clashes = lists.filter(|(_, list)| named.add_kinds(list).is_err()).count();
        let known = || {
            Tile::COMMON.iter().chain(tiles).map(|tile| tile.0).chain(named.kinds.iter().map(|kind| kind.0))
        };
        let strangers = named.kinds.iter().filter(|(_, kind)| !kinds.contains(kind)).count();
        clashes
            + strangers
            + symbols.filter(|symbol| known().all(|it| !it.eq_ignore_ascii_case(symbol))).count()
    }

    /// This level without what only the arcade shows, so that a game's state depends on none of that.
    #[must_use]
    pub fn for_play(self) -> Self {
        Self { name: String::new(), hint: None, par: None, gems: None, props: Vec::new(), ..self }
    }

    /// Whether its `rules:` heading has this word.
    pub fn has_rule(&self, rule: &str) -> bool {
        self.rules.iter().any(|own| own == rule)
    }

    /// How many cells it has across and up.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// The character in a cell. It is `.` outside the level, and `M` for any that `kinds:` names.
    pub fn at(&self, cell: IVec2) -> char {
        self.meaning(self.symbol(cell))
    }

    /// Every cell and its character, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (IVec2, char)> {
        self.as_written().map(|(cell, symbol)| (cell, self.meaning(symbol)))
    }

    /// A level may give a kind the character of a tile, which it then does without.
    fn meaning(&self, symbol: char) -> char {
        if self.kinds.iter().any(|kind| kind.0 == symbol) { Tile::MONSTER.0 } else { symbol }
    }

    fn as_written(&self) -> impl Iterator<Item = (IVec2, char)> {
        let cell = |index: i32| IVec2::new(index % self.size.x, self.size.y - 1 - index / self.size.x);
        (0..).zip(&self.symbols).map(move |(index, &symbol)| (cell(index), symbol.into()))
    }

    /// The cells that hold a tile, in reading order.
    pub fn find(&self, tile: Tile) -> impl Iterator<Item = IVec2> {
        self.cells().filter(move |&(_, symbol)| symbol == tile.0).map(|(cell, _)| cell)
    }

    /// The cell of a tile that a level needs exactly one of.
    pub fn one(&self, tile: Tile) -> Result<IVec2, Problem> {
        let (mut cells, Tile(symbol, name)) = (self.find(tile), tile);
        match (cells.next(), cells.next()) {
            (Some(cell), None) => Ok(cell),
            (_, Some(second)) => {
                Err(self.problem_at(second, format!("a second {name}: a level has one `{symbol}`")))
            }
            _ => Err(Problem::new(format!("no {name}: put one `{symbol}` in the level"))),
        }
    }

    /// The cell of each monster that `kinds:` names or that is one of the `usual` tiles, in reading
    /// order, with its kind's name.
    pub fn monsters<'a>(&'a self, usual: &'a [(Tile, &str)]) -> impl Iterator<Item = (IVec2, &'a str)> {
        let named = self.kinds.iter().map(|(symbol, kind)| (*symbol, kind.as_str()));
        let kinds = named.chain(usual.iter().map(|&(tile, kind)| (tile.0, kind)));
        self.as_written()
            .filter_map(move |(cell, symbol)| Some((cell, kinds.clone().find(|kind| kind.0 == symbol)?.1)))
    }

    /// The middles of the cells that hold these tiles, tile by tile: a list of waypoints.
    pub fn route(&self, tiles: &[Tile]) -> Vec<glam::Vec2> {
        tiles.iter().flat_map(|&tile| self.find(tile)).map(middle_of).collect()
    }

    /// Its floor, on which `#` is a wall and all else is open.
    pub fn nav_grid(&self) -> NavGrid {
        NavGrid::new(
            self.size,
            |cell| if self.at(cell) == Tile::SOLID.0 { Terrain::Wall } else { Terrain::Open },
        )
    }

    /// Where the player starts.
    pub fn player(&self) -> IVec2 {
        self.find(Tile::PLAYER).next().expect("a level that was read has a player")
    }

    /// A problem with a cell, placed in the text that the level prints as.
    pub fn problem_at(&self, cell: IVec2, cause: impl fmt::Display) -> Problem {
        let text = self.to_string();
        let from_end = (cell.y + 1) * (self.size.x + 1) - cell.x;
        Problem::at(&text, text.len().saturating_sub(from_end as usize), cause)
    }

    /// Moves a [problem with a cell](Self::problem_at) into the text that the level was read from.
    pub(super) fn place_in(&self, text: &str, mut problem: Problem) -> Problem {
        if let Some(place) = &mut problem.place {
            // Headings and blank lines differ between the two, but both end with the grid.
            let below = self.to_string().lines().count().saturating_sub(place.line);
            place.line = text.trim_end().lines().count().saturating_sub(below);
        }
        problem
    }

    /// Reads `X brute, Y stalker`.
    fn add_kinds(&mut self, value: &str) -> Result<(), String> {
        for entry in value.split([',', ';']).map(str::trim).filter(|entry| !entry.is_empty()) {
            let mut letters = entry.chars();
            let (symbol, rest) = (letters.next().unwrap_or(' ').to_ascii_uppercase(), letters.as_str());
            let kind = rest.trim_start_matches([' ', '=']);
            if !symbol.is_ascii_graphic() || symbol == ':' || kind.len() == rest.len() || kind.contains(' ') {
                return Err(format!(
                    "write a kind as one ASCII character and its name, as in `X brute`, not `{entry}`"
                ));
            }
            if let Some(Tile(_, name)) = Tile::COMMON.iter().find(|tile| tile.0 == symbol) {
                return Err(format!("`{symbol}` already stands for {name}: choose another character"));
            } else if self.kinds.iter().any(|(other, _)| *other == symbol) {
                return Err(format!("`{symbol}` is given to two kinds"));
            }
            self.kinds.push((symbol, kind.to_lowercase()));
        }
        Ok(())
    }

    fn note(&mut self, key: &str, value: &str) -> Result<(), String> {
        let value: String = value.replace(|c: char| c.is_whitespace() || c.is_control(), " ").nfc().collect();
        let value = value.trim();
        let given = Some(value.to_owned()).filter(|value| !value.is_empty());
        match key.to_lowercase().as_str() {
            _ if value.chars().count() > Self::LONGEST_HEADING => {
                return Err(format!("a heading has at most {} characters", Self::LONGEST_HEADING));
            }
            "name" => self.name = value.to_owned(),
            "setting" => self.setting = given.map(|name| name.to_lowercase()),
            "hint" => self.hint = given,
            "rules" => {
                let words = value.split([',', ';', ' ']).filter(|word| !word.is_empty());
                self.rules = words.map(str::to_lowercase).collect();
            }
            "par" => self.par = given.map(|par| par.parse()).transpose()?,
            "gems" => {
                let count = given.map(|count| count.parse()).transpose();
                self.gems = count.map_err(|_| format!("write `gems:` as a whole number, not `{value}`"))?;
            }
            "kinds" => self.add_kinds(value)?,
            "model" => self.props.push(value.parse()?),
            _ => return Err(unknown("heading", key, Self::HEADINGS.iter().chain(&["kinds", "model"]))),
        }
        Prop::check_count(self.props.len())
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = Some(self.name.clone()).filter(|name| !name.is_empty());
        let rules = Some(self.rules.join(", ")).filter(|rules| !rules.is_empty());
        let (par, gems) = (self.par.map(|par| par.to_string()), self.gems.map(|gems| gems.to_string()));
        for (key, value) in
            Self::HEADINGS.iter().zip([name, self.setting.clone(), self.hint.clone(), rules, par, gems])
        {
            value.map_or(Ok(()), |value| writeln!(f, "{key}: {}", value.replace(['\n', '\r'], " ")))?;
        }
        if !self.kinds.is_empty() {
            let kinds = Vec::from_iter(self.kinds.iter().map(|(symbol, kind)| format!("{symbol} {kind}")));
            writeln!(f, "kinds: {}", kinds.join(", "))?;
        }
        self.props.iter().try_for_each(|prop| writeln!(f, "model: {prop}"))?;
        let mut rows = self.symbols.chunks(self.size.x.max(1) as usize);
        rows.try_for_each(|row| writeln!(f, "{}", String::from_utf8_lossy(row)))
    }
}

fn header(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':')?;
    let key = key.trim();
    (!key.is_empty() && key.chars().all(char::is_alphabetic)).then(|| (key, value.trim()))
}

fn tile_of(symbol: char, tiles: &[Tile]) -> Result<Tile, String> {
    let known = || Tile::COMMON.iter().chain(tiles);
    match symbol {
        ' ' | '\u{a0}' => Ok(Tile::EMPTY),
        '\t' => Err("a tab has no sure width: use spaces or dots".into()),
        '\r' => Err("a line ends in a lone carriage return: save the file with LF or CRLF line ends".into()),
        _ => known().find(|tile| tile.0 == symbol.to_ascii_uppercase()).copied().ok_or_else(|| {
            let choices: Vec<_> = known().map(|Tile(symbol, name)| format!("{symbol} {name}")).collect();
            format!("unknown character `{}`: this game has {}", symbol.escape_debug(), choices.join(", "))
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Level, String> {
        Level::parse(text, &[Tile::MONSTER]).map_err(|problem| problem.to_string())
    }

    #[test]
    fn the_bottom_left_cell_is_the_origin() {
        let level = parse("..M\nP..\n###").unwrap();
        assert_eq!((level.size(), level.player()), (IVec2::new(3, 3), IVec2::new(0, 1)));
        assert_eq!(level.find(Tile::MONSTER).collect::<Vec<_>>(), [IVec2::new(2, 2)]);
        assert_eq!([level.at(IVec2::ZERO), level.at(IVec2::NEG_ONE)], ['#', '.']);
    }

    #[test]
    fn a_level_reads_the_same_however_it_was_typed() {
        let untidy = "\u{feff}\r\n Name : Two: towers \r\n\r\n  m     \r\np\r\n\r\n###\r\n  \r\n\r\n";
        for untidy in [untidy, &untidy.replace('\n', ""), &untidy.replace(' ', "\u{a0}")] {
            assert_eq!(parse(untidy), parse("name: Two: towers\n..M\nP..\n...\n###"));
        }
    }

    #[test]
    fn a_level_prints_as_the_text_that_parses_to_it() {
        let text = "name: One\nsetting: cave\nhint: Press {jump}\nmodel: mill 1 2 height=3 turn=0 up=0 back=1\n..M\nP..\n###\n";
        assert_eq!(parse(text).unwrap().to_string(), text);
    }

    #[test]
    fn a_fault_is_named_with_its_line_and_column() {
        let fault = |text| parse(text).unwrap_err();
        assert_eq!(
            fault("\nP.\n.é"),
            "3:2: unknown character `é`: this game has # solid, . empty, P player, M monster"
        );
        assert_eq!(fault("P\t#"), "1:2: a tab has no sure width: use spaces or dots");
        assert_eq!(fault("P.\n.p"), "2:2: a second player: a level has one `P`");
        assert_eq!(fault("\n##"), "2:1: no player: put one `P` in the level");
        assert_eq!(fault(""), "1:1: no player: put one `P` in the level");
        assert_eq!(fault("nmae: x\nP"), "1:1: unknown heading `nmae`: did you mean `name`?");
    }

    #[test]
    fn a_heading_gives_characters_to_kinds_of_monster() {
        let level = parse("Kinds: x Brute,y = stalker\nkinds: M imp\nPXmy").unwrap();
        let kinds = Vec::from_iter(level.monsters(&[(Tile::MONSTER, "grunt")]).map(|(_, kind)| kind));
        assert_eq!(kinds, ["brute", "imp", "stalker"]);
        assert_eq!(level.to_string(), "kinds: X brute, Y stalker, M imp\nPXMY\n");
        let shadowed = Level::parse("kinds: G ghost\nPG", &[Tile::GOAL]).unwrap();
        assert_eq!((shadowed.find(Tile::GOAL).count(), shadowed.monsters(&[]).count()), (0, 1));
        let fault = |text| parse(text).unwrap_err();
        assert_eq!(fault("kinds: p imp\nP"), "1:1: `P` already stands for player: choose another character");
        assert_eq!(fault("kinds: X a, x b\nP"), "1:1: `X` is given to two kinds");
        assert!(fault("kinds: brute\nP").ends_with("as in `X brute`, not `brute`"));
    }

    #[test]
    fn a_level_past_the_limit_is_refused_before_it_is_filled_out() {
        let ragged = format!("P{}{}", "#".repeat(4000), "\n#".repeat(4000));
        assert_eq!(
            parse(&ragged).unwrap_err(),
            "1:1: a level has at most 4096 cells a side and 1048576 in all"
        );
    }
}
