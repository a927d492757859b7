//! Turns rust-hdl's statements into assignments of whole nets: loops are unrolled, structs and links are taken apart,
//! and an `if` on a constant keeps only the branch that it takes.

use rust_hdl_core::prelude::ast::{
    VerilogBlockOrConditional, VerilogConditional, VerilogExpression as Source, VerilogLink, VerilogMatch,
    VerilogStatement,
};

use super::expression::Lowering;
use super::netlist::{Expr, Form, Statement};
use super::scope::{Net, Place, Role};
use super::{Assertions, Problem};

type Lowered = Result<Vec<Statement>, Problem>;

impl Lowering<'_> {
    pub fn block(&mut self, block: &[VerilogStatement]) -> Lowered {
        flatten(block.iter().map(|statement| self.statement(statement)))
    }

    fn statement(&mut self, statement: &VerilogStatement) -> Lowered {
        match statement {
            VerilogStatement::Assignment(target, value) => match self.place(target)? {
                Some(target) => self.assign(target, value),
                None => Err("only a signal can be assigned".into()),
            },
            VerilogStatement::SliceAssignment { base, width, offset, replacement } => match self.place(base)? {
                Some(Place::Struct(fields)) => {
                    let target = self.field(fields, *width, offset)?;
                    self.assign(target, replacement)
                }
                _ => Err("part of a signal is assigned; assign all of it".into()),
            },
            VerilogStatement::If(conditional) => self.conditional(conditional),
            VerilogStatement::Match(cases) => self.cases(cases),
            VerilogStatement::Loop(each) => flatten((each.from.as_usize()..each.to.as_usize()).map(|index| {
                self.indices.push((each.index.clone(), index));
                let turn = self.block(&each.block);
                self.indices.pop();
                turn
            })),
            VerilogStatement::Link(links) => flatten(links.iter().map(|link| self.link(link))),
            VerilogStatement::Macro(block) => self.block(block),
            VerilogStatement::Comment(_) => Ok(vec![]),
        }
    }

    fn assign(&mut self, target: &Place, value: &Source) -> Lowered {
        match (target, self.place(value)?) {
            (Place::Net(Net { role: Role::Assertion, .. }), _) if self.assertions == Assertions::Dropped => Ok(vec![]),
            (_, Some(source)) => self.copy(target, source),
            (Place::Net(net), None) => drive(net, self.expression(value, net.width)?),
            (Place::Struct(_), None) => Err("a struct is assigned something that is no struct".into()),
        }
    }

    fn copy(&self, target: &Place, source: &Place) -> Lowered {
        match (target, source) {
            (Place::Net(target), Place::Net(source)) if target.width == source.width => {
                drive(target, Self::read(source)?)
            }
            (Place::Struct(targets), Place::Struct(sources)) => {
                let fields = targets.iter().zip(sources);
                flatten(
                    fields.map(|((target, _), (source, _))| {
                        self.copy(self.scope.find(target)?, self.scope.find(source)?)
                    }),
                )
            }
            _ => Err("the two sides of an assignment differ in shape".into()),
        }
    }

    fn link(&mut self, link: &VerilogLink) -> Lowered {
        let (port, target, source) = match link {
            VerilogLink::Forward(link) => (&link.my_name, &link.other_name, &link.owner_name),
            VerilogLink::Backward(link) => (&link.my_name, &link.owner_name, &link.other_name),
            VerilogLink::Bidirectional(link) => return Err(format!("{} is bidirectional", link.my_name)),
        };
        let [target, source] = [target, source].map(|side| Source::Signal(format!("{side}${port}")));
        self.statement(&VerilogStatement::Assignment(target, source))
    }

    fn conditional(&mut self, conditional: &VerilogConditional) -> Lowered {
        let test = self.expression(&conditional.test, 1)?;
        let then = self.block(&conditional.then)?;
        let otherwise = match &conditional.otherwise {
            VerilogBlockOrConditional::Block(block) => self.block(block)?,
            VerilogBlockOrConditional::Conditional(statement) => self.statement(statement)?,
            VerilogBlockOrConditional::None => vec![],
        };
        Ok(match test.constant() {
            Some(0) => otherwise,
            Some(_) => then,
            None => vec![Statement::If(test, then, otherwise)],
        })
    }

    /// Rust has checked that the match is exhaustive, so its last arm is the default whatever its pattern.
    fn cases(&mut self, cases: &VerilogMatch) -> Lowered {
        let subject = self.sized(&cases.test)?;
        let Some((last, labelled)) = cases.cases.split_last() else { return Ok(vec![]) };
        let mut arms = vec![];
        for case in labelled {
            let label = match case.condition.parse::<u64>() {
                Ok(number) => Source::Literal(number.into()),
                Err(_) => Source::Signal(case.condition.clone()),
            };
            let label = self.expression(&label, subject.width)?;
            if label.constant().is_none() {
                return Err(format!("the pattern {label} is not constant"));
            }
            arms.push((label, self.block(&case.block)?));
        }
        Ok(vec![Statement::Case(subject, arms, self.block(&last.block)?)])
    }
}

fn drive(net: &Net, value: Expr) -> Lowered {
    match net.role {
        Role::RegisterClock if value.form != Form::Net("clock".into()) => {
            Err(format!("{} is not the block's `clock`", net.name))
        }
        Role::Input | Role::Constant(_) | Role::Register | Role::ChildOutput(..) => {
            Err(format!("{} is assigned, but something else drives it", net.name))
        }
        _ => Ok(vec![Statement::Assign(net.name.clone(), value)]),
    }
}

fn flatten(parts: impl Iterator<Item = Lowered>) -> Lowered {
    Ok(parts.collect::<Result<Vec<_>, _>>()?.concat())
}
