//! The prompt of `halt`. It reads the activations, and changes none: optimised code stays as it is.

use picmode_runtime::abi::{Address, Part, RA, SP, Value};
use picmode_runtime::error::{Activation, Error, Fallible, Stop};
use picmode_runtime::language::{Frame, Waiting};
use picmode_runtime::program::Origin;

use super::table::Table;
use crate::compiler::tree::Holder;
use crate::inspector;
use crate::values::Invocation;

const SHOWN_AT_ONCE: usize = 5;
const HELP: &str = "continue, c      go on
frame N, N       show frame N, and choose it
print NAME, p    a variable of that frame or a field of its receiver, with its parts; also NAME.field and NAME.3
quit, q          end the program
where, w         list all frames";

struct Shown {
    place: Activation,
    /// `None` if its method was compiled before any class that sends `halt` was known.
    frame: Option<Frame>,
}

struct Prompt<'p, 'c, 'm, 'w> {
    it: &'p mut Invocation<'c, 'm, 'w>,
    stack: Vec<Shown>,
    chosen: usize,
}

pub fn declare(table: &mut Table) {
    table.declare("Object", "halt", |it| Prompt { stack: activations(it)?, it, chosen: 0 }.run());
}

fn activations(it: &mut Invocation) -> Fallible<Vec<Shown>> {
    let [sp, ra] = [SP, RA].map(|register| Address(it.host.memory.register(register)));
    let frames = it.host.stacks.take(it.host.program, it.host.memory, &[Waiting { sp, ra }], 0)?;
    let (places, program) = (it.host.backtrace()?.activations, &*it.host.program);
    let mut frames = frames.into_iter().flatten().peekable();
    let place_of = |&Frame { function, variant, at, .. }: &Frame| {
        program.activation(Origin { method: program[function].method, bytecode: Some((function, variant, at)) })
    };
    let callers = places.into_iter().skip_while(|place| place.method == "Object>>halt");
    Ok(callers.map(|place| Shown { frame: frames.next_if(|frame| place_of(frame) == place), place }).collect())
}

impl Prompt<'_, '_, '_, '_> {
    fn run(mut self) -> Fallible<Value> {
        self.it.world.output.flush().map_err(Error::Output)?;
        self.say("BREAKPOINT")?;
        (0..SHOWN_AT_ONCE.min(self.stack.len())).try_for_each(|index| self.show(index))?;
        if let more @ 1.. = self.stack.len().saturating_sub(SHOWN_AT_ONCE) {
            self.say(&format!("... {more} more, which `where` lists"))?;
        }
        while let Some(line) = self.it.world.options.ask(|keys| keys.prompt("halt> "))? {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                [] => {}
                ["continue" | "c"] => break,
                ["quit" | "q"] => return Err(Stop::Exit(1)),
                ["where" | "w"] => (0..self.stack.len()).try_for_each(|index| self.say(&self.heading(index)))?,
                ["print" | "p", path] => self.print(path)?,
                ["frame" | "f", number] | [number] if let Ok(index) = number.parse() => self.choose(index)?,
                _ => self.say(HELP)?,
            }
        }
        Ok(self.it.operands[0])
    }

    fn say(&mut self, text: &str) -> Fallible<()> {
        Ok(self.it.world.errors.report(text).map_err(Error::Output)?)
    }

    fn heading(&self, index: usize) -> String {
        format!("#{index} {}", self.stack[index].place)
    }

    fn choose(&mut self, index: usize) -> Fallible<()> {
        if index >= self.stack.len() {
            return self.say(&format!("there are only {} frames", self.stack.len()));
        }
        self.chosen = index;
        self.show(index)
    }

    /// The receiver, the arguments and the other variables, each inner one after those that it hides.
    fn variables(&mut self, index: usize) -> Fallible<Option<Vec<(String, Value)>>> {
        let Some(frame) = self.stack.get(index).and_then(|shown| shown.frame.as_ref()) else { return Ok(None) };
        let known = self.it.world.translator.variables.get(&(frame.function, frame.variant, frame.at)).cloned();
        let read = |(name, holder): (std::rc::Rc<str>, Holder)| {
            let held = match holder {
                Holder::Slot(slot) => frame.values[slot],
                Holder::Capture(field) => inspector::part(self.it, frame.values[0], Part::Field(field))?,
            };
            Ok((name.to_string(), inspector::content(self.it, held)?))
        };
        known.map(|known| known.into_iter().map(read).collect()).transpose()
    }

    fn list(&mut self, values: Vec<(String, Value)>) -> Fallible<()> {
        values.into_iter().try_for_each(|(name, value)| {
            let text = inspector::brief(self.it, value)?;
            self.say(&format!("    {name} = {text}"))
        })
    }

    fn show(&mut self, index: usize) -> Fallible<()> {
        self.say(&self.heading(index))?;
        match self.variables(index)? {
            Some(variables) => self.list(variables),
            None => self.say("    (compiled before a class that sends halt was known, so its variables were not kept)"),
        }
    }

    fn print(&mut self, path: &str) -> Fallible<()> {
        let (variables, mut names) = (self.variables(self.chosen)?.unwrap_or_default(), path.split('.').peekable());
        let named = |name: &str| variables.iter().rfind(|(known, _)| known == name).map(|&(_, value)| value);
        let mut value = names.next_if(|name| named(name).is_some()).map_or_else(|| named("self"), named);
        for name in names {
            value = value.map_or(Ok(None), |value| inspector::member(self.it, value, name))?;
        }
        let Some(value) = value else { return self.say(&format!("frame {} has no {path}", self.chosen)) };
        let text = inspector::brief(self.it, value)?;
        self.say(&text)?;
        let member =
            |it: &mut Invocation, name: String| Ok(inspector::member(it, value, &name)?.map(|part| (name, part)));
        let parts = inspector::names(self.it, value)?.into_iter().filter_map(|name| member(self.it, name).transpose());
        let parts = parts.collect::<Fallible<_>>()?;
        self.list(parts)
    }
}
