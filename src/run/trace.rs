//! The file of `--trace`, which is created at the first step.

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use picmode_sim::Options;

use crate::failure::Failure;

#[derive(Clone)]
pub struct Trace {
    path: PathBuf,
    file: Rc<RefCell<Option<BufWriter<File>>>>,
    has_begun: Rc<Cell<bool>>,
}

impl Trace {
    pub fn attach(path: &Path, options: &mut Options) -> Trace {
        let trace = Trace { path: path.to_owned(), file: Rc::default(), has_begun: Rc::default() };
        let (writer, names) = (trace.clone(), options.names.clone());
        options.observer = Some(Box::new(move |cycle, step| {
            let named = |error| io::Error::other(format!("{}: {error}", writer.path.display()));
            writer.add(&names.describe(cycle, step)).map_err(named)
        }));
        trace
    }

    /// After an error, there is nothing left to add or to finish.
    fn add(&self, line: &str) -> io::Result<()> {
        if !self.has_begun.replace(true) {
            self.file.replace(Some(BufWriter::new(File::create(&self.path)?)));
        }
        if let Some(mut file) = self.file.take() {
            writeln!(file, "{line}")?;
            self.file.replace(Some(file));
        }
        Ok(())
    }

    pub fn finish(self) -> Result<(), Failure> {
        self.file.take().map_or(Ok(()), |mut file| file.flush()).map_err(|error| Failure::unwritable(&self.path, error))
    }
}
