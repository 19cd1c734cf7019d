export const LOG_FILE = 'run.db';

/** Kept in SQLite's `user_version`. A new table or column raises it. */
export const LOG_VERSION = 1;

/** Free text is stored inside JSON, which carries any string through SQLite unchanged. Times are milliseconds since 1970. */
export const SCHEMA = `
  CREATE TABLE settings (
    json TEXT NOT NULL,
    pinned TEXT NOT NULL -- JSON: what may not change when the run goes on
  );
  CREATE TABLE status (
    state TEXT NOT NULL, -- running, finished or stopped
    reason TEXT, -- why it holds less than was asked for
    started_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL
  );
  CREATE TABLE observations (hash TEXT PRIMARY KEY, json TEXT NOT NULL);
  CREATE TABLE screenshots (hash TEXT PRIMARY KEY, png BLOB NOT NULL);
  CREATE TABLE screens (hash TEXT PRIMARY KEY, json TEXT NOT NULL); -- its root is the hash of a tree
  CREATE TABLE trees (hash TEXT PRIMARY KEY, gzipped_json BLOB NOT NULL);
  CREATE TABLE assets (hash TEXT PRIMARY KEY, media_type TEXT NOT NULL, bytes BLOB NOT NULL);
  CREATE TABLE attempts (
    number INTEGER PRIMARY KEY,
    rejection TEXT, -- null if it was kept
    trajectory TEXT, -- JSON without the steps; null if it was rejected before it had any
    detail TEXT, -- JSON: more about the rejection, or null
    receipt TEXT, -- JSON: all that later attempts depend on
    logged_at INTEGER NOT NULL
  );
  CREATE TABLE steps (
    attempt INTEGER NOT NULL REFERENCES attempts,
    position INTEGER NOT NULL,
    observation TEXT NOT NULL REFERENCES observations,
    screenshot TEXT REFERENCES screenshots,
    json TEXT NOT NULL, -- thought, action, summary, rung, cluster and screen
    action_type TEXT NOT NULL,
    rung TEXT NOT NULL,
    cluster TEXT,
    PRIMARY KEY (attempt, position)
  );
  CREATE TABLE texts (hash TEXT PRIMARY KEY, deflated_json BLOB NOT NULL);
  CREATE TABLE calls ( -- one row for each try
    id INTEGER PRIMARY KEY,
    job INTEGER, -- null for a call that several attempts share
    attempt INTEGER, -- set once its attempt is logged
    step INTEGER,
    stage TEXT NOT NULL,
    model TEXT NOT NULL,
    key TEXT NOT NULL,
    status TEXT NOT NULL, -- pending, answered, discarded, cached, failed or lost
    input_tokens INTEGER NOT NULL DEFAULT 0,
    cached_input_tokens INTEGER NOT NULL DEFAULT 0,
    output_tokens INTEGER NOT NULL DEFAULT 0,
    cost REAL, -- null if it is not known
    most_input_tokens INTEGER NOT NULL, -- what a lost call is held to have taken
    most_output_tokens INTEGER NOT NULL,
    most_cost REAL,
    started_at INTEGER NOT NULL,
    ms INTEGER,
    fault TEXT,
    request TEXT NOT NULL, -- JSON: each message's role, and the hash of its text
    reply TEXT REFERENCES texts
  );
  CREATE INDEX calls_by_key ON calls (key);
  CREATE INDEX calls_by_attempt ON calls (attempt, job);
  PRAGMA user_version = ${LOG_VERSION};
`;
