"The first half of tinyBenchmarks: a sieve, which that counts as 500,000 bytecodes."
[:size | size benchmark = 1028]
