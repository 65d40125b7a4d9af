title: The border item before learning
citation: >-
  Sakamoto, Y., Love, B. C., & Jones, M. (2006). Tracking variability in learning:
  Contrasting statistical and similarity-based accounts. Proceedings of the 28th
  Annual Conference of the Cognitive Science Society, 2093-2098.
description: >-
  People see only the mean of each category of the variability study, and say once where
  the border item belongs. With no variability to go on, 22 of 25 chose the nearer
  mean. The stimuli are the source's own; here one sight of each mean precedes the choice.

dimensions: [length] # in pixels; 100 pixels were 33.25 mm
categories: [low, high]

conditions:
  - name: C1
    items:
      - {name: L, at: [145], category: low}
      - {name: N6, at: [190]}
      - {name: H, at: [280], category: high}
  - name: C2 # the mirror image: 380 minus each length
    items:
      - {name: L, at: [235], category: low}
      - {name: N6, at: [190]}
      - {name: H, at: [100], category: high}

phases:
  - {name: means, items: training, observe: true} # shown with their categories; no response
  - {name: triad, items: [N6], feedback: false}

browser: # for `varicat serve`
  stimulus: line
  features: {length: length}
  instructions: >-
    You will see two lines: a typical member of category A, and a typical member of
    category B. Then a third line will appear below them. Say which category it belongs to.
  phases:
    means: {together: true} # side by side, and still there for the choice

effects: # for `varicat phenomena`
  - name: before-learning
    claim: Before learning, the border item goes to the nearer, less variable category.
    margin: 0.02
    compare:
      - {higher: {phase: triad, item: N6, category: low}, lower: 0.5}
