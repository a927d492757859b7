"Runs each line of cases.txt as one method, Turns times, and writes a line of answers.txt for it."
| lf out probe method answers |
Utilities classPool at: #AuthorInitials put: 'pm'.
lf := Character value: 10.
probe := Object subclass: #Probe instanceVariableNames: 'a b' classVariableNames: '' poolDictionaries: '' category: 'Tests'.
probe compile: 'def: source ^self class compile: source notifying: nil' notifying: nil.
probe compile: 'class: name under: above with: fields
    ^above subclass: name instanceVariableNames: fields classVariableNames: '''' poolDictionaries: '''' category: ''Tests'''
    notifying: nil.
probe compile: 'sum: words | sum | sum := 0.
    1 to: words size do: [:i | sum := sum * 31 + (words at: i) \\ 1000003]. ^sum' notifying: nil.
probe compile: 'pick: limit a := a * 1103 + 12347 \\ 65521. ^a \\ limit' notifying: nil.
probe compile: 'noise: words
    1 to: words size do: [:i | words at: i put: ((self pick: 4) = 0 ifTrue: [0] ifFalse:
        [(self pick: 65521) * 65536 + (self pick: 65521) bitOr: ((self pick: 3) = 0 ifTrue: [16rFF000000] ifFalse: [0])])].
    ^words' notifying: nil.
probe compile: 'form: depth | form |
    form := Form extent: (self pick: 40) + 1 @ ((self pick: 6) + 1) depth: depth. self noise: form bits. ^form' notifying: nil.
out := FileStream newFileNamed: 'answers.txt'.
((FileStream readOnlyFileNamed: 'cases.txt') contentsOfEntireFile findTokens: (String with: lf)) do: [:line |
    method := Parser new parse: (ReadStream on: line) class: probe noPattern: true context: nil notifying: nil ifFail: [nil].
    probe addSelector: #case withMethod: (method generate: #(0 0 0 0)).
    answers := (1 to: (Smalltalk at: #Turns ifAbsent: [1])) collect: [:turn | [probe new case printString] ifError: [:text :culprit | 'error: ', text]].
    out nextPutAll: (answers asSet size = 1 ifTrue: [answers first] ifFalse: [answers printString]); nextPut: lf; position: out position].
out close
