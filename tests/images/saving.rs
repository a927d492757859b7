//! Snapshots, and where an image may write.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::{Folder, IMAGE};

#[test]
fn a_snapshot_opens_again_with_its_objects_blocks_and_processes() {
    let folder = Folder::new();
    let save = "| count gate | count := 0. gate := Semaphore new.
        [[true] whileTrue: [gate wait. count := count + 10]] forkAt: 5.
        Smalltalk at: #Kept put: (Array with: gate with: [count := count + 1] with: 0.1 with: (IdentitySet with: gate)).
        (Smalltalk snapshot: true andQuit: false) ifTrue: [#resumed] ifFalse: [#saved]";
    folder.eval("", save).answers("#saved");
    let check =
        "Kept first signal. Array with: (Kept at: 2) value with: (Kept at: 3) with: (Kept last includes: Kept first)";
    folder.eval("", check).answers("(11 0.1 true)");
    assert_eq!(
        folder
            .0
            .path()
            .read_dir()
            .unwrap()
            .filter(|it| it.as_ref().unwrap().file_name().to_string_lossy().starts_with(".tmp"))
            .count(),
        0
    );
}

#[test]
fn a_snapshot_that_cannot_be_written_leaves_the_old_file() {
    let folder = Folder::new();
    fs::set_permissions(folder.at(IMAGE), fs::Permissions::from_mode(0o444)).unwrap();
    let before = fs::read(folder.at(IMAGE)).unwrap();
    folder.eval("", "Smalltalk snapshotPrimitive").fails_with(1, "a primitive has failed");
    assert!(fs::read(folder.at(IMAGE)).unwrap() == before);
}

#[test]
fn an_image_writes_only_where_it_is_allowed() {
    let (folder, outside, allowed) = (Folder::new(), tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    fs::write(outside.path().join("old"), "kept").unwrap();
    for (link, to) in [("door", ""), ("alias", "old"), ("dangling", "new")] {
        symlink(outside.path().join(to), folder.at(link)).unwrap();
    }
    let (away, name) = (outside.path().display(), outside.path().file_name().unwrap().display());
    let text = format!(
        "| disk opened | disk := FileDirectory default.
        opened := #('{away}/new' '{away}/old' '../{name}/new' 'door/new' 'alias' 'dangling' 'mine' '{}/new')
            collect: [:path | (StandardFileStream new primOpen: path writable: true) notNil].
        disk primDeleteFileNamed: '{away}/old'; primDeleteFileNamed: 'door/old'.
        disk primRename: '{away}/old' to: 'stolen'; primRename: 'mine' to: '{away}/new'.
        [disk primCreateDirectory: '{away}/new'] ifError: [:text :culprit | nil].
        [Smalltalk imageName: '{away}/old'; snapshotPrimitive] ifError: [:text :culprit | nil].
        opened copyWith: (FileStream readOnlyFileNamed: '{away}/old') contentsOfEntireFile",
        allowed.path().display()
    );
    let ran = folder.eval(&format!("--allow-write {}", allowed.path().display()), &text);
    ran.answers("(false false false false false false true true 'kept')");
    assert!(ran.errors.contains("not allowed to write") && outside.path().read_dir().unwrap().count() == 1, "{ran:?}");
}
