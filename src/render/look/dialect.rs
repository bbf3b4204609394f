//! Bridges the gaps between Shadertoy's GLSL ES and the GLSL that naga reads.

use naga::{Block, Expression, Function, Handle, LocalVariable, Module, Span, Statement, Type, TypeInner};

use crate::render::joined::{Edit, range_of};
use crate::render::wgsl::{glsl_lines, glsl_tokens};

/// The edits that a file needs before naga parses it.
pub(super) fn edits(text: &str, tokens: &[&str]) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (index, &token) in tokens.iter().enumerate() {
        let new = match tokens[index..] {
            ["const", "in", ..] => "",
            ["highp" | "mediump" | "lowp", ..] if !tokens[..index].ends_with(&["precision"]) => "",
            // naga cannot make a matrix of one vector, and the prelude's function can.
            ["mat2", "(", ref rest @ ..] if arguments(rest).count() == 1 => "cubecade_mat2",
            _ => continue,
        };
        edits.push((range_of(text, token), new.to_owned()));
    }
    let code = Vec::from_iter(glsl_lines(text, tokens).filter(|line| line[0] != "#").flatten().copied());
    let mut depth = 0;
    for (index, &token) in code.iter().enumerate() {
        match code[index..] {
            _ if depth > 0 => {}
            // It works out only some constants, so all but whole numbers and arrays become variables.
            ["const", ref rest @ ..] => {
                let mut before_value = rest.iter().take_while(|&&it| it != "=");
                if !before_value.any(|it| ["int", "uint", "["].contains(it)) {
                    edits.push((range_of(text, token), String::new()));
                }
            }
            // It does not match a function to a prototype whose parameters have no names.
            ["(", ref rest @ ..] if is_prototype(&code[..index], rest) => {
                for (number, parameter) in arguments(rest).enumerate() {
                    if let [.., "in" | "out" | "inout", kind] | [kind] = *parameter
                        && kind != "void"
                    {
                        edits.push((range_of(text, kind), format!("{kind} parameter_{number}")));
                    }
                }
            }
            _ => {}
        }
        depth += nesting(token);
    }
    edits
}

fn nesting(token: &str) -> i32 {
    i32::from(["(", "[", "{"].contains(&token)) - i32::from([")", "]", "}"].contains(&token))
}

/// The tokens up to the bracket or the `;` that ends a list, split at its commas.
fn arguments<'a, 't>(tokens: &'a [&'t str]) -> impl Iterator<Item = &'a [&'t str]> {
    let mut depth = 0;
    let list = tokens.iter().take_while(|&&token| {
        depth += nesting(token);
        depth >= 0 && token != ";"
    });
    let (length, mut depth) = (list.count(), 0);
    tokens[..length].split(move |&token| {
        depth += nesting(token);
        depth == 0 && token == ","
    })
}

/// Whether a bracket with these tokens on its two sides is that of `float f(vec3);`.
fn is_prototype(before: &[&str], after: &[&str]) -> bool {
    let length: usize = arguments(after).map(|parameter| parameter.len() + 1).sum();
    matches!(before, [.., ";" | "}", _, _] | [_, _]) && after.get(length) == Some(&";")
}

/// The statements that give variables outside functions their first values, where naga has dropped
/// those because they take working out. Each comes with its place in `text`.
pub(super) fn late_values(module: &Module, text: &str) -> Vec<(String, usize)> {
    let tokens = glsl_tokens(text);
    let unset = module.global_variables.iter().filter(|(_, global)| global.init.is_none());
    let assignment = |(handle, global): (_, &naga::GlobalVariable)| {
        let (name, start) =
            (global.name.as_deref()?, module.global_variables.get_span(handle).to_range()?.start);
        let rest = &tokens[tokens.partition_point(|token| range_of(text, token).start < start)..];
        let declarator = arguments(rest).find_map(|it| {
            let (names, value) = it.split_at(it.iter().position(|&token| token == "=")?);
            names.contains(&name).then_some(value)
        })?;
        let value = range_of(text, declarator[0]).start..range_of(text, declarator.last()?).end;
        Some((format!("{name} {};\n", &text[value]), start))
    };
    unset.filter_map(assignment).collect()
}

/// Changes what naga's GLSL allows and WGSL does not.
pub(super) fn mend(module: &mut Module) {
    let scalar_behind = |argument: &naga::FunctionArgument| match module.types[argument.ty].inner {
        TypeInner::Pointer { base, .. } if matches!(module.types[base].inner, TypeInner::Scalar(_)) => {
            Some(base)
        }
        _ => None,
    };
    let outputs = module
        .functions
        .iter()
        .map(|(_, it)| it.arguments.iter().map(scalar_behind).collect())
        .collect::<Vec<_>>();
    for (_, function) in module.functions.iter_mut() {
        let body = std::mem::take(&mut function.body);
        function.body = Mender { function, outputs: &outputs }.block(body);
    }
}

struct Mender<'a> {
    function: &'a mut Function,
    /// For each function's parameters, the type of those that are scalars and `out`.
    outputs: &'a [Vec<Option<Handle<Type>>>],
}

impl Mender<'_> {
    fn block(&mut self, block: Block) -> Block {
        let mut mended = Block::new();
        for (mut statement, span) in block.span_into_iter() {
            let (mut inner, mut copies) = (Vec::new(), Vec::new());
            match &mut statement {
                // A function may run off its end.
                Statement::Return { value: value @ None } => {
                    let zero = self.function.result.as_ref().map(|result| Expression::ZeroValue(result.ty));
                    *value = zero.map(|zero| self.function.expressions.append(zero, span));
                }
                // WGSL cannot point at a part of a vector, so `p.x` goes in and out by way of a variable.
                Statement::Call { function, arguments, .. } => {
                    for (argument, &output) in arguments.iter_mut().zip(&self.outputs[function.index()]) {
                        let Some(ty) = output else { continue };
                        let local = self
                            .function
                            .local_variables
                            .append(LocalVariable { name: None, ty, init: None }, span);
                        let local = self.function.expressions.append(Expression::LocalVariable(local), span);
                        self.copy(*argument, local, &mut mended);
                        copies.push((local, std::mem::replace(argument, local)));
                    }
                }
                Statement::Switch { cases, .. } => {
                    cases.iter_mut().for_each(|case| case.fall_through &= !leaves(&case.body));
                    inner.extend(cases.iter_mut().map(|case| &mut case.body));
                }
                Statement::Block(block) => inner.push(block),
                Statement::If { accept: a, reject: b, .. }
                | Statement::Loop { body: a, continuing: b, .. } => inner.extend([a, b]),
                _ => {}
            }
            inner.into_iter().for_each(|block| *block = self.block(std::mem::take(block)));
            mended.push(statement, span);
            copies.into_iter().for_each(|(from, to)| self.copy(from, to, &mut mended));
        }
        mended
    }

    fn copy(&mut self, from: Handle<Expression>, to: Handle<Expression>, block: &mut Block) {
        let value = self.function.expressions.append(Expression::Load { pointer: from }, Span::UNDEFINED);
        block.push(Statement::Emit(naga::Range::new_from_bounds(value, value)), Span::UNDEFINED);
        block.push(Statement::Store { pointer: to, value }, Span::UNDEFINED);
    }
}

fn leaves(block: &Block) -> bool {
    match block.last() {
        Some(Statement::Block(inner)) => leaves(inner),
        last => last.is_some_and(Statement::is_terminator),
    }
}
