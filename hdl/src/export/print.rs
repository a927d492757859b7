//! Prints Verilog-2001 modules. Instances whose text is the same share one module.

use std::collections::HashSet;

use rust_hdl_core::prelude::Verilog;

use super::expression::{Lowering, term_name};
use super::hierarchy::Instance;
use super::netlist::{Expr, Form, Statement, always_assigns, reads, select};
use super::scope::{ASSERTION_PREFIX, Net, Role, Scope, verilog_name};
use super::{Assertions, ExportError, Problem};

const INDENT: &str = "    ";

struct Module {
    name: String,
    attributes: &'static str,
    text: String,
}

/// The text of `top` and of all below it, top first.
pub(super) fn design(top: &Instance, prefix: &str, assertions: Assertions) -> Result<String, ExportError> {
    let mut modules = vec![];
    define(top, &format!("{prefix}_{}", top.name), prefix, assertions, &mut modules)?;
    let print = |Module { name, attributes, text }: &Module| format!("\n{attributes}module {name} {text}endmodule\n");
    Ok(modules.iter().rev().map(print).collect())
}

/// Adds the module of `instance` to `modules` unless it is there, and returns its name.
fn define(
    instance: &Instance,
    name: &str,
    prefix: &str,
    assertions: Assertions,
    modules: &mut Vec<Module>,
) -> Result<String, ExportError> {
    let mut kinds = vec![];
    for child in &instance.children {
        let name = format!("{prefix}_{}", verilog_name(child.name.trim_end_matches("$0")));
        kinds.push(if child.stores().is_some() {
            None
        } else {
            Some(define(child, &name, &name, assertions, modules)?)
        });
    }
    let text =
        module(instance, &kinds, assertions).map_err(|problem| ExportError::Design { block: name.into(), problem })?;
    let alone = instance.signals.iter().any(|signal| signal.name == "mapped_alone");
    let attributes = if alone { "(* keep_hierarchy *)\n" } else { "" };
    if let Some(twin) = modules.iter().find(|known| (known.attributes, &known.text) == (attributes, &text)) {
        return Ok(twin.name.clone());
    }
    modules.push(Module { name: name.into(), attributes, text });
    Ok(name.into())
}

/// How a net gets its value.
enum Driver {
    /// The ports, a child or the clocked process; or nothing, for an assertion that is not made.
    Elsewhere,
    Continuous(Expr),
    Process(Vec<Statement>),
}

fn driver(net: &Net, code: &[Statement], terms: &[Expr]) -> Result<Driver, Problem> {
    if matches!(net.role, Role::Input | Role::Constant(_) | Role::Register | Role::ChildOutput(..)) {
        return Ok(Driver::Elsewhere);
    }
    let mut own = select(code, &|name| name == net.name);
    if net.role == Role::Assertion {
        if own.is_empty() {
            return Ok(Driver::Elsewhere);
        }
        own.insert(0, Statement::Assign(net.name.clone(), Expr::number(1, 1)));
    }
    let (is_own, is_register) = (|name: &str| name == net.name, net.role == Role::RegisterInput);
    // A value may be built up in steps, each of which reads the one before.
    let starts_afresh =
        |it: &Statement| always_assigns(it) && (is_register || !reads(std::slice::from_ref(it), &is_own));
    let Some(first) = own.iter().rposition(starts_afresh) else {
        return Err(format!("{} is not assigned on every path, which makes a latch or leaves it undriven", net.name));
    };
    // A term is a wire, and so sees only the last step. It reads only the terms before it.
    let mut tainted = Vec::new();
    for (index, term) in terms.iter().enumerate() {
        if term.reads(&|name| is_own(name) || tainted.iter().any(|it| it == name)) {
            tainted.push(term_name(index));
        }
    }
    if !is_register && reads(&own[first..], &|name| tainted.iter().any(|it| it == name)) {
        return Err(format!("{} depends on itself, which makes a loop with no register in it", net.name));
    }
    Ok(match (&net.role, &own[first..]) {
        (Role::RegisterInput | Role::RegisterClock, _) => Driver::Elsewhere,
        (_, [Statement::Assign(_, value)]) => Driver::Continuous(value.clone()),
        (_, statements) => Driver::Process(statements.to_vec()),
    })
}

