//! The world around an image: simulated time, the user, and the signals that those cause.
//!
//! Invariant: the image sees input only at the first look in a simulated millisecond, so a replay repeats a session.

use std::collections::VecDeque;
use std::fs::File;
use std::io::Write;
use std::time::{Duration, Instant, SystemTime};

use picmode_runtime::Error;
use picmode_runtime::error::{Fallible, Stop};

use crate::format::snapshot::special;
use crate::input::{COMMAND, Heading, Input, Key, MAX_EXTENT, Mouse, Timed, write_line};
use crate::settings::Settings;
use crate::window::{Problem, Window};

/// In milliseconds, as are those that follow: the most between two looks at the input.
pub const TICK: u64 = 20;
/// The same while no input can come. Each look costs optimised code its frame.
const LONG_TICK: u64 = 1000;
/// An image has settled when it has asked for input in this many different milliseconds, and has drawn nothing for
/// `STILL`. One that keeps drawing has settled after `RESTLESS`.
const POLLS: u32 = 10;
const STILL: u64 = 500;
const RESTLESS: u64 = 5000;
/// With no window, an image that has not asked for input by then never will.
const DEAF: u64 = 120_000;
/// An evaluation that asks for input and draws nothing for this long has opened a dialog, which nobody can answer.
const STUCK: u64 = 30_000;
/// A second request to close within this time is not left to the image.
const INSISTENT: u64 = 2000;
/// Input changes once in a millisecond at most, so an image that asks this often in one may as well rest until the next.
const BUSY_POLLS: u32 = 32;
const MAX_QUEUED: usize = 1024;
const FRAME: Duration = Duration::from_millis(16);

#[derive(Clone, Copy, PartialEq)]
pub enum Signal {
    /// A position among the special objects.
    Special(usize),
    /// An index from 1 among the external objects.
    External(usize),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Space {
    #[default]
    Enough,
    /// By the core's count, which includes what only weak references and dead objects of the file lead to.
    Low,
    Swept,
}

/// The fields of an event, as images read them.
pub type Event = [i32; 8];

pub struct Session<'a> {
    pub settings: &'a Settings,
    pub output: &'a mut dyn Write,
    pub heading: Heading,
    pub cycles_per_millisecond: u64,
    /// All of `mtime`, when the core last showed it.
    pub cycles: u64,
    /// The millisecond at which the timer's semaphore is signalled.
    pub timer: Option<u64>,
    pub signals: VecDeque<Signal>,
    /// The bytes that the image wants left when it is told of low space; 0 if it does not want to be.
    pub low_space: u32,
    pub space: Space,
    pub is_evaluating: bool,
    pub clipboard: Vec<u8>,
    pub screen: Screen,
    pub user: User,
    window: Option<Window>,
    record: Option<File>,
    /// The real time at which simulated time would have started, had it kept pace.
    pace: Instant,
    looked_at: Option<u64>,
}

#[derive(Default)]
pub struct Screen {
    pub size: (u32, u32),
    pub is_deferred: bool,
    is_stale: bool,
    shown_at: Option<Instant>,
    drawn_at: u64,
}

#[derive(Default)]
pub struct User {
    pub mouse: Mouse,
    pub events: VecDeque<Event>,
    /// Each with its modifiers above its character.
    pub keys: VecDeque<i32>,
    pub reads_events: bool,
    pub semaphore: Option<usize>,
    pub interrupt_key: i32,
    coming: VecDeque<Timed>,
    first_poll: Option<u64>,
    last_poll: u64,
    /// In that millisecond.
    repeats: u32,
    /// Since the last input, and since the last drawing.
    polls: [u32; 2],
    acted_at: u64,
    /// The last input changed the buttons.
    has_clicked: bool,
    /// The image has asked for input since the last, and then had nothing to do.
    has_rested: bool,
    /// How far a replay has fallen behind its times.
    lateness: u64,
    closed_at: Option<u64>,
}

impl User {
    /// The modifiers, above the buttons. Older images ask for a key's in this way, just before or after they read it.
    pub fn buttons(&self) -> i32 {
        let waiting = self.keys.front().filter(|_| !self.reads_events).map(|key| key >> 8);
        waiting.unwrap_or(self.mouse.modifiers.into()) << 3 | i32::from(self.mouse.buttons)
    }

    pub fn next_key(&mut self) -> Option<i32> {
        self.keys.pop_front().inspect(|key| self.mouse.modifiers = (key >> 8) as u8)
    }

    pub fn rest(&mut self) {
        self.has_rested = self.polls[0] > 0;
    }

