title: A narrow category inside a wide one
citation: >-
  Adler, W. T., & Ma, W. J. (2018). Comparing Bayesian and non-Bayesian accounts of human
  confidence reports. PLoS Computational Biology, 14(11). Task B.
description: >-
  The two categories have the same mean, so only their variability tells them apart. The
  best rule answers "narrow" within 5.2 degrees of the mean, and is right on 79% of trials.
  The distributions are the source's own; the sample and the procedure are ours.

dimensions: [orientation] # in degrees
categories: [narrow, wide]

seed: 1 # another seed draws another sample
items: # each sample has exactly this mean and SD
  - {category: narrow, mean: [0], sd: [3], n: 100}
  - {category: wide, mean: [0], sd: [12], n: 100}

phases:
  - {name: learning, items: training, blocks: 8, trials: 50, feedback: true} # twice through the 200 items
  - {name: test, items: training, blocks: 4, trials: 50, feedback: false}

browser: # for `varicat serve`
  stimulus: grating
  features: {angle: orientation} # 0 is horizontal
