//! `run` and `bench` on an image.

use serde_json::Value;

use crate::{Folder, IMAGE};

#[test]
fn a_run_prints_the_answer_draws_the_editor_and_reports_in_the_images_own_names() {
    let folder = Folder::new();
    let ran = folder.eval("--screenshot s.png --stats stats.json --sites sites.json --profile=profile", "-3 + 10");
    ran.answers("7");
    assert!(ran.errors.contains("on the model") && ran.errors.contains("host calls for primitives: "), "{ran:?}");
    let mut reader =
        png::Decoder::new(std::io::Cursor::new(std::fs::read(folder.at("s.png")).unwrap())).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    let pixel = |x: usize, y: usize| &bytes[3 * (y * frame.width as usize + x)..][..3];
    assert_eq!((frame.width, frame.height, pixel(600, 100)), (1024, 767, &[255; 3][..]), "the stage is white");
    assert!(matches!(pixel(770, 218), [240..=255, 140..190, 0..60]), "the cat is orange, not {:?}", pixel(770, 218));
    let json = |name| serde_json::from_str::<Value>(&folder.read(name)).unwrap();
    assert!(json("stats.json")["host_work"]["graphics"]["calls"].as_u64() > Some(1000));
    let is_known = |site: &Value| {
        site["method"] == "PasteUpMorph>>doOneCycle"
            && site["selector"] == "doOneCycleNow"
            && site["receivers"][0] == "PasteUpMorph"
    };
    assert!(json("sites.json")["sites"].as_array().unwrap().iter().any(is_known));
    assert!(folder.read("profile/profile.txt").contains("SystemDictionary>>snapshot:andQuit:"));
}

#[test]
fn an_error_in_the_text_gives_a_backtrace_and_status_1() {
    let folder = Folder::new();
    let ran = folder.eval("", "#(1) do: [:each | each foo]");
    ran.fails_with(1, "Message not understood: foo");
    assert!(ran.output.is_empty() && ran.errors.contains("at a block in UndefinedObject>>DoIt"), "{ran:?}");
    folder.eval("", "3 +").fails_with(1, "Argument expected");
}

#[test]
fn endless_recursion_and_a_full_heap_raise_the_low_space_signal() {
    let folder = Folder::new();
    let recursion = "Utilities setAuthorInitials: 'pm'. Object compile: 'deep ^self deep + 1' notifying: nil. nil deep";
    folder.eval("--heap 16M", recursion).fails_with(1, "Space is low");
    let watched = "| signalled all | signalled := Semaphore new. all := nil.
        Smalltalk primLowSpaceSemaphore: signalled; primSignalAtBytesLeft: 1000000.
        [(signalled instVarAt: 3) = 0] whileTrue: [all := all -> (Array new: 100)].
        Smalltalk garbageCollect between: 900000 and: 1600000";
    folder.eval("--heap 16M", watched).answers("true");
}

#[test]
fn what_cannot_work_is_refused_before_the_start() {
    let folder = Folder::new();
    folder.write("Hello.som", "Hello = ( run = ( ) )");
    folder.write("late.jsonl", "{\"version\":1,\"clock\":0,\"window\":[9,9]}\n[5,\"wait\"]\n[4,\"wait\"]\n");
    for (words, message) in [
        ("--screenshot s.png Hello.som", "only a Squeak image"),
        ("--config small --eval 1 Scratch.image", "need more ram_bytes"),
        ("--screenshot Scratch.image Scratch.image", "is an input"),
        ("--replay late.jsonl Scratch.image", "line 3 goes back in time"),
        ("--allow-write nowhere Scratch.image", "cannot read nowhere"),
        ("Absent.image", "cannot read Absent.image"),
        (IMAGE, "cannot open a window"),
    ] {
        folder.picmode(&format!("run {words}")).fails_with(2, message);
    }
}

#[test]
fn bench_measures_workloads_whose_results_are_right() {
    let folder = Folder::new();
    let ran = folder.picmode("bench Scratch.image --engine model --variant default --warm-up 1 --iterations 1 --only StartUp,Compile --json out.json");
    let results: Value = serde_json::from_str(&folder.read("out.json")).unwrap();
    let instructions = |row: usize| results["measurements"][row]["phases"]["steady"][0]["instructions"].as_u64();
    assert!(ran.status == Some(0) && instructions(0) > instructions(1) && instructions(1) > Some(1_000_000), "{ran:?}");
}

/// This and the next are not among the cases, since Debian's `squeak-vm` crashes on them.
#[test]
fn water_ripples_move_a_pictures_pixels_and_make_no_new_ones() {
    let text = "| source target now before | source := Bitmap newFrom: (1 to: 400). target := source copy.
        now := ByteArray new: 3200. before := now copy.
        5 timesRepeat: [ScratchPlugin primWaterRipples1: source into: target width: 20 dropNum: 10 array1: now array2: before].
        Array with: source = target with: (target reject: [:pixel | pixel between: 1 and: 400]) isEmpty";
    Folder::new().eval("", text).answers("(false true)");
}

#[test]
fn a_picture_survives_as_a_jpeg_and_a_bad_one_is_empty() {
    let text = "(#(16 32) collect: [:depth | | form back |
            form := Form extent: 32 @ 16 depth: depth.
            form fillColor: Color blue; fill: (16 @ 0 extent: 16 @ 16) fillColor: Color yellow.
            back := FastJPEG uncompress: (FastJPEG compress: form quality: 90 progressive: depth = 16) doDithering: depth = 16.
            Array with: back depth with: (back colorAt: 2 @ 2) blue > 0.95 with: (back colorAt: 29 @ 15)])
        copyWith: (FastJPEG uncompress: (ByteArray new: 40 withAll: 7)) extent";
    Folder::new().eval("", text).answers("((16 true Color yellow) (32 true Color yellow) 0@0)");
}
