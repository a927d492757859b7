| x y | x := 'one' copy. y := 'two' copy. a := Array with: x with: y. x become: y. a
=> ('two' 'one')
| x y | x := 'short' copy. y := 3 @ 4. a := x. x become: y. Array with: a with: x with: y
=> (3@4 3@4 'short')
| x y | x := Object new. y := 'new' copy. a := Array with: x with: y. x becomeForward: y. a first == a last
=> true
| x y h | x := Object new. y := Array new: 3. h := x identityHash. x become: y. x identityHash = h
=> true
| x y h | x := Object new. y := Object new. h := x identityHash. x become: y. x identityHash = h
=> true
| x y h | x := Object new. y := Array new: 3. h := x identityHash. x becomeForward: y. y identityHash = h
=> true
| x s | x := Object new. s := IdentitySet with: x. x become: 1 @ 2. s includes: x
=> true
3 become: 4
=> error: a primitive has failed
'a' copy become: 3
=> error: a primitive has failed
(Array with: 'a' copy) elementsExchangeIdentityWith: #()
=> error: a primitive has failed
a := (1 to: 3) collect: [:i | i @ i]. b := (1 to: 3) collect: [:i | i printString]. a copy
    elementsExchangeIdentityWith: b copy. a, b
=> ('1' '2' '3' 1@1 2@2 3@3)
self def: 'turn self become: 5 @ 6. ^self printString'. Probe new turn
=> '5@6'
self def: 'outer: x self inner: x. ^x'. self def: 'inner: x x become: ''changed'' copy'. self outer: Object new
=> 'changed'
| x | x := Object new. a := [x]. x become: 7 @ 8. a value
=> 7@8
| s x | s := Semaphore new. x := 'old' copy. self def: 'hold: x until: s s wait. a := x'. [self hold: x until: s]
    forkAt: 5. x become: #(1 2) copy. s signal. a
=> (1 2)
self def: 'literal ^''before'''. self literal. self literal become: 1 @ 1. self literal
=> 1@1
| x w | x := Object new. w := WeakArray with: x. x become: 2 @ 3. w first
=> 2@3
| c kept | c := self class: #Counted under: Object with: 'n'. Smalltalk garbageCollect. kept := (1 to: 5) collect: [:i
    | c new]. c allInstances size
=> 5
| c | c := self class: #Never under: Object with: ''. c someInstance
=> nil
| c kept n | c := Smalltalk at: #Counted. Smalltalk garbageCollect. kept := (1 to: 3) collect: [:i | c new]. n := 0. c
    allInstancesDo: [:x | c allInstancesDo: [:y | n := n + 1]]. n
=> 9
True allInstances
=> (true)
SmallInteger someInstance
=> nil
Character allInstances size >= 256
=> true
ProcessorScheduler someInstance == Processor
=> true
Object new someObject
=> nil
| x n | a := Object new. x := self someObject. n := 0. [x == 0 or: [x == a]] whileFalse: [x := x nextObject. n := n +
    1]. x == a and: [n > 1000]
=> true
| w | w := WeakArray new: 2. a := 'kept' copy. w at: 1 put: a; at: 2 put: 'lost' copy. Smalltalk garbageCollect. w
    asArray
=> ('kept' nil)
| w | w := WeakArray with: 3 with: #size with: Object. Smalltalk garbageCollect. w asArray
=> (3 #size Object)
| w | w := WeakArray new: 1. w at: 1 put: Object new. Smalltalk garbageCollectMost. w first
=> nil
| w | w := WeakArray new: 1. a := Array new: 1. a at: 1 put: a. w at: 1 put: a. a := nil. Smalltalk garbageCollect. w
    first
=> nil
| w | w := WeakValueAssociation key: 'key' copy value: 'value' copy. Smalltalk garbageCollect. Array with: w key with:
    w value
=> ('key' nil)
| w | w := WeakArray new: 1. self def: 'keep: x in: w w at: 1 put: x. Smalltalk garbageCollect. ^w first'. self keep:
    'argument' copy in: w
=> 'argument'
| w | w := WeakArray new: 1. a := 'young' copy. w at: 1 put: a. 30000 timesRepeat: [Array new: 1000]. w first == a
=> true
Smalltalk garbageCollect > 100000
=> true
| list | list := nil. 1 to: 200000 do: [:i | list := i -> list]. Smalltalk garbageCollect. list value value key
=> 199998
