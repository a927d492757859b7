self def: 'blit: rule from: s to: d | t blt | t := self form: d. blt := BitBlt new. blt setDestForm: t; sourceForm: (s
    > 0 ifTrue: [self form: s]); combinationRule: rule; destX: (self pick: 12) - 4; destY: (self pick: 4) - 1;
    sourceX: (self pick: 12) - 3; sourceY: (self pick: 3) - 1; width: (self pick: 45); height: (self pick: 8);
    clipRect: ((self pick: 4) @ (self pick: 2) extent: (self pick: 30) + 15 @ 6). (self pick: 4) = 0 ifTrue: [blt
    fillColor: (self noise: (Bitmap new: (self pick: 3) + 1))]. (s > 0 and: [s ~= d ifTrue: [d <= 8 | (s <= 8) |
    ((self pick: 2) = 0)] ifFalse: [(self pick: 4) = 0]]) ifTrue: [blt colorMap: (self noise: (Bitmap new: (s > 8
    ifTrue: [512] ifFalse: [1 bitShift: s])))]. (BitBlt toForm: (Form extent: 32 @ 1)) combinationRule: 32; fillColor:
    (Bitmap new: 1); width: 1; height: 1; copyBits. b := (rule between: 30 and: 31) ifTrue: [blt copyBitsTranslucent:
    (self pick: 256)] ifFalse: [blt copyBits]. ^(self sum: t bits) + (b isInteger ifTrue: [b] ifFalse: [0]) + (self
    sum: (blt colorMap ifNil: [#()]))'. 0
=> 0
self def: 'rule: rule a := rule + 1. ^#(1 2 4 8 16 32) collect: [:d | self sum: ((Array with: 0 with: d with: d with:
    d with: d with: d), #(1 2 4 8 16 32) collect: [:s | self blit: rule from: s to: d])]'. 0
=> 0
self rule: 0
=> (893421 668151 930380 647966 706063 807174)
self rule: 1
=> (459669 523542 992235 302651 188276 56491)
self rule: 2
=> (844820 433372 835505 656289 923433 574940)
self rule: 3
=> (406456 488809 463693 778032 252887 450575)
self rule: 4
=> (152304 186344 431008 361932 989378 960834)
self rule: 5
=> (547462 714563 901732 178934 913814 15118)
self rule: 6
=> (754355 499135 351523 814741 206446 374335)
self rule: 7
=> (564099 267252 157115 548658 793085 505400)
self rule: 8
=> (733358 992135 675629 569142 574447 741959)
self rule: 9
=> (794944 894185 295481 667157 818776 198012)
self rule: 10
=> (729728 80386 390582 865979 242462 697440)
self rule: 11
=> (559827 319048 986907 156364 270794 795916)
self rule: 12
=> (501106 385168 959302 851199 153335 146619)
self rule: 13
=> (598338 631800 529296 933851 39873 142246)
self rule: 14
=> (81727 815510 141101 804080 168214 588129)
self rule: 15
=> (168069 89479 483250 685518 212953 723498)
self rule: 18
=> (875498 983989 765268 152113 727747 891137)
self rule: 19
=> (305079 379916 45045 901641 291062 309457)
self rule: 20
=> (511715 941194 126553 469132 336591 250186)
self rule: 21
=> (701455 377709 322694 841170 535741 874075)
self rule: 22
=> (356255 990325 998440 211702 821978 846201)
self rule: 23
=> (755055 141416 707184 436240 119246 648435)
self rule: 24
=> (894171 59802 516918 148314 746967 881410)
self rule: 25
=> (582977 515237 797643 477053 844086 989182)
self rule: 26
=> (132004 216878 407149 669075 602931 619195)
self rule: 27
=> (906619 651148 379530 20385 200133 649520)
self rule: 28
=> (59484 945051 95561 368852 882279 942134)
self rule: 29
=> (195390 32404 21405 151014 87395 332344)
self rule: 30
=> (317129 981841 318162 69954 412502 743287)
self rule: 31
=> (415367 442722 317679 901002 401490 40890)
a := 33. #(1 2 4 8 16) collect: [:d | self sum: ((1 to: 12) collect: [:i | self blit: 32 from: d to: d])]
=> (410331 63215 626252 646326 255321)
self rule: 33
=> (649826 252498 244676 661110 451717 746381)
self rule: 34
=> (103155 96828 694468 620539 857168 259312)
self rule: 35
=> (730194 23476 437110 334499 114879 468243)
self rule: 36
=> (348977 400826 675078 798865 983537 576240)
self rule: 37
=> (213385 229286 506614 953261 29896 22445)
self rule: 38
=> (366409 736921 531715 343541 262641 939316)
self rule: 39
=> (164114 437866 474757 97780 708457 472264)
self rule: 40
=> (345693 671996 166057 834584 515215 858529)
self def: 'component: d | t blt | t := self form: d. blt := BitBlt new setDestForm: t; sourceForm: (self form: 32);
    combinationRule: 41; sourceX: 0; sourceY: 0; destX: (self pick: 4); destY: 0; width: 40; height: 6; yourself. blt
    tint: 16r336699 alpha: (self pick: 2) * 100 + 155 gamma: nil ungamma: nil. ^self sum: t bits'. BitBlt compile:
    'tint: c alpha: x gamma: g ungamma: u <primitive: ''primitiveCopyBits'' module: ''BitBltPlugin''> ^nil' notifying:
    nil. a := 1. #(16 16 16 32 32 32) collect: [:d | self component: d]
=> (86977 866629 483607 332916 919009 474696)
a := 1. (BitBlt toForm: (self form: 8)) combinationRule: 99; copyBits
=> error: Bad BitBlt arg (Fraction?); proceed to convert.
a := 2. #(1 8 32) collect: [:d | b := self form: d. b copy: (0 @ 0 extent: 30 @ 5) from: 3 @ 1 in: b rule: 3. b copy:
    (5 @ 1 extent: 30 @ 5) from: 0 @ 0 in: b rule: 6. b copy: (2 @ 0 extent: 30 @ 5) from: 0 @ 0 in: b rule: 3. self
    sum: b bits]
=> (934590 275542 769663)
b := Form extent: 20 @ 20 depth: 8. (BitBlt toForm: b) fillColor: Color red; combinationRule: 3; width: 2; height: 2;
    drawFrom: 1 @ 2 to: 17 @ 9; drawFrom: 15 @ 18 to: 12 @ 0. self sum: b bits
=> 767496
#(1 8 16 32) collect: [:d | b := Form extent: 90 @ 20 depth: d. 'Sphinx of quartz' displayOn: b at: 1 @ 2. self sum: b
    bits]
