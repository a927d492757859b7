//! What the user does, and the files that record it.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
/// The largest width and height of a display.
pub const MAX_EXTENT: u32 = 8192;

/// The bits of `buttons`.
pub const LEFT: u8 = 4;
pub const RIGHT: u8 = 2;
pub const MIDDLE: u8 = 1;
/// The bits of `modifiers`.
pub const SHIFT: u8 = 1;
pub const CONTROL: u8 = 2;
pub const COMMAND: u8 = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mouse {
    pub x: i16,
    pub y: i16,
    #[serde(default)]
    pub buttons: u8,
    #[serde(default)]
    pub modifiers: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Key {
    pub character: char,
    #[serde(default)]
    pub modifiers: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Input {
    Mouse(Mouse),
    /// A key goes down, and types its character.
    Press(Key),
    Release(Key),
    Resize(u32, u32),
    /// The window is asked to close.
    Close,
    /// Nothing happens, but a replay lasts until then.
    Wait,
}

/// The milliseconds since the image first asked for input, and what happens then.
pub type Timed = (u64, Input);

/// What else decides a session.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heading {
    pub version: u32,
    /// At the start, in seconds since 1970.
    pub clock: u32,
    pub window: (u32, u32),
}

impl Heading {
    pub fn new(clock: u32, window: (u32, u32)) -> Heading {
        Heading { version: VERSION, clock, window }
    }
}

/// A session's input. Its file has a line of JSON for the heading, and one for each input.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    pub(crate) heading: Heading,
    pub(crate) inputs: Vec<Timed>,
}

impl Recording {
    /// The error names the line.
    pub fn parse(text: &str) -> Result<Recording, String> {
        let mut lines =
            (1..).zip(text.trim_start_matches('\u{feff}').lines()).filter(|(_, line)| !line.trim().is_empty());
        let fits = |width, height| [width, height].iter().all(|it| (1..=MAX_EXTENT).contains(it));
        let too_large = |number| format!("line {number}: a window is 1 to {MAX_EXTENT} pixels wide and high");
        let (number, first) = lines.next().ok_or("it is empty")?;
        let heading: Heading =
            serde_json::from_str(first).map_err(|error| format!("line {number} is no heading: {error}"))?;
        if heading.version != VERSION {
            return Err(format!("it has version {}, and this picmode reads version {VERSION}", heading.version));
        } else if !fits(heading.window.0, heading.window.1) {
            return Err(too_large(number));
        }
        let mut inputs = Vec::<Timed>::new();
        for (number, line) in lines {
            match serde_json::from_str(line).map_err(|error| format!("line {number} is no input: {error}"))? {
                (_, Input::Resize(width, height)) if !fits(width, height) => return Err(too_large(number)),
                (time, _) if inputs.last().is_some_and(|last| time < last.0) => {
                    return Err(format!("line {number} goes back in time"));
                }
                timed => inputs.push(timed),
            }
        }
        Ok(Recording { heading, inputs })
    }
}

/// Each line goes out whole, so a run that is killed leaves a file that replays.
pub fn write_line(out: &mut dyn Write, line: &impl Serialize) -> io::Result<()> {
    out.write_all(format!("{}\n", serde_json::to_string(line)?).as_bytes())
}
