a := 0. [a := 1] fork. a
=> 0
a := 0. [a := 1] fork. Processor yield. a
=> 1
a := 0. [a := 1] forkAt: Processor activePriority + 1. a
=> 1
a := 0. [a := 1] forkAt: Processor activePriority - 1. Processor yield. b := a. (Delay forMilliseconds: 30) wait.
    Array with: b with: a
=> (0 1)
a := OrderedCollection new. 1 to: 3 do: [:i | [a add: i. Processor yield. a add: i * 10] fixTemps fork]. 3
    timesRepeat: [Processor yield]. a asArray
=> (1 2 3 10 20 30)
| s | s := Semaphore new. s signal; signal. s wait. s instVarAt: 3
=> 1
| s | s := Semaphore new. a := OrderedCollection new. 1 to: 3 do: [:i | [s wait. a add: i] fixTemps forkAt: 5]. s
    signal; signal; signal. a asArray
=> (1 2 3)
| s | s := Semaphore new. s signal. s wait == s
=> true
| s p | s := Semaphore new. p := [s wait] forkAt: 5. a := Array with: p suspendingList == s with: s first == p with: s
    size. s signal. a
=> (true true 1)
| ping pong | ping := Semaphore new. pong := Semaphore new. a := 0. [1000 timesRepeat: [ping wait. a := a + 1. pong
    signal]] fork. 1000 timesRepeat: [ping signal. pong wait]. a
=> 1000
| s done | s := Semaphore new. done := 0. a := 0. 1 to: 100 do: [:i | [s wait. a := a + i] fixTemps forkAt: 5]. 100
    timesRepeat: [s signal]. a
=> 5050
| s | s := Semaphore forMutualExclusion. a := OrderedCollection new. 1 to: 2 do: [:i | [s critical: [a add: i.
    Processor yield. a add: i]] fixTemps fork]. 5 timesRepeat: [Processor yield]. a asArray
=> (1 1 2 2)
| p | a := 0. p := [a := 1. Processor activeProcess suspend. a := 2] forkAt: 5. b := a. p resume. Array with: b with:
    a
=> (1 2)
| p | p := [a := Processor activeProcess suspend] forkAt: 5. a := 1. p resume. a
=> nil
| p | a := 0. p := [a := 1] fork. p suspend. Processor yield. b := a. p resume. Processor yield. Array with: b with: a
=> (0 1)
| p | a := 0. p := [a := 1] fork. p terminate. Processor yield. Array with: a with: p suspendedContext
=> (0 nil)
| p | p := [Processor activeProcess terminate. a := 1] forkAt: 5. a
=> nil
Processor activeProcess suspendedContext
=> nil
Processor activePriority
=> 4
| p | p := [a := Processor activeProcess] forkAt: 5. a == p
=> true
| p | p := [Semaphore new wait] forkAt: 5. (p instVarAt: 2) class
=> BlockContext
| p | p := [Semaphore new wait] forkAt: 5. p copy suspendedContext == p suspendedContext
=> true
| t | t := Time millisecondClockValue. (Delay forMilliseconds: 50) wait. Time millisecondClockValue - t >= 50
=> true
| s | s := Semaphore new. a := OrderedCollection new. #(150 50 100) do: [:n | [(Delay forMilliseconds: n) wait. a add:
    n. s signal] fixTemps fork]. 3 timesRepeat: [s wait]. a asArray
=> (50 100 150)
a := false. [(Delay forMilliseconds: 20) wait. a := true] forkAt: 5. [a] whileFalse. a
=> true
| p | a := 0. p := [[true] whileTrue: [a := a + 1]] forkAt: 3. (Delay forMilliseconds: 40) wait. p terminate. a > 0
=> true
| p | p := [100 benchFib] forkAt: 3. (Delay forMilliseconds: 40) wait. a := p suspendedContext selector. p terminate.
    a
=> #benchFib
| s | s := Semaphore new. s waitTimeoutMSecs: 20. s isEmpty
=> true
| q | q := SharedQueue new. [1 to: 50 do: [:i | q nextPut: i]] fork. (1 to: 50) inject: 0 into: [:sum :i | sum + q
    next]
=> 1275
| s | s := Semaphore new. [b := Array with: 'kept' copy. a := b. b := nil. a := Array with: a first with: (s wait;
    yourself) class] forkAt: 5. Smalltalk garbageCollect. s signal. a
=> ('kept' Semaphore)
| s | s := Semaphore new. self def: 'hold: x until: s s wait. a := x'. [self hold: 'young' copy until: s] forkAt: 5.
    Smalltalk garbageCollectMost. 20000 timesRepeat: [Array new: 1000]. s signal. a
=> 'young'
Time totalSeconds > 3900000000
=> true
