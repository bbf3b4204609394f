//! Whatever is wrong with a shader is traced to the user's own file and line, with no GPU.

use cubecade::files::Root;
use cubecade::problem::Problem;
use cubecade::render::{check, check_all, look_names};
use cubecade::scene::Parameter;
use cubecade::source::{Shaders, Source};

const POST: &str = "fn post(uv: vec2f) -> vec3f { return colour_at(uv); }\n";

/// The shipped shaders, and one more look, named `mine`.
pub fn shaders_with(look: &str) -> Shaders {
    let mut shaders = Root::embedded().shaders();
    shaders.texts.insert("looks/mine.wgsl".into(), Ok(Source::new("mine.wgsl", look)));
    shaders
}

#[track_caller]
fn assert_fault(look: &str, start: &str) {
    let message = check(&shaders_with(look), "mine").unwrap_err().to_string();
    assert!(message.starts_with(start), "{message}");
}

/// The one fault in the shipped shaders once `from` has become `to` in `file`.
fn engine_fault(file: &str, from: &str, to: &str) -> Problem {
    let mut shaders = shaders_with(POST);
    shaders
        .texts
        .retain(|name, _| !name.starts_with("looks/") || name.contains("default") || name.contains("mine"));
    let text = &mut shaders.texts.get_mut(file).unwrap().as_mut().unwrap().text;
    assert!(text.contains(from));
    *text = text.replacen(from, to, 1);
    let [problem] = check_all(&shaders).try_into().unwrap();
    assert_eq!(problem.path, format!("shaders/{file}"), "{problem}");
    problem
}

#[test]
fn the_shipped_looks_are_sound_and_the_default_comes_first() {
    let shaders = Root::embedded().shaders();
    assert_eq!(check_all(&shaders), []);
    assert_eq!(look_names(&shaders)[..3], ["default", "blueprint", "contrast"]);
}

#[test]
fn a_look_is_found_in_any_letter_case_and_a_near_miss_is_suggested() {
    let shaders = shaders_with(POST);
    assert_eq!(check(&shaders, "Mine"), Ok(vec![]));
    assert_eq!(check(&shaders, "noen").unwrap_err().cause, "unknown look `noen`: did you mean `neon`?");
}

#[test]
fn a_syntax_error_has_its_line_column_and_source() {
    let look = "// 한글\r\nfn post(uv: vec2f) -> vec3f {\r\n    return uv +;\r\n}\r\n";
    let place = check(&shaders_with(look), "mine").unwrap_err().place.unwrap();
    assert_eq!((place.line, place.column, &*place.source), (3, 16, "    return uv +;"));
}

#[test]
fn a_fault_of_types_or_names_is_placed_in_the_look() {
    assert_fault("fn post(uv: vec2f) -> vec3f {\n  return color_at(uv);\n}", "mine.wgsl:2:10: ");
    assert_fault("fn post(uv: vec2f) -> vec3f {\n  return vec3f(1.0) + uv;\n}", "mine.wgsl:2:10: ");
    assert_fault("fn post(uv: vec2f) -> vec3f {\n  return uv * 2.0;\n}", "mine.wgsl:2:10: ");
    assert_fault(&format!("{POST}fn lit() {{}} fn lit() {{}}"), "mine.wgsl:2:16: redefinition of `lit`");
}

#[test]
fn common_slips_are_told_in_the_users_own_terms() {
    let cause = |look| check(&shaders_with(look), "mine").unwrap_err().cause;
    let sum = cause("fn post(uv: vec2f) -> vec3f { return uv.xyx + uv; }");
    assert!(sum.ends_with("with `vec3<f32>` and `vec2<f32>`"), "{sum}");
    assert!(
        cause("fn surface(s: Surface) -> vec3f { return s.color; }").ends_with("here it is spelt `colour`")
    );
}

#[test]
fn a_look_near_the_limits_compiles_and_one_past_them_is_refused() {
    let look = |elses, terms| {
        let (elses, terms) = (" else if uv.x > 0.5 {}".repeat(elses), " + a".repeat(terms));
        format!("fn post(uv: vec2f) -> vec3f {{ let a = uv.xyx;\nif false {{}}{elses}\nreturn a{terms}; }}")
    };
    assert_eq!(check(&shaders_with(&look(200, 240)), "mine"), Ok(vec![]));
    assert_fault(&look(10_000, 0), "mine.wgsl:2:");
    assert_fault(&look(0, 50_000), "mine.wgsl:3:1: this has over 500 words and signs");
    assert_fault(
        &format!("{POST}var<private> a: array<f32, 9000000>;"),
        "mine.wgsl:2:1: an array may be at most 64 KiB",
    );
}

