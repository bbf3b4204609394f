//! Sliders: lines such as `var<private> glow = 0.5; // slider 0 to 2`.

use glam::Vec3;

use super::OWN;
use super::directives::Part;
use crate::problem::Problem;
use crate::render::joined::{Edit, range_of};
use crate::scene::{Colour, Parameter};

const MOST_SLIDERS: usize = 16;
/// As many numbers as the frame's uniform holds: a colour is three.
pub const MOST_PARAMETERS: usize = 3 * MOST_SLIDERS;

/// Adds a file's sliders to a look's `parameters`. The edits take out the values of colours, since WGSL
/// would not call `rgb` there.
pub(super) fn read(
    Part { file, tokens, .. }: &Part,
    parameters: &mut Vec<Parameter>,
) -> Result<Vec<Edit>, Problem> {
    let (text, mut edits) = (&file.source.text, Vec::new());
    for (index, keyword) in tokens.iter().enumerate().filter(|(_, token)| ["var", "const"].contains(token)) {
        let rest = &text[range_of(text, keyword).start..];
        // No slider's line is longer, and a file may be all one line.
        let line = rest[..rest.floor_char_boundary(1024)].lines().next().unwrap_or_default();
        let Some((code, comment)) = line.split_once("//") else { continue };
        let (code, comment) = (String::from_iter(code.split_whitespace()), comment.to_lowercase());
        match Vec::from_iter(comment.split_whitespace())[..] {
            ["slider", "colour" | "color", ..] => {
                parameters.extend(colour(&code).ok_or_else(|| file.problem(line, COLOUR_FORM))?);
                let call = tokens[index..].iter().take_while(|&&it| it != ";").find(|&&it| it == "rgb");
                edits.extend(call.map(|call| (range_of(text, call), "vec3f() * f32".to_owned())));
            }
            ["slider", ref range @ ..] => {
                parameters.push(number(&code, range).map_err(|cause| file.problem(line, cause))?)
            }
            _ => continue,
        }
        if parameters.iter().filter(|it| matches!(it.split_name().1, None | Some("r"))).count() > MOST_SLIDERS
        {
            return Err(file.problem(line, format!("a look may have {MOST_SLIDERS} sliders at most")));
        }
    }
    Ok(edits)
}

const COLOUR_FORM: &str = "write a colour's slider as `var<private> name = rgb(0xff8800); // slider colour`";

fn colour(code: &str) -> Option<[Parameter; 3]> {
    let (name, value) = code.strip_prefix("var<private>")?.strip_suffix(");")?.split_once('=')?;
    let colour = match value.replace("<f32>", "f").split_once('(')? {
        ("rgb", digits) => {
            Colour::try_from(digits.strip_prefix("0x")?.trim_end_matches('u').to_owned()).ok()?
        }
        ("vec3f" | "vec3", parts) => match parts.split(',').map(literal).collect::<Option<Vec<_>>>()?[..] {
            [grey] => Colour::from_linear(Vec3::splat(grey)),
            [r, g, b] => Colour::from_linear(Vec3::new(r, g, b)),
            _ => return None,
        },
        _ => return None,
    };
    Some(Parameter::of_colour(name.split(':').next()?, colour))
}

fn literal(text: &str) -> Option<f32> {
    text.trim_end_matches([';', ',', ':', 'f']).parse().ok().filter(|number: &f32| number.is_finite())
}

fn number(code: &str, range: &[&str]) -> Result<Parameter, String> {
    let read = || {
        let (name, value) = code.strip_prefix("var<private>")?.split_once('=')?;
        // Without a point or a type it would be an integer.
        let name = name.strip_suffix(":f32").or(value.contains(['.', 'f', 'e']).then_some(name))?;
        let [least, "to", most, ..] = range else { return None };
        Some(Parameter {
            name: name.to_owned(),
            least: literal(least)?,
            most: literal(most)?,
            value: literal(value)?,
        })
    };
    match read() {
        None => Err("write a slider as `var<private> name = 0.5; // slider 0 to 2`".to_owned()),
        Some(Parameter { least, most, .. }) if least >= most => {
            Err("a slider runs from less to more".to_owned())
        }
        Some(Parameter { least, most, value, .. }) if !(least..=most).contains(&value) => {
            Err(format!("{value} lies outside the slider, which runs from {least} to {most}"))
        }
        Some(parameter) => Ok(parameter),
    }
}

/// The WGSL statements that give each slider its value for the frame.
pub fn slider_loads(parameters: &[Parameter]) -> String {
    let value = |slot: usize| format!("frame.sliders[{}][{}]", slot / 4, slot % 4);
    let load = |(slot, parameter): (usize, &Parameter)| match parameter.split_name() {
        (name, None) => format!("{name}{OWN} = {};", value(slot)),
        (name, Some("r")) => {
            let channels = [slot, slot + 1, slot + 2].map(value).join(", ");
            format!("{name}{OWN} = linear_from_srgb(vec3f({channels}) / 255.0);")
        }
        _ => String::new(),
    };
    parameters.iter().enumerate().map(load).collect()
}
