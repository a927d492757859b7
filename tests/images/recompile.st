"Compiles every method from its decompiled text, installs it, and goes on. The decompiler misprints a few, which stay."
| count sum node method |
Utilities classPool at: #AuthorInitials put: 'pm'.
Parser compile: 'notify: text at: place ^self fail' notifying: nil.
count := sum := 0.
Smalltalk allBehaviorsDo: [:class | class selectors do: [:selector |
    node := [Parser new parse: (ReadStream on: (class decompile: selector) decompileString) class: class noPattern: false
        context: nil notifying: nil ifFail: [nil]] ifError: [:text :culprit | nil].
    node ifNotNil: [
        class addSelector: selector withMethod: (method := node generate: #(0 0 0 0)).
        count := count + 1.
        method initialPC to: method size do: [:index | sum := sum + (method at: index)]]]].
Smalltalk garbageCollect.
World fullRepaintNeeded; doOneCycle.
(FileStream newFileNamed: 'answers.txt') print: count; space; print: sum; space; print: (Compiler evaluate: '20 factorial'); close
