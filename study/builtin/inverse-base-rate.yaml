title: The inverse base-rate effect
citation: >-
  Kruschke, J. K. (1996). Base rates in category learning. Journal of Experimental
  Psychology: Learning, Memory, and Cognition, 22, 3-26. Experiment 1. First shown by
  Medin, D. L., & Edelson, S. M. (1988). Journal of Experimental Psychology: General, 117, 68-85.
description: >-
  A common and a rare disease share one symptom, and each has one of its own. Given
  both telltale symptoms at once, people choose the rare disease (61% against 35%), yet given
  the shared one they choose the common disease (75% against 17%). The design is Kruschke's own.

# Symptoms, absent (0) or present (1), in two sets. I is the shared, imperfect predictor.
# PC perfectly predicts the common disease, and PR the rare one.
dimensions: [I1, PC1, PR1, I2, PC2, PR2]
categories: [C1, R1, C2, R2] # the common and the rare disease of each set

items:
  - {name: I1+PC1, at: [1, 1, 0, 0, 0, 0], category: C1, count: 3}
  - {name: I1+PR1, at: [1, 0, 1, 0, 0, 0], category: R1}
  - {name: I2+PC2, at: [0, 0, 0, 1, 1, 0], category: C2, count: 3}
  - {name: I2+PR2, at: [0, 0, 0, 1, 0, 1], category: R2}
  # Test items
  - {name: I1, at: [1, 0, 0, 0, 0, 0]}
  - {name: PC1, at: [0, 1, 0, 0, 0, 0]}
  - {name: PR1, at: [0, 0, 1, 0, 0, 0]}
  - {name: PC1+PR1, at: [0, 1, 1, 0, 0, 0]}
  - {name: I1+PC1+PR1, at: [1, 1, 1, 0, 0, 0]}
  - {name: I1+PC2, at: [1, 0, 0, 0, 1, 0]}
  - {name: I1+PR2, at: [1, 0, 0, 0, 0, 1]}
  - {name: PC1+PR2, at: [0, 1, 0, 0, 0, 1]}
  - {name: I1+PC1+PR2, at: [1, 1, 0, 0, 0, 1]}
  - {name: I2, at: [0, 0, 0, 1, 0, 0]}
  - {name: PC2, at: [0, 0, 0, 0, 1, 0]}
  - {name: PR2, at: [0, 0, 0, 0, 0, 1]}
  - {name: PC2+PR2, at: [0, 0, 0, 0, 1, 1]}
  - {name: I2+PC2+PR2, at: [0, 0, 0, 1, 1, 1]}
  - {name: I2+PC1, at: [0, 1, 0, 1, 0, 0]}
  - {name: I2+PR1, at: [0, 0, 1, 1, 0, 0]}
  - {name: PC2+PR1, at: [0, 0, 1, 0, 1, 0]}
  - {name: I2+PC2+PR1, at: [0, 0, 1, 1, 1, 0]}

phases:
  - {name: learning, items: training, blocks: 15, feedback: true}
  - name: test
    items: [I1, PC1, PR1, PC1+PR1, I1+PC1+PR1, I1+PC2, I1+PR2, PC1+PR2, I1+PC1+PR2,
            I2, PC2, PR2, PC2+PR2, I2+PC2+PR2, I2+PC1, I2+PR1, PC2+PR1, I2+PC2+PR1]
    blocks: 2
    feedback: false

browser: # for `varicat serve`
  stimulus: cues
  cues: {I1: Cough, PC1: Fever, PR1: Headache, I2: Nausea, PC2: Sore throat, PR2: Tiredness}
  shuffle: true # which symptom plays which part differs from person to person
  labels: [F, G, H, J]
  counterbalance: true
  instructions: >-
    You will see the symptoms of imaginary patients, one patient at a time. Each has
    one of four imaginary diseases: F, G, H or J. At first you will have to guess.
    After each answer you will be told the correct one, so try to learn from it.
  prompt: Disease F, G, H or J?

effects: # for `varicat phenomena`
  - name: inverse-base-rate
    claim: PC with PR goes to the rare disease, while I alone goes to the common one.
    margin: 0.02
    compare:
      - {higher: {phase: test, item: PC1+PR1, category: R1}, lower: {phase: test, item: PC1+PR1, category: C1}}
      - {higher: {phase: test, item: PC2+PR2, category: R2}, lower: {phase: test, item: PC2+PR2, category: C2}}
      - {higher: {phase: test, item: I1, category: C1}, lower: {phase: test, item: I1, category: R1}}
      - {higher: {phase: test, item: I2, category: C2}, lower: {phase: test, item: I2, category: R2}}
