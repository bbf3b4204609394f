// Lists the faces of a page that may show. It follows `shaders/cube.wgsl` in one module, and
// docs/geometry.md tells the story. A round runs four kernels, in the order of this file.

const CLUSTER = 64u;
// A set of faces has +x, +y and +z in its first three bits, and their opposites in the next three.
const ALL_FACES = 63u;
// A cube's mark has three such sets: those that a neighbour covers, those to draw in this round, and those that
// the view has drawn so far. Then comes a bit for each view, which is set if that one saw it when it last looked.
const CHOSEN = 6u;
const DRAWN = 12u;
const SEEN = 18u;
// In the list, a face with no area.
const NO_FACE = 3u;
// Rasterisers round corners to a fine grid, so an edge may be this far out, in samples.
const ROUNDING = 1.0 / 64.0;
// A cube that spans up to this many samples has a ray cast through each. With no depth to test, only a
// speck is likely to miss them all.
const MOST_RAYS = 64;
const MOST_RAYS_FOR_SPECKS = 24;
// A box that spans more tiles of the depth pyramid than this is taken to show.
const MOST_TILES = 128;

// `Culling` and `Round` in view.rs.
const SOLID = 0u;
const OFF = 2u;
const WHOLE = 0u;
const REMEMBERED = 1u;
const TESTED = 2u;

// `Sight` in view.rs.
struct Sight {
    // Like a projection, but x and y come out in samples.
    screen_from_world: mat4x4f,
    // Gives a point's distances inside the four sides of the frustum.
    sides: mat4x4f,
    near_plane: vec4f,
    // The eye with w = 1, or for an orthographic view the direction toward it with w = 0.
    eye: vec4f,
    // From one sample to the next, in the world, where w is 1.
    right: vec3f,
    culling: u32,
    down: vec3f,
    round: u32,
    size: vec2i,
    // Only every so manyth cluster takes part.
    stride: u32,
    memory: u32,
    // The world's axis that it most looks along, and whether it looks toward that one's low end.
    axis: u32,
    backward: u32,
}

// Neighbouring cubes. It is `Cluster` in clusters.rs, or all zeros for moving cubes.
struct Cluster {
    centre: vec3f,
    has_bounds: u32,
    half: vec3f,
    is_buried: u32,
    // The numbers of the clusters that have this one's place when all are sorted along x, y and z.
    order: vec3u,
    // A bit for each view in whose last frame it took part.
    seen: u32,
}

struct Clusters {
    cubes: u32,
    all: array<Cluster>,
}

// A cluster's turn to be drawn. The nearest has the first.
struct Turn {
    cluster: u32,
    // Its chosen faces, and in the high half how many of its cubes are drawn for the first time.
    counts: atomic<u32>,
    // Where its faces start in the list.
    start: u32,
    // The work of the workgroup with this number: a turn times two, plus one if its marks are of the last frame.
    picked: u32,
}

// What `draw_indexed_indirect` and `dispatch_workgroups_indirect` read.
struct Commands {
    indices: u32,
    instances: u32,
    zeros: array<u32, 3>,
    workgroups: atomic<u32>,
    ones: array<u32, 2>,
}

@group(0) @binding(0) var<uniform> sight: Sight;
@group(0) @binding(1) var<storage, read_write> cubes_drawn: atomic<u32>;
// The farthest depth in each tile of `FINE` samples square, and after those in each of `COARSE`.
@group(0) @binding(2) var<storage, read_write> pyramid: array<f32>;

@group(1) @binding(1) var<storage, read_write> list: array<u32>;
@group(1) @binding(2) var<storage, read_write> clusters: Clusters;
@group(1) @binding(3) var<storage, read_write> marks: array<u32>;
@group(1) @binding(4) var<storage, read_write> turns: array<Turn>;

@group(2) @binding(0) var<storage, read_write> commands: Commands;

struct Box {
    centre: vec3f,
    half: vec3f,
    // The directions of its edges.
    axes: mat3x3f,
}

// The samples that a box may touch, and the greatest depth, which is the nearest, that it may have there.
struct Footprint {
    first: vec2i,
    last: vec2i,
    nearest: f32,
}

fn cluster_count() -> u32 {
    return (clusters.cubes + CLUSTER - 1u) / CLUSTER;
}

