//! The files that grow as a program runs: `--trace`, `--pipeline` and `--waves`. Each is created at its first entry.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use picmode_sim::{Cycle, Options};

use super::konata::Konata;
use super::options::Run;
use super::waves::Waves;
use crate::failure::Failure;

#[derive(Default)]
enum State {
    #[default]
    New,
    Open(BufWriter<File>),
    /// The run has been told, so there is nothing left to add or to finish.
    Failed,
}

#[derive(Clone)]
struct Record {
    path: Rc<PathBuf>,
    state: Rc<RefCell<State>>,
}

impl Write for Record {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let file = match self.state.replace(State::Failed) {
            State::New => File::create(&*self.path).map(BufWriter::new),
            State::Open(file) => Ok(file),
            State::Failed => return Ok(bytes.len()),
        };
        let written = file.and_then(|mut file| file.write_all(bytes).map(|()| self.state.replace(State::Open(file))));
        written.map(|_| bytes.len()).map_err(|error| io::Error::other(format!("{}: {error}", self.path.display())))
    }

    fn flush(&mut self) -> io::Result<()> {
        if let State::Open(file) = &mut *self.state.borrow_mut() { file.flush() } else { Ok(()) }
    }
}

#[derive(Default)]
pub struct Records(Vec<Record>);

impl Records {
    pub fn attach(arguments: &Run, options: &mut Options) -> Records {
        let (mut records, names) = (Records::default(), options.names.clone());
        let mut konata = arguments.pipeline.as_deref().map(|path| Konata::new(records.add(path), names.clone()));
        let mut waves = arguments.waves.as_deref().map(|path| Waves::new(records.add(path), names.clone()));
        if konata.is_some() || waves.is_some() {
            options.watcher = Some(Box::new(move |cycle: &Cycle| {
                konata.iter_mut().try_for_each(|konata| konata.add(cycle))?;
                waves.iter_mut().try_for_each(|waves| waves.add(cycle))
            }));
        }
        if let Some(mut trace) = arguments.trace.as_deref().map(|path| records.add(path)) {
            options.observe(move |cycle, step| writeln!(trace, "{}", names.describe(cycle, step)));
        }
        records
    }

    fn add(&mut self, path: &Path) -> Record {
        self.0.push_mut(Record { path: path.to_owned().into(), state: Rc::default() }).clone()
    }

    pub fn finish(self) -> impl Iterator<Item = Result<(), Failure>> {
        self.0.into_iter().map(|mut record| record.flush().map_err(|error| Failure::unwritable(&record.path, error)))
    }
}
