//! Walks a file's scene graph once for each frame, to find where its pieces go.

use std::collections::{BTreeMap, BTreeSet};

use dot_vox::{Dict, DotVoxData, SceneNode};
use glam::{Affine3A, IVec3, Mat3, UVec3, Vec3};

use super::{Survey, damaged};
use crate::scene::model::Placed;

const MOST_FRAMES: usize = 1024;
/// A group within a group is two nodes deeper.
const DEEPEST: usize = 256;
/// The most nodes that are visited in all frames together. A shared one counts each time.
const MOST_VISITS: usize = 1 << 20;
/// The most voxels that a node moves by, and that a piece has along a side.
const FURTHEST: u32 = 1 << 14;
/// The editor's z is up and its y is away from the viewer. This is a turn, not a mirror.
const UPRIGHT: Mat3 = Mat3::from_cols(Vec3::X, Vec3::NEG_Z, Vec3::Y);

/// Values by the frame at which they start.
type Keys<T> = BTreeMap<usize, T>;

enum Node<'a> {
    Hidden,
    Transform(Keys<Affine3A>, u32),
    Group(&'a [u32]),
    Shape(Keys<Placed>),
}

/// What each frame places.
pub(super) fn frames(data: &DotVoxData, survey: &Survey) -> Result<Vec<Vec<Placed>>, String> {
    let upright = Affine3A::from_mat3(UPRIGHT);
    // With no graph, each piece is a frame, and they all stand on the same floor.
    if data.scenes.is_empty() {
        check_frames(data.models.len())?;
        let frame = |piece| {
            let mut transform = centred(data, piece)?.transform;
            transform.translation.z = 0.5;
            Ok(vec![Placed { piece, transform: upright * transform }])
        };
        return (0..data.models.len()).map(frame).collect();
    }
    let layers = survey.layers.iter().zip(&data.layers);
    let hidden = layers.filter(|(_, layer)| layer.hidden()).map(|(&number, _)| number).collect();
    let nodes = survey.nodes.iter().zip(&data.scenes);
    let nodes = nodes.map(|(&number, node)| Ok((number, Node::read(node, data, &hidden)?)));
    let nodes = nodes.collect::<Result<BTreeMap<_, _>, String>>()?;
    let count = nodes.values().filter_map(Node::last_frame).max().unwrap_or(0).saturating_add(1);
    check_frames(count)?;

    let mut walk = Walk { nodes: &nodes, frame: 0, path: Vec::new(), visits: 0, placed: Vec::new() };
    let frame = |frame| {
        walk.frame = frame;
        walk.visit(0, upright).map(|()| std::mem::take(&mut walk.placed))
    };
    (0..count).map(frame).collect()
}

fn check_frames(count: usize) -> Result<(), String> {
    if count > MOST_FRAMES {
        Err(format!("it has {count} frames: the limit is {MOST_FRAMES}"))
    } else {
        Ok(())
    }
}

impl<'a> Node<'a> {
    fn read(node: &'a SceneNode, data: &DotVoxData, hidden_layers: &BTreeSet<u32>) -> Result<Self, String> {
        let (SceneNode::Transform { attributes, .. }
        | SceneNode::Group { attributes, .. }
        | SceneNode::Shape { attributes, .. }) = node;
        Ok(match node {
            _ if attributes.get("_hidden").is_some_and(|flag| flag == "1") => Self::Hidden,
            SceneNode::Transform { layer_id, .. } if hidden_layers.contains(layer_id) => Self::Hidden,
            SceneNode::Transform { frames, child, .. } => {
                let key = |key: &dot_vox::Frame| {
                    Ok((key.frame_index().unwrap_or(0) as usize, transform(&key.attributes)?))
                };
                Self::Transform(frames.iter().map(key).collect::<Result<_, String>>()?, *child)
            }
            SceneNode::Group { children, .. } => Self::Group(children),
            SceneNode::Shape { models, .. } => {
                let key = |key: &dot_vox::ShapeModel| {
                    Ok((key.frame_index().unwrap_or(0) as usize, centred(data, key.model_id as usize)?))
                };
                Self::Shape(models.iter().map(key).collect::<Result<_, String>>()?)
            }
        })
    }

