//! The log of decisions and the dump of graphs.

use std::fmt::Arguments;
use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use super::ir::Graph;
use crate::som::bytecode::Index;
use crate::vm::functions::FunctionId;
use crate::vm::{Fallible, Vm};
use crate::{Error, Options};

#[derive(Default)]
pub struct Journal {
    log: Option<File>,
    dump: Option<File>,
}

impl Journal {
    pub fn open(options: &Options) -> Result<Journal, Error> {
        let create = |path: &Option<PathBuf>| path.as_ref().map(File::create).transpose().map_err(Error::Output);
        Ok(Journal { log: create(&options.jit_log)?, dump: create(&options.jit_dump)? })
    }

    pub fn dump(&mut self, name: &str, pass: &str, graph: &Graph) -> Result<(), Error> {
        let text = |file: &mut File| {
            file.write_all(format!("== {name}: {:?}, after {pass}\n{graph}\n", graph.stage).as_bytes())
        };
        self.dump.as_mut().map_or(Ok(()), text).map_err(Error::Output)
    }
}

impl Vm<'_> {
    /// As in `Array>>do:` or `a block in Array>>sort (line 9)`, and for code that starts in the middle, from which line.
    pub(super) fn title_of(&mut self, function: FunctionId, start: Option<Index>) -> String {
        let place = self.activation(self.origin(function, 0));
        let title =
            if place.in_block { format!("a block in {} (line {})", place.method, place.line) } else { place.method };
        match start {
            Some(at) => format!("{title} from line {}", self.activation(self.origin(function, at)).line),
            None => title,
        }
    }

    pub(super) fn log(&mut self, function: FunctionId, event: Arguments) -> Fallible<()> {
        if self.jit.journal.log.is_none() {
            return Ok(());
        }
        let line = format!("{:>10}  {}: {event}\n", self.now(), self.title_of(function, None));
        Ok(self.jit.journal.log.iter_mut().try_for_each(|log| log.write_all(line.as_bytes())).map_err(Error::Output)?)
    }
}
