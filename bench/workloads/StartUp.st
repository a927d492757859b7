"The image has drawn something: not every word of its display is the same."
| bits |
bits := Display bits.
[:size | ((1 to: bits size by: 97) detect: [:i | (bits at: i) ~= (bits at: 1)] ifNone: [nil]) notNil]