fn in_frustum(box: Box) -> bool {
    let inside = sight.sides * vec4f(box.centre, 1.0);
    let reach = abs(sight.sides * vec4f(box.axes[0], 0.0)) * box.half.x + abs(sight.sides * vec4f(box.axes[1], 0.0)) * box.half.y
        + abs(sight.sides * vec4f(box.axes[2], 0.0)) * box.half.z;
    return sight.culling == OFF || all(inside + reach * 1.001 >= vec4f(0.0));
}

// A face is covered only while the near plane leaves whole the neighbour that covers it.
fn is_clear_of_near_plane(box: Box, radii: f32) -> bool {
    return sight.culling == SOLID && dot(sight.near_plane, vec4f(box.centre, 1.0)) > radii * length(box.half);
}

fn footprint(box: Box) -> Footprint {
    let centre = sight.screen_from_world * vec4f(box.centre, 1.0);
    let x = sight.screen_from_world * vec4f(box.axes[0] * box.half.x, 0.0);
    let y = sight.screen_from_world * vec4f(box.axes[1] * box.half.y, 0.0);
    let z = sight.screen_from_world * vec4f(box.axes[2] * box.half.z, 0.0);
    // Perspective divides by w, and magnifies most where that is least.
    let least_w = centre.w - abs(x.w) - abs(y.w) - abs(z.w);
    if least_w < 1e-3 {
        return Footprint(vec2i(0), sight.size - 1, 2.0);
    }
    let middle = centre.xyz / centre.w;
    let reach = (abs(x.xyz - middle * x.w) + abs(y.xyz - middle * y.w) + abs(z.xyz - middle * z.w)) * (1.001 / least_w);
    let wide = reach.xy + ROUNDING + SAMPLE_SPREAD;
    let first = ceil(clamp(middle.xy - 0.5 - wide, vec2f(0.0), vec2f(sight.size)));
    let last = floor(clamp(middle.xy - 0.5 + wide, vec2f(-1.0), vec2f(sight.size - 1)));
    return Footprint(vec2i(first), vec2i(last), (middle.z + reach.z) * 1.00001);
}

fn area(first: vec2i, last: vec2i) -> i32 {
    let size = max(last - first + 1, vec2i(0));
    return size.x * size.y;
}

// The cell after this one, when those from `first` to `last` are read like a page.
fn next_cell(cell: vec2i, first: vec2i, last: vec2i) -> vec2i {
    return select(vec2i(first.x, cell.y + 1), vec2i(cell.x + 1, cell.y), cell.x < last.x);
}

// The tile at `shift`, which is `FINE` or `COARSE`, that has a sample.
fn tile_of(sample: vec2i, shift: u32) -> vec2i {
    return sample >> vec2u(shift);
}

fn pyramid_index(tile: vec2i, shift: u32) -> i32 {
    let before = select(0, area(vec2i(0), tile_of(sight.size - 1, FINE)), shift == COARSE);
    return before + tile.y * (tile_of(sight.size - 1, shift).x + 1) + tile.x;
}

// Hierarchical Z: whether all that has been drawn where a box could show is nearer than it.
fn is_hidden(at: Footprint) -> bool {
    if area(at.first, at.last) == 0 {
        return true;
    }
    let shift = select(COARSE, FINE, area(tile_of(at.first, FINE), tile_of(at.last, FINE)) <= MOST_TILES);
    let first = tile_of(at.first, shift);
    let last = tile_of(at.last, shift);
    var hidden = sight.round == TESTED && area(first, last) <= MOST_TILES;
    for (var tile = first; hidden && tile.y <= last.y; tile = next_cell(tile, first, last)) {
        hidden = pyramid[pyramid_index(tile, shift)] > at.nearest;
    }
    return hidden;
}

