title: Category variability
citation: >-
  Sakamoto, Y., Love, B. C., & Jones, M. (2006). Tracking variability in learning:
  Contrasting statistical and similarity-based accounts. Proceedings of the 28th
  Annual Conference of the Cognitive Science Society, 2093-2098.
description: >-
  People learn a tight category of lines and a widely spread one, and then meet a
  line halfway between the two. They put it in the spread category 69% of the time,
  although it is more like the members of the tight one. The design is the source's own.

dimensions: [length] # in pixels; 100 pixels were 33.25 mm
categories: [low, high] # named for their variability

conditions:
  - name: C1 # the variable category has the longer lines
    items: # an item without a category is shown only in transfer
      - {name: N1, at: [120]}
      - {name: N2, at: [130]}
      - {name: L1, at: [140], category: low}
      - {name: L2, at: [142], category: low}
      - {name: L3, at: [144], category: low}
      - {name: L4, at: [146], category: low}
      - {name: L5, at: [148], category: low}
      - {name: L6, at: [150], category: low}
      - {name: N3, at: [160]}
      - {name: N4, at: [170]}
      - {name: N5, at: [180]}
      - {name: N6, at: [190]} # the border item, 40 pixels from both L6 and H1
      - {name: N7, at: [200]}
      - {name: N8, at: [210]}
      - {name: N9, at: [220]}
      - {name: H1, at: [230], category: high}
      - {name: H2, at: [250], category: high}
      - {name: H3, at: [270], category: high}
      - {name: H4, at: [290], category: high}
      - {name: H5, at: [310], category: high}
      - {name: H6, at: [330], category: high}
      - {name: N10, at: [340]}
      - {name: N11, at: [350]}
  - name: C2 # the mirror image: 380 minus each length
    items:
      - {name: N1, at: [260]}
      - {name: N2, at: [250]}
      - {name: L1, at: [240], category: low}
      - {name: L2, at: [238], category: low}
      - {name: L3, at: [236], category: low}
      - {name: L4, at: [234], category: low}
      - {name: L5, at: [232], category: low}
      - {name: L6, at: [230], category: low}
      - {name: N3, at: [220]}
      - {name: N4, at: [210]}
      - {name: N5, at: [200]}
      - {name: N6, at: [190]}
      - {name: N7, at: [180]}
      - {name: N8, at: [170]}
      - {name: N9, at: [160]}
      - {name: H1, at: [150], category: high}
      - {name: H2, at: [130], category: high}
      - {name: H3, at: [110], category: high}
      - {name: H4, at: [90], category: high}
      - {name: H5, at: [70], category: high}
      - {name: H6, at: [50], category: high}
      - {name: N10, at: [40]}
      - {name: N11, at: [30]}

phases:
  - {name: learning, items: training, blocks: 10, feedback: true}
  - {name: transfer, items: all, blocks: 2, feedback: false}

browser: # for `varicat serve`
  stimulus: line
  features: {length: length}
  timing: {feedback: 2000, gap: 500} # in milliseconds; the source gives no gap
  phases:
    transfer: {sums: 3} # addition problems come first, to prevent rehearsal

effects: # for `varicat phenomena`
  - name: variability
    claim: After learning, the border item goes to the more variable category.
    margin: 0.02
    compare:
      - {higher: {phase: transfer, item: N6, category: high}, lower: 0.5}