#[test]
fn constants_and_calls_that_multiply_or_nest_without_bound_are_refused() {
    let chain = |first: &str, link: &str, length: u32| {
        let link = |n: u32| link.replace("THIS", &format!("a{n}")).replace("LAST", &format!("a{}", n - 1));
        format!("{POST}{}\n{first}", String::from_iter((1..=length).rev().map(link)))
    };
    let arrays = |length| chain("const a0 = 1.0;", "const THIS = array(LAST, LAST);", length);
    let calls = |length| chain("fn a0() {}", "fn THIS() { LAST(); LAST(); }", length);
    let nest = |length| chain("fn a0() {}", "fn THIS() { LAST(); }", length);
    for look in [arrays(10), calls(12), nest(60)] {
        assert_eq!(check(&shaders_with(&look), "mine"), Ok(vec![]));
    }
    assert_fault(&arrays(30), "mine.wgsl:2:7: with its calls and constants spelt out");
    assert_fault(&calls(30), "mine.wgsl:2:4: with its calls and constants spelt out");
    assert_fault(&nest(9000), "mine.wgsl:2:4: functions and constants may use each other at most 64 deep");
    assert_fault(&format!("{POST}fn a() {{ a(); a(); }}"), "mine.wgsl:2:4: declaration of `a` is recursive");
}

#[test]
fn a_file_that_breaks_off_is_faulted_at_its_own_end() {
    assert_fault(
        "fn post(uv: vec2f) -> vec3f {\n  return uv.xyx;\n\n",
        "mine.wgsl:2:17: the file ends too soon",
    );
    assert!(engine_fault("passes/bloom.wgsl", "1.0);\n}", "1.0);").place.is_some());
}

#[test]
fn a_wrong_signature_is_answered_with_the_right_one() {
    let right = "mine.wgsl:1:4: `surface` must be `fn surface(s: Surface) -> vec3f`";
    assert_fault("fn surface(s: Surface) -> vec4f { return vec4f(1.0); }", right);
    assert_fault("fn surface() -> vec3f { return vec3f(1.0); }", right);
    assert_fault("fn surface(s: vec2f) -> vec3f { return vec3f(1.0); }", right);
    assert_fault("fn surface(s: Surface) {}", right);
    assert!(check(&shaders_with("fn sky(\n  d: vec3<f32>,\n) -> vec3<f32> { return d; }"), "mine").is_ok());
}

#[test]
fn a_misspelt_or_missing_hook_is_named() {
    let misspelt = format!("{POST}fn Surfcae(s: Surface) -> vec3f {{ return s.colour; }}");
    assert_fault(&misspelt, "mine.wgsl:2:4: nothing calls `Surfcae`: did you mean the hook `surface`?");
    assert_fault(
        "/* fn post /* nested */ fn sky */\nfn main() {}",
        "mine.wgsl:2:1: a look needs one of these",
    );
    assert_fault("// fn post(uv: vec2f)", "mine.wgsl:1:1: a look needs one of these");
}

#[test]
fn a_misspelt_hook_is_found_after_as_many_functions_as_a_file_holds() {
    let helpers: String = (0..15_000).map(|number| format!("fn h{number}() {{}}\n")).collect();
    let look = format!("{POST}fn ski() {{}}\nfn flurry() {{ ski(); }}\n{helpers}fn deforn() {{}}");
    assert_fault(&look, "mine.wgsl:15004:4: nothing calls `deforn`: did you mean the hook `deform`?");
}

#[test]
fn an_empty_huge_or_unreadable_file_is_refused() {
    assert_fault(" \n", "mine.wgsl:1:1: the file is empty");
    assert_fault(&POST.repeat(10_000), "mine.wgsl:1:1: a shader may be at most 256 KiB");
    let (mut shaders, unreadable) = (shaders_with(POST), Problem::new("not text").in_file("sky.wgsl"));
    shaders.texts.insert("sky.wgsl".into(), Err(unreadable.clone()));
    assert_eq!(check_all(&shaders), [unreadable]);
}

#[test]
fn a_wrong_binding_is_found_in_a_look_and_in_the_engine() {
    assert_fault(
        &format!("{POST}@group(0) @binding(0) var<uniform> t: f32;"),
        "mine.wgsl:2:1: a look has no bindings",
    );
    let moved = engine_fault("frame.wgsl", "@binding(8)", "@binding(9)");
    assert_eq!(moved.cause, "`previous_map` must be at @group(0) @binding(8)");
    assert!(
        engine_fault("frame.wgsl", "array<vec4f, 12>", "array<vec4f, 13>")
            .cause
            .starts_with("the type of `given_frame`")
    );
    assert!(engine_fault("cube.wgsl", "@group(1)", "@group(3)").cause.contains("@group(3)"));
}

