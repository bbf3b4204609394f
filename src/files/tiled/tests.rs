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

const SIDE: Info = Info { tiles: TILES, is_seen_from_side: true, ..Info::DEFAULT };

fn read(text: &str) -> Result<(String, Reading), Problem> {
    read_for(&SIDE, text)
}

fn read_for(game: &Info, text: &str) -> Result<(String, Reading), Problem> {
    let mut open = |path: &Path| match path.file_name().and_then(|name| name.to_str()) {
        Some("a.tsx") => Ok(Source::new("a.tsx", TILESET)),
        Some("a.tx") => Ok(Source::new("a.tx", TEMPLATE)),
        Some("wide.tx") => Ok(Source::new(
            "wide.tx",
            r#"<template><object class="solid" gid="9" width="40" height="10"/></template>"#,
        )),
        Some("loop.tx") => Ok(Source::new("loop.tx", r#"<template><object template="loop.tx"/></template>"#)),
        _ => Err(Problem::new("not found").in_file(path.display())),
    };
    to_text(&Source::new("a.tmx", text), Path::new(""), game, &["brute".into(), "healer".into()], &mut open)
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
    let (text, Reading { notes, .. }) =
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
        ("{\"layers\": []}".into(), "a.tmx:1:1: a map needs a `tilewidth`"),
        ("{\"layers\": [\n  {]}".into(), "a.tmx:2:4: key must be a string"),
        ("{\"jsonVersion\": 1}".into(), "a.tmx:1:1: this is an LDtk project"),
        (
            format!("{{\"layers\": {}[]{}}}", "[{\"layers\": ".repeat(40), "}]".repeat(40)),
            "a.tmx:1:301: this is nested past",
        ),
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

const START: &str = "<objectgroup><object type='player' x='5' y='15'/></objectgroup>";
const PLAIN: &str = "....\nP...\n####\n";

/// A layer with these attributes, whose rows have tile 9 where they have `x`, and tile 1 where they have `#`.
fn layer(attributes: &str, rows: &str) -> String {
    let number =
        |symbol| [('x', "9,"), ('#', "1,"), ('.', "0,")].iter().find(|it| it.0 == symbol).map(|it| it.1);
    format!(
        "<layer {attributes} width='4' height='3'><data encoding='csv'>{}</data></layer>",
        String::from_iter(rows.chars().filter_map(number))
    )
}

#[test]
fn skies_and_decoration_are_no_walls() {
    let (sky, bush, ground) = ("xxxx xxxx xxxx", ".... ..x. ....", ".... .... ####");
    let cases = [
        layer("name='Hills'", sky) + &layer("", ground),
        layer("parallaxx='0.5'", bush) + &layer("", ground),
        layer("name='BG_details2'", bush) + &layer("", ground),
        layer("name='Terrain'", ground) + &layer("name='Foreground'", bush),
        layer("name='Art'", bush) + &layer("name='Collisions' visible='0'", ground),
        layer("name='Art'", bush)
            + "<objectgroup name='collision'><object x='-1' y='21' width='50' height='3'/></objectgroup>",
        layer("name='Background'", ground),
        layer("name='Background' class='solid'", ground) + &layer("name='Ground' visible='0'", bush),
    ];
    for (case, layers) in cases.iter().enumerate() {
        assert_eq!(level(&format!("{layers}{START}")), PLAIN, "case {case}");
    }
}

#[test]
fn where_tiles_are_marked_as_colliding_only_those_are_solid() {
    let property = "<properties><property name='Collides' value='true'/></properties>";
    for mark in [property, "<objectgroup><object width='9' height='9'/></objectgroup>"] {
        let tileset = format!("<tileset firstgid='9'><tile id='0'>{mark}</tile></tileset>");
        assert_eq!(level(&format!("{tileset}{}{START}", layer("", "#### #### xxxx"))), PLAIN);
    }
}

#[test]
fn seen_from_above_a_floor_is_walked_on() {
    let above = Info { is_seen_from_side: false, ..SIDE };
    for floor in [layer("name='Tiles'", "xxxx xxxx xxxx"), layer("name='Ground'", ".... .xx. ....")] {
        let (text, reading) =
            read_for(&above, &map("", &(floor + &layer("name='Walls'", "#### #..# ####")))).unwrap();
        assert_eq!((text.as_str(), reading.flaw), ("####\n#P.#\n####\n", None));
    }
}

#[test]
fn the_usual_names_are_understood_and_one_object_is_one_thing() {
    let objects = "<object name='mainPlayer' x='5' y='15'/><object name='Spawn 2' x='5' y='5'/><object type='EnemySpawn' x='5' width='20' height='20'/>\
        <object name='floor_spike' x='25' y='15'/><object type='level-exit' x='35' y='15'/>";
    assert_eq!(on_floor(objects), "....\nPM^G\n####\n");
}

#[test]
fn polygons_lines_large_tiles_and_flipped_templates_keep_their_size() {
    let shapes = "<objectgroup name='Walls'><object x='20' y='30'><polygon points='0,0 20,-20 20,0'/></object>\
        <object y='20'><polyline points='0,0 10,0'/></object></objectgroup>";
    assert_eq!(level(&format!("{shapes}{START}")), "....\nP..#\n#.##\n");
    let large = "<tileset firstgid='9' tilewidth='20' tileheight='20'/>";
    assert_eq!(level(&format!("{large}{}{START}", layer("", ".... .... #.x."))), "....\nP.##\n#.##\n");
    assert_eq!(
        level(&format!(
            "<objectgroup><object template='wide.tx' gid='2147483657' y='30'/></objectgroup>{START}"
        )),
        PLAIN
    );
}

#[test]
fn a_map_in_json_reads_as_the_same_map_in_xml() {
    let json = |data: &str, tiles: &str| {
        let objects = r#"{"type": "objectgroup", "objects": [{"type": "player", "x": 5, "y": 15}]}"#;
        let rest =
            r#""type": "map", "width": 4, "height": 3, "tilewidth": 10, "tileheight": 10, "infinite": false"#;
        format!(
            r#"{{{rest}, "tilesets": [{{"firstgid": 1, {tiles}}}], "layers": [{{"type": "tilelayer", "width": 4, "height": 3, {data}}}, {objects}]}}"#
        )
    };
    let numbers: [u32; 12] = [2, 2, 2, 2, 2, 2, 2, 2, 1, 1, 1, 1];
    let bytes = STANDARD.encode(numbers.map(u32::to_le_bytes).as_flattened());
    let layers = [
        format!(r#""data": {numbers:?}"#),
        format!(r#""encoding": "base64", "compression": "", "data": "{bytes}""#),
        format!(r#""chunks": [{{"x": 0, "y": 0, "width": 4, "height": 3, "data": {numbers:?}}}]"#),
    ];
    let tilesets = [
        r#""tiles": [{"id": 0, "properties": [{"name": "solid", "type": "bool", "value": true}]}]"#,
        r#""tileproperties": {"0": {"solid": true}}"#,
    ];
    for (data, tiles) in layers.iter().flat_map(|data| tilesets.map(|tiles| (data, tiles))) {
        assert_eq!(read(&json(data, tiles)).unwrap().0, PLAIN, "{data} {tiles}");
    }
}

#[test]
fn a_map_with_no_ground_or_no_room_has_a_flaw_and_no_note_is_lost_among_many() {
    let flaw = |layers: String| read(&map("", &layers)).unwrap().1.flaw.map(|flaw| flaw.cause);
    assert!(flaw(layer("", "xxxx xxxx xxxx")).unwrap().starts_with("this map has no ground"));
    assert!(flaw(layer("class='solid'", "xxxx xxxx xxxx")).unwrap().starts_with("this map has no free cell"));
    let strangers = String::from_iter((0..20).map(|number| format!("<object type='x{number}'/>")));
    let Reading { notes, layers, .. } =
        read(&map("", &format!("{FLOOR}<objectgroup name='A'>{strangers}</objectgroup>"))).unwrap().1;
    assert_eq!((notes.len(), notes[8].cause.as_str()), (10, "12 more classes are unknown"));
    assert_eq!(layers[0].1, "solid, as nothing says otherwise");
}
