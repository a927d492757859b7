//! A window of the X Window System.

use std::borrow::Cow;

use x11rb::connection::Connection;
use x11rb::image::{BitsPerPixel, Image, ImageOrder, ScanlinePad};
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ButtonPressEvent, ConnectionExt, CreateGCAux, CreateWindowAux, EventMask, GetKeyboardMappingReply,
    KeyButMask, KeyPressEvent, PropMode, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use crate::input::{COMMAND, CONTROL, Input, Key, LEFT, MAX_EXTENT, MIDDLE, Mouse, RIGHT, SHIFT};
use crate::picture::Picture;

pub type Problem = Box<dyn std::error::Error>;

const DEPTH: u8 = 24;
/// Squeak's characters for the keys that move and delete.
const UP: char = '\u{1e}';
const DOWN: char = '\u{1f}';
#[rustfmt::skip]
const CONTROL_KEYS: [(u32, char); 16] = [
    (0xff08, '\u{8}'), (0xff09, '\t'), (0xff0d, '\r'), (0xff8d, '\r'), (0xff1b, '\u{1b}'), (0xffff, '\u{7f}'),
    (0xff50, '\u{1}'), (0xff57, '\u{4}'), (0xff63, '\u{5}'), (0xff55, '\u{b}'), (0xff56, '\u{c}'), (0xff51, '\u{1c}'),
    (0xff53, '\u{1d}'), (0xff52, UP), (0xff54, DOWN), (0xfe20, '\t'),
];

pub struct Window {
    connection: RustConnection,
    id: u32,
    graphics: u32,
    close: u32,
    size: (u32, u32),
    keys: GetKeyboardMappingReply,
    /// What it shows.
    picture: Option<Picture>,
}

fn keys(connection: &RustConnection) -> Result<GetKeyboardMappingReply, Problem> {
    let setup = connection.setup();
    Ok(connection.get_keyboard_mapping(setup.min_keycode, setup.max_keycode - setup.min_keycode + 1)?.reply()?)
}

fn bits(state: KeyButMask, table: [(KeyButMask, u8); 3]) -> u8 {
    table.into_iter().filter(|(mask, _)| state.contains(*mask)).map(|(_, bit)| bit).sum()
}

fn modifiers(state: KeyButMask) -> u8 {
    bits(state, [(KeyButMask::SHIFT, SHIFT), (KeyButMask::CONTROL, CONTROL), (KeyButMask::MOD1, COMMAND)])
}

fn mouse(x: i16, y: i16, state: KeyButMask) -> Mouse {
    let buttons =
        bits(state, [(KeyButMask::BUTTON1, LEFT), (KeyButMask::BUTTON2, MIDDLE), (KeyButMask::BUTTON3, RIGHT)]);
    Mouse { x, y, buttons, modifiers: modifiers(state) }
}

/// The wheel types Ctrl with an arrow, as images expect.
fn button(event: &ButtonPressEvent, is_down: bool) -> Option<Input> {
    let before = mouse(event.event_x, event.event_y, event.state);
    match event.detail {
        number @ 1..=3 => Some(Input::Mouse(Mouse {
            buttons: before.buttons ^ [LEFT, MIDDLE, RIGHT][usize::from(number - 1)],
            ..before
        })),
        number @ (4 | 5) => {
            let key = Key { character: if number == 4 { UP } else { DOWN }, modifiers: CONTROL };
            Some(if is_down { Input::Press(key) } else { Input::Release(key) })
        }
        _ => None,
    }
}

impl Window {
    pub fn open(title: &str, size: (u32, u32)) -> Result<Window, Problem> {
        let (connection, screen) = x11rb::connect(None)?;
        let (screen, id, graphics) =
            (&connection.setup().roots[screen], connection.generate_id()?, connection.generate_id()?);
        if screen.root_depth != DEPTH {
            return Err(format!("the screen has {} bits a pixel, and not {DEPTH}", screen.root_depth).into());
        }
        let pointer = EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE | EventMask::POINTER_MOTION;
        let events =
            pointer | EventMask::KEY_PRESS | EventMask::KEY_RELEASE | EventMask::EXPOSURE | EventMask::STRUCTURE_NOTIFY;
        let attributes = CreateWindowAux::new().event_mask(events).background_pixel(screen.white_pixel);
        let (width, height) = (size.0 as u16, size.1 as u16);
        connection.create_window(
            DEPTH,
            id,
            screen.root,
            0,
            0,
            width,
            height,
            0,
            WindowClass::INPUT_OUTPUT,
            0,
            &attributes,
        )?;
        connection.create_gc(graphics, id, &CreateGCAux::new())?;
        let atom = |name: &str| Ok::<_, Problem>(connection.intern_atom(false, name.as_bytes())?.reply()?.atom);
        let close = atom("WM_DELETE_WINDOW")?;
        connection.change_property32(PropMode::REPLACE, id, atom("WM_PROTOCOLS")?, AtomEnum::ATOM, &[close])?;
        for (property, kind) in
            [(AtomEnum::WM_NAME.into(), AtomEnum::STRING.into()), (atom("_NET_WM_NAME")?, atom("UTF8_STRING")?)]
        {
            connection.change_property8::<u32, u32>(PropMode::REPLACE, id, property, kind, title.as_bytes())?;
        }
        connection.map_window(id)?;
        Ok(Window { keys: keys(&connection)?, connection, id, graphics, close, size, picture: None })
    }