#[test]
fn a_fault_in_the_engine_is_placed_there_and_told_once() {
    let place = engine_fault("sky.wgsl", "1.0 - abs(", "1.0 - oops(").place.unwrap();
    assert!(place.source[place.column - 1..].starts_with("oops("));
    let renamed = engine_fault("passes/post.wgsl", "fn post_fragment", "fn other");
    assert_eq!(renamed.cause, "the entry point `post_fragment` is missing");
}

#[test]
fn a_look_that_breaks_the_engine_takes_the_blame() {
    assert_fault("fn deform(corner: Corner) -> vec3f { return fwidth(corner.position); }", "mine.wgsl");
    assert_fault(
        &format!("const BARE = true;\n{POST}"),
        "mine.wgsl:2:4: a look that is `BARE` has no `post`",
    );
}

#[test]
fn sliders_are_read_however_they_are_typed() {
    let look = format!(
        "var<private> a = -0.5; // slider -1 to 2\r\n\tvar <private> b : f32 = 3;//Slider 0 to 8 pixels\n// var<private> c = 1.0; // slider 0 to 1\n{POST}"
    );
    let slider = |name: &str, least, most, value| Parameter { name: name.into(), least, most, value };
    assert_eq!(
        check(&shaders_with(&look), "mine").unwrap(),
        [slider("a", -1.0, 2.0, -0.5), slider("b", 0.0, 8.0, 3.0)]
    );
}

#[test]
fn a_slider_that_cannot_work_says_why() {
    for (line, cause) in [
        ("const a = 0.5; // slider 0 to 1", "write a slider as"),
        ("var<private> a = 1; // slider 0 to 2", "write a slider as"),
        ("var<private> a = 0.5; // slider 0..1", "write a slider as"),
        ("var<private> a = 0.5; // slider 1 to 0", "a slider runs from less to more"),
        ("var<private> a = 2.0; // slider 0 to 1", "2 lies outside the slider"),
    ] {
        assert_fault(&format!("{POST}{line}"), &format!("mine.wgsl:2:1: {cause}"));
    }
    let many: String = (0..17).map(|n| format!("var<private> a{n} = 0.5; // slider 0 to 1\n")).collect();
    assert_fault(&(many + POST), "mine.wgsl:17:1: a look may have 16 sliders");
}

#[test]
fn the_examples_in_the_manual_compile() {
    let pages = [
        include_str!("../../docs/shaders.md"),
        include_str!("../../docs/learn/frame.md"),
        include_str!("../../README.md"),
    ];
    let examples = Vec::from_iter(pages.iter().flat_map(|page| page.split("```wgsl").skip(1)));
    assert!(examples.len() >= 11);
    for example in examples {
        let (look, _) = example.split_once("```").unwrap();
        assert_eq!(check(&shaders_with(look), "mine").err(), None, "{look}");
    }
}

#[test]
fn a_loop_that_counts_away_from_its_limit_is_refused_unless_it_has_another_end() {
    let look = |head: &str, body: &str| {
        format!("fn post(uv: vec2f) -> vec3f {{\n  {head} {{ {body} }}\n  return uv.xyx;\n}}")
    };
    for head in ["for (var i = 0; i < 8; i--)", "for (var i = 1.0; i >= 0.0; i += 0.5)"] {
        assert_fault(&look(head, ""), "mine.wgsl:2:3: this loop never ends: `i` counts away from its limit");
    }
    for (head, body) in
        [("for (var i = 7u; i < 8u; i--)", ""), ("for (var i = 0; i < 8; i--)", "if i < -3 { break; }")]
    {
        assert_eq!(check(&shaders_with(&look(head, body)), "mine"), Ok(vec![]));
    }
}

#[test]
fn no_shipped_smoothstep_has_its_edges_reversed_which_metal_and_vulkan_leave_undefined() {
    let mut count = 0;
    for source in Root::embedded().shaders().texts.into_values().map(Result::unwrap) {
        for call in source.text.split("smoothstep(").skip(1) {
            if let [Ok(low), Ok(high)] =
                Vec::from_iter(call.split(',').take(2).map(|edge| edge.trim().parse::<f32>()))[..]
            {
                assert!(low < high, "{}: {low}, {high}", source.path);
                count += 1;
            }
        }
    }
    assert!(count > 10);
}
