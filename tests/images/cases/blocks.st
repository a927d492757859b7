[] value
=> nil
[:x :y | x - y] value: 5 value: 3
=> 2
[:p :q :r :s | p + q + r + s] value: 1 value: 2 value: 3 value: 4
=> 10
[:p :q :r :s :t :u | u - p] valueWithArguments: #(1 2 3 4 5 6)
=> 5
[:x | x] value
=> error: This block requires 1 arguments.
[3] value: 1
=> error: This block requires 0 arguments.
[:x | x] valueWithArguments: #(1 2)
=> error: This block requires 1 arguments.
[:x :y | x] numArgs
=> 2
| n | n := 0. 1 to: 10 do: [:i | [n := n + i] value]. n
=> 55
((1 to: 3) collect: [:i | [i]]) collect: [:each | each value]
=> (3 3 3)
((1 to: 3) collect: [:i | [i] fixTemps]) collect: [:each | each value]
=> (1 2 3)
| f | f := [:n | n = 0 ifTrue: [0] ifFalse: [f value: n - 1]]. f value: 1
=> error: Attempt to evaluate a block that is already being evaluated.
| f | f := [f value]. f value
=> error: Attempt to evaluate a block that is already being evaluated.
| f | f := [:n | n = 0 ifTrue: [0] ifFalse: [n + (f copy fixTemps value: n - 1)]]. f value: 10
=> error: Attempt to evaluate a block that is already being evaluated.
| f | f := [:x | x * 2]. (f value: 1) + (f value: 2) + (f copy value: 3)
=> 12
#(1 2 3) do: [:x | x = 2 ifTrue: [^x * 10]]. 0
=> 20
#(1 2) do: [:x | #(3 4) do: [:y | x * y = 8 ifTrue: [^x @ y]]]. nil
=> 2@4
self def: 'through: block block value: [^7]. ^8'. a := [:exit | exit value]. (self through: a) + (self through: a)
=> 14
self def: 'counter | n | n := 0. ^[n := n + 1]'. a := self counter. a value. a value. self counter value + a value
=> 4
self def: 'maker: x ^[x]'. a := self maker: 5. Array with: (a home tempAt: 1) with: a home sender with: a home pc
=> (5 nil nil)
self def: 'maker: x ^[x]'. a := self maker: 5. a home tempAt: 1 put: 6. a value
=> 6
| x | x := 1. [x := 2] value. x
=> 2
| x | x := 1. a := [x]. x := 5. a value
=> 5
[thisContext] value class
=> BlockContext
[thisContext sender] value == thisContext
=> true
[thisContext home] value == thisContext
=> true
[] home == thisContext
=> true
[] receiver == self
=> true
[] method == thisContext method
=> true
a := [3]. a value. Array with: a sender with: a pc
=> (nil nil)
a := [3]. a pc = (a instVarAt: 5)
=> true
[^3] hasMethodReturn
=> true
| n | n := 0. a := [n < 5]. a whileTrue: [n := n + 1]. n
=> 5
| n | n := 0. [n := n + 1. n < 100000] whileTrue. n
=> 100000
[1 / 0] ifError: [:text :culprit | culprit]
=> 1
[[nil foo] ifError: [:text :culprit | 1 / 0]] ifError: [:text :culprit | text]
=> 'division by 0'
3 ifTrue: [1] ifFalse: [2]
=> error: NonBoolean receiver--proceed for truth.
nil ifFalse: [1]
=> error: NonBoolean receiver--proceed for truth.
self def: 'mustBeBoolean a := #asked. ^true'. self ifTrue: [b := 1]. Array with: a with: b
=> (#asked 1)
self def: 'mustBeBoolean a := a + 1. ^true'. a := 0. 1 to: 5 do: [:i | self ifFalse: [a := a + 10]]. a
=> 55
self def: 'mustBeBoolean ^false'. [self ifTrue: [1] ifFalse: [2]] value
=> 1
BlockContext compile: 'cannotReturn: x ^self error: ''cannot return '', x printString' notifying: nil. self def:
    'escaper ^[^3]'. self escaper value
=> error: cannot return 3
self def: 'escaper ^[:x | ^x]'. a := self escaper. #(1 2) collect: [:i | [a value: i] ifError: [:text :culprit |
    text]]
=> ('cannot return 1' 'cannot return 2')
a := [^1]. [b := [a value] ifError: [:text :culprit | text]] forkAt: Processor activePriority + 1. b
=> 'cannot return 1'
nil foo
=> error: Message not understood: foo
3 zork: 4 with: 5
=> error: Message not understood: zork:with:
a := self class: #Catcher under: Object with: ''. a compile: 'doesNotUnderstand: m ^m' notifying: nil. a new foo: 1
    bar: 2
=> a Message with selector: #foo:bar: and arguments: (1 2)
(Smalltalk at: #Catcher) new unary arguments
=> ()
((Smalltalk at: #Catcher) new perform: #with:with: with: 3 with: 4) arguments
=> (3 4)
((Smalltalk at: #Catcher) new + 3) selector
=> #+
((Smalltalk at: #Catcher) new a: 1 b: 2 c: 3 d: 4 e: 5 f: 6 g: 7 h: 8 i: 9) arguments
=> (1 2 3 4 5 6 7 8 9)
a := Smalltalk at: #Catcher. a compile: 'up ^super nowhere' notifying: nil. a new up
=> error: Message not understood: nowhere
(Smalltalk at: #Catcher) new foo instVarAt: 3
=> Catcher
3 caseOf: {[1] -> ['one']. [3] -> ['three']}
=> 'three'
5 caseOf: {[1] -> ['one']} otherwise: ['other']
=> 'other'
{1 + 1. 'x'. {3}}
=> (2 'x' (3))