=> (592960 10037 722603 654831)
b := Form extent: 90 @ 20 depth: 32. (FormCanvas on: b) text: 'Judge my vow' at: 2 @ 2 font: nil color: Color blue.
    self sum: b bits
=> 521827
a := 3. #(1 8 16 32) collect: [:d | self sum: ((self form: d) magnify: (0 @ 0 extent: 9 @ 5) by: 2.5 @ 3 smoothing: 1)
    bits]
=> (403495 106944 822075 312917)
a := 4. #(8 16 32) collect: [:d | self sum: ((self form: d) magnify: (0 @ 0 extent: 30 @ 6) by: 0.5 @ 0.5 smoothing:
    2) bits]
=> (191895 567766 853959)
a := 5. #(8 16 32) collect: [:d | #(1 2 3) collect: [:n | self sum: ((self form: d) rotateBy: 37 smoothing: n) bits]]
=> ((849132 201303 36168) (948662 329447 589428) (615341 581834 286693))
a := 6. #(4 32) collect: [:d | self sum: ((self form: d) flipBy: #horizontal centerAt: 0 @ 0) bits]
=> (58948 163807)
a := 7. b := self form: 32. #(1 2 4 8 16) collect: [:d | self sum: (b asFormOfDepth: d) bits]
=> (356460 942854 208934 516959 131397)
a := 8. b := self noise: (Bitmap new: 600). b from: 100 to: 400 put: 16r07070707. (Bitmap decompressFromByteArray: b
    compressToByteArray) = b
=> true
a := 9. b := self form: 16. b hibernate. b unhibernate. self sum: b bits
=> 50777
a := 10. (self form: 8) pixelValueAt: 0 @ 0
=> 0
Display depth
=> 32
| s t | a := 11. s := self noise: (Bitmap new: 120). t := s copy. ScratchPlugin primShiftHue: s into: t byDegrees: 77.
    self sum: t
=> 931466
| s t | a := 11. s := self noise: (Bitmap new: 120). t := s copy. ScratchPlugin primShiftSaturation: s into: t by:
    -30. self sum: t
=> 501610
| s t | a := 11. s := self noise: (Bitmap new: 120). t := s copy. ScratchPlugin primShiftBrightness: s into: t by: 25.
    self sum: t
=> 328777
| s t | a := 11. s := self noise: (Bitmap new: 120). t := s copy. ScratchPlugin primBlur: s into: t width: 12. self
    sum: t
=> 249784
| s t | a := 11. s := self noise: (Bitmap new: 120). t := s copy. ScratchPlugin primFisheye: s into: t width: 12
    power: 170. self sum: t
=> 803078
| s t | a := 11. s := self noise: (Bitmap new: 120). t := s copy. ScratchPlugin primWhirl: s into: t width: 12 angle:
    95. self sum: t
=> 546329
a := 12. self sum: (ScratchPlugin scale: (self form: 32) by: 1.7) bits
=> 92920
| t | a := 13. t := Bitmap new: 20. ScratchPlugin primHalfSizeAverage: (self noise: (Bitmap new: 48)) w: 8 h: 6 into:
    t w: 5 h: 4 srcX: 1 srcY: 0 dstX: 1 dstY: 1 dstW: 3 dstH: 3. self sum: t
=> 892723
| t | a := 14. t := Bitmap new: 100. ScratchPlugin primDouble: (self noise: (Bitmap new: 12)) w: 4 h: 3 into: t w: 10
    h: 10 x: 1 y: 2. self sum: t
=> 897174
| t | a := 15. t := Bitmap new: 5. ScratchPlugin primCondense: (self noise: (Bitmap new: 20)) into: t by: 4. self sum:
    t
=> 289111
| t | a := 16. t := Bitmap new: 10. ScratchPlugin primExtractChannelFrom: (self noise: (Bitmap new: 20)) into: t
    rightFlag: true. self sum: t
=> 25076
a := 9. b := self noise: (Bitmap new: 3000). b from: 100 to: 400 put: 16r07070707; from: 500 to: 2700 put:
    16r12345678. self sum: b compressToByteArray
=> 218894
#(#() #(1) #(1 2) #(1 1) #(1 2 2) #(0 1 0 3) #(5 5 6 7 7 8)) collect: [:words | (Bitmap newFrom: words)
    compressToByteArray]
=> (a ByteArray(0) a ByteArray(1 7 0 0 0 1) a ByteArray(2 11 0 0 0 1 0 0 0 2) a ByteArray(2 10 0 0 0 1) a ByteArray(3
    7 0 0 0 1 10 0 0 0 2) a ByteArray(4 5 0 15 0 0 0 1 0 0 0 0 0 0 0 3) a ByteArray(6 10 0 0 0 5 7 0 0 0 6 10 0 0 0 7
    7 0 0 0 8))
