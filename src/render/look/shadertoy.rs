//! Reads a Shadertoy look. naga turns each of its tabs into WGSL, which then becomes a look like any
//! other: the Image tab is its `post`, and the others are its buffers.

use std::collections::HashSet;

use naga::front::glsl;
use naga::{Block, Statement};

use super::directives::{Directive, Part, with_includes};
use super::maps::{Buffer, Image, reader_names};
use super::names::{self, OWN};
use super::{File, Look};
use crate::problem::{Problem, unknown};
use crate::render::joined::{Joined, range_of};
use crate::render::limits::{macros_spelt_out, spelt_out, usable};
use crate::render::wgsl::{glsl_tokens, placed, tokens, validate};
use crate::source::{Shaders, Source, TABS, fold, tab_of};

const PRELUDE: &str = "shadertoy.glsl";
const CHANNELS: [&str; 4] = ["iChannel0", "iChannel1", "iChannel2", "iChannel3"];
/// The prelude's empty functions.
const STUBS: [&str; 2] = ["cubecade_sample", "cubecade_load"];

#[derive(Clone)]
enum Channel {
    Black,
    Game,
    /// The image or the buffer with this name.
    Map(String),
}

pub(super) fn read<'a>(shaders: &'a Shaders, image: File<'a>) -> Result<Look<'a>, Problem> {
    let mut tabs = [None; TABS.len()];
    for (name, file) in &shaders.texts {
        if let Some((_, tab)) =
            tab_of(name).filter(|(look, _)| fold(&format!("{look}.glsl")) == fold(image.name))
        {
            tabs[tab] = Some(File { name, source: usable(file)? });
        }
    }
    let buffers =
        Vec::from_iter(TABS.into_iter().zip(tabs).skip(1).filter_map(|(name, file)| Some((name, file?))));
    let mut look = Look { hooks: vec!["post"], ..Look::default() };
    for (name, _) in &buffers {
        Buffer::add(&mut look.buffers, name, "1").expect("there are as many buffers as tabs for them");
    }
    let missing = || Problem::new("there is no such file").in_file(format!("shaders/{PRELUDE}"));
    let prelude = usable(shaders.texts.get(PRELUDE).ok_or_else(missing)?)?;
    for (name, file) in buffers.into_iter().chain([("image", image)]) {
        let parts = with_includes(shaders, &Vec::from_iter(tabs[0].into_iter().chain([file])), glsl_tokens)?;
        if !parts.iter().any(|part| part.tokens.contains(&"mainImage")) {
            let cause = "a Shadertoy look needs `void mainImage(out vec4 fragColor, in vec2 fragCoord)`";
            return Err(file.problem(&file.source.text, cause));
        }
        let channels = channels(&parts, shaders, &mut look)?;
        translate(prelude, &parts, file.source, name, &mut look.code)?;
        look.code.write(&glue(name, &channels));
    }
    look.code.write(&format!(
        "fn post(uv: vec2f) -> vec3f {{ return linear_from_srgb(saturate(image{OWN}(uv).rgb)); }}\n"
    ));
    Ok(look)
}

fn channel_of(directive: &Directive) -> Option<usize> {
    CHANNELS.iter().position(|channel| directive.is(channel))
}

/// What a tab's channels show. One that it never names costs nothing.
fn channels(parts: &[Part], shaders: &Shaders, look: &mut Look) -> Result<[Channel; 4], Problem> {
    let buffers = Vec::from_iter(look.buffers.iter().map(|buffer| buffer.name.clone()));
    let buffer =
        |name: &str| buffers.iter().find(|it| it.eq_ignore_ascii_case(name)).cloned().map(Channel::Map);
    let mut channels = std::array::from_fn(|number| match number {
        0 => Channel::Game,
        _ => buffer(TABS[number]).unwrap_or(Channel::Black),
    });
    for (directive, number) in
        parts.iter().flat_map(|it| &it.directives).filter_map(|it| Some((it, channel_of(it)?)))
    {
        channels[number] = match directive.words[1..] {
            [quoted] if quoted.starts_with('"') => {
                let name = format!("image_{:x}", xxhash_rust::xxh3::xxh3_64(fold(quoted).as_bytes()));
                if look.images.iter().all(|image| image.name != name) {
                    Image::add(&mut look.images, shaders, directive, [&name, quoted, "data"])?;
                }
                Channel::Map(name)
            }
            [name] if name.eq_ignore_ascii_case("game") => Channel::Game,
            ref words => buffer(&words.join("_")).ok_or_else(|| {
                let choices = ["game", "\"FILE.png\""].into_iter().chain(buffers.iter().map(String::as_str));
                directive.problem(unknown("channel", &words.join(" "), choices))
            })?,
        };
    }
    for (channel, name) in channels.iter_mut().zip(CHANNELS) {
        if !parts.iter().any(|part| part.tokens.contains(&name)) {
            *channel = Channel::Black;
        }
    }
    Ok(channels)
}

