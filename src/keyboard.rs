//! Standard input, for the program and for its prompts. Invariant: the terminal is left in the mode that it had.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::Ordering;

use picmode_runtime::Terminal;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::termios::{LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcsetattr};
use rustyline::error::ReadlineError;
use rustyline::{Behavior, DefaultEditor};

use crate::signals::Watch;

/// How long Ctrl-C may go unnoticed.
const GLANCE: Timespec = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };
const LONGEST_ANSWER: usize = 1 << 20;

#[derive(Default)]
pub struct Keyboard {
    watch: Watch,
    unread: RefCell<VecDeque<u8>>,
    editor: RefCell<Option<DefaultEditor>>,
    /// The terminal's own mode, while keys are taken.
    usual: RefCell<Option<Termios>>,
    pub has_been_read: Cell<bool>,
}

impl std::fmt::Debug for Keyboard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("standard input")
    }
}

impl Keyboard {
    pub fn new(watch: Watch) -> Keyboard {
        let (unread, editor, usual, has_been_read) = Default::default();
        Keyboard { watch, unread, editor, usual, has_been_read }
    }

    /// Takes in what has come within `wait`, and says whether more may come.
    fn fill(&self, wait: &Timespec) -> io::Result<bool> {
        self.has_been_read.set(true);
        io::stdout().flush()?;
        let (input, mut bytes) = (io::stdin(), [0; 4096]);
        match poll(&mut [PollFd::new(&input, PollFlags::IN)], Some(wait)) {
            Ok(0) | Err(rustix::io::Errno::INTR) => Ok(true),
            ready => {
                let count = ready.and_then(|_| rustix::io::read(&input, &mut bytes))?;
                self.unread.borrow_mut().extend(&bytes[..count]);
                Ok(count > 0)
            }
        }
    }

    fn edit(&self, prompt: &str) -> Result<String, ReadlineError> {
        let settings = rustyline::Config::builder().auto_add_history(true).behavior(Behavior::PreferTerm).build();
        let editor = self.editor.take().map_or_else(|| DefaultEditor::with_config(settings), Ok)?;
        self.has_been_read.set(true);
        io::stdout().flush()?;
        self.editor.borrow_mut().insert(editor).readline(prompt)
    }
}

impl Terminal for Keyboard {
    fn read_line(&self, most: usize) -> io::Result<Vec<u8>> {
        let (mut line, mut goes_on) = (Vec::new(), true);
        while line.len() < most && line.last() != Some(&b'\n') && !self.watch.flag.load(Ordering::Relaxed) {
            let next = self.unread.borrow_mut().pop_front();
            match next {
                Some(byte) => line.push(byte),
                None if goes_on => goes_on = self.fill(&GLANCE)?,
                None => break,
            }
        }
        Ok(line)
    }

    fn prompt(&self, prompt: &str) -> io::Result<Option<String>> {
        if !io::stdin().is_terminal() {
            let line = self.read_line(LONGEST_ANSWER + 1)?;
            if line.len() > LONGEST_ANSWER {
                return Err(io::Error::other(format!("a line is longer than {LONGEST_ANSWER} bytes")));
            }
            return Ok(
                (!line.is_empty()).then(|| String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']).to_owned())
            );
        }
        loop {
            return match self.edit(prompt) {
                Ok(line) => Ok(Some(line)),
                Err(ReadlineError::Eof) => Ok(None),
                Err(ReadlineError::Interrupted) => continue,
                Err(error) => Err(io::Error::other(error)),
            };
        }
    }

    fn read_key(&self) -> io::Result<Option<char>> {
        if self.unread.borrow().len() < 4 {
            self.fill(&Timespec::default())?;
        }
        let mut unread = self.unread.borrow_mut();
        let first = Vec::from_iter(unread.iter().copied().take(4));
        let Some(chunk) = first.utf8_chunks().next() else { return Ok(None) };
        let key = chunk.valid().chars().next();
        unread.drain(..key.map_or(chunk.invalid().len(), char::len_utf8));
        Ok(key.or(Some(char::REPLACEMENT_CHARACTER)))
    }

    fn take_keys(&self, on: bool) -> io::Result<()> {
        if let Some(usual) = self.usual.take() {
            tcsetattr(io::stdin(), OptionalActions::Now, &usual)?;
        }
        if on && io::stdin().is_terminal() {
            let mut mode = self.usual.borrow_mut().insert(tcgetattr(io::stdin())?).clone();
            mode.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
            mode.special_codes[SpecialCodeIndex::VMIN] = 1;
            tcsetattr(io::stdin(), OptionalActions::Now, &mode)?;
        }
        Ok(())
    }

    fn forget_interruption(&self) -> bool {
        io::stdin().is_terminal() && self.watch.forget_ctrl_c()
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        _ = self.take_keys(false);
    }
}
