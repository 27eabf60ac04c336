BEGIN TRANSACTION;
CREATE TABLE ledger (id INTEGER NOT NULL);
INSERT INTO "ledger" VALUES(-6929843802753868720);
CREATE TABLE quarters (
    quarter INTEGER PRIMARY KEY, input INTEGER, output INTEGER, cache_read INTEGER, cache_creation INTEGER,
    cost REAL, is_estimate INTEGER
);
INSERT INTO "quarters" VALUES(1798786800,2000,51,0,0,0.00451,0);
CREATE TABLE replies (
    key INTEGER PRIMARY KEY, session INTEGER NOT NULL, time INTEGER NOT NULL, model TEXT NOT NULL,
    input INTEGER, output INTEGER, cache_read INTEGER, cache_creation INTEGER,
    hour_cache INTEGER, web_searches INTEGER, is_fast INTEGER, is_us_only INTEGER, recorded REAL, estimate REAL
);
INSERT INTO "replies" VALUES(-4454909606361680055,-7656510462798980967,1798787027,'claude-sonnet-5-6',1000,1,0,0,0,0,0,0,NULL,0.00201);
INSERT INTO "replies" VALUES(9075092371863405631,-7656510462798980967,1798787026,'claude-sonnet-5-6',1000,50,0,0,0,0,0,0,NULL,0.0025);
CREATE TABLE running_totals (
    session INTEGER, origin INTEGER, cost REAL, output INTEGER, time REAL, PRIMARY KEY (session, origin, cost)
) WITHOUT ROWID;
INSERT INTO "running_totals" VALUES(-7656510462798980967,1798787026546,0.00451,51,1798787027.262);
CREATE TABLE sessions (
    key INTEGER PRIMARY KEY, claude_id TEXT, title TEXT, folder TEXT, fork_of INTEGER, forked_at REAL,
    charged REAL NOT NULL DEFAULT 0, charged_at REAL, charged_model TEXT
);
INSERT INTO "sessions" VALUES(-7656510462798980967,'f6612ffe-595f-4002-92de-5c217f2817b3','Hello','(home)/code/app',NULL,NULL,0.00451,1.79878702726716160776e+09,'claude-sonnet-5-6');
CREATE TABLE spending (
    session INTEGER, quarter INTEGER, model TEXT,
    input INTEGER, output INTEGER, cache_read INTEGER, cache_creation INTEGER,
    listed REAL, has_estimates INTEGER, has_unpriced INTEGER, cost REAL, is_estimate INTEGER, is_unpriced INTEGER,
    PRIMARY KEY (session, quarter, model)
) WITHOUT ROWID;
INSERT INTO "spending" VALUES(-7656510462798980967,1798786800,'claude-sonnet-5-6',2000,51,0,0,0.00451,1,0,0.00451,0,0);
CREATE INDEX replies_by_session ON replies (session, time);
CREATE INDEX unpriced_replies ON replies (model) WHERE estimate IS NULL;
CREATE INDEX running_totals_by_origin ON running_totals (origin);
CREATE INDEX spending_by_quarter ON spending (quarter);
CREATE INDEX unpriced_spending ON spending (quarter) WHERE is_unpriced;
COMMIT;
PRAGMA user_version = 1;
