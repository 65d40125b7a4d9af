-- A database of version 2, with one simulated person who has every kind of event, a missed deadline, ratings and a check.
PRAGMA application_id = 1447248212;
PRAGMA user_version = 2;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE identity (id TEXT NOT NULL, mark TEXT NOT NULL DEFAULT '') STRICT;
INSERT INTO identity VALUES('U3EMRQLJAFIUKXXEWUQ4JZVZF2','LPWFJZ3XKNRRWHYOAT2YTM3SHA');
CREATE TABLE studies (
  wording INTEGER PRIMARY KEY AUTOINCREMENT,
  added   INTEGER NOT NULL,
  text    TEXT NOT NULL
) STRICT;
INSERT INTO studies VALUES(1,1798799159075,replace('format: 1\ndimensions: [length]\ncategories: [short, long]\nitems:\n  - {name: S, at: [100], category: short}\n  - {name: L, at: [300], category: long}\n  - {name: N, at: [200]}\nphases:\n  - {name: learn, items: training, blocks: 1, feedback: true, order: listed}\n  - {name: test, items: [S, N], blocks: 1, feedback: false, order: listed}\nbrowser:\n  language: en\n  title: A study of learning\n  consent: Simulated people only.\n  instructions: You will see lines. Each belongs to category short or long.\n  debriefing: This study asks how people learn categories from examples, and how they use what they have learned. Answers like yours help to tell theories of learning apart.\n  prompt: Category short or long?\n  right: Right! The correct answer is {label}.\n  wrong: Wrong! The correct answer is {label}.\n  labels: [short, long]\n  keys: [s, l]\n  counterbalance: false\n  stimulus: line\n  features: {angle: ''0'', color: black, length: length, thickness: ''3''}\n  shuffle: false\n  calibrate: true\n  sound: true\n  timing: {feedback: 2000, gap: 500, observe: 2000, fixation: 500, stimulus: 200, mask: 100, deadline: 3000}\n  points: 5\n  breaks: 1\n  phases:\n    learn:\n      instructions: |-\n        At first you will have to guess. After each answer you will be told the correct one. Try to get as many right as you can.\n\n        Answer quickly, as your time is limited.\n\n        If your sound is on, a high tone means right and a low tone means wrong.\n    test:\n      instructions: |-\n        In this part you will not be told whether you are right. Choose the category that fits best, even if you are unsure.\n\n        Answer quickly, as your time is limited. You will be asked whether each example is old, because it came in an earlier part, or new. You will be asked how typical each example is of its category.\n      ask: [old, category, typicality]\n  check:\n    - {question: ''How many kinds are there?'', choices: [two, three], answer: two}\n  questionnaire:\n    - {name: hand, question: ''Which hand?'', choices: [left, right]}\n    - {name: effort, question: ''How hard was it?'', scale: 7, ends: [easy, hard]}\n  words:\n    agree: I agree to take part\n    answer_buttons: Answer with the buttons at the bottom of the screen.\n    answer_either: ''Answer with these keys, or with the buttons at the bottom of the screen:''\n    answer_keys: ''Answer with these keys:''\n    back: Go back\n    block: Block {block}\n    block_of: Block {block} of {blocks}\n    break: Rest for a moment, and go on when you are ready.\n    break_title: Take a break\n    cannot_save: The study''s server cannot save at present. Your answers are kept in this browser. Please keep the page open, or come back later, and tell the researcher.\n    card: Hold a bank card against the screen, and move the slider until the picture is exactly as wide.\n    card_again_title: Check the size again\n    card_already: If it is right already, press − and then +.\n    card_done: It matches\n    card_larger: Larger\n    card_slider: Size of the picture\n    card_smaller: Smaller\n    card_title: Measure your screen\n    card_upright: Hold a bank card upright against the screen, and move the slider until the picture is exactly as wide.\n    check_failed: Not all of your answers were right. Please read the instructions again.\n    check_title: Have you understood?\n    close: You can close this page.\n    code: Your completion code is\n    confidence: How sure are you?\n    confidence_high: Certain\n    confidence_low: Guessing\n    continue: Continue\n    decline: No, thank you\n    declined: Nothing was recorded. You can close this page.\n    declined_title: Thank you for considering it\n    elsewhere: Please go on there. You can close this tab.\n    elsewhere_go: Use this tab instead\n    elsewhere_title: The study is open in another tab\n    examples: Look at these examples, then continue.\n    failure: If reloading the page does not help, please tell the researcher.\n    failure_title: The study cannot go on\n    finished_title: Thank you\n    instructions_title: Instructions\n    key_for: for {label}\n    late: Too slow!\n    late_feedback: Too slow! The correct answer is {label}.\n    loading: One moment…\n    measure_again: Measure again\n    minutes: This takes about {minutes} minutes.\n    missing_id: Your participant id is missing from the link. Please open it from the site where you signed up.\n    new: New\n    new_confirm: Yes, I am a new participant\n    new_participant: I am a new participant\n    new_title: Begin as a new participant?\n    new_warning: The answers so far stay saved, but the person who gave them cannot go on or see their completion code again.\n    next: Next\n    not_yours: Please open your own link, from the site where you signed up, or ask the researcher.\n    not_yours_title: This link is someone else''s\n    number_range: Please type a number from {least} to {most}.\n    offline: Reconnecting… Please keep this page open. Your answers are kept and will be sent.\n    old: Old\n    old_or_new: Is this one old or new?\n    optional: (optional)\n    pinched: Pinch with two fingers.\n    pinched_title: Please zoom out\n    progress: Progress\n    questionnaire_title: A few questions\n    redirect: Last, press this button to tell the site where you signed up that you have finished.\n    redirect_go: Finish and return\n    required: Please answer this question.\n    resume: Your answers so far are saved. You will go on where you left off.\n    resume_go: Go on\n    resume_title: Welcome back\n    ruler: ''No card? Use a ruler: the picture should be 85.6 mm (3⅜ in) wide.''\n    ruler_upright: ''No card? Use a ruler: the picture should be 54 mm (2⅛ in) wide.''\n    saved: All your answers are saved.\n    small_screen: This study needs a larger screen. Please open the same link on a tablet or a computer.\n    small_title: The window is too small\n    small_window: Please make the window larger. If it already fills the screen, use a larger screen.\n    someone_else: I am someone else\n    sound: This study uses sounds. Play the tone, set a comfortable volume, and then leave the volume as it is.\n    sound_heard: I can hear it\n    sound_off: This browser is not playing sound. Check your speakers or headphones, and try again.\n    sound_play: Play a tone\n    sound_title: Check your sound\n    start: Start\n    sum_title: Add these numbers\n    turn_sideways: Please turn your device sideways. If that does not help, open the same link on a tablet or a computer.\n    turn_upright: Please turn your device upright. If that does not help, open the same link on a tablet or a computer.\n    typicality: How typical is this of its category?\n    typicality_high: Very typical\n    typicality_low: Not at all\n    unsupported: The study has not started. It needs a recent browser, with JavaScript turned on.\n    who: Someone was doing this study in this browser a while ago. Was that you?\n    who_same: Yes, that was me\n    who_title: Who is there?\n    whole_number: Please type a whole number.\n    your_id: ''Participant id: {id}''\n','\n',char(10)));
CREATE TABLE images (path TEXT PRIMARY KEY, data BLOB NOT NULL) STRICT;
CREATE TABLE people (
  id            INTEGER PRIMARY KEY AUTOINCREMENT,
  token_hash    BLOB NOT NULL UNIQUE,
  pseudonym     TEXT NOT NULL UNIQUE,
  recruiting_id TEXT NOT NULL,
  preview       INTEGER NOT NULL,
  condition     INTEGER NOT NULL,
  naming        INTEGER NOT NULL,
  seed          INTEGER NOT NULL,
  wording       INTEGER NOT NULL REFERENCES studies,
  started       INTEGER NOT NULL,
  last_seen     INTEGER NOT NULL,
  trials        INTEGER NOT NULL DEFAULT 0,
  finished      INTEGER NOT NULL DEFAULT 0
, folded_id TEXT, earlier_trials INTEGER NOT NULL DEFAULT 0, repeat INTEGER NOT NULL DEFAULT 0, set_aside INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO people VALUES(1,X'c386d8e8d07342f2e39e189c8e6c57bb205bb373fe4e3a6f69404a8bb767b417','p7nqe5z6h7l','sim-1',0,0,0,253089020463585,1,1798799159050,1798799159050,4,1,'sim-1',0,0,0);
CREATE TABLE trials (
  person    INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
  number    INTEGER NOT NULL,
  phase     TEXT NOT NULL,
  block     INTEGER NOT NULL,
  item      TEXT NOT NULL,
  category  TEXT NOT NULL,
  response  TEXT NOT NULL,
  feedback  INTEGER NOT NULL,
  key       TEXT NOT NULL,
  rt        REAL,
  onset     REAL NOT NULL,
  gap       REAL,
  px_per_mm REAL,
  zoom      REAL NOT NULL,
  sound     INTEGER NOT NULL,
  saved     INTEGER NOT NULL,
  -- These three follow when the stimulus has left the screen.
  stimulus_time  REAL,
  feedback_delay REAL,
  feedback_time  REAL,
  PRIMARY KEY (person, number)
) STRICT, WITHOUT ROWID;
INSERT INTO trials VALUES(1,1,'learn',1,'S','short','short',1,'a',601.0,1000000003000.0,NULL,4.0,1.0,0,1798799159050,200.0,NULL,2000.0);
INSERT INTO trials VALUES(1,2,'learn',1,'L','long','',1,'',NULL,1000000012000.0,NULL,4.0,1.0,0,1798799159050,200.0,NULL,2000.0);
INSERT INTO trials VALUES(1,3,'test',1,'S','short','short',0,'a',603.0,1000000021000.0,NULL,2.0,2.0,0,1798799159050,NULL,NULL,NULL);
INSERT INTO trials VALUES(1,4,'test',1,'N','','long',0,'b',604.0,1000000024000.0,NULL,2.0,2.0,0,1798799159050,NULL,NULL,NULL);
CREATE TABLE sums (
  person  INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
  number  INTEGER NOT NULL,
  phase   TEXT NOT NULL,
  a       INTEGER NOT NULL,
  b       INTEGER NOT NULL,
  answer  INTEGER NOT NULL,
  rt      REAL NOT NULL,
  PRIMARY KEY (person, number)
) STRICT, WITHOUT ROWID;
CREATE TABLE events (
  person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
  id     TEXT NOT NULL,
  trial  INTEGER NOT NULL,
  kind   TEXT NOT NULL,
  value  TEXT NOT NULL,
  time   REAL NOT NULL,
  PRIMARY KEY (person, id)
) STRICT, WITHOUT ROWID;
INSERT INTO events VALUES(1,'e01',1,'input','keyboard',1000000000100.0);
INSERT INTO events VALUES(1,'e02',1,'window','1280x800',1000000000200.0);
INSERT INTO events VALUES(1,'e03',1,'calibration','4',1000000000300.0);
INSERT INTO events VALUES(1,'e04',1,'check-failed','1',1000000000400.0);
INSERT INTO events VALUES(1,'e05',2,'break','4000',1000000009000.0);
INSERT INTO events VALUES(1,'e06',2,'focus-lost','',1000000010000.0);
INSERT INTO events VALUES(1,'e07',2,'held','hidden',1000000010100.0);
INSERT INTO events VALUES(1,'e08',2,'focus-back','',1000000011000.0);
INSERT INTO events VALUES(1,'e09',3,'reload','',1000000018000.0);
INSERT INTO events VALUES(1,'e10',3,'zoom','2',1000000019000.0);
INSERT INTO events VALUES(1,'e11',3,'refused','409 {"answer":{"number":9}}',1000000020000.0);
CREATE TABLE fields (
  person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
  trial  INTEGER NOT NULL,
  name   TEXT NOT NULL,
  value  TEXT NOT NULL,
  PRIMARY KEY (person, trial, name)
) STRICT, WITHOUT ROWID;
INSERT INTO fields VALUES(1,0,'check_attempts','2');
INSERT INTO fields VALUES(1,0,'q_effort','3');
INSERT INTO fields VALUES(1,0,'q_hand','"right"');
INSERT INTO fields VALUES(1,1,'fixation_ms','501');
INSERT INTO fields VALUES(1,1,'mask_ms','101');
INSERT INTO fields VALUES(1,1,'timed_out','false');
INSERT INTO fields VALUES(1,2,'fixation_ms','502');
INSERT INTO fields VALUES(1,2,'mask_ms','102');
INSERT INTO fields VALUES(1,2,'timed_out','true');
INSERT INTO fields VALUES(1,3,'old','true');
INSERT INTO fields VALUES(1,3,'old_rt','703');
INSERT INTO fields VALUES(1,3,'studied','true');
INSERT INTO fields VALUES(1,3,'timed_out','false');
INSERT INTO fields VALUES(1,3,'typicality','5');
INSERT INTO fields VALUES(1,3,'typicality_rt','803');
INSERT INTO fields VALUES(1,4,'old','false');
INSERT INTO fields VALUES(1,4,'old_rt','704');
INSERT INTO fields VALUES(1,4,'studied','false');
INSERT INTO fields VALUES(1,4,'timed_out','false');
INSERT INTO fields VALUES(1,4,'typicality','2');
INSERT INTO fields VALUES(1,4,'typicality_rt','804');
CREATE TABLE commits (mark TEXT NOT NULL, count INTEGER NOT NULL) STRICT;
INSERT INTO commits VALUES('LPWFJZ3XKNRRWHYOAT2YTM3SHA',4);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('studies',1);
INSERT INTO sqlite_sequence VALUES('people',1);
CREATE INDEX people_by_id ON people (folded_id);
CREATE INDEX people_set_aside ON people (id) WHERE set_aside;
COMMIT;
