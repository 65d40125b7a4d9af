-- A database of version 1, with three simulated people: one finished, one not, and one repeat.
PRAGMA application_id = 1447248212;
PRAGMA user_version = 1;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE identity (id TEXT NOT NULL) STRICT;
INSERT INTO identity VALUES('NKEV3LKFDIBW5FM2GQSAWCIEGH');
CREATE TABLE studies (
  wording INTEGER PRIMARY KEY AUTOINCREMENT,
  added   INTEGER NOT NULL,
  text    TEXT NOT NULL
) STRICT;
INSERT INTO studies VALUES(1,1798757287461,'format: 1
dimensions:
  - {name: length, scale: log}
categories: [short, long]
items:
  - {name: S, at: [100], category: short}
  - {name: L, at: [200], category: long}
  - {name: N, at: [150]}
phases:
  - {name: learning, items: training, blocks: 2, feedback: true}
  - {name: transfer, items: all, blocks: 1, feedback: false}
browser: {title: A study of learning, consent: Simulated people only., instructions: Sort the lines., debriefing: Done., prompt: ''Category A or B?'', right: ''Right! The correct answer is {label}.'', wrong: ''Wrong! The correct answer is {label}.'', labels: [A, B], keys: [a, b], counterbalance: true, stimulus: line, features: {angle: ''0'', color: black, length: length, thickness: ''3''}, shuffle: false, calibrate: true, sound: true, timing: {feedback: 2000, gap: 500, observe: 2000}, phases: {learning: {instructions: ''''}, transfer: {sums: 1, instructions: No feedback now.}}}
');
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
) STRICT;
INSERT INTO people VALUES(1,X'c386d8e8d07342f2e39e189c8e6c57bb205bb373fe4e3a6f69404a8bb767b417','pkjsgvc4ehe','=1+2',0,0,0,4016782839993050470,1,1798757289846,1798757289906,7,1);
INSERT INTO people VALUES(2,X'68e4d75d23e31bd23f43266f769567b2588d9f3d3010fa7cacae7efd6f5ce0ad','psy5yytcwis','sim-2',0,0,1,3593235304620657291,1,1798757289911,1798757289931,3,0);
INSERT INTO people VALUES(3,X'ac7edb97166f7d682720aca18fea15cdd5d15242dad38297a48633a806236c4f','pu7nhuo5ozz','=1+2',0,0,1,4465185078954035249,1,1798757289935,1798757289945,1,0);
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
INSERT INTO trials VALUES(1,1,'learning',1,'L','long','long',1,'b',601.0,1772366403000.0,NULL,4.0,1.0,1,1798757289858,2621.0,20.0,2000.0);
INSERT INTO trials VALUES(1,2,'learning',1,'S','short','short',1,'a',602.0,1772366406000.0,500.0,4.0,1.0,1,1798757289866,2622.0,20.0,2000.0);
INSERT INTO trials VALUES(1,3,'learning',2,'S','short','long',1,'b',603.0,1772366409000.0,500.0,4.0,1.0,1,1798757289871,2623.0,20.0,2000.0);
INSERT INTO trials VALUES(1,4,'learning',2,'L','long','short',1,'a',604.0,1772366412000.0,500.0,4.0,1.0,1,1798757289889,2624.0,20.0,2000.0);
INSERT INTO trials VALUES(1,5,'transfer',1,'L','long','long',0,'b',605.0,1772366415000.0,NULL,4.0,1.0,1,1798757289895,615.0,NULL,NULL);
INSERT INTO trials VALUES(1,6,'transfer',1,'N','','short',0,'a',606.0,1772366418000.0,500.0,4.0,1.0,1,1798757289901,616.0,NULL,NULL);
INSERT INTO trials VALUES(1,7,'transfer',1,'S','short','long',0,'b',607.0,1772366421000.0,500.0,4.0,1.0,1,1798757289906,617.0,NULL,NULL);
INSERT INTO trials VALUES(2,1,'learning',1,'S','short','short',1,'b',601.0,1772366403000.0,NULL,4.0,1.0,1,1798757289918,2621.0,20.0,2000.0);
INSERT INTO trials VALUES(2,2,'learning',1,'L','long','long',1,'a',602.0,1772366406000.0,500.0,4.0,1.0,1,1798757289922,2622.0,20.0,2000.0);
INSERT INTO trials VALUES(2,3,'learning',2,'L','long','short',1,'b',603.0,1772366409000.0,500.0,4.0,1.0,1,1798757289931,NULL,NULL,NULL);
INSERT INTO trials VALUES(3,1,'learning',1,'L','long','short',1,'b',601.0,1772366403000.0,NULL,4.0,1.0,1,1798757289945,2621.0,20.0,2000.0);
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
INSERT INTO sums VALUES(1,1,'transfer',41,33,60,2500.0);
CREATE TABLE events (
  person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
  id     TEXT NOT NULL,
  trial  INTEGER NOT NULL,
  kind   TEXT NOT NULL,
  value  TEXT NOT NULL,
  time   REAL NOT NULL,
  PRIMARY KEY (person, id)
) STRICT, WITHOUT ROWID;
INSERT INTO events VALUES(1,'e1',2,'focus-lost','',1772366406100.0);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('studies',1);
INSERT INTO sqlite_sequence VALUES('people',3);
COMMIT;