    pub fn show(&mut self, picture: Picture) -> Result<(), Problem> {
        self.picture = Some(picture);
        self.paint()
    }

    fn paint(&self) -> Result<(), Problem> {
        let Some(Picture { width, height, pixels }) = &self.picture else { return Ok(()) };
        let bytes = Cow::Owned(pixels.iter().flat_map(|pixel| pixel.to_le_bytes()).collect());
        let (width, height) = (u16::try_from(*width)?, u16::try_from(*height)?);
        let image =
            Image::new(width, height, ScanlinePad::Pad32, DEPTH, BitsPerPixel::B32, ImageOrder::LsbFirst, bytes)?;
        image.native(self.connection.setup())?.put(&self.connection, self.id, self.graphics, 0, 0)?;
        Ok(self.connection.flush()?)
    }

    /// What the user has done since this was last asked.
    pub fn inputs(&mut self) -> Result<Vec<Input>, Problem> {
        let mut inputs = Vec::new();
        while let Some(event) = self.connection.poll_for_event()? {
            match event {
                Event::MotionNotify(event) => {
                    inputs.push(Input::Mouse(mouse(event.event_x, event.event_y, event.state)))
                }
                Event::ButtonPress(event) => inputs.extend(button(&event, true)),
                Event::ButtonRelease(event) => inputs.extend(button(&event, false)),
                Event::KeyPress(event) => inputs.extend(self.key(&event).map(Input::Press)),
                Event::KeyRelease(event) => inputs.extend(self.key(&event).map(Input::Release)),
                Event::ConfigureNotify(event) => {
                    let [width, height] = [event.width, event.height].map(|it| u32::from(it).clamp(1, MAX_EXTENT));
                    let is_new = std::mem::replace(&mut self.size, (width, height)) != self.size;
                    inputs.extend(is_new.then_some(Input::Resize(width, height)));
                }
                Event::ClientMessage(event) if event.data.as_data32()[0] == self.close => inputs.push(Input::Close),
                Event::DestroyNotify(_) => return Err("it has been destroyed".into()),
                Event::MappingNotify(_) => self.keys = keys(&self.connection)?,
                Event::Expose(event) if event.count == 0 => self.paint()?,
                _ => {}
            }
        }
        Ok(inputs)
    }

    fn key(&self, event: &KeyPressEvent) -> Option<Key> {
        let row = usize::from(event.detail.checked_sub(self.connection.setup().min_keycode)?);
        let symbols = self.keys.keysyms.chunks(self.keys.keysyms_per_keycode.max(1).into()).nth(row)?;
        let has = |mask| event.state.contains(mask);
        let is_on_keypad = symbols.get(1).is_some_and(|symbol| (0xffaa..=0xffb9).contains(symbol));
        let is_shifted = has(KeyButMask::SHIFT) != (is_on_keypad && has(KeyButMask::MOD2));
        // AltGr chooses the fifth and sixth.
        let column = 4 * usize::from(has(KeyButMask::MOD5)) + usize::from(is_shifted);
        let symbol = symbols.get(column).filter(|symbol| **symbol != 0).or(symbols.first())?;
        let character = match *symbol {
            symbol @ (0x20..0x100 | 0x100_0100..0x111_0000) => char::from_u32(symbol & 0xff_ffff)?,
            symbol @ 0xffaa..=0xffb9 => char::from_u32(symbol - 0xff80)?,
            symbol => CONTROL_KEYS.iter().find(|(known, _)| *known == symbol)?.1,
        };
        let character = if has(KeyButMask::LOCK) { character.to_uppercase().next()? } else { character };
        Some(Key { character, modifiers: modifiers(event.state) })
    }
}
