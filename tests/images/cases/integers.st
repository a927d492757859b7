3 + 4
=> 7
SmallInteger maxVal + 1
=> 1073741824
(SmallInteger maxVal + 1) class
=> LargePositiveInteger
SmallInteger minVal - 1
=> -1073741825
(SmallInteger maxVal + 1 - 1) class
=> SmallInteger
(SmallInteger minVal - 1 + 1) class
=> SmallInteger
SmallInteger minVal negated
=> 1073741824
32768 * 32768
=> 1073741824
32767 * -32768
=> -1073709056
#(7 -7) collect: [:x | #(2 -2) collect: [:y | x // y]]
=> ((3 -4) (-4 3))
#(7 -7) collect: [:x | #(2 -2) collect: [:y | x \\ y]]
=> ((1 -1) (1 -1))
#(7 -7) collect: [:x | #(2 -2) collect: [:y | x quo: y]]
=> ((3 -3) (-3 3))
#(7 -7) collect: [:x | #(2 -2) collect: [:y | x rem: y]]
=> ((1 1) (-1 -1))
(-9 to: 9) collect: [:x | x // 4]
=> (-3 -2 -2 -2 -2 -1 -1 -1 -1 0 0 0 0 1 1 1 1 2 2)
(-9 to: 9) collect: [:x | x // 3]
=> (-3 -3 -3 -2 -2 -2 -1 -1 -1 0 0 0 1 1 1 2 2 2 3)
SmallInteger minVal // 3
=> -357913942
SmallInteger minVal // -1
=> 1073741824
SmallInteger minVal quo: -1
=> 1073741824
12 / 4
=> 3
12 / -4
=> -3
7 / 2
=> 3.5
1 / 0
=> error: division by 0
1 // 0
=> error: division by 0
1 \\ 0
=> error: division by 0
1 quo: 0
=> error: division by 0
#(0 1 29 30 31 32 64) collect: [:n | 1 bitShift: n]
=> (1 2 536870912 1073741824 2147483648 4294967296 18446744073709551616)
#(-1 -2 -30 -31 -32 -100) collect: [:n | -1000 bitShift: n]
=> (-500 -250 -1 -1 -1 -1)
#(-1 -2 -30 -31 -32 -100) collect: [:n | 1000 bitShift: n]
=> (500 250 0 0 0 0)
Array with: (-5 bitShift: 29) with: (-5 bitShift: -1) with: (5 bitShift: 3)
=> (-2684354560 -3 40)
Array with: (12 bitAnd: 10) with: (12 bitOr: 10) with: (12 bitXor: 10)
=> (8 14 6)
Array with: (-12 bitAnd: 10) with: (-12 bitOr: 10) with: (-12 bitXor: -10)
=> (0 -2 2)
16rFFFFFFFF bitAnd: 16rF0F0F0F0
=> 4042322160
16rFFFFFFFF bitXor: 16rFFFFFF00
=> 255
255 bitOr: 16rFF000000
=> 4278190335
(1 bitShift: 100) negated bitAnd: (1 bitShift: 120) - 1
=> 1329226728134315644674405563577139200
(1 bitShift: 100) negated - 1 bitShift: -98
=> -5
#(< > <= >= = ~=) collect: [:s | #(2 3 4) collect: [:y | 3 perform: s with: y]]
=> ((false false true) (true false false) (false true true) (true true false) (false true false) (true false true))
#(< > <= >= = ~=) collect: [:s | #(2.5 3.0 3.5) collect: [:y | 3 perform: s with: y]]
=> ((false false true) (true false false) (false true true) (true true false) (false true false) (true false true))
#(< > <= >= = ~=) collect: [:s | (1 bitShift: 40) perform: s with: (1 bitShift: 40) + 1]
=> (true false true false false true)
#(< > <= >= = ~=) collect: [:s | (1 bitShift: 70) negated perform: s with: 5]
=> (true false true false false true)
Array with: 3 = nil with: 3 ~= 'three' with: 3 == 3
=> (false true true)
3 + nil
=> error: Message not understood: adaptToNumber:andSend:
3 < 'four'
=> error: At least one digit expected here
3 + (1 @ 2)
=> 4@5
30 factorial
=> 265252859812191058636308480000000
100 factorial // 98 factorial
=> 9900
100 factorial \\ 1000000007
=> 437918130
25 factorial negated // 1000000007
=> -15511209934752517
25 factorial negated \\ 1000000007
=> 559267619
25 factorial quo: -1000000007
=> -15511209934752516
25 factorial rem: -1000000007
=> 440732388
25 factorial / 24 factorial
=> 25.0
20 factorial - 21 factorial
=> -48658040163532800000
20 factorial negated * 20 factorial negated
=> 5919012181389927685417441689600000000
(2 raisedTo: 64) - (2 raisedTo: 64)
=> 0
(2 raisedTo: 200) printStringBase: 16
=> '16r100000000000000000000000000000000000000000000000000'
30 factorial gcd: (2 raisedTo: 40)
=> 67108864
(1 to: 6) collect: [:i | 16r1234567890 digitAt: i]
=> (144 120 86 52 18 0)
16r1234567890 digitLength
=> 5
(LargePositiveInteger new: 8) normalize
=> 0
| n | n := LargePositiveInteger new: 6. n digitAt: 5 put: 1. n normalize digitLength
=> 5
| n | n := LargeNegativeInteger new: 4. n digitAt: 4 put: 64. n normalize class
=> SmallInteger
25 factorial asFloat
=> 1.551121004333099e25
25 factorial = 25 factorial copy
=> true
| x | x := 1. 1 to: 70 do: [:i | x := x + x]. x
=> 1180591620717411303424
| x | x := 0. SmallInteger maxVal - 2 to: SmallInteger maxVal + 2 do: [:i | x := x + 1]. x
=> 5
3 @ 4.5
=> 3@4.5
20 benchFib
=> 21891
1 benchmark
=> 1028
#(0 1 2 4 5 9) collect: [:n | Array with: (LargePositiveInteger new: n) = 0 with: 0 ~= (LargePositiveInteger new: n)]
=> ((false true) (false true) (false true) (true false) (false true) (false true))
#(16rFFFFFFFF 16r80000000 -1 1.5 nil 16r1FFFFFFFF) collect: [:n | Array with: 16rFFFFFFFF = n with: n ~= 16r80000000]
=> ((true true) (false false) (false true) (false true) (false true) (false true))
(25 factorial negated - 1 digitDiv: 24 factorial neg: true) collect: [:each | each class -> each basicSize]
=> (LargeNegativeInteger->2 LargeNegativeInteger->1)
