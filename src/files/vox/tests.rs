use glam::{IVec3, Vec3};

use super::*;

type Pairs<'a> = &'a [(&'a str, &'a str)];

fn words(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn chunk(name: &str, parts: &[Vec<u8>]) -> Vec<u8> {
    let content = parts.concat();
    [name.into(), words(&[content.len() as u32, 0]), content].concat()
}

fn dictionary(pairs: Pairs) -> Vec<u8> {
    let texts = pairs.iter().flat_map(|&(key, value)| [key, value]);
    let texts = texts.flat_map(|text| [words(&[text.len() as u32]), text.into()]);
    [words(&[pairs.len() as u32])].into_iter().chain(texts).flatten().collect()
}

fn file(chunks: &[Vec<u8>]) -> Vec<u8> {
    let children = chunks.concat();
    [b"VOX ".into(), words(&[200]), b"MAIN".into(), words(&[0, children.len() as u32]), children].concat()
}

/// Paints count from 1, as in a file.
fn piece(size: [u32; 3], voxels: &[Voxel]) -> Vec<u8> {
    [chunk("SIZE", &[words(&size)]), chunk("XYZI", &[words(&[voxels.len() as u32]), voxels.concat()])]
        .concat()
}

fn dot() -> Vec<u8> {
    piece([1, 1, 1], &[[0, 0, 0, 1]])
}

fn moved(number: u32, own: Pairs, child: u32, layer: u32, keys: &[Pairs]) -> Vec<u8> {
    let links = words(&[child, u32::MAX, layer, keys.len() as u32]);
    let keys = keys.iter().flat_map(|key| dictionary(key)).collect();
    chunk("nTRN", &[words(&[number]), dictionary(own), links, keys])
}

fn group(number: u32, children: &[u32]) -> Vec<u8> {
    chunk("nGRP", &[words(&[number, 0, children.len() as u32]), words(children)])
}

fn shape(number: u32, keys: &[(u32, &str)]) -> Vec<u8> {
    let models = keys.iter().flat_map(|&(model, frame)| [words(&[model]), dictionary(&[("_f", frame)])]);
    chunk("nSHP", &[words(&[number, 0, keys.len() as u32]), models.flatten().collect()])
}

fn model(chunks: &[Vec<u8>]) -> Model {
    parse(&file(chunks)).unwrap()
}

/// Where each voxel of a frame is, from the first one.
fn offsets(model: &Model, frame: usize) -> Vec<Vec3> {
    let cubes = model.cubes(frame, 1.0);
    cubes[1..].iter().map(|cube| cube.centre - cubes[0].centre).collect()
}

fn axes() -> Vec<u8> {
    piece([2, 2, 2], &[[0, 0, 0, 1], [1, 0, 0, 2], [0, 1, 0, 3], [0, 0, 1, 4]])
}

#[test]
fn the_editors_right_back_and_up_are_ours() {
    assert_eq!(offsets(&model(&[axes()]), 0), [Vec3::X, Vec3::NEG_Z, Vec3::Y]);
}

#[test]
fn a_turned_group_turns_its_children_and_their_places() {
    // The rows are (0 -1 0), (1 0 0) and (0 0 1): a quarter turn to the left about the upright.
    let turned = moved(0, &[], 1, 0, &[&[("_r", "17")]]);
    let apart = moved(2, &[], 3, 0, &[&[("_t", "10 0 0")]]);
    let model = model(&[axes(), shape(3, &[(0, "0")]), apart, group(1, &[3, 2]), turned]);
    assert_eq!(model.voxels(), 8);
    assert_eq!(offsets(&model, 0)[..4], [Vec3::NEG_Z, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Z * 10.0]);
}

#[test]
fn hidden_nodes_and_layers_are_left_out() {
    let layer = chunk("LAYR", &[words(&[7]), dictionary(&[("_hidden", "1")]), words(&[0])]);
    let [hidden, layered, shown] =
        [moved(1, &[("_hidden", "1")], 4, 0, &[]), moved(2, &[], 4, 7, &[]), moved(3, &[], 4, 0, &[])];
    assert_eq!(
        model(&[dot(), group(0, &[1, 2, 3]), hidden, layered, shown, shape(4, &[(0, "0")]), layer]).voxels(),
        1
    );
}

#[test]
fn paints_come_from_the_default_palette_and_from_materials_old_and_new() {
    let glowing = chunk("MATL", &[words(&[2]), dictionary(&[("_type", "_emit"), ("_emit", "0.5")])]);
    let cubes = model(&[axes(), glowing, chunk("MATT", &[words(&[3, 1, 0, 0])])]).cubes(0, 1.0);
    let paints: Vec<_> = cubes[..3].iter().map(|cube| (cube.rgb, cube.material)).collect();
    let expected =
        [([255; 3], Material::Matte), ([255, 255, 204], Material::Glow), ([255, 255, 153], Material::Metal)];
    assert_eq!(paints, expected);
    let glass = chunk("MATL", &[words(&[1]), dictionary(&[("_type", "_glass")])]);
    assert_eq!(model(&[axes(), glass]).cubes(0, 1.0)[0].material, Material::Glass);
}

#[test]
fn with_no_graph_each_piece_is_a_frame() {
    let model = model(&[chunk("PACK", &[words(&[2])]), dot(), axes()]);
    assert_eq!((model.voxels(), model.frames(), model.cubes(1, 1.0).len()), (1, 2, 4));
}

#[test]
fn keys_swap_a_shape_and_glide_a_node() {
    let rise = moved(0, &[], 1, 0, &[&[("_f", "0")], &[("_f", "4"), ("_t", "0 0 8")]]);
    let model = model(&[dot(), axes(), rise, shape(1, &[(0, "0"), (1, "3")])]);
    let frames: Vec<_> = (0..model.frames()).map(|frame| model.cubes(frame, 1.0)).collect();
    assert_eq!(frames.iter().map(Vec::len).collect::<Vec<_>>(), [1, 1, 1, 4, 4]);
    assert_eq!(frames[2][0].centre - frames[0][0].centre, Vec3::Y * 4.0);
    assert_eq!(model.size(), IVec3::new(2, 9, 2));
}

#[test]
fn a_file_cut_anywhere_or_with_any_byte_changed_never_panics() {
    let whole =
        file(&[axes(), moved(0, &[], 1, 0, &[&[("_r", "17"), ("_t", "1 2 3")]]), shape(1, &[(0, "0")])]);
    for at in 0..whole.len() {
        assert!(parse(&whole[..at]).is_err());
        let mut changed = whole.clone();
        changed[at] = u8::MAX;
        assert!(parse(&changed).map_or(true, |model| model.voxels() == 4));
    }
}

#[test]
fn cycles_bombs_and_damage_are_refused_by_name() {
    let chain = |length: u32, width: usize| {
        let groups = (0..length).map(|number| group(number, &vec![number + 1; width]));
        groups.chain([dot(), shape(length, &[(0, "0")])]).collect::<Vec<_>>()
    };
    let wall: Vec<_> = (0..=u16::MAX).map(u16::to_le_bytes).map(|[x, y]| [x, y, 0, 1]).collect();
    let faults = [
        (vec![dot(), group(0, &[1]), group(1, &[0])], "node 0 contains itself"),
        (chain(300, 1), "deeper than the limit of 256"),
        (chain(8, 8), "more than the limit of 1048576 nodes"),
        (
            [vec![piece([256, 256, 1], &wall)], chain(2, 33)].concat(),
            "more surface voxels than the limit of 67108864",
        ),
        (
            vec![chunk("SIZE", &[words(&[1, 1, 1])]), chunk("XYZI", &[words(&[2, 0])])],
            "the 2 voxels that it claims",
        ),
        (vec![dot(), group(0, &[5])], "it has no node 5"),
        (vec![dot(), shape(0, &[(5, "0")])], "it has no model 5"),
        (vec![dot(), shape(0, &[(0, "4000000000")])], "frames: the limit is 1024"),
        (vec![dot(), moved(0, &[], 1, 0, &[&[("_r", "0")]])], "rotation is malformed"),
        (vec![dot(), moved(0, &[], 1, 0, &[&[("_t", "-2147483648 0 0")]])], "past the limit of 16384"),
        (vec![piece([1, 1, 1], &[[1, 0, 0, 1]])], "lies outside the size"),
        (vec![dot(), file(&[dot()])[8..].to_vec()], "`MAIN` chunk is malformed"),
        (vec![dot(), chunk("nGRP", &[words(&[0, u32::MAX])])], "node or layer cannot be read"),
        (vec![], "it has no voxels"),
    ];
    for (chunks, expected) in faults {
        let cause = parse(&file(&chunks)).unwrap_err().cause;
        assert!(cause.contains(expected), "{cause}");
    }
}
