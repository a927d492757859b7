"Decompiles the methods of Rectangle. Each must give the text that it gave at first."
| selectors decompile expected |
selectors := Rectangle selectors asSortedCollection asArray.
decompile := [selectors collect: [:each | (Rectangle decompile: each) decompileString]].
expected := decompile value.
[:size | ((1 to: size) detect: [:turn | decompile value ~= expected] ifNone: [nil]) isNil]
