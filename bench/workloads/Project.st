"Steps and draws ten frames of one of Scratch's own projects. Its scripts must still run, with no error, and a sprite move."
| frame stage places before |
frame := (Smalltalk at: #ScratchFrameMorph) someInstance.
frame openScratchProjectNamed: FileDirectory default pathName, '/Projects/Animation/6 Aquarium.sb'.
frame shoutGo.
stage := frame workPane.
places := [stage submorphs collect: [:each | each position]].
[:size |
    before := places value.
    10 * size timesRepeat: [stage stepProcesses. stage world displayWorld].
    stage processesToRun size > 0 and: [(stage processesToRun detect: [:each | each errorFlag] ifNone: [nil]) isNil
        and: [places value ~= before]]]
