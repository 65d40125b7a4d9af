title: The five-four structure
citation: >-
  Medin, D. L., & Schaffer, M. M. (1978). Context theory of classification learning.
  Psychological Review, 85, 207-238. Experiment 2.
description: >-
  Five members of A and four of B, with four two-valued features. A1 is nearer to A's
  prototype, yet A2 is easier, as it has close neighbors in A and none in B. The structure
  is the source's own. Training always takes 16 blocks here, and does not stop at a criterion.

dimensions: [d1, d2, d3, d4]
categories: [A, B] # their prototypes are 1111 and 0000

items: # an item without a category is shown only in transfer
  - {name: A1, at: [1, 1, 1, 0], category: A}
  - {name: A2, at: [1, 0, 1, 0], category: A}
  - {name: A3, at: [1, 0, 1, 1], category: A}
  - {name: A4, at: [1, 1, 0, 1], category: A}
  - {name: A5, at: [0, 1, 1, 1], category: A}
  - {name: B1, at: [1, 1, 0, 0], category: B}
  - {name: B2, at: [0, 1, 1, 0], category: B}
  - {name: B3, at: [0, 0, 0, 1], category: B}
  - {name: B4, at: [0, 0, 0, 0], category: B}
  - {name: T1, at: [1, 0, 0, 1]}
  - {name: T2, at: [1, 0, 0, 0]}
  - {name: T3, at: [1, 1, 1, 1]}
  - {name: T4, at: [0, 0, 1, 0]}
  - {name: T5, at: [0, 1, 0, 1]}
  - {name: T6, at: [0, 0, 1, 1]}
  - {name: T7, at: [0, 1, 0, 0]}

phases:
  - {name: learning, items: training, blocks: 16, feedback: true}
  - {name: transfer, items: all, blocks: 1, feedback: false}

browser: # for `varicat serve`
  stimulus: shape
  features:
    form: {dimension: d1, values: [square, triangle]}
    size: {dimension: d2, values: [70, 140]}
    color: {dimension: d3, values: [orange, steelblue]}
    number: {dimension: d4, values: [1, 2]}
  shuffle: true # which dimension is which feature differs from person to person

effects: # for `varicat phenomena`
  - name: a2-advantage
    claim: A2 is easier to learn than A1, which is nearer to the prototype.
    margin: 0.01
    compare: # a quantity without a category is accuracy
      - {higher: {phase: learning, item: A2}, lower: {phase: learning, item: A1}}
      - {higher: {phase: learning}, lower: 0.5} # or a model that has the categories backwards would pass
