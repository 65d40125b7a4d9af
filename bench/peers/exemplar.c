// The paper's exemplar simulation and nothing else, with the sizes fixed and the
// learners side by side in vector lanes: about the most that a core can do.
// Prints trials per CPU second, counting the 166 trials of a learner.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <time.h>

#define GROUP 32
#define GROUPS 4000
#define CLUSTERS 12
#define NOVEL 11
#define BORDER (CLUSTERS + 5)

static const double lengths[CLUSTERS + NOVEL] = {
    140, 142, 144, 146, 148, 150, 230, 250, 270, 290, 310, 330, // training: six low, six high
    120, 130, 160, 170, 180, 190, 200, 210, 220, 340, 350};

static double widths[CLUSTERS][GROUP];
static double choices[CLUSTERS + NOVEL];
static int decks[GROUP][CLUSTERS];

static void shuffle(int *deck) {
  static uint64_t bits = 88172645463325252u;
  for (uint64_t left = CLUSTERS; left > 1; left--) {
    bits = bits * 2862933555777941757u + 3037000493u;
    int pick = (int)(((bits >> 32) * left) >> 32), card = deck[pick];
    deck[pick] = deck[left - 1];
    deck[left - 1] = card;
  }
}

// One trial of every learner, by Equations 1 and 3.
static void train(int trial) {
  double shown[GROUP], teacher[2][GROUP];
  for (int n = 0; n < GROUP; n++) {
    int item = decks[n][trial];
    shown[n] = lengths[item];
    teacher[1][n] = item >= 6 ? 0.025 : 0;
    teacher[0][n] = 0.025 - teacher[1][n];
  }
  for (int i = 0; i < CLUSTERS; i++) {
    for (int n = 0; n < GROUP; n++) {
      double narrowness = 1 / widths[i][n], away = (shown[n] - lengths[i]) * narrowness;
      double activation = exp(away * away * -0.5) * narrowness * (0.5 * M_2_SQRTPI * M_SQRT1_2);
      widths[i][n] += (teacher[i >= 6][n] - activation) * activation * (away * away - 1) * narrowness * 150000;
    }
  }
}

static void test(int item) {
  double evidence[2][GROUP] = {{0}};
  for (int i = 0; i < CLUSTERS; i++) {
    for (int n = 0; n < GROUP; n++) {
      double narrowness = 1 / widths[i][n], away = (lengths[item] - lengths[i]) * narrowness;
      evidence[i >= 6][n] += exp(away * away * -0.5) * narrowness;
    }
  }
  for (int n = 0; n < GROUP; n++) choices[item] += evidence[1][n] / (evidence[0][n] + evidence[1][n]);
}

int main(void) {
  for (int group = 0; group < GROUPS; group++) {
    for (int n = 0; n < GROUP; n++) {
      for (int i = 0; i < CLUSTERS; i++) widths[i][n] = 20, decks[n][i] = i;
    }
    for (int block = 0; block < 10; block++) {
      for (int n = 0; n < GROUP; n++) shuffle(decks[n]);
      for (int trial = 0; trial < CLUSTERS; trial++) train(trial);
    }
    for (int item = 0; item < CLUSTERS + NOVEL; item++) test(item);
  }
  double seconds = (double)clock() / CLOCKS_PER_SEC, all = 0;
  for (int item = 0; item < CLUSTERS + NOVEL; item++) all += choices[item]; // so that no test is optimized away
  if (fabs(choices[BORDER] / (GROUP * GROUPS) - 0.69) > 0.002 || !(all > 0)) {
    fputs("not the paper's result\n", stderr);
    return 1;
  }
  printf("%f\n", 166.0 * GROUP * GROUPS / seconds);
}
