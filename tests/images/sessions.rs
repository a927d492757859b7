//! The mouse and the keyboard: replayed, and through a window.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    self, ClientMessageEvent, ConfigureWindowAux, ConnectionExt as _, EventMask, ImageFormat,
};
use x11rb::protocol::xtest::ConnectionExt as _;

use crate::{Folder, IMAGE};

const CAT: &str = "ScratchFrameMorph someInstance workPane sprites first";
/// Each a place and the buttons: drags the block "move 10 steps" to the scripts, and clicks it there.
#[rustfmt::skip]
const DRAG_AND_CLICK: [(i16, i16, u8); 9] = [
    (30, 175, 0), (30, 175, 4), (60, 180, 4), (200, 200, 4), (300, 200, 4), (300, 200, 0), (302, 200, 0), (302, 200, 4), (302, 200, 0),
];

/// An input every fifth of a second, once the editor is there.
fn recording(inputs: impl IntoIterator<Item = Value>) -> String {
    let lines =
        inputs.into_iter().zip((3000..).step_by(200)).map(|(input, time)| format!("{}\n", json!([time, input])));
    format!("{}\n{}", json!({"version": 1, "clock": 1_700_000_000, "window": [1024, 767]}), String::from_iter(lines))
}

fn mouse((x, y, buttons): (i16, i16, u8)) -> Value {
    json!({"mouse": {"x": x, "y": y, "buttons": buttons}})
}

/// Also saves the project as `cat`.
pub fn whole_session() -> String {
    let clicks = DRAG_AND_CLICK.into_iter().chain([(162, 18, 0), (162, 18, 4), (162, 18, 0)]).map(mouse);
    let keys =
        "cat\r".chars().flat_map(|character| ["press", "release"].map(|act| json!({act: {"character": character}})));
    recording(clicks.chain(vec![json!("wait"); 10]).chain(keys).chain(vec![json!("wait"); 10]))
}

#[test]
fn a_replayed_session_drags_a_block_runs_it_and_saves_a_project_that_opens_again() {
    let folder = Folder::new();
    folder.write("session.jsonl", format!("\u{feff}{}", whole_session().replace('\n', "\r\n")));
    folder.eval("--replay session.jsonl", &format!("{CAT} xpos")).answers("10.0");
    let text = format!("Array with: {CAT} xpos with: {CAT} blocksBin submorphs first selector");
    let project = folder.at("Scratch Projects/cat.sb");
    crate::Ran::of(folder.command("run").args(["--eval", &text, IMAGE]).arg(project)).answers("(10.0 #forward:)");
}

#[test]
fn an_image_that_polls_sees_each_keys_modifiers_with_the_buttons() {
    let folder = Folder::new();
    let poll = "Utilities classPool at: #AuthorInitials put: 'pm'.
        Object compile: 'buttons <primitive: 107>' notifying: nil; compile: 'typed <primitive: 108>' notifying: nil.
        (Smalltalk snapshotPrimitive) ifTrue: [
            Smalltalk at: #Seen put: ((1 to: 2) collect: [:key | [nil typed isNil] whileTrue. nil buttons]).
            Smalltalk processStartUpList]";
    assert_eq!(folder.eval("", poll).status, Some(0));
    let keys = [8, 1].map(|modifiers| json!({"press": {"character": "d", "modifiers": modifiers}}));
    folder.write("keys.jsonl", recording(keys));
    folder.eval("--replay keys.jsonl", "Smalltalk at: #Seen").answers("(64 8)");
}

