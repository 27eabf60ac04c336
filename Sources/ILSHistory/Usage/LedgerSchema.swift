/// The layout of `usage.db`, which is the user's data: it has the usage of transcripts that are gone.
package enum LedgerSchema {
    /// Append only: a released migration never changes. The count is the format's version.
    package static let migrations = [
        """
        CREATE TABLE ledger (id INTEGER NOT NULL);
        INSERT INTO ledger VALUES (random());
        -- The key is a hash of Claude's id, so an erased session is still recognised without its name.
        CREATE TABLE sessions (
            key INTEGER PRIMARY KEY, claude_id TEXT, title TEXT, folder TEXT, fork_of INTEGER, forked_at REAL,
            charged REAL NOT NULL DEFAULT 0, charged_at REAL, charged_model TEXT
        );
        CREATE TABLE replies (
            key INTEGER PRIMARY KEY, session INTEGER NOT NULL, time INTEGER NOT NULL, model TEXT NOT NULL,
            input INTEGER, output INTEGER, cache_read INTEGER, cache_creation INTEGER,
            hour_cache INTEGER, web_searches INTEGER, is_fast INTEGER, is_us_only INTEGER, recorded REAL, estimate REAL
        );
        CREATE INDEX replies_by_session ON replies (session, time);
        CREATE INDEX unpriced_replies ON replies (model) WHERE estimate IS NULL;
        CREATE TABLE running_totals (
            session INTEGER, origin INTEGER, cost REAL, output INTEGER, time REAL, PRIMARY KEY (session, origin, cost)
        ) WITHOUT ROWID;
        CREATE INDEX running_totals_by_origin ON running_totals (origin);

        -- The last two tables follow from those above. Days begin on a quarter hour in every time zone.
        CREATE TABLE spending (
            session INTEGER, quarter INTEGER, model TEXT,
            input INTEGER, output INTEGER, cache_read INTEGER, cache_creation INTEGER,
            listed REAL, has_estimates INTEGER, has_unpriced INTEGER, cost REAL, is_estimate INTEGER, is_unpriced INTEGER,
            PRIMARY KEY (session, quarter, model)
        ) WITHOUT ROWID;
        CREATE INDEX spending_by_quarter ON spending (quarter);
        CREATE INDEX unpriced_spending ON spending (quarter) WHERE is_unpriced;
        CREATE TABLE quarters (
            quarter INTEGER PRIMARY KEY, input INTEGER, output INTEGER, cache_read INTEGER, cache_creation INTEGER,
            cost REAL, is_estimate INTEGER
        );
        """
    ]
}
