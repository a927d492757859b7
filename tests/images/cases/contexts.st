thisContext class
=> MethodContext
thisContext == thisContext
=> true
thisContext receiver == self
=> true
thisContext selector
=> #case
thisContext method == (Probe compiledMethodAt: #case)
=> true
thisContext sender class
=> BlockContext
self def: 'where ^thisContext sender pc'. self where - thisContext method initialPC
=> 6
| x y | x := 3. y := 4. self def: 'height ^thisContext sender stackPtr'. Array with: (thisContext tempAt: 2) with:
    self height
=> (4 4)
| x | x := 3. thisContext tempAt: 1 put: 9. x
=> 9
| x | x := 3. a := [x]. thisContext tempAt: 1 put: 9. a value
=> 9
| x | x := 3. thisContext size
=> 1
thisContext at: 30
=> error: subscript is out of bounds: 30
self def: 'caller ^thisContext sender'. self caller == thisContext
=> true
self def: 'peek ^thisContext sender tempAt: 2'. self def: 'hold: x | y | y := x * 2. ^self peek'. self hold: 21
=> 42
self def: 'poke thisContext sender tempAt: 1 put: 100'. self def: 'poked: x self poke. ^x + 1'. (1 to: 5) collect: [:i
    | self poked: i]
=> (101 101 101 101 101)
self def: 'below ^thisContext sender top'. self def: 'pending ^7 + self below'. self pending
=> 14
self def: 'swap thisContext sender pop; push: 50. ^1'. self def: 'swapped ^7 + self swap'. self swapped
=> 51
self def: 'gone: x | y | y := x. a := thisContext. y := 8'. self gone: 1. Array with: a sender with: a pc with: (a
    tempAt: 2)
=> (nil nil 8)
self def: 'depth: n ^n = 0 ifTrue: [thisContext stack size] ifFalse: [self depth: n - 1]'. (self depth: 30) - (self
    depth: 0)
=> 30
self def: 'names ^(thisContext stackOfSize: 4) collect: [:each | each printString]'. (#(1) collect: [:x | self names])
    first asArray
=> ('Probe>>names' '[] in Probe>>case' 'Array(SequenceableCollection)>>collect:' 'Probe>>case')
self def: 'skip thisContext swapSender: thisContext sender sender. ^1'. self def: 'skipped self skip. ^2'. self
    skipped
=> 1
self def: 'deep: n ^n = 0 ifTrue: [0] ifFalse: [1 + (self deep: n - 1)]'. self deep: 100000
=> 100000
self def: 'deep: n exit: block n = 0 ifTrue: [block value]. ^self deep: n - 1 exit: block'. self deep: 50000 exit:
    [^#out]
=> #out
self def: 'other thisContext sender receiver: (Probe new instVarAt: 1 put: 77; yourself)'. self def: 'mine self other.
    ^a'. self mine
=> 77
| c | c := thisContext copy. Array with: c == thisContext with: c sender == thisContext sender with: c receiver ==
    self
=> (false true true)
ContextPart runSimulated: [3 + 4]
=> 7
ContextPart runSimulated: [#(1 2 3) inject: 0 into: [:x :y | x + y]]
=> 6
ContextPart runSimulated: [(3 @ 4) printString]
=> '3@4'
ContextPart runSimulated: [10 benchFib]
=> 177
ContextPart runSimulated: [#(1 2 3) detect: [:x | x > 1]]
=> 2
| x | x := 0. ContextPart runSimulated: [x := x + 5]. x
=> 5
| c | c := MethodContext sender: nil receiver: 5 method: (Integer compiledMethodAt: #benchFib) arguments: #(). 3
    timesRepeat: [c := c step]. c top
=> false
| c | c := MethodContext sender: thisContext receiver: 6 method: (Integer compiledMethodAt: #benchFib) arguments: #().
    9 timesRepeat: [c := c step]. Array with: c receiver with: c stackPtr with: c pc
=> (5 1 10)
self def: 'enter: context context swapSender: thisContext sender. thisContext swapSender: context. ^nil'. self def:
    'target: x x. ^x * 2'. b := MethodContext sender: nil receiver: self method: (Probe compiledMethodAt: #target:)
    arguments: #(21). self enter: b
=> 42
| p c | p := [a := 1. a := a + 1. a := a * 10] newProcess. c := p suspendedContext. 4 timesRepeat: [c := c step]. p
    install: c. b := a. p priority: Processor activePriority + 1; resume. Array with: b with: a
=> (1 20)
| p s | s := Semaphore new. self def: 'nap: s | t | t := 1. s wait. a := t'. p := [self nap: s] forkAt: Processor
    activePriority + 1. p suspendedContext tempAt: 2 put: 42. s signal. a
=> 42
| p s | s := Semaphore new. self def: 'nap: s b := b + 1. s wait. a := b'. b := 0. p := [self nap: s] forkAt:
    Processor activePriority + 1. p suspendedContext restart. s signal; signal. a
=> 2
| p s | s := Semaphore new. p := [s wait] forkAt: Processor activePriority + 1. a := p suspendedContext top == s. p
    terminate. a
=> true
| d | self def: 'watched: x | y | y := x + 1. ^Debugger context: thisContext'. d := self watched: 3. d
    interruptedContext selector
=> #watched:
| c | c := MethodContext newForMethod: thisContext method. c stackp: 2. Array with: c size with: (c at: 2)
=> (2 nil)
| c | c := MethodContext newForMethod: thisContext method. c stackp: 500
=> error: stackp store failure
self def: 'guarded: block <primitive: 198> ^block value'. self guarded: [4]
=> 4
| s | s := InstructionStream on: (Integer compiledMethodAt: #benchFib). Array with: s nextByte with: s willReturn
    with: s pc
=> (112 false 9)
(MethodContext allInstances includes: thisContext)
=> true
self def: 'here ^(MethodContext allInstances select: [:each | each method == (Probe compiledMethodAt: #there) and:
    [each pc notNil]]) size'. self def: 'there ^self here + 0'. self there
=> 1
