"Clears the display and draws all of it again. A sample of its words must be as it was."
| redraw sample expected |
redraw := [
    Display fillBlack.
    ((Smalltalk at: #World ifAbsent: [nil]) isNil) ifTrue: [(Smalltalk at: #ScheduledControllers) restore]
        ifFalse: [(Smalltalk at: #World) fullRepaintNeeded; displayWorld]].
sample := [(1 to: Display bits size by: 499) collect: [:i | Display bits at: i]].
redraw value.
expected := sample value.
[:size | size timesRepeat: redraw. expected asSet size > 1 and: [sample value = expected]]
