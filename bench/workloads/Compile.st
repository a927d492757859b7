"Compiles the methods of Rectangle from their decompiled text. Each must come out as long as it did at first."
| sources compile expected |
sources := Rectangle selectors asSortedCollection asArray collect: [:each | (Rectangle decompile: each) decompileString].
compile := [sources collect: [:text |
    ((Compiler new compile: text in: Rectangle notifying: nil ifFail: [nil]) generate: #(0 0 0 0)) size]].
expected := compile value.
[:size | ((1 to: size) detect: [:turn | compile value ~= expected] ifNone: [nil]) isNil]
