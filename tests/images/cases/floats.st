0.1 + 0.2
=> 0.3
1.5 - 4
=> -2.5
3 * 1.25
=> 3.75
1 / 8.0
=> 0.125
1.0 / 3
=> 0.3333333333333333
1.0 / 0
=> error: division by 0
1.0 / 0.0
=> error: division by 0
2 / 0.0
=> error: division by 0
1.0e308 * 10
=> Infinity
1.0e-300 * 1.0e-20 * 1.0e20
=> 9.99988867182683e-301
#(2.9 -2.9 0.0 1073741823.5 -1073741824.0 1.0e10 -1.0e20) collect: [:x | x truncated]
=> (2 -2 0 1073741823 -1073741824 10000000000 -100000000000000000000)
#(2.5 -2.5 2.4) collect: [:x | Array with: x rounded with: x floor with: x ceiling]
=> ((3 2 3) (-3 -3 -2) (2 2 3))
#(2.75 -2.75 1.0e20) collect: [:x | x fractionPart]
=> (0.75 -0.75 0.0)
#(1.0 0.75 1024.0 1.0e-310 -8.0) collect: [:x | x exponent]
=> (0 -1 10 -1 3)
#(0 3 -3 1023) collect: [:n | 1.5 timesTwoPower: n]
=> (1.5 12.0 0.1875 1.348269851146736e308)
(1.5 timesTwoPower: -1074) basicAt: 2
=> 2
(1.0 timesTwoPower: 2000) isInfinite
=> true
2 sqrt
=> 1.414213562373095
0.0 sqrt
=> 0.0
-1.0 sqrt
=> error: sqrt is invalid for x < 0
Array with: 1 sin with: 1 cos with: 1 arcTan
=> (0.8414709848078965 0.54030230586814 0.785398163397448)
Array with: 10 ln with: 1 exp with: (2 raisedTo: 0.5)
=> (2.302585092994046 2.718281828459045 1.414213562373095)
#(< > <= >= = ~=) collect: [:s | #(1.0 2.0 3.0 2) collect: [:y | 2.0 perform: s with: y]]
=> ((false false true false) (true false false false) (false true true true) (true true false true) (false true false
    true) (true false true false))
#(< > <= >= = ~=) collect: [:s | -0.0 perform: s with: 0.0]
=> (false false true true true false)
| nan | nan := 1.0e308 * 10 - (1.0e308 * 10). #(< > <= >= = ~=) collect: [:s | nan perform: s with: 1.0]
=> (false false false false false true)
| nan | nan := 1.0e308 * 10 - (1.0e308 * 10). Array with: nan = nan with: nan ~= nan with: nan < 1 with: nan >= 1
=> (false true false false)
| nan | nan := 1.0e308 * 10 - (1.0e308 * 10). nan truncated
=> error: Cannot truncate this number
1.0 = nil
=> false
1.0e10 = 10000000000
=> true
1.5 + 10000000000
=> 1.00000000015e10
2.5 + 'text'
=> error: At least one digit expected here
Array with: (1.5 basicAt: 1) with: (0.1 basicAt: 2) with: 1.5 basicSize
=> (1073217536 2576980378 2)
| x | x := Float new: 2. x basicAt: 1 put: 16r40090000. x + 0
=> 3.125
1.5 copy + 1.5 clone
=> 3.0
1.5 hash = 1.5 copy hash
=> true
-1073741824 asFloat
=> -1.073741824e9
| x | x := 0.0. 1 to: 100 do: [:i | x := x * 0.5 + i]. x
=> 198.0
| x | x := 0. 0.5 to: 3 by: 0.25 do: [:i | x := x + i]. x
=> 19.25
| v | v := FloatArray new: 2. v at: 1 put: 0.25; at: 2 put: 3. Array with: (v at: 1) with: (v at: 2)
=> (0.25 3.0)
