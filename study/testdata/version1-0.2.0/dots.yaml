# Dot patterns, as release 0.2.0 draws them. Never edit this file.
format: 1
dimensions: [x1, y1, x2, y2]
categories: [A, B]
seed: 7
items:
  - {prototype: A, category: A, count: 0}
  - {name: near, prototype: A, distortion: 5, n: 2, category: A}
  - {name: far, prototype: B, distortion: 7.7, n: 1, category: B}
phases:
  - {name: learn, items: training, feedback: true}