    /// A busy image would miss a click, so the input on each side of a change of the buttons waits until it has dealt with
    /// the one before. The interrupt key and a request to close overtake what waits.
    fn take_due(&mut self, since_first: Option<u64>) -> Option<Input> {
        let is_due = |time: u64| time == 0 || since_first.is_some_and(|now| time + self.lateness <= now);
        let is_urgent = |input| match input {
            Input::Press(key) => code(key) == self.interrupt_key,
            _ => input == Input::Close,
        };
        let &(time, input) = self.coming.front()?;
        let clicks = matches!(input, Input::Mouse(mouse) if mouse.buttons != self.mouse.buttons);
        let is_ready = self.has_rested || self.polls[0] >= POLLS || !(clicks || self.has_clicked);
        if let Some(now) = since_first.filter(|_| is_ready && is_due(time)) {
            self.lateness = if time == 0 { self.lateness } else { now - time };
            self.has_clicked = clicks;
            return self.coming.pop_front().map(|(_, input)| input);
        }
        let urgent = self.coming.iter().take_while(|(time, _)| is_due(*time)).position(|(_, input)| is_urgent(*input));
        self.coming.remove(urgent?).map(|(_, input)| input)
    }
}

fn lost(problem: Problem) -> Stop {
    Error::Unsupported(format!("the window is lost: {problem}")).into()
}

