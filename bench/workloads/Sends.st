"The second half of tinyBenchmarks. Its answer is the number of its sends."
[:size | ((1 to: size) detect: [:turn | 24 benchFib ~= 150049] ifNone: [nil]) isNil]
