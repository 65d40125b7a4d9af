# With dots.yaml, every key that release 0.2.0 added to format 1. Later releases must read it as it is, so never edit it.
format: 1
dimensions: [pitch]
categories: [A, B]
seed: 7
items: |
  name,pitch,category,count
  a,100,A,2
  b,200,B,
  T,150,B,0
conditions:
  - plain
  - name: drawn
    items:
      - {name: new, category: A, mean: [120], sd: 10, n: 2, exact: false, fresh: true}
experience:
  - {name: known, at: [90], category: A, count: 5}
sets: {ends: [a, b]}
problems: counterbalanced

phases:
  - {name: first, conditions: plain, restart: true, items: ends, blocks: 4, feedback: 0.5, order: blocked}
  - {name: first, conditions: [drawn], restart: true, items: [ends, new], blocks: 4, feedback: true, stay: 0.75}
  - {name: second, restart: true, items: training, blocks: 9, feedback: true, criterion: {in_a_row: 6}}
  - {name: test, items: [T], feedback: false}

browser:
  language: de
  words: {agree: Einverstanden}
  minutes: 5
  stimulus: audio
  audio: sounds/{item}.wav
  timing: {fixation: 500, stimulus: 200, mask: 100, deadline: 3000, delay: 250}
  ask: [category, confidence]
  points: 5
  breaks: 20
  progress: bar
  phases:
    test: {ask: [old, typicality], timing: {deadline: 0}}
  check:
    - {question: "How many kinds are there?", choices: [two, three], answer: two}
  questionnaire:
    - {name: age, question: "How old are you?", number: [18, 99]}
    - {name: hand, question: "Which hand?", choices: [left, right]}
    - {name: effort, question: "How hard was it?", scale: 7, ends: [easy, hard]}
    - {name: remark, question: "Anything else?", optional: true}
