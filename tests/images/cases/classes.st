self def: 'version ^1'. a := self version. self def: 'version ^2'. Array with: a with: self version
=> (1 2)
self def: 'version ^1'. (1 to: 6) collect: [:i | i = 4 ifTrue: [self def: 'version ^2']. self version]
=> (1 1 1 2 2 2)
self def: 'replaced self def: ''replaced ^#new''. ^#old'. Array with: self replaced with: self replaced
=> (#old #new)
self def: 'inner ^1'. self def: 'loop | n | n := 0. 1 to: 3000 do: [:i | i = 2001 ifTrue: [self def: ''inner ^10'']. n
    := n + self inner]. ^n'. self loop
=> 12000
self def: 'doomed ^1'. self doomed. Probe removeSelector: #doomed. self doomed
=> error: Message not understood: doomed
self def: 'isNil ^#mine'. a := self isNil. Probe removeSelector: #isNil. Array with: a with: self isNil
=> (#mine false)
Probe removeSelector: #late. a := [self late] ifError: [:text :culprit | 0]. self def: 'late ^1'. a + self late
=> 1
| c | c := self class: #Child under: Probe with: ''. self def: 'who ^#parent'. c removeSelector: #who. a := c new who.
    c compile: 'who ^Array with: super who' notifying: nil. Array with: a with: c new who
=> (#parent (#parent))
| c | c := Smalltalk at: #Child. self def: 'who ^#first'. a := c new who. self def: 'who ^#second'. a, c new who
=> (#first #second)
| c l r | l := self class: #Left under: Object with: ''. r := self class: #Right under: Object with: ''. l compile:
    'side ^1' notifying: nil. r compile: 'side ^2' notifying: nil. c := self class: #Turning under: Object with: ''. c
    superclass: l. a := c new. b := a side. c superclass: r. b := b * 10 + a side. c superclass: Object. b
=> 12
| c | c := self class: #Growing under: Object with: 'x'. c compile: 'x: n x := n' notifying: nil; compile: 'x ^x'
    notifying: nil. a := c new x: 5. c := self class: #Growing under: Object with: 'w x'. Array with: a x with: (a
    instVarAt: 1) with: a class == c
=> (5 nil true)
| c | c := self class: #Shrinking under: Object with: 'x y'. a := c new instVarAt: 2 put: 8; yourself. c := self
    class: #Shrinking under: Object with: 'y'. Array with: (a instVarAt: 1) with: c new class instSize
=> (8 1)
| c | c := Behavior new. c superclass: Object methodDictionary: MethodDictionary new format: Object format. c
    addSelector: #size withMethod: (CompiledMethod toReturnConstant: 7 trailerBytes: #(0 0 0 0)). c new size
=> 2
| c | c := Behavior new. c superclass: Object methodDictionary: MethodDictionary new format: Object format. a := c
    new. c methodDict at: #unflushed put: CompiledMethod toReturnSelf. a unflushed == a
=> true
| c | c := Behavior new. c superclass: nil methodDictionary: MethodDictionary new format: Object format. c
    addSelector: #doesNotUnderstand: withMethod: (Probe compile: 'name: m ^m selector' notifying: nil;
    compiledMethodAt: #name:). c basicNew printString
=> #printString
| c | c := Date clone. Array with: c basicNew class == c with: Date basicNew class == Date
=> (true true)
| c | c := Object variableSubclass: #Both instanceVariableNames: 'x' classVariableNames: '' poolDictionaries: ''
    category: 'Tests'. a := c new: 2. a instVarAt: 1 put: #x; at: 2 put: #e. Array with: a size with: (a instVarAt: 3)
    with: (a clone instVarAt: 1)
=> (2 #e #x)
| c | c := Object variableByteSubclass: #Octets instanceVariableNames: '' classVariableNames: '' poolDictionaries: ''
    category: 'Tests'. (c new: 3) at: 3 put: 9; at: 3
=> 9
| c | c := self class: #Many under: Object with: ''. 1 to: 40 do: [:i | c compile: 'm', i printString, ' ^', i
    printString notifying: nil]. (1 to: 40) inject: 0 into: [:n :i | n + (c new perform: ('m', i printString)
    asSymbol)]
=> 820
Smalltalk at: #Shared put: 1. self def: 'shared ^Shared'. (1 to: 4) collect: [:i | Smalltalk at: #Shared put: i. self
    shared]
=> (1 2 3 4)
self def: 'bump ^Shared := Shared + 1'. Smalltalk at: #Shared put: 0. self bump; bump; bump
=> 3
self def: 'text ^''old'''. a := self text. (Probe compiledMethodAt: #text) literalAt: 1 put: 'new'. a, self text
=> 'oldnew'
| m | self def: 'digit ^0 + 1'. a := self digit. m := Probe compiledMethodAt: #digit. m at: m initialPC + 1 put: 119.
    a * 10 + self digit
=> 12
| m | m := Integer compiledMethodAt: #benchFib. Array with: m header with: m size with: (m at: m initialPC) with: m
    literals
=> (512 31 112 (#benchFib))
(Integer compiledMethodAt: #benchFib) objectAt: 50
=> error: a primitive has failed
| m | m := Object compiledMethodAt: #yourself. (1 to: 4) collect: [:i | m at: i]
=> (1 2 0 0)
| m | m := CompiledMethod newMethod: 5 header: 1024. Array with: m size with: m numLiterals with: (m literalAt: 2)
    with: (m at: m size)
=> (17 2 nil 0)
Probe addSelector: #copied withMethod: (Object compiledMethodAt: #notNil) clone. self copied
=> true
(Integer decompile: #benchFib) decompileString size
=> 93
(Collection decompile: #inject:into:) printString asSet size
=> 28
Compiler evaluate: '| x | x := 6. x * 7'
=> 42
self def: 'a: p b: q c: r d: s e: t f: u g: v h: w i: x j: y k: z l: m m: n n: o o: l ^p + z + l'. self a: 1 b: 2 c: 3
    d: 4 e: 5 f: 6 g: 7 h: 8 i: 9 j: 10 k: 11 l: 12 m: 13 n: 14 o: 15
=> 27
| c | c := self class: #Wide under: Object with: (String streamContents: [:s | 1 to: 100 do: [:i | s nextPutAll: ' v';
    print: i]]). c compile: 'last v100 := 4. ^v100 + (v70 := 1)' notifying: nil. c new last
=> 5
