"Runs each line of programs.txt, and writes a digest of all that it did into answers.txt. A line has methods, each after the
 digit of its class. The first 15 are compiled at once, and the others one by one while the program runs."
| lf base out |
Utilities classPool at: #AuthorInitials put: 'pm'.
lf := Character value: 10.
base := Object subclass: #Drawn instanceVariableNames: 'a b thing row'
    classVariableNames: 'Digest Ticks Turn Peers Pending Mine Theirs' poolDictionaries: '' category: 'Tests'.
#(  'start a := 3. b := -7. row := Array new: 4 withAll: 1. ^self'
    'note: x | n | n := x isInteger ifTrue: [x] ifFalse: [x isFloat ifTrue: [(x basicAt: 1) + (x basicAt: 2)] ifFalse: [
        x class name size + (x class isVariable & (x isKindOf: Collection) ifTrue: [x size] ifFalse: [0])]].
        Digest := Digest * 31 + (n \\ 65521) \\ 1000003. ^x'
    'tame: x ^x abs < 1000000000000 ifTrue: [x] ifFalse: [x sign]'
    'peer: n ^Peers at: n \\ (Turn // 60 + 1 min: 3) + 1'
    'depth | n context | n := 0. context := thisContext.
        [context method == (Drawn compiledMethodAt: #turn:)] whileFalse: [n := n + 1. context := context sender]. ^n'
    'pass | mine | mine := Mine. Mine := Theirs. Theirs := mine. Mine signal. mine wait'
    'define: text | class node | class := (Peers at: text first digitValue) class.
        node := Parser new parse: (ReadStream on: text allButFirst) class: class noPattern: false context: nil notifying: nil ifFail: [nil].
        class addSelector: node selector withMethod: (node generate: #(0 0 0 0))'
    'tick Ticks := Ticks + 1. Ticks \\ 17 = 0 ifTrue: [self pass]. Ticks \\ 211 = 0 ifTrue: [Smalltalk garbageCollectMost].
        (Ticks \\ 101 = 0 and: [Pending size > 0]) ifTrue: [self define: Pending removeFirst]'
    'turn: n | x | self tick. x := n < 150 ifTrue: [n] ifFalse: [n \\ 7 = 0 ifTrue: [n * 0.25] ifFalse: [n \\ 3 * 536870911 + n]].
        self note: ((self peer: n) m4: x)'
    'run: line | first other | Digest := Ticks := Turn := 0. Mine := Semaphore new. Theirs := Semaphore new.
        first := self class: 1 under: Drawn.
        Peers := Array with: first new start with: (self class: 2 under: first) new start with: (self class: 3 under: Drawn) new start.
        Pending := (line findTokens: ''!'') asOrderedCollection. 15 timesRepeat: [self define: Pending removeFirst].
        other := Drawn new follow: Theirs.
        1 to: 300 do: [:n | Turn := n. self turn: n]. other terminate.
        ^Digest printString, '' after '', Ticks printString'
    'follow: semaphore ^[semaphore wait. [true] whileTrue: [self turn: Turn]] newProcess resume; yourself'
    'class: n under: above ^above subclass: (''Drawn'', Drawn allSubclasses size printString) asSymbol
        instanceVariableNames: '''' classVariableNames: '''' poolDictionaries: '''' category: ''Tests'''
) do: [:source | base compile: source notifying: nil].
out := FileStream newFileNamed: 'answers.txt'.
((FileStream readOnlyFileNamed: 'programs.txt') contentsOfEntireFile findTokens: (String with: lf)) do: [:line |
    out nextPutAll: (base new run: line); nextPut: lf; position: out position].
out close