// Which of the `wanted` axes have a face that the ray through some sample meets, in front of what is there.
fn axes_hit(box: Box, at: Footprint, wanted: u32) -> u32 {
    let centre = sight.screen_from_world * vec4f(box.centre, 1.0);
    let forward = box.centre * sight.eye.w - sight.eye.xyz;
    let deeper = (sight.screen_from_world * vec4f(forward, 0.0)).zw;
    // From here on directions are along the box's own axes. Rays start level with its centre.
    let right = sight.right * centre.w * box.axes;
    let down = sight.down * centre.w * box.axes;
    let ahead = forward * box.axes;
    let slack = length(right) * ROUNDING + length(box.half) * 1e-3;
    var hit = 0u;
    for (var sample = at.first; hit != wanted && sample.y <= at.last.y; sample = next_cell(sample, at.first, at.last)) {
        let offset = place_of(sample) - centre.xy / centre.w;
        let start = right * offset.x + down * offset.y;
        let way = ahead + start * sight.eye.w;
        // The slab test: the ray is in the box from the last of its entries to the first of its exits.
        let pace = 1.0 / max(abs(way), vec3f(1e-12));
        let middles = select(-start, start, way < vec3f(0.0)) * pace;
        let entries = middles - (box.half + slack) * pace;
        let exits = middles + (box.half + slack) * pace;
        let entry = max(entries.x, max(entries.y, entries.z));
        let depth = centre.zw + deeper * entry;
        let is_in_front = sight.round != TESTED || depth.x >= depth_of(sample) * depth.y;
        let is_met = entry <= min(exits.x, min(exits.y, exits.z)) && is_in_front;
        hit |= select(0u, bits(entries + 2.0 * slack * pace >= vec3f(entry)) & wanted, is_met);
    }
    return hit;
}

fn bits(axes: vec3<bool>) -> u32 {
    return dot(vec3u(axes), vec3u(1u, 2u, 4u));
}

// 1. A thread for each turn. It gives a workgroup to its cluster, if any of that may show.
@compute @workgroup_size(64)
fn pick_clusters(@builtin(global_invocation_id) id: vec3u) {
    let turn = id.x;
    if turn >= cluster_count() {
        return;
    }
    var number = turn;
    if clusters.all[0].has_bounds != 0u {
        number = clusters.all[select(turn, cluster_count() - 1u - turn, sight.backward != 0u)].order[sight.axis];
    }
    turns[turn].cluster = number;
    atomicStore(&turns[turn].counts, 0u);
    if number % sight.stride != 0u {
        return;
    }
    let cluster = clusters.all[number];
    let was_seen = (cluster.seen >> sight.memory) & 1u;
    var may_show = sight.round != REMEMBERED || was_seen != 0u;
    if may_show && cluster.has_bounds != 0u {
        let box = Box(cluster.centre, cluster.half, mat3x3f(1, 0, 0, 0, 1, 0, 0, 0, 1));
        may_show = in_frustum(box) && !(cluster.is_buried != 0u && is_clear_of_near_plane(box, 4.0));
        if HAS_DEPTH && may_show {
            may_show = !is_hidden(footprint(box));
        }
    }
    clusters.all[number].seen = insertBits(cluster.seen, u32(may_show), sight.memory, 1u);
    if may_show {
        turns[atomicAdd(&commands.workgroups, 1u)].picked = turn * 2u + was_seen;
    }
}

// 2. A thread for each cube of those clusters. It marks the faces to draw.
@compute @workgroup_size(CLUSTER)
fn choose_faces(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) place: u32) {
    let picked = turns[group.x].picked;
    let number = turns[picked / 2u].cluster * CLUSTER + place;
    if number >= clusters.cubes {
        return;
    }
    let cube = unpack_cube(number);
    let axes = mat3x3f(rotate(cube.rotation, vec3f(1, 0, 0)), rotate(cube.rotation, vec3f(0, 1, 0)), rotate(cube.rotation, vec3f(0, 0, 1)));
    let box = Box(cube.centre, cube.size / 2.0, axes);
    let mark = marks[number];
    let is_mark_fresh = (picked & 1u) != 0u;
    let was_seen = is_mark_fresh && extractBits(mark, SEEN + sight.memory, 1u) != 0u;

    var faces = select(0u, ALL_FACES, in_frustum(box) && (sight.round != REMEMBERED || was_seen));
    if sight.culling == SOLID {
        let eye = (sight.eye.xyz - box.centre * sight.eye.w) * axes;
        faces &= bits(eye > box.half * sight.eye.w) | bits(-eye > box.half * sight.eye.w) << 3u;
    }
    faces &= ~select(0u, mark, is_clear_of_near_plane(box, 3.0));
    if HAS_DEPTH && faces != 0u {
        let at = footprint(box);
        if is_hidden(at) {
            faces = 0u;
        } else if area(at.first, at.last) <= select(MOST_RAYS_FOR_SPECKS, MOST_RAYS, sight.round == TESTED) {
            // Times nine, the bit of an axis is those of both its faces.
            faces &= axes_hit(box, at, (faces | faces >> 3u) & 7u) * 9u;
        }
    }

    let drawn = select(0u, (mark >> DRAWN) & ALL_FACES, sight.round == TESTED && is_mark_fresh);
    let chosen = faces & ~drawn;
    let remembered = insertBits(mark, u32(faces != 0u), SEEN + sight.memory, 1u);
    marks[number] = insertBits(remembered, chosen | (drawn | chosen) << (DRAWN - CHOSEN), CHOSEN, 12u);
    if chosen != 0u {
        atomicAdd(&turns[picked / 2u].counts, countOneBits(chosen) | u32(drawn == 0u) << 16u);
    }
}

