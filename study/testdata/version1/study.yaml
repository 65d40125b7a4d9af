# Every key of format 1. Later releases must read this folder as it is, so never edit it.
format: 1
title: Every key
citation: None.
description: A study that no one would run.
dimensions: [{name: size, scale: log}, {name: hue, scale: power, exponent: 0.5, unit: 2}]
categories: [A, B]
seed: 7

conditions:
  - name: listed
    items:
      - {name: S, at: [10, 4], category: A, count: 3}
      - {name: S, at: [10, 4], category: B}
      - {name: T, at: [20, 9]}
  - name: drawn
    items:
      - {category: A, mean: [40, 50], sd: [2, 4], correlation: 0.5, n: 3}
      - {name: wide, category: B, mean: [60, 50], covariance: [[9, 1], [1, 4]], n: 1, exact: false}
  - {name: tabled, items: items.csv}

phases:
  - {name: look, items: training, observe: true, order: listed}
  - {name: learn, items: training, blocks: 9, trials: 5, feedback: true, criterion: {accuracy: 0.8, blocks: 2}}
  - {name: probe, items: [T, S], feedback: false, order: shuffled}
  - {name: test, items: all, feedback: false}

browser:
  title: Shapes
  consent: You may stop at any time.
  instructions: Sort the shapes.
  debriefing: Thank you.
  prompt: Which kind?
  right: Yes, {label}.
  wrong: No, {label}.
  labels: [Dax, Wug]
  keys: [f, j]
  counterbalance: true
  stimulus: shape
  features:
    size: {dimension: size, from: [0, 100], to: [40, 200]}
    color: {dimension: hue, values: [white, black]}
    form: square
  cues: {size: Large}
  images: pictures/{item}.png
  shuffle: false
  calibrate: true
  sound: false
  timing: {feedback: 800, gap: 250, observe: 1500}
  phases:
    look: {together: true}
    test: {sums: 2, instructions: Now without feedback.}
  id_parameter: pid
  code: DONE
  redirect: https://example.org/done?id={id}

effects:
  - name: guessing
    claim: T goes to A.
    margin: 0.02
    compare:
      - {higher: {condition: listed, phase: probe, item: T, category: A}, lower: 0.5}
