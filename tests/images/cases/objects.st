#(1 2 3) at: 2
=> 2
#(1 2 3) at: 0
=> error: subscript is out of bounds: 0
#(1 2 3) at: 4
=> error: subscript is out of bounds: 4
#(1 2 3) at: 2.0
=> 2
#(1 2 3) at: nil
=> error: only integers should be used as indices
#(1 2 3) at: 10000000000
=> error: subscript is out of bounds: 10000000000
Object new at: 1
=> error: Objects are not indexable
Object new size
=> error: Objects are not indexable
Object new basicSize
=> 0
3 basicSize
=> 0
(Array new: 3) at: 3 put: 7; yourself
=> (nil nil 7)
(Array new: 3) at: 4 put: 7
=> error: subscript is out of bounds: 4
Array new: -1
=> error: a primitive has failed
Array new: nil
=> error: a primitive has failed
Object new: 3
=> error: Object cannot have variable sized instances
(Array new: 100000) size
=> 100000
(String new: 100001) occurrencesOf: (Character value: 0)
=> 100001
Array basicNew
=> ()
'hello' at: 5
=> $o
'hello' at: 6
=> error: subscript is out of bounds: 6
'hello' basicAt: 1
=> 104
('hello' at: 1) == $h
=> true
'hello' copy at: 1 put: $j; yourself
=> 'jello'
'hello' copy at: 1 put: 3
=> error: Strings only store Characters
'hello' copy basicAt: 1 put: 256
=> error: Improper store into indexable object
#hello at: 1 put: $j
=> error: symbols can not be modified.
(0 to: 9) collect: [:n | (String new: n) size]
=> (0 1 2 3 4 5 6 7 8 9)
(ByteArray new: 5) at: 5 put: 255; yourself
=> a ByteArray(0 0 0 0 255)
(ByteArray new: 5) at: 1 put: -1
=> error: Improper store into indexable object
(ByteArray new: 5) atAllPut: 7; yourself
=> a ByteArray(7 7 7 7 7)
| w | w := WordArray new: 4. w at: 1 put: 16r3FFFFFFF; at: 2 put: 16r40000000; at: 3 put: 16rFFFFFFFF. w asArray
=> (1073741823 1073741824 4294967295 0)
(WordArray new: 1) at: 1 put: 16r100000000
=> error: Improper store into indexable object
(WordArray new: 1) at: 1 put: -1
=> error: Improper store into indexable object
| w | w := Bitmap new: 3. w atAllPut: 16r80000001. w at: 3
=> 2147483649
| s | s := SoundBuffer newMonoSampleCount: 4. s at: 1 put: -32768; at: 2 put: 5. Array with: (s at: 1) with: (s
    basicAt: 1)