/// Adds a tab to `code` as WGSL, with `_TAB` and [`OWN`] after each of its names.
fn translate<'a>(
    prelude: &'a Source,
    parts: &[Part<'a>],
    main: &'a Source,
    tab: &str,
    code: &mut Joined<'a>,
) -> Result<(), Problem> {
    let mut glsl = Joined::default();
    glsl.add(prelude, Vec::new());
    let start = glsl.text.len();
    for Part { file, directives, .. } in parts {
        let ours =
            directives.iter().filter(|it| it.is("include") || it.is("version") || channel_of(it).is_some());
        glsl.add(file.source, ours.map(Directive::removal).collect());
    }
    glsl.stand_in(
        "void main() { mainImage(cubecade_colour, cubecade_pixel.xy); }\n",
        (main, main.text.len()),
    );
    let whole_file = |cause: String| Problem::new(cause).in_file(&main.path);
    macros_spelt_out(&glsl.text).map_err(|(token, cause)| {
        glsl.problem(range_of(&glsl.text, token).start, &cause).unwrap_or(whole_file(cause))
    })?;

    let module = glsl::Frontend::default().parse(&naga::ShaderStage::Fragment.into(), &glsl.text).map_err(
        |found| {
            let first = &found.errors[0];
            match first.kind.to_string() {
                cause if cause.contains("mainImage") => {
                    let cause = "`mainImage` must be `void mainImage(out vec4 fragColor, in vec2 fragCoord)`";
                    Problem::at(&main.text, main.text.find("mainImage").unwrap_or(0), cause)
                        .in_file(&main.path)
                }
                cause => placed(&glsl, start, &[first.meta], &cause).in_file(&main.path),
            }
        },
    )?;
    let info = validate(&module, &glsl, start).map_err(|problem| problem.in_file(&main.path))?;
    let wgsl = naga::back::wgsl::write_string(&module, &info, naga::back::wgsl::WriterFlags::empty())
        .map_err(|error| whole_file(error.to_string()))?;
    let tokens = tokens(&wgsl);
    spelt_out(&tokens).map_err(|(_, cause)| whole_file(cause.replace(" here", "")))?;

    // Each loop keeps its place in the user's file, for the guard that is put on it.
    let mut spans = Vec::new();
    module.functions.iter().for_each(|(_, function)| loops(&function.body, &mut spans));
    let mut origins = spans.iter().map(|span| glsl.origin(span.to_range()?.start));
    let own = HashSet::from_iter(names::declared(&tokens).into_iter().map(|(_, name)| name));
    let mut uses = names::uses(&tokens, &own).into_iter().peekable();
    let (mut copied, mut origin) = (0, (main, 0));
    for (index, &token) in tokens.iter().enumerate() {
        let is_own = uses.next_if(|name| name.as_ptr() == token.as_ptr()).is_some();
        let new = match tokens[index.saturating_sub(1)..] {
            ["fn", ..] if STUBS.contains(&token) => format!("{token}_unused_{tab}{OWN}"),
            _ if is_own => format!("{token}_{tab}{OWN}"),
            // The entry point becomes a plain function.
            [_, "@", "fragment", ..] | ["@", "fragment", ..] => String::new(),
            _ if token == "loop" => token.to_owned(),
            _ => continue,
        };
        let range = range_of(&wgsl, token);
        code.stand_in(&wgsl[copied..range.start], origin);
        if token == "loop" {
            origin = origins.next().flatten().unwrap_or(origin);
        }
        code.stand_in(&new, origin);
        copied = range.end;
    }
    code.stand_in(&wgsl[copied..], origin);
    Ok(())
}

/// Lists the loops of a block, in the order in which they are written out.
fn loops(block: &Block, spans: &mut Vec<naga::Span>) {
    for (statement, &span) in block.span_iter() {
        match statement {
            Statement::Block(inner) => loops(inner, spans),
            Statement::If { accept, reject, .. } => {
                [accept, reject].into_iter().for_each(|it| loops(it, spans))
            }
            Statement::Switch { cases, .. } => cases.iter().for_each(|case| loops(&case.body, spans)),
            Statement::Loop { body, continuing, .. } => {
                spans.push(span);
                [body, continuing].into_iter().for_each(|it| loops(it, spans));
            }
            _ => {}
        }
    }
}

/// The WGSL that runs a tab for one pixel, and that reads its channels.
fn glue(tab: &str, channels: &[Channel; 4]) -> String {
    const GAME: &str = "vec4f(srgb_from_linear(standard_post(uv)), 1.0)";
    let (mut samples, mut loads, mut sizes) = (String::new(), String::new(), Vec::new());
    for (number, channel) in channels.iter().enumerate() {
        let [sample, size, load] = match channel {
            Channel::Black => {
                ["vec4f(0.0, 0.0, 0.0, 1.0)", "frame.resolution", "vec4f(0.0, 0.0, 0.0, 1.0)"].map(Into::into)
            }
            Channel::Game => [GAME, "frame.resolution", GAME].map(Into::into),
            Channel::Map(name) => {
                let [at, size, texel] = reader_names(name);
                [format!("{at}{OWN}(uv)"), format!("{size}{OWN}()"), format!("{texel}{OWN}(texel)")]
            }
        };
        samples += &format!("if channel == {number} {{ return {sample}; }}");
        loads += &format!("if channel == {number} {{ return {load}; }}");
        sizes.push(size);
    }
    let (own, sizes) = (format!("_{tab}{OWN}"), sizes.join(", "));
    format!(
        "fn cubecade_sample{own}(channel: i32, uv: vec2f) -> vec4f {{ {samples} return vec4f(); }}
        fn cubecade_load{own}(channel: i32, texel: vec2i) -> vec4f {{
            let uv = (vec2f(texel) + 0.5) / frame.resolution;
            {loads}
            return vec4f();
        }}
        fn {tab}{OWN}(uv: vec2f) -> vec4f {{
            cubecade_begin{own}(uv, frame.resolution, frame.pointer, frame.seconds, frame.delta, frame.number, mat4x2f({sizes}));
            main{own}();
            return cubecade_end{own}();
        }}\n"
    )
}