    fn last_frame(&self) -> Option<usize> {
        match self {
            Self::Transform(keys, _) => keys.keys().next_back().copied(),
            Self::Shape(keys) => keys.keys().next_back().copied(),
            Self::Hidden | Self::Group(_) => None,
        }
    }
}

/// A piece about its pivot, which is the corner of a voxel at half its size, rounded down.
fn centred(data: &DotVoxData, piece: usize) -> Result<Placed, String> {
    let size = data.models.get(piece).ok_or_else(|| damaged(format!("it has no model {piece}")))?.size;
    let size = UVec3::new(size.x, size.y, size.z);
    if size.max_element() > FURTHEST {
        return Err(damaged(format!("a model's size is {size}")));
    }
    Ok(Placed { piece, transform: Affine3A::from_translation(0.5 - (size / 2).as_vec3()) })
}

fn transform(key: &Dict) -> Result<Affine3A, String> {
    let (turn, shift) = (key.get("_r"), key.get("_t"));
    let turn = turn.map_or(Some(Mat3::IDENTITY), |text| rotation(text.trim().parse().ok()?));
    let shift = shift.map_or(Some(IVec3::ZERO), |text| {
        let numbers: Option<Vec<i32>> = text.split_whitespace().map(|number| number.parse().ok()).collect();
        let is_near = |shift: &[i32; 3]| shift.iter().all(|along| along.unsigned_abs() <= FURTHEST);
        numbers?.try_into().ok().filter(is_near).map(IVec3::from_array)
    });
    let turn = turn.ok_or_else(|| damaged("a node's rotation is malformed"))?;
    let shift =
        shift.ok_or_else(|| format!("a node's position is malformed, or past the limit of {FURTHEST}"))?;
    Ok(Affine3A::from_mat3_translation(turn, shift.as_vec3()))
}

/// Two bits each give the columns of the first two rows' only entries, and three more their signs.
fn rotation(byte: u8) -> Option<Mat3> {
    let (first, second) = (byte & 3, byte >> 2 & 3);
    let is_sound = first != second && first.max(second) < 3;
    is_sound.then(|| Mat3::from_cols_array_2d(&dot_vox::Rotation::from_byte(byte).to_cols_array_2d()))
}

/// The last key that has started by `frame`, or else the first.
fn key_at<T: Copy>(keys: &Keys<T>, frame: usize) -> Option<(usize, T)> {
    keys.range(..=frame).next_back().or(keys.first_key_value()).map(|(&start, &value)| (start, value))
}

/// A node glides from one key to the next by whole voxels, and turns at a stroke.
fn transform_at(keys: &Keys<Affine3A>, frame: usize) -> Affine3A {
    let Some((start, mut transform)) = key_at(keys, frame) else { return Affine3A::IDENTITY };
    if let Some((end, next)) = keys.range(start + 1..).next() {
        let part = frame.saturating_sub(start) as f32 / (end - start) as f32;
        transform.translation = transform.translation.lerp(next.translation, part).round();
    }
    transform
}

struct Walk<'a> {
    nodes: &'a BTreeMap<u32, Node<'a>>,
    frame: usize,
    /// The nodes from the root to the present one.
    path: Vec<u32>,
    visits: usize,
    placed: Vec<Placed>,
}

impl Walk<'_> {
    fn visit(&mut self, number: u32, outer: Affine3A) -> Result<(), String> {
        self.visits += 1;
        if self.path.contains(&number) {
            return Err(damaged(format!("node {number} contains itself")));
        } else if self.path.len() >= DEEPEST {
            return Err(format!("its nodes are nested deeper than the limit of {DEEPEST}"));
        } else if self.visits > MOST_VISITS {
            return Err(format!("its frames place more than the limit of {MOST_VISITS} nodes"));
        }
        self.path.push(number);
        match self.nodes.get(&number).ok_or_else(|| damaged(format!("it has no node {number}")))? {
            Node::Hidden => {}
            Node::Transform(keys, child) => self.visit(*child, outer * transform_at(keys, self.frame))?,
            Node::Group(children) => children.iter().try_for_each(|&child| self.visit(child, outer))?,
            Node::Shape(keys) => self.placed.extend(
                key_at(keys, self.frame).map(|(_, own)| Placed { transform: outer * own.transform, ..own }),
            ),
        }
        self.path.pop();
        Ok(())
    }
}
