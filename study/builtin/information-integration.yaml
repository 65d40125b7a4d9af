title: An information-integration structure
citation: >-
  Ashby, F. G., & Gott, R. E. (1988). Decision rules in the perception and categorization of
  multidimensional stimuli. Journal of Experimental Psychology: Learning, Memory, and
  Cognition, 14, 33-53. Ashby, F. G., & Maddox, W. T. (2005). Human category learning. Annual
  Review of Psychology, 56, 149-178.
description: >-
  Two Gaussian categories on either side of a diagonal, so that both dimensions must be
  combined and the best boundary is hard to put in words. The design is ours, after the
  sources. It is the rule-based structure turned by 45 degrees.

dimensions: [frequency, orientation] # of a grating, each in arbitrary units from 0 to 100
categories: [A, B]

seed: 1 # another seed draws another sample
items: # each sample has exactly this mean and covariance
  - {category: A, mean: [42.93, 57.07], covariance: [[106, 90], [90, 106]], n: 150}
  - {category: B, mean: [57.07, 42.93], covariance: [[106, 90], [90, 106]], n: 150}

phases:
  - {name: learning, items: training, blocks: 12, trials: 50, feedback: true} # twice through the 300 items

browser: # for `varicat serve`
  stimulus: grating
  features:
    frequency: {dimension: frequency, from: [0, 100], to: [4, 24]} # cycles across the patch
    angle: {dimension: orientation, from: [0, 100], to: [0, 90]}
