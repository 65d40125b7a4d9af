title: A rule-based structure
citation: >-
  Ashby, F. G., & Gott, R. E. (1988). Decision rules in the perception and categorization of
  multidimensional stimuli. Journal of Experimental Psychology: Learning, Memory, and
  Cognition, 14, 33-53. Ashby, F. G., & Maddox, W. T. (2005). Human category learning. Annual
  Review of Psychology, 56, 149-178.
description: >-
  Two Gaussian categories that differ on one dimension, so that the best boundary is a rule
  that is easy to say. The design is ours, after the sources. It is the
  information-integration structure turned by 45 degrees.

dimensions: [frequency, orientation] # of a grating, each in arbitrary units from 0 to 100
categories: [A, B]

seed: 1 # another seed draws another sample
items: # each sample has exactly this mean and covariance
  - {category: A, mean: [40, 50], sd: [4, 14], n: 150}
  - {category: B, mean: [60, 50], sd: [4, 14], n: 150}

phases:
  - {name: learning, items: training, blocks: 12, trials: 50, feedback: true} # twice through the 300 items

browser: # for `varicat serve`
  stimulus: grating
  features:
    frequency: {dimension: frequency, from: [0, 100], to: [4, 24]} # cycles across the patch
    angle: {dimension: orientation, from: [0, 100], to: [0, 90]}
