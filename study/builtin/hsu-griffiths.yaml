title: Variability, tested across the gap
citation: >-
  Hsu, A. S., & Griffiths, T. L. (2010). Effects of generative and discriminative learning
  on use of category variability. Proceedings of the 32nd Annual Conference of the
  Cognitive Science Society.
description: >-
  A tight and a spread category of lines, with eight test lines across the gap that show
  where the boundary falls. The lengths are the source's own. The procedure is ours, after
  the source: it has one kind of training, and not their contrast of two.

dimensions: [length] # in pixels
categories: [low, high] # named for their variability

items: # an item without a category is shown only in transfer
  - {name: L1, at: [110], category: low}
  - {name: L2, at: [120], category: low}
  - {name: L3, at: [130], category: low}
  - {name: L4, at: [140], category: low}
  - {name: L5, at: [150], category: low}
  - {name: N1, at: [167]}
  - {name: N2, at: [183]}
  - {name: N3, at: [200]}
  - {name: N4, at: [216]}
  - {name: N5, at: [233]}
  - {name: N6, at: [250]}
  - {name: N7, at: [267]}
  - {name: N8, at: [283]}
  - {name: H1, at: [300], category: high}
  - {name: H2, at: [375], category: high}
  - {name: H3, at: [450], category: high}
  - {name: H4, at: [525], category: high}
  - {name: H5, at: [600], category: high}

phases:
  - {name: learning, items: training, blocks: 10, feedback: true}
  - {name: transfer, items: [N1, N2, N3, N4, N5, N6, N7, N8], blocks: 2, feedback: false}

browser: # for `varicat serve`
  stimulus: line
  features: {length: length}