impl<'a> Session<'a> {
    pub fn new(
        settings: &'a Settings,
        output: &'a mut dyn Write,
        saved_window: (u32, u32),
        clock_mhz: u32,
    ) -> Session<'a> {
        let present = || SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as u32;
        let fits = [saved_window.0, saved_window.1].iter().all(|it| (64..=MAX_EXTENT).contains(it));
        let own = || Heading::new(settings.clock.unwrap_or_else(present), if fits { saved_window } else { (640, 480) });
        let heading = settings.replay.as_ref().map_or_else(own, |replay| replay.heading);
        let coming = settings.replay.iter().flat_map(|replay| replay.inputs.iter().copied()).collect();
        let (cycles, timer, signals, low_space, space, is_evaluating, clipboard, window, record, looked_at) =
            Default::default();
        let screen = Screen { size: heading.window, ..Screen::default() };
        let user = User { coming, interrupt_key: i32::from(COMMAND) << 8 | i32::from(b'.'), ..User::default() };
        let (cycles_per_millisecond, pace) = (1000 * u64::from(clock_mhz), Instant::now());
        #[rustfmt::skip]
        return Session {
            settings, output, heading, cycles_per_millisecond, cycles, timer, signals, low_space, space, is_evaluating,
            clipboard, screen, user, window, record, pace, looked_at,
        };
    }

    /// Opens the window and the file of the recording, as far as they are wanted.
    pub fn open(&mut self, title: &str) -> Fallible<()> {
        if self.settings.has_window() {
            let refused =
                |problem| format!("cannot open a window: {problem}; --eval, --screenshot and --replay need none");
            self.window =
                Some(Window::open(title, self.screen.size).map_err(|problem| Error::Unsupported(refused(problem)))?);
        }
        if let Some(path) = &self.settings.record {
            self.record = Some(File::create(path).map_err(|source| Error::Unwritable { path: path.clone(), source })?);
        }
        self.pace = Instant::now();
        self.note(&self.heading.clone())
    }

    /// Has a replay last as long as this session.
    pub fn close(&mut self) -> Fallible<()> {
        self.note(&(self.now() - self.user.first_poll.unwrap_or(0), Input::Wait))
    }

    fn note(&mut self, line: &impl serde::Serialize) -> Fallible<()> {
        let (Some(file), Some(path)) = (&mut self.record, &self.settings.record) else { return Ok(()) };
        Ok(write_line(file, line).map_err(|source| Error::Unwritable { path: path.clone(), source })?)
    }

    pub fn now(&self) -> u64 {
        self.cycles / self.cycles_per_millisecond
    }

    pub fn set_time(&mut self, low_word: u32) {
        self.cycles += u64::from(low_word.wrapping_sub(self.cycles as u32));
    }

    /// The cycle by which the host has to hear from the core again. It is less than 2^31 cycles away.
    pub fn next_look(&self) -> u64 {
        let is_alert = self.window.is_some() || !self.user.coming.is_empty();
        let millisecond = self.timer.unwrap_or(u64::MAX).min(self.now() + if is_alert { TICK } else { LONG_TICK });
        if self.signals.is_empty() { (millisecond * self.cycles_per_millisecond).max(self.cycles) } else { self.cycles }
    }

    pub fn signal(&mut self, signal: Signal) {
        self.signals.extend((!self.signals.contains(&signal)).then_some(signal));
    }

    pub fn drew(&mut self) {
        (self.screen.is_stale, self.screen.drawn_at, self.user.polls[1]) = (true, self.now(), 0);
    }

    /// The window, if it is time to show the display there.
    pub fn stale_window(&mut self) -> Option<&mut Window> {
        let is_due = self.screen.is_stale && self.screen.shown_at.is_none_or(|time| time.elapsed() >= FRAME);
        let window = self.window.as_mut().filter(|_| is_due)?;
        (self.screen.is_stale, self.screen.shown_at) = (false, Some(Instant::now()));
        Some(window)
    }

    /// Notes that the image asks for input, and says whether a run with no window has now waited enough.
    pub fn polled(&mut self) -> Fallible<bool> {
        let (now, user) = (self.now(), &mut self.user);
        if user.first_poll.is_none() {
            (user.first_poll, user.acted_at) = (Some(now), now);
        }
        if self.is_evaluating && now > user.last_poll + STILL {
            user.acted_at = now;
        }
        user.repeats += 1;
        if std::mem::replace(&mut user.last_poll, now) != now {
            user.repeats = 0;
            user.polls = user.polls.map(|polls| polls.saturating_add(1));
        }
        let is_still = user.polls[1] >= POLLS && now >= self.screen.drawn_at.max(user.acted_at) + STILL;
        let has_settled =
            user.coming.is_empty() && user.polls[0] >= POLLS && (is_still || now >= user.acted_at + RESTLESS);
        if self.is_evaluating && now > self.screen.drawn_at.max(user.acted_at) + STUCK {
            return Err(Stop::Fail(format!("the evaluation has waited {} simulated seconds for a user", STUCK / 1000)));
        }
        Ok(has_settled && self.window.is_none() && !self.is_evaluating)
    }

    /// The cycles to skip after a request for input.
    pub fn pause(&self) -> u64 {
        let rest = self.cycles_per_millisecond - self.cycles % self.cycles_per_millisecond;
        if self.user.repeats >= BUSY_POLLS { rest } else { 0 }
    }

    /// Takes in what is due: the timer, and the input.
    pub fn look(&mut self) -> Fallible<()> {
        let now = self.now();
        if self.timer.take_if(|due| *due <= now).is_some() {
            self.signal(Signal::Special(special::TIMER_SEMAPHORE));
        }
        if self.looked_at.replace(now) == Some(now) {
            return Ok(());
        }
        let since_first = self.user.first_poll.map(|first| now - first);
        if let Some(window) = &mut self.window {
            match Duration::from_millis(now).checked_sub(self.pace.elapsed()) {
                Some(ahead) => std::thread::sleep(ahead.min(Duration::from_millis(TICK))),
                None => self.pace = Instant::now() - Duration::from_millis(now),
            }
            self.user.coming.extend(window.inputs().map_err(lost)?.into_iter().map(|input| (0, input)));
        } else if now > self.user.last_poll + DEAF && !self.is_evaluating {
            return Err(Stop::Fail(format!("the image has not asked for input in {} simulated seconds", DEAF / 1000)));
        }
        loop {
            let Some(input) = self.user.take_due(since_first) else { return Ok(()) };
            self.note(&(since_first.unwrap_or(0), input))?;
            self.deliver(input)?;
        }
    }

    fn deliver(&mut self, input: Input) -> Fallible<()> {
        let (now, user) = (self.now(), &mut self.user);
        (user.acted_at, user.polls, user.has_rested) = (now, [0; 2], false);
        let (time, before) = ((now & CLOCK_MASK) as i32, user.events.len());
        let key = |key: Key, state| [2, time, code(key) & 255, state, key.modifiers.into(), key.character as i32, 0, 1];
        match input {
            Input::Mouse(mouse @ Mouse { x, y, buttons, modifiers }) => {
                user.mouse = mouse;
                user.events.push_back([1, time, x.into(), y.into(), buttons.into(), modifiers.into(), 0, 1]);
            }
            Input::Press(pressed) if code(pressed) == user.interrupt_key => {
                self.signal(Signal::Special(special::INTERRUPT_SEMAPHORE))
            }
            Input::Press(pressed) => {
                user.events.extend([key(pressed, 1), key(pressed, 0)]);
                user.keys.push_back(code(pressed));
            }
            Input::Release(released) => user.events.push_back(key(released, 2)),
            Input::Resize(width, height) => self.screen.size = (width, height),
            Input::Close if !user.reads_events || user.closed_at.is_some_and(|then| now < then + INSISTENT) => {
                return Err(Stop::Exit(0));
            }
            Input::Close => {
                user.closed_at = Some(now);
                user.events.push_back([5, time, 2, 0, 0, 0, 0, 1]);
            }
            Input::Wait => {}
        }
        if let Some(index) = self.user.semaphore.filter(|_| self.user.events.len() > before) {
            self.signal(Signal::External(index));
        }
        // An image reads only one of the two.
        self.user.events.drain(..self.user.events.len().saturating_sub(MAX_QUEUED));
        self.user.keys.drain(..self.user.keys.len().saturating_sub(MAX_QUEUED));
        Ok(())
    }
}

/// The millisecond clock wraps round, and stays a small integer.
pub const CLOCK_MASK: u64 = (1 << 29) - 1;

/// A key's modifiers, above its character in Latin-1.
fn code(key: Key) -> i32 {
    i32::from(key.modifiers) << 8 | i32::from(u8::try_from(key.character).unwrap_or(b'?'))
}

pub fn show(window: &mut Window, picture: crate::picture::Picture) -> Fallible<()> {
    window.show(picture).map_err(lost)
}