=> (-32768 360448)
(SoundBuffer newMonoSampleCount: 4) at: 1 put: 32768
=> error: Improper store into indexable object
| s | s := 'abcdefgh' copy. s replaceFrom: 3 to: 8 with: s startingAt: 1. s
=> 'abababab'
| s | s := 'abcdefgh' copy. s replaceFrom: 1 to: 5 with: s startingAt: 3. s
=> 'cdefgfgh'
| v | v := #(1 2 3 4 5) copy. v replaceFrom: 2 to: 5 with: v startingAt: 1. v
=> (1 1 1 1 1)
(1 to: 12) collect: [:n | a := (1 to: 40) asArray. a replaceFrom: n to: 38 with: a startingAt: 3. self sum: a]
=> (104555 919033 145529 230798 339440 986818 411117 831921 252472 241055 726326 989661)
(String new: 3) replaceFrom: 1 to: 3 with: #xyz startingAt: 1
=> 'xyz'
(Array new: 3) replaceFrom: 1 to: 3 with: 'xyz' startingAt: 1
=> ($x $y $z)
(Array new: 3) replaceFrom: 1 to: 3 with: (WeakArray with: 1 with: 2 with: 3) startingAt: 1
=> (1 2 3)
(Array new: 3) replaceFrom: 2 to: 4 with: #(1 2 3) startingAt: 1
=> error: subscript is out of bounds: 4
(Array new: 3) replaceFrom: 1 to: 3 with: #(1 2 3) startingAt: 2
=> error: subscript is out of bounds: 4
(Array new: 2) replaceFrom: 3 to: 2 with: #() startingAt: 1
=> (nil nil)
(3 @ 4) instVarAt: 2
=> 4
(3 @ 4) instVarAt: 3
=> error: subscript is out of bounds: 1
(3 @ 4) instVarAt: 1 put: 9; yourself
=> 9@4
#(5 6) instVarAt: 2
=> 6
| x y | x := Array with: 'a'. y := x clone. Array with: x == y with: x first == y first
=> (false true)
#('' 'a' 'abcd' 'abcde') collect: [:s | s clone]
=> ('' 'a' 'abcd' 'abcde')
(Bitmap with: 16rFFFFFFFF with: 1) clone asArray
=> (4294967295 1)
(Array new: 50000) clone size
=> 50000
(WeakArray with: 3) clone first
=> 3
3 clone
=> 3
| x | x := Object new. x identityHash = x identityHash and: [x identityHash between: 0 and: 4095]
=> true
| x h | x := Object new. h := x identityHash. Smalltalk garbageCollect. x identityHash = h
=> true
#printString identityHash
=> 2132
Object identityHash
=> 2274
((1 to: 200) collect: [:i | Object new identityHash]) asSet size > 100
=> true
| s | s := IdentitySet new. 1 to: 500 do: [:i | s add: Object new]. s size
=> 500
#(1 1.5 $a 'a' #a #()) collect: [:x | x class]
=> (SmallInteger Float Character String Symbol Array)
Array with: nil class with: true class with: [] class with: Object class class
=> (UndefinedObject True BlockContext Metaclass)
(3 -> 'x') pointsTo: 3
=> true
#(1 2) pointsTo: 3
=> false
3 perform: #+ with: 4
=> 7
3 perform: #between:and: with: 1 with: 5
=> true
3 perform: #between:and: withArguments: #(4 5)
=> false
3 perform: #+
=> error: incorrect number of arguments
3 perform: #negated withArguments: #(1)
=> error: incorrect number of arguments
3 perform: #noSuchThing
=> error: Message not understood: noSuchThing
3 perform: #no:such: withArguments: #(1 2)
=> error: Message not understood: no:such:
3 perform: 'negated'
=> error: Message not understood: negated
3 perform: #perform:with: with: #+ with: 1
=> 4
#(1 2) perform: #printString withArguments: #() inSuperclass: Object
=> '(1 2)'
3 perform: #printString withArguments: #() inSuperclass: Array
=> error: lookupClass is not in my inheritance chain
3 perform: #noSuchThing withArguments: #() inSuperclass: Integer
=> error: Message not understood: noSuchThing
3 tryPrimitive: 1 withArgs: #(4)
=> 7
(3 tryPrimitive: 1 withArgs: #(nil)) == ContextPart primitiveFailToken
=> true
| s | s := ReadStream on: 'ab'. Array with: s next with: s next with: s next with: s atEnd
=> ($a $b nil true)
| s | s := WriteStream on: (Array new: 1). 1 to: 40 do: [:i | s nextPut: i]. s contents last
=> 40
#('a' 'B' 'c' 'ab') asSortedCollection asArray
=> ('B' 'a' 'ab' 'c')
'hello world' findString: 'wor' startingAt: 1
=> 7
'Hello' asUppercase
=> 'HELLO'
| d | d := Dictionary new. 1 to: 300 do: [:i | d at: i printString put: i]. d at: '250'
=> 250
Smalltalk specialObjectsArray size
=> 48
Smalltalk platformName
=> 'unix'
self def: 'absent <primitive: ''nothing'' module: ''NoSuchPlugin''> ^#failed'. self absent
=> #failed
self def: 'unknown <primitive: 1999> ^#failed'. self unknown
=> #failed
self def: 'plus: x | t | <primitive: 1> ^Array with: x with: t'. self plus: 5
=> (5 nil)
Smalltalk clipboardText class
=> String
| s | s := SoundBuffer newMonoSampleCount: 4. #(-32769 -32768 -1 32767 32768 nil 1.5) collect: [:value | [s at: 4 put:
    value. s at: 4] ifError: [:text :culprit | #refused]]
=> (#refused -32768 -1 32767 #refused #refused #refused)
| s | s := SoundBuffer newMonoSampleCount: 4. #(-1 0 1 4 5 nil) collect: [:index | [s at: index] ifError: [:text
    :culprit | #refused]]
=> (#refused #refused 0 0 #refused #refused)
self def: 'hash: s from: h <primitive: ''primitiveStringHash'' module: ''MiscPrimitivePlugin''> ^nil'. #('' 'a'
    'Sphinx of quartz' #at:put: 3) collect: [:each | self hash: each from: 77]
=> (77 21191894 115323079 14013595 nil)
