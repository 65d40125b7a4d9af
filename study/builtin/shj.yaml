title: Shepard, Hovland and Jenkins's six problems
citation: >-
  Shepard, R. N., Hovland, C. I., & Jenkins, H. M. (1961). Learning and memorization of
  classifications. Psychological Monographs, 75(13). Nosofsky, R. M., Gluck, M. A.,
  Palmeri, T. J., McKinley, S. C., & Glauthier, P. (1994). Comparing models of rule-based
  classification learning. Memory & Cognition, 22, 352-369.
description: >-
  There are six ways to split eight stimuli with three two-valued features into two
  categories of four, and people find them unequally hard. The procedure is after Nosofsky
  et al. Unlike theirs, it never stops at a criterion, and shuffles the first block whole.

dimensions: [d1, d2, d3]
categories: [A, B]

conditions:
  - name: I # one dimension decides
    items:
      - {name: s000, at: [0, 0, 0], category: A, count: 2}
      - {name: s001, at: [0, 0, 1], category: A, count: 2}
      - {name: s010, at: [0, 1, 0], category: A, count: 2}
      - {name: s011, at: [0, 1, 1], category: A, count: 2}
      - {name: s100, at: [1, 0, 0], category: B, count: 2}
      - {name: s101, at: [1, 0, 1], category: B, count: 2}
      - {name: s110, at: [1, 1, 0], category: B, count: 2}
      - {name: s111, at: [1, 1, 1], category: B, count: 2}
  - name: II # two dimensions decide together (exclusive or)
    items:
      - {name: s000, at: [0, 0, 0], category: A, count: 2}
      - {name: s001, at: [0, 0, 1], category: A, count: 2}
      - {name: s010, at: [0, 1, 0], category: B, count: 2}
      - {name: s011, at: [0, 1, 1], category: B, count: 2}
      - {name: s100, at: [1, 0, 0], category: B, count: 2}
      - {name: s101, at: [1, 0, 1], category: B, count: 2}
      - {name: s110, at: [1, 1, 0], category: A, count: 2}
      - {name: s111, at: [1, 1, 1], category: A, count: 2}
  - name: III # a rule with exceptions
    items:
      - {name: s000, at: [0, 0, 0], category: A, count: 2}
      - {name: s001, at: [0, 0, 1], category: A, count: 2}
      - {name: s010, at: [0, 1, 0], category: A, count: 2}
      - {name: s011, at: [0, 1, 1], category: B, count: 2}
      - {name: s100, at: [1, 0, 0], category: B, count: 2}
      - {name: s101, at: [1, 0, 1], category: A, count: 2}
      - {name: s110, at: [1, 1, 0], category: B, count: 2}
      - {name: s111, at: [1, 1, 1], category: B, count: 2}
  - name: IV # family resemblance: two of three features decide
    items:
      - {name: s000, at: [0, 0, 0], category: A, count: 2}
      - {name: s001, at: [0, 0, 1], category: A, count: 2}
      - {name: s010, at: [0, 1, 0], category: A, count: 2}
      - {name: s011, at: [0, 1, 1], category: B, count: 2}
      - {name: s100, at: [1, 0, 0], category: A, count: 2}
      - {name: s101, at: [1, 0, 1], category: B, count: 2}
      - {name: s110, at: [1, 1, 0], category: B, count: 2}
      - {name: s111, at: [1, 1, 1], category: B, count: 2}
  - name: V # a rule with exceptions
    items:
      - {name: s000, at: [0, 0, 0], category: A, count: 2}
      - {name: s001, at: [0, 0, 1], category: A, count: 2}
      - {name: s010, at: [0, 1, 0], category: A, count: 2}
      - {name: s011, at: [0, 1, 1], category: B, count: 2}
      - {name: s100, at: [1, 0, 0], category: B, count: 2}
      - {name: s101, at: [1, 0, 1], category: B, count: 2}
      - {name: s110, at: [1, 1, 0], category: B, count: 2}
      - {name: s111, at: [1, 1, 1], category: A, count: 2}
  - name: VI # all three dimensions decide together (parity)
    items:
      - {name: s000, at: [0, 0, 0], category: A, count: 2}
      - {name: s001, at: [0, 0, 1], category: B, count: 2}
      - {name: s010, at: [0, 1, 0], category: B, count: 2}
      - {name: s011, at: [0, 1, 1], category: A, count: 2}
      - {name: s100, at: [1, 0, 0], category: B, count: 2}
      - {name: s101, at: [1, 0, 1], category: A, count: 2}
      - {name: s110, at: [1, 1, 0], category: A, count: 2}
      - {name: s111, at: [1, 1, 1], category: B, count: 2}

phases:
  - {name: learning, items: training, blocks: 16, feedback: true} # 16 trials a block

browser: # for `varicat serve`
  stimulus: shape
  features:
    form: {dimension: d1, values: [square, triangle]}
    size: {dimension: d2, values: [70, 140]}
    color: {dimension: d3, values: [white, black]}
  shuffle: true # which dimension is which feature differs from person to person

effects: # for `varicat phenomena`
  - name: six-problems
    claim: Errors rise in the order I < II < III, IV, V < VI.
    margin: 0.005
    compare: # a quantity without a category is accuracy
      - {higher: {condition: I, phase: learning}, lower: {condition: II, phase: learning}}
      - {higher: {condition: II, phase: learning}, lower: {condition: III, phase: learning}}
      - {higher: {condition: II, phase: learning}, lower: {condition: IV, phase: learning}}
      - {higher: {condition: II, phase: learning}, lower: {condition: V, phase: learning}}
      - {higher: {condition: III, phase: learning}, lower: {condition: VI, phase: learning}}
      - {higher: {condition: IV, phase: learning}, lower: {condition: VI, phase: learning}}
      - {higher: {condition: V, phase: learning}, lower: {condition: VI, phase: learning}}