fn module(instance: &Instance, kinds: &[Option<String>], assertions: Assertions) -> Result<String, Problem> {
    let scope = Scope::of(instance)?;
    let mut lowering = Lowering { scope: &scope, assertions, indices: vec![], terms: vec![] };
    let code = match &instance.code {
        Verilog::Combinatorial(block) => lowering.block(block)?,
        Verilog::Custom(text) => {
            let nets: Vec<_> = scope.nets.iter().map(|net| (net, Driver::Elsewhere)).collect();
            return Ok(ports(&nets) + &indent(text));
        }
        _ => return Err("the block has neither #[hdl_gen] nor Verilog::Custom".into()),
    };
    let nets = scope
        .nets
        .iter()
        .map(|net| Ok((net, driver(net, &code, &lowering.terms)?)))
        .collect::<Result<Vec<_>, Problem>>()?;

    let terms = lowering.terms.iter().enumerate();
    let terms = terms.map(|(index, term)| format!("wire {}{} = {term};\n", range(term.width), term_name(index)));
    let children = instance.children.iter().zip(kinds).enumerate();
    let children = children.filter_map(|(index, (child, kind))| Some(instantiate(kind.as_ref()?, child, index, &nets)));
    let mut sections = vec![nets.iter().filter_map(declaration).chain(terms).collect::<String>()];
    sections.extend(children);
    sections.push(nets.iter().filter_map(continuous).collect());
    sections.extend(nets.iter().filter_map(|(_, driver)| match driver {
        Driver::Process(statements) => Some(format!("always @(*) {}\n", block(statements, "="))),
        _ => None,
    }));
    sections.push(nets.iter().filter_map(assertion).collect());
    sections.push(first_values(&scope));
    sections.push(clocked(&scope, &code));
    sections.retain(|section| !section.is_empty());
    let body = sections.join("\n");
    Ok(ports(&nets) + &indent(&(used_constants(&scope, &body) + &body)))
}

fn range(width: usize) -> String {
    if width == 1 { String::new() } else { format!("[{}:0] ", width - 1) }
}

fn indent(text: &str) -> String {
    text.lines().map(|line| if line.is_empty() { "\n".into() } else { format!("{INDENT}{line}\n") }).collect()
}

fn ports(nets: &[(&Net, Driver)]) -> String {
    let ports = nets.iter().filter_map(|(net, driver)| {
        let kind = match (&net.role, driver) {
            (Role::Input, _) => "input wire",
            (Role::Output, Driver::Process(_)) => "output reg",
            (Role::Output, _) => "output wire",
            _ => return None,
        };
        Some(format!("{kind} {}{}", range(net.width), net.name))
    });
    format!("(\n{});\n", indent(&ports.collect::<Vec<_>>().join(",\n")))
}

fn used_constants(scope: &Scope, body: &str) -> String {
    let words: HashSet<&str> = body.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let constants = scope.nets.iter().filter(|net| words.contains(net.name.as_str()));
    let define = |net: &Net| match net.role {
        Role::Constant(value) => {
            Some(format!("localparam {}{} = {};\n", range(net.width), net.name, Expr::number(net.width, value)))
        }
        _ => None,
    };
    constants.filter_map(define).collect()
}

fn declaration((net, driver): &(&Net, Driver)) -> Option<String> {
    let (name, range) = (&net.name, range(net.width));
    match (&net.role, driver) {
        (Role::Register, _) | (Role::Local | Role::Assertion | Role::ChildInput(..), Driver::Process(_)) => {
            Some(format!("reg {range}{name};\n"))
        }
        (Role::Local | Role::ChildOutput(..), _) | (Role::Assertion, Driver::Continuous(_)) => {
            Some(format!("wire {range}{name};\n"))
        }
        _ => None,
    }
}