const SHARES = 256u;
var<workgroup> share_faces: array<u32, SHARES>;

// 3. A prefix sum, by one workgroup. It gives each turn its part of the list, and writes the draw call.
@compute @workgroup_size(SHARES)
fn share_out(@builtin(local_invocation_index) share: u32) {
    let length = (cluster_count() + SHARES - 1u) / SHARES;
    let end = min((share + 1u) * length, cluster_count());
    var sum = vec2u(0u);
    for (var turn = share * length; turn < end; turn++) {
        let counts = atomicLoad(&turns[turn].counts);
        sum += vec2u(counts & 0xffffu, counts >> 16u);
    }
    share_faces[share] = sum.x;
    atomicAdd(&cubes_drawn, sum.y);
    workgroupBarrier();
    // After each step, a share has added up twice as many of those before it.
    for (var step = 1u; step < SHARES; step *= 2u) {
        let before = select(0u, share_faces[(share - step) % SHARES], share >= step);
        workgroupBarrier();
        share_faces[share] += before;
        workgroupBarrier();
    }
    var start = share_faces[share] - sum.x;
    for (var turn = share * length; turn < end; turn++) {
        turns[turn].start = start;
        start += atomicLoad(&turns[turn].counts) & 0xffffu;
    }

    let faces = share_faces[SHARES - 1u];
    let instances = (faces + FACES_PER_INSTANCE - 1u) / FACES_PER_INSTANCE;
    let each = min(faces, FACES_PER_INSTANCE);
    for (var spare = faces + share; spare < instances * each; spare += SHARES) {
        list[spare] = NO_FACE;
    }
    if share == 0u {
        commands.indices = each * 6u;
        commands.instances = instances;
        atomicStore(&commands.workgroups, 0u);
    }
}

// 4. A thread for each turn. The list comes out in the same order every time, so cubes that overlap do not flicker.
@compute @workgroup_size(64)
fn list_faces(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= cluster_count() {
        return;
    }
    var next = turns[id.x].start;
    let end = next + (atomicLoad(&turns[id.x].counts) & 0xffffu);
    for (var number = turns[id.x].cluster * CLUSTER; next < end; number++) {
        for (var faces = (marks[number] >> CHOSEN) & ALL_FACES; faces != 0u; faces &= faces - 1u) {
            let face = firstTrailingBit(faces);
            list[next] = number * 16u + face + u32(face >= 3u);
            next++;
        }
    }
}

// Between two rounds, these two make the pyramid. A thread has a tile.
@compute @workgroup_size(8, 8)
fn fine_tiles(@builtin(global_invocation_id) id: vec3u) {
    let first = vec2i(id.xy << vec2u(FINE));
    var farthest = 1.0;
    for (var y = 0; y < 1 << FINE; y++) {
        for (var x = 0; x < 1 << FINE; x++) {
            farthest = min(farthest, depth_of(min(first + vec2i(x, y), sight.size - 1)));
        }
    }
    if all(first < sight.size) {
        pyramid[pyramid_index(vec2i(id.xy), FINE)] = farthest;
    }
}

@compute @workgroup_size(8, 8)
fn coarse_tiles(@builtin(global_invocation_id) id: vec3u) {
    let first = vec2i(id.xy << vec2u(COARSE - FINE));
    let last = min(first + (1 << (COARSE - FINE)) - 1, tile_of(sight.size - 1, FINE));
    if all(first <= last) {
        var farthest = 1.0;
        for (var tile = first; tile.y <= last.y; tile = next_cell(tile, first, last)) {
            farthest = min(farthest, pyramid[pyramid_index(tile, FINE)]);
        }
        pyramid[pyramid_index(vec2i(id.xy), COARSE)] = farthest;
    }
}
