use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::*;

const TILES: &[Tile] = &[Tile::MONSTER, Tile::GOAL, Tile('^', "spikes")];
/// Tile 1 has no class.
const TILESET: &str = r#"<tileset><tile id="1" type="Spikes"/><tile id="2" class="empty"/><tile id="3" type="monster"/></tileset>"#;
const TEMPLATE: &str = r#"<template><tileset firstgid="9" source="../a.tsx"/><object gid="12"/></template>"#;
const FLOOR: &str =
    r#"<layer width="4" height="3"><data encoding="csv">0,0,0,0, 0,0,0,0, 1,1,1,1</data></layer>"#;

fn read(text: &str) -> Result<(String, Vec<Problem>), Problem> {
    let mut open = |path: &Path| match path.file_name().and_then(|name| name.to_str()) {
        Some("a.tsx") => Ok(Source::new("a.tsx", TILESET)),
        Some("a.tx") => Ok(Source::new("a.tx", TEMPLATE)),
        Some("loop.tx") => Ok(Source::new("loop.tx", r#"<template><object template="loop.tx"/></template>"#)),
        _ => Err(Problem::new("not found").in_file(path.display())),
    };
    to_text(&Source::new("a.tmx", text), Path::new(""), TILES, &["brute".into(), "healer".into()], &mut open)
}

/// A map of 4 by 3 tiles, each 10 pixels a side, whose second line is `body`.
fn map(attributes: &str, body: &str) -> String {
    let size = r#"width="4" height="3" tilewidth="10" tileheight="10""#;
    format!("<map {attributes} {size}><tileset firstgid='1' source='a.tsx'/>\n{body}</map>")
}

fn level(body: &str) -> String {
    read(&map("", body)).unwrap().0
}

fn on_floor(objects: &str) -> String {
    level(&format!("<objectgroup>{objects}</objectgroup>{FLOOR}"))
}

#[test]
fn a_class_that_names_a_kind_places_one_monster_of_it() {
    let text = on_floor(
        r#"<object class="player" x="5" y="15"/><object type="Brute" x="10" y="0" width="10" height="20"/>
           <object class="healer" x="25" y="15"/><object class="brute" x="35" y="15"/>"#,
    );
    let level = Level::parse(&text, TILES).unwrap();
    let placed = Vec::from_iter(level.monsters(&[]).map(|(cell, kind)| (cell.x, kind)));
    assert_eq!(placed, [(1, "brute"), (2, "healer"), (3, "brute")]);
}

fn packed(compression: &str, numbers: &[u32]) -> String {
    let (bytes, effort): (Vec<_>, _) =
        (numbers.iter().flat_map(|n| n.to_le_bytes()).collect(), Default::default());
    let mut out = Vec::new();
    match compression {
        "gzip" => flate2::write::GzEncoder::new(&mut out, effort).write_all(&bytes).unwrap(),
        "zlib" => flate2::write::ZlibEncoder::new(&mut out, effort).write_all(&bytes).unwrap(),
        "zstd" => zstd::stream::copy_encode(&bytes[..], &mut out, 1).unwrap(),
        _ => out = bytes,
    }
    let data =
        format!("<data encoding='base64' compression='{compression}'>\n {}\n</data>", STANDARD.encode(out));
    format!("<layer width='4' height='3'>{data}</layer>")
}

#[test]
fn every_encoding_gives_the_same_level_and_a_flipped_tile_keeps_its_class() {
    let numbers = [0, 3, 0, 0, 0, 0, 0xe000_0002, 4, 1, 0x8000_0001, 1, 99];
    let layer = |data: String| format!("<layer width='4' height='3'>{data}</layer>");
    let csv = layer(format!("<data encoding='csv'>{}</data>", numbers.map(|n| n.to_string()).join(",\r\n")));
    let xml = layer(format!("<data>{}</data>", numbers.map(|n| format!("<tile gid='{n}'/>")).concat()));
    for layer in ["", "gzip", "zlib", "zstd"]
        .map(|compression| packed(compression, &numbers))
        .iter()
        .chain([&csv, &xml])
    {
        assert_eq!(level(layer), "....\nP.^M\n####\n");
    }
}

#[test]
fn groups_pass_on_their_offset_class_and_visibility() {
    let layers = format!(
        "{FLOOR}<group offsety='-10' class='spikes'><group>{FLOOR}</group></group>\
         <group offsety='-20'><group visible='0'>{FLOOR}</group></group><group class='empty'>{FLOOR}</group>\
         <objectgroup offsetx='30'><object name='Player' x='5' y='5'/></objectgroup>"
    );
    assert_eq!(level(&layers), "...P\n^^^^\n####\n");
}

#[test]
fn an_infinite_map_is_as_large_as_what_is_painted() {
    let chunks = "<chunk x='-18' y='-1' width='2' height='2'>0,0,0,1</chunk><chunk x='-16' y='0' width='2' height='1'>0,2</chunk>";
    let text = map("infinite='1'", &format!("<layer><data encoding='csv'>{chunks}</data></layer>"));
    assert_eq!(read(&text).unwrap().0, "P..\n#.^\n");
}

#[test]
fn points_rectangles_tiles_and_templates_all_stand_where_they_were_put() {
    let objects = "<object type='player' x='10' y='20'/><object class='goal' x='30' y='0' width='10' height='20'/>\
        <object gid='4' x='0' y='20'/><object template='things/a.tx' x='20' y='20'/>\
        <object type='solid' x='20' y='10' width='20' height='10' rotation='180'/><object type='goal' x='25' visible='0'/>";
    assert_eq!(on_floor(objects), "##..\nMPMG\n####\n");
}

#[test]
fn properties_become_headings_and_an_object_places_a_model() {
    let properties = "<properties><property name='Name' value='A &amp; B'/><property name='hint'>Up\nand on</property></properties>";
    let turned = "<properties><property name='turn' value='90'/></properties>";
    let model = format!("<object type='model' name='mill' x='10' width='30' height='20'>{turned}</object>");
    assert_eq!(
        level(&format!("{properties}{FLOOR}<objectgroup>{model}</objectgroup>")),
        "name: A & B\nhint: Up and on\nmodel: mill 2 1 height=2 turn=90\n....\nP...\n####\n"
    );
}

#[test]
fn another_games_classes_are_noted_and_left_out() {
    let (text, notes) =
        read(&map("", &format!("<objectgroup><object type='gaol'/></objectgroup>{FLOOR}"))).unwrap();
    assert_eq!(text, "....\nP...\n####\n");
    assert_eq!(notes[0].to_string(), "a.tmx:2:14: unknown class `gaol`: did you mean `goal`?");
    assert!(notes[1].cause.ends_with("starts on the first ground"));
}

#[test]
fn with_no_player_one_stands_on_top_of_open_ground_but_inside_a_room() {
    assert_eq!(level(&packed("", &[1, 1, 0, 0, 0, 1, 0, 0, 1, 1, 1, 1])), "P...\n##..\n.#..\n####\n");
    assert_eq!(level(&packed("", &[1, 1, 1, 1, 1, 0, 0, 1, 1, 1, 1, 1])), "####\n#P.#\n####\n");
}

#[test]
fn a_map_cut_anywhere_is_refused() {
    let whole = map("", &packed("zlib", &[1; 12]));
    assert!((0..whole.len()).all(|end| read(&whole[..end]).is_err()));
}

#[test]
fn a_fault_is_named_with_its_place() {
    let objects = |objects: &str| map("", &format!("<objectgroup>{objects}</objectgroup>"));
    let faults = [
        ("{\"layers\": []}".into(), "a.tmx:1:1: this is JSON: in Tiled, save or export the map as .tmx"),
        (map("orientation='isometric'", ""), "a.tmx:1:1: this map is isometric: in Map Properties set"),
        (map("", "<tileset source='b.tsx'/>"), "a.tmx:2:1: b.tsx: not found"),
        (map("", "<tileset source='a.tx'/>"), "a.tx:1:1: this is not a Tiled tileset"),
        (objects("<object template='loop.tx'/>"), "loop.tx:1:11: a template cannot have a template"),
        (objects("<object type='player'/><object type='player' x='20'/>"), "a.tmx:2:37: a second player"),
        (objects("<object type='goal' x='NaN'/>"), "a.tmx:2:14: `x` and `y` must be finite"),
        (objects("<object type='goal' x='1e20'/>"), "a.tmx:2:14: this lies past the limit"),
        (objects("<object type='goal' x='50000'/>"), "a.tmx:2:14: a level has at most 4096 cells a side"),
        (
            objects("<object type='solid' width='1e6' height='1e6'/>"),
            "a.tmx:2:14: the layers have more than the limit",
        ),
        (map("", &FLOOR.replace("1,1,1,1", "1,x")), "a.tmx:2:70: this is not a tile's number"),
        (map("", &packed("", &[1; 11])), "a.tmx:2:29: this has only 11 of the 12 tiles"),
        (map("", &packed("zstd", &[0; 1 << 16])), "a.tmx:2:29: this has more than the 12 tiles"),
        (
            map("", &"<group>".repeat(200)),
            "a.tmx:2:890: this is past the limit of 524288 elements, nested 128 deep",
        ),
    ];
    for (text, expected) in faults {
        let problem = read(&text).unwrap_err().to_string();
        assert!(problem.starts_with(expected), "{problem}");
    }
}
