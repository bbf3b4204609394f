//! Reads a Shadertoy look. naga turns each of its tabs into WGSL, which then becomes a look like any
//! other: the Image tab is its `post`, and the others are its buffers.

use std::collections::HashSet;

use naga::front::glsl;
use naga::valid::ModuleInfo;
use naga::{Block, Module, Statement};

use super::directives::{Directive, Part, with_includes};
use super::maps::{Buffer, Image, reader_names};
use super::names::{self, OWN};
use super::{File, Look, dialect};
use crate::problem::{Problem, unknown};
use crate::render::joined::{Edit, Joined, range_of};
use crate::render::limits::{macros_spelt_out, spelt_out, usable};
use crate::render::wgsl::{glsl_tokens, placed, tokens, validate};
use crate::source::{Shaders, Source, TABS, fold, tab_of};

const PRELUDE: &str = "shadertoy.glsl";
const MAIN_IMAGE: &str = "void mainImage(out vec4 fragColor, in vec2 fragCoord)";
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
            return Err(file.problem(&file.source.text, format!("a Shadertoy look needs `{MAIN_IMAGE}`")));
        }
        let channels = channels(&parts, shaders, &mut look)?;
        let (glsl, module, info) = parse(prelude, &parts, file.source)?;
        let wgsl = naga::back::wgsl::write_string(&module, &info, naga::back::wgsl::WriterFlags::empty());
        let wgsl = wgsl.map_err(|error| Problem::new(error).in_file(&file.source.path))?;
        // Each loop keeps its place in the user's file, for the guard that is put on it.
        let mut spans = Vec::new();
        module.functions.iter().for_each(|(_, function)| loops(&function.body, &mut spans));
        let origins = spans.iter().map(|span| glsl.origin(span.to_range()?.start));
        add_tab(&wgsl, name, file.source, origins, &mut look.code)?;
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

/// A tab as the text that naga was given, and what it made of that.
fn parse<'a>(
    prelude: &'a Source,
    parts: &[Part<'a>],
    main: &'a Source,
) -> Result<(Joined<'a>, Module, ModuleInfo), Problem> {
    let mut tab = Joined::default();
    tab.add(prelude, Vec::new());
    let start = tab.text.len();
    for Part { file, tokens, directives } in parts {
        let ours =
            directives.iter().filter(|it| it.is("include") || it.is("version") || channel_of(it).is_some());
        let mut edits = Vec::from_iter(ours.map(Directive::removal));
        let is_apart = |(range, _): &Edit| edits.iter().all(|(line, _)| !line.contains(&range.start));
        let bridges = Vec::from_iter(dialect::edits(&file.source.text, tokens).into_iter().filter(is_apart));
        edits.extend(bridges);
        tab.add(file.source, edits);
    }
    let in_main = |problem: Problem| problem.in_file(&main.path);
    macros_spelt_out(&tab.text).map_err(|(token, cause)| {
        in_main(tab.problem(range_of(&tab.text, token).start, &cause).unwrap_or(Problem::new(cause)))
    })?;
    let with_main = |late_values: Vec<(String, usize)>| {
        let (mut glsl, end) = (tab.clone(), (main, main.text.len()));
        glsl.stand_in("void main() {", end);
        late_values
            .iter()
            .for_each(|(statement, offset)| glsl.stand_in(statement, tab.origin(*offset).unwrap_or(end)));
        glsl.stand_in("mainImage(cubecade_colour, cubecade_pixel.xy); }\n", end);
        let parsed = glsl::Frontend::default().parse(&naga::ShaderStage::Fragment.into(), &glsl.text);
        parsed
            .map_err(|found| in_main(explained(&found.errors[0], &glsl, start, main)))
            .map(|module| (glsl, module))
    };
    let (glsl, mut module) = with_main(dialect::late_values(&with_main(Vec::new())?.1, &tab.text))?;
    dialect::mend(&mut module);
    let info = validate(&module, &glsl, start).map_err(in_main)?;
    Ok((glsl, module, info))
}

fn explained(error: &glsl::Error, glsl: &Joined, start: usize, main: &Source) -> Problem {
    let cause = error.kind.to_string();
    let is_stray = |token: &&str| token.contains(|it: char| !it.is_ascii() || "@$`'\"".contains(it));
    if cause.contains("mainImage") {
        Problem::at(
            &main.text,
            main.text.find("mainImage").unwrap_or(0),
            format!("`mainImage` must be `{MAIN_IMAGE}`"),
        )
    } else if cause == "UnexpectedCharacter"
        && let Some(stray) = glsl_tokens(&glsl.text).into_iter().find(is_stray)
        && let Some(problem) =
            glsl.problem(range_of(&glsl.text, stray).start, &format!("GLSL has no `{stray}`"))
    {
        problem
    } else {
        placed(glsl, start, &[error.meta], &cause)
    }
}

/// Adds a tab's WGSL to `code`, with `_TAB` and [`OWN`] after each of its names. `origins` are its loops'.
fn add_tab<'a>(
    wgsl: &str,
    tab: &str,
    main: &'a Source,
    mut origins: impl Iterator<Item = Option<(&'a Source, usize)>>,
    code: &mut Joined<'a>,
) -> Result<(), Problem> {
    let tokens = tokens(wgsl);
    spelt_out(&tokens).map_err(|(_, cause)| Problem::new(cause.replace(" here", "")).in_file(&main.path))?;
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
        let range = range_of(wgsl, token);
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
