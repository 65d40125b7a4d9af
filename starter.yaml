# A study file. Change it, then check it with `varicat studies FILE`
# and try it with `varicat simulate FILE -m gcm`.
# Indent with spaces, and write decimals with a point.

title: My study

# The ways in which the stimuli differ. To give one a psychological scale,
# write {name: length, scale: log} or {name: length, scale: power, exponent: 0.8}.
dimensions: [length]

categories: [A, B]

# Each item has a value on every dimension, in the order above. Add `count: 3`
# to show an item three times a block. An item without a category is a test item.
items:
  - {name: A1, at: [100], category: A}
  - {name: A2, at: [120], category: A}
  - {name: A3, at: [140], category: A}
  - {name: B1, at: [220], category: B}
  - {name: B2, at: [260], category: B}
  - {name: B3, at: [300], category: B}
  - {name: T1, at: [160]}
  - {name: T2, at: [180]}
  - {name: T3, at: [200]}
  # A sample from a Gaussian:
  # - {category: A, mean: [120], sd: [15], n: 20}

# The items may also come from a spreadsheet, with the columns name, length and category:
#   items: items.csv
# For groups of participants, add conditions. Each gets the items above, and its own:
#   conditions:
#     - {name: near, items: [{name: B4, at: [210], category: B}]}
#     - {name: far, items: [{name: B4, at: [380], category: B}]}

# A phase shows the `training` items (those with a category), `all`, or a list of
# names, shuffled anew in each block. It may also have:
#   conditions: [near]                     only these groups have the phase
#   order: blocked                         one category after another; or listed
#   trials: 20                             blocks of this length
#   criterion: {accuracy: 0.9, blocks: 2}  stop after two such blocks in a row
#   observe: true                          show the category and ask for no response
phases:
  - {name: learning, items: training, blocks: 10, feedback: true}
  - {name: transfer, items: all, blocks: 2, feedback: false}

# `varicat serve FILE` runs the study on people. To say what they see and read:
#   browser:
#     stimulus: line                       # or grating, tone, shape, cues, image, audio, dots
#     features: {length: length}           # which dimension each feature shows
#     consent: Your own consent text.

# What you expect to find. `varicat phenomena FILE` shows which models agree.
effects:
  - name: generalization
    claim: T3 goes to B more often than T1 does.
    margin: 0.02
    compare:
      - higher: {phase: transfer, item: T3, category: B}
        lower: {phase: transfer, item: T1, category: B}
