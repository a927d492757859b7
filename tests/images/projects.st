"Opens each project that projects.txt names, runs it for two seconds, and writes a line of answers.txt with its errors."
| lf out frame errors end |
lf := Character value: 10.
frame := ScratchFrameMorph someInstance.
Smalltalk at: #Errors put: (errors := Set new).
Utilities classPool at: #AuthorInitials put: 'pm'.
"Scratch hides the errors of scripts, and shows others in a dialog."
Object compile: 'error: text
    Errors add: text. ^(Processor activeProcess errorHandler ifNil: [^self halt: text]) value: text value: self' notifying: nil.
Object compile: 'inform: text withDetails: details Errors add: text, details' notifying: nil.
out := FileStream newFileNamed: 'answers.txt'.
((FileStream readOnlyFileNamed: 'projects.txt') contentsOfEntireFile findTokens: (String with: lf)) do: [:name |
    Smalltalk at: #Errors put: (errors := Set new).
    frame openScratchProjectNamed: name; shoutGo.
    end := Time millisecondClockValue + 2000.
    [Time millisecondClockValue < end] whileTrue: [World doOneCycle].
    frame stopAll.
    out print: frame workPane sprites size.
    errors asSortedCollection do: [:each | out tab; nextPutAll: each].
    out nextPut: lf; position: out position].
out close