#[test]
fn the_interrupt_key_breaks_into_an_endless_loop() {
    let folder = Folder::new();
    let hang = "Smalltalk at: #Keys put: Semaphore new; at: #Loop put: nil.
        (Smalltalk snapshot: true andQuit: true) ifTrue: [
            Sensor primInterruptSemaphore: (Smalltalk at: #Keys).
            [(Smalltalk at: #Keys) wait. Smalltalk at: #Loop put: #stopped] forkAt: 6.
            [(Smalltalk at: #Loop) isNil] whileTrue]";
    assert_eq!(folder.eval("", hang).status, Some(0));
    folder.write("key.jsonl", recording([json!({"press": {"character": ".", "modifiers": 8}})]));
    folder.eval("--replay key.jsonl", "Loop").answers("#stopped");
}

struct Killed(Child);

impl Drop for Killed {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    while start.elapsed() < Duration::from_secs(120) {
        match look() {
            Some(found) => return found,
            None => std::thread::sleep(Duration::from_millis(50)),
        }
    }
    panic!("gave up waiting for {what}");
}

#[test]
fn a_window_takes_the_mouse_keys_and_a_new_size_and_its_recording_replays() {
    let started = Command::new("Xvfb")
        .args(["-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"])
        .stdout(Stdio::piped())
        .spawn();
    let mut server = match started {
        Ok(server) => Killed(server),
        // Xvfb works only where root has installed it.
        Err(error) => return assert!(std::env::var_os("CI").is_none(), "cannot start Xvfb: {error}"),
    };
    let display = format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
    let ((x, _), folder) = (x11rb::connect(Some(&display)).unwrap(), Folder::new());
    let root = x.setup().roots[0].root;
    let mut picmode =
        Killed(folder.command("run --record session.jsonl Scratch.image").env("DISPLAY", &display).spawn().unwrap());
    let window = wait_for("the window", || x.query_tree(root).unwrap().reply().unwrap().children.first().copied());
    let pixel =
        |at_x, at_y| x.get_image(ImageFormat::Z_PIXMAP, root, at_x, at_y, 1, 1, !0).unwrap().reply().unwrap().data;
    wait_for("the orange cat", || matches!(pixel(770, 218)[..], [0..60, 140..190, 240..=255, _]).then_some(()));
    let fake = |kind, detail, at_x, at_y| {
        let lines = folder.read("session.jsonl").lines().count();
        x.xtest_fake_input(kind, detail, 0, root, at_x, at_y, 0).unwrap().check().unwrap();
        wait_for("the input to be recorded", || (folder.read("session.jsonl").lines().count() > lines).then_some(()));
        std::thread::sleep(Duration::from_millis(300));
    };
    let mut held = 0;
    for (at_x, at_y, buttons) in DRAG_AND_CLICK {
        match std::mem::replace(&mut held, buttons) {
            same if same == buttons => fake(xproto::MOTION_NOTIFY_EVENT, 0, at_x, at_y),
            0 => fake(xproto::BUTTON_PRESS_EVENT, 1, 0, 0),
            _ => fake(xproto::BUTTON_RELEASE_EVENT, 1, 0, 0),
        }
    }
    wait_for("the blue block", || matches!(pixel(286, 196)[..], [190..=255, _, 0..120, _]).then_some(()));
    // The key with this code is Q.
    [xproto::KEY_PRESS_EVENT, xproto::KEY_RELEASE_EVENT].into_iter().for_each(|kind| fake(kind, 24, 0, 0));
    x.configure_window(window, &ConfigureWindowAux::new().width(1200).height(800)).unwrap().check().unwrap();
    wait_for("a wider editor", || (pixel(1150, 790)[..3] != [255; 3] && pixel(1150, 790)[..3] != [0; 3]).then_some(()));
    let atom = |name: &str| x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let close = ClientMessageEvent::new(32, window, atom("WM_PROTOCOLS"), [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0]);
    (0..2).for_each(|_| _ = x.send_event(false, window, EventMask::NO_EVENT, close).unwrap().check());
    assert!(wait_for("the end", || picmode.0.try_wait().unwrap()).success());

    let session = folder.read("session.jsonl");
    assert!(session.contains(r#"{"press":{"character":"q""#), "{session}");
    folder.write("open.jsonl", String::from_iter(session.split_inclusive('\n').filter(|line| !line.contains("close"))));
    let text = format!("Array with: Display extent with: {CAT} blocksBin submorphs size");
    folder.eval("--replay open.jsonl", &text).answers("(1200@800 1)");
}