fn continuous((net, driver): &(&Net, Driver)) -> Option<String> {
    match (&net.role, driver) {
        (Role::Local | Role::Assertion | Role::Output, Driver::Continuous(value)) => {
            Some(format!("assign {} = {value};\n", net.name))
        }
        _ => None,
    }
}

fn assertion((net, driver): &(&Net, Driver)) -> Option<String> {
    let name = net.name.strip_prefix(ASSERTION_PREFIX).filter(|_| !matches!(driver, Driver::Elsewhere))?;
    Some(format!("`PICMODE_ASSERT({name}, {})\n", net.name))
}

fn instantiate(kind: &str, child: &Instance, index: usize, nets: &[(&Net, Driver)]) -> String {
    let connections = nets.iter().filter_map(|(net, driver)| match (&net.role, driver) {
        (Role::ChildInput(owner, port), Driver::Continuous(value)) if *owner == index => {
            Some(format!(".{port}({value})"))
        }
        (Role::ChildInput(owner, port) | Role::ChildOutput(owner, port), _) if *owner == index => {
            Some(format!(".{port}({})", net.name))
        }
        _ => None,
    });
    format!("{kind} {} (\n{});\n", verilog_name(&child.name), indent(&connections.collect::<Vec<_>>().join(",\n")))
}

/// Registers start at zero. Their declarations must not say so: SystemVerilog gives a variable that value before any
/// process runs, so it would wake no `always @(*)`, and what those drive would stay unknown.
fn first_values(scope: &Scope) -> String {
    let registers = scope.nets.iter().filter(|net| net.role == Role::Register);
    let zeros: Vec<_> = registers.map(|net| Statement::Assign(net.name.clone(), Expr::number(net.width, 0))).collect();
    if zeros.is_empty() { String::new() } else { format!("initial {}\n", block(&zeros, "=")) }
}

/// One process for all registers, without the opening `d = q` of each, which Verilog implies.
fn clocked(scope: &Scope, code: &[Statement]) -> String {
    let registers: HashSet<&str> =
        scope.nets.iter().filter(|net| net.role == Role::Register).map(|net| net.name.as_str()).collect();
    let statements = select(code, &|name| registers.contains(name));
    let holds = |statement: &&Statement| matches!(statement, Statement::Assign(name, Expr { form: Form::Net(source), .. }) if name == source);
    match &statements[statements.iter().take_while(holds).count()..] {
        [] => String::new(),
        changes => format!("always @(posedge clock) {}\n", block(changes, "<=")),
    }
}

fn block(statements: &[Statement], assign: &str) -> String {
    let lines: String = statements.iter().map(|statement| self::statement(statement, assign) + "\n").collect();
    format!("begin\n{}end", indent(&lines))
}

fn statement(statement: &Statement, assign: &str) -> String {
    match statement {
        Statement::Assign(name, value) => format!("{name} {assign} {value};"),
        Statement::If(test, then, otherwise) => {
            let head = format!("if ({test}) {}", block(then, assign));
            match otherwise.as_slice() {
                [] => head,
                [chained @ Statement::If(..)] => format!("{head} else {}", self::statement(chained, assign)),
                _ => format!("{head} else {}", block(otherwise, assign)),
            }
        }
        Statement::Case(subject, arms, default) => {
            let arms = arms.iter().map(|(label, body)| (label.to_string(), body)).chain([("default".into(), default)]);
            let arms = arms.map(|(label, body)| match body.as_slice() {
                [] => format!("{label}: ;\n"),
                [only @ Statement::Assign(..)] => format!("{label}: {}\n", self::statement(only, assign)),
                _ => format!("{label}: {}\n", block(body, assign)),
            });
            format!("case ({subject})\n{}endcase", indent(&arms.collect::<String>()))
        }
    }
}
