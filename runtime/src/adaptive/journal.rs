//! The log of decisions and the dump of graphs.

use std::fmt::Arguments;
use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use crate::error::{Error, Fallible};
use crate::linker::Linker;
use crate::options::Options;
use crate::program::FunctionId;

#[derive(Default)]
pub struct Journal {
    log: Option<Output>,
    dump: Option<Output>,
}

struct Output {
    path: PathBuf,
    file: File,
}

impl Output {
    fn create(path: &PathBuf) -> Result<Output, Error> {
        let file = File::create(path).map_err(|source| Error::Unwritable { path: path.clone(), source })?;
        Ok(Output { path: path.clone(), file })
    }

    fn write(&mut self, text: &str) -> Result<(), Error> {
        self.file.write_all(text.as_bytes()).map_err(|source| Error::Unwritable { path: self.path.clone(), source })
    }
}

impl Journal {
    pub fn open(options: &Options) -> Result<Journal, Error> {
        let create = |path: &Option<PathBuf>| path.as_ref().map(Output::create).transpose();
        Ok(Journal { log: create(&options.jit_log)?, dump: create(&options.jit_dump)? })
    }

    /// A text for the optimiser to add its graphs to, if they are wanted.
    pub fn new_dump(&self) -> Option<String> {
        self.dump.as_ref().map(|_| String::new())
    }

    pub fn dump(&mut self, text: Option<String>) -> Result<(), Error> {
        self.dump.iter_mut().zip(text).try_for_each(|(dump, text)| dump.write(&text))
    }

    pub fn log(&mut self, linker: &Linker, function: FunctionId, event: Arguments) -> Fallible<()> {
        let text = || format!("{:>10}  {}: {event}\n", linker.memory.now(), linker.program.describe(function));
        Ok(self.log.iter_mut().try_for_each(|log| log.write(&text()))?)
    }
}
