//! `--eval` and the REPL: each input becomes a method of the workspace, whose undeclared variables are globals.

use std::rc::Rc;

use picmode_runtime::abi::Value;
use picmode_runtime::error::{Error, Fallible, fail};

use crate::loader::Statics;
use crate::syntax::ast::{Body, Expr, ExprKind, Literal, Method, Name, Span};
use crate::syntax::lexer::{Kind, Lexer};
use crate::syntax::parser::parse_statements;
use crate::syntax::source::Source;
use crate::values::Invocation;
use crate::world::World;

pub const CLASS: &str = "EvalWorkspace";
/// The start of the selectors of inputs.
const INPUT: &str = "input";
const MOST_LINES: usize = 1000;
const RESERVED: [&str; 5] = ["self", "super", "nil", "true", "false"];

/// How many brackets are open at the end of `text`, and whether it has any token. `None` if it cannot be cut into tokens.
fn balance(text: &str) -> Option<(i64, bool)> {
    let source = Source::new("", text);
    let (mut lexer, mut depth, mut has_tokens) = (Lexer::new(&source), 0, false);
    loop {
        depth += match lexer.next_token().ok()?.kind {
            Kind::End => return Some((depth, has_tokens)),
            Kind::OpenParen | Kind::OpenBracket => 1,
            Kind::CloseParen | Kind::CloseBracket => -1,
            _ => 0,
        };
        has_tokens = true;
    }
}

/// Reads lines until they hold a token, and no bracket, string or comment is open.
fn read(world: &World) -> Fallible<Option<String>> {
    let mut lines = Vec::new();
    while let Some(line) = world.options.ask(|keys| keys.prompt(if lines.is_empty() { "som> " } else { "...> " }))? {
        lines.push(line);
        let text = lines.join("\n");
        match balance(&text) {
            Some((_, false)) => lines.clear(),
            _ if lines.len() > MOST_LINES => return fail(format!("an input may have at most {MOST_LINES} lines")),
            Some((1.., _)) => {}
            None if ['\'', '"'].iter().any(|quote| balance(&format!("{text}{quote}")).is_some()) => {}
            _ => break,
        }
    }
    Ok((!lines.is_empty()).then(|| lines.join("\n")))
}

/// `declared` are the variables in scope around it.
fn assign_globals(body: &mut Body, declared: &mut Vec<String>) {
    let outer = declared.len();
    declared.extend(body.locals.iter().map(|local| local.text.clone()));
    body.statements.iter_mut().chain(body.result.as_deref_mut()).for_each(|statement| rewrite(statement, declared));
    declared.truncate(outer);
}

fn rewrite(Expr { kind, span }: &mut Expr, declared: &mut Vec<String>) {
    match kind {
        ExprKind::Variable(_) | ExprKind::Literal(_) => {}
        ExprKind::Send { receiver, arguments, .. } => {
            arguments.iter_mut().chain([&mut **receiver]).for_each(|operand| rewrite(operand, declared));
        }
        ExprKind::Block(block) => {
            let outer = declared.len();
            declared.extend(block.parameters.iter().map(|parameter| parameter.text.clone()));
            assign_globals(&mut block.body, declared);
            declared.truncate(outer);
        }
        ExprKind::Assign { target, value } => {
            rewrite(value, declared);
            if !declared.contains(&target.text) {
                let leaf = |kind| Expr { kind, span: *span };
                let name = leaf(ExprKind::Literal(Literal::Symbol(target.text.clone())));
                let receiver = leaf(ExprKind::Variable("self".to_owned())).into();
                let (selector, value) = (Name { text: "assign:to:".to_owned(), span: target.span }, (**value).clone());
                *kind = ExprKind::Send { receiver, selector, arguments: vec![name, value] };
            }
        }
    }
}

/// Gives the workspace a method for the next input, and answers its selector.
pub fn next_input(it: &mut Invocation) -> Fallible<Value> {
    let (is_first, world) = (it.world.outside.inputs == 0, &mut *it.world);
    world.output.flush().map_err(Error::Output)?;
    let text =
        if world.settings.is_interactive { read(world)? } else { world.settings.eval.clone().filter(|_| is_first) };
    let Some(text) = text else { return Ok(it.host.program.nil) };
    world.outside.inputs += 1;
    let source = Rc::new(Source::new("<input>", &text));
    let (mut body, span) = (parse_statements(&source)?, Span::default());
    assign_globals(&mut body, &mut RESERVED.map(String::from).to_vec());
    let nothing = || Expr { kind: ExprKind::Variable("nil".to_owned()), span };
    body.result = body.result.or_else(|| Some(body.statements.pop().unwrap_or_else(nothing).into()));
    let name = format!("{INPUT}{}", world.outside.inputs);
    let method = Method { selector: Name { text: name.clone(), span }, parameters: Vec::new(), body: Some(body), span };
    world.loader.add_method(it.host.program, world.loader.loaded(CLASS), (method, source), true)?;
    let statics = &mut Statics { program: it.host.program, memory: it.host.memory, symbols: &mut world.symbols };
    world.translator.translate_short(&mut world.loader, statics)?;
    statics.symbol(&name)
}

/// Reports an error that is to end only the current input.
pub fn survives(world: &mut World, error: &Error) -> bool {
    let was_asked_to_end = |world: &World| !world.options.ask(|keys| Ok(keys.forget_interruption())).unwrap_or(false);
    if !world.settings.is_interactive || matches!(error, Error::Interrupted(_)) && was_asked_to_end(world) {
        return false;
    }
    world.loader.loading.clear();
    world.outside.unanswered = None;
    // The workspace's own activations say nothing.
    let (text, own) = (error.to_string(), format!("\n  at {CLASS}>>run "));
    let text = text.split(&own).next().unwrap_or_default();
    let text = text.strip_prefix('\n').map_or_else(|| format!("error: {text}"), str::to_owned);
    world.output.flush().and_then(|()| world.errors.report(text.trim_end())).is_ok()
}
