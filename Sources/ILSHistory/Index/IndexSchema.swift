/// The layout of `index.db`, which holds nothing that cannot be read again from the transcripts.
package enum IndexSchema {
    /// Raise it with any change to the tables or to what is read from a transcript. An index of another format is
    /// thrown away.
    package static let format = 3

    package static let tables = """
        -- The ids of passages grow in both directions from the middle, so that a higher one is more recent.
        CREATE TABLE progress (format INTEGER, lowest_id INTEGER, highest_id INTEGER, is_filled INTEGER);
        INSERT INTO progress VALUES (\(format), 100000000, 100000000, 0);

        CREATE TABLE files (id INTEGER PRIMARY KEY, \(IndexedFile.columns), UNIQUE (name));
        CREATE INDEX files_by_session ON files (session);

        -- An outline in pieces, in the order in which they were read.
        CREATE TABLE outlines (file INTEGER NOT NULL, rows BLOB NOT NULL);
        CREATE INDEX outlines_by_file ON outlines (file);

        CREATE TABLE passages (
            id INTEGER PRIMARY KEY, file INTEGER, start INTEGER, length INTEGER, time INTEGER,
            is_prompt INTEGER, is_abandoned INTEGER DEFAULT 0
        );
        CREATE INDEX passages_by_file ON passages (file);
        -- It has no copy of the text, so it cannot forget a passage. Those that are gone drop out in the join.
        CREATE VIRTUAL TABLE words USING fts5 (text, content = '', tokenize = 'ascii');
        INSERT INTO words (words, rank) VALUES ('automerge', 12), ('crisismerge', 32), ('hashsize', 8000000);

        CREATE TABLE replies (
            file INTEGER, key INTEGER, time INTEGER, model TEXT,
            input INTEGER, output INTEGER, cache_read INTEGER, cache_creation INTEGER, cost REAL,
            PRIMARY KEY (file, key)
        ) WITHOUT ROWID;

        CREATE TABLE costs (file INTEGER, origin INTEGER, model TEXT, time REAL, cost REAL);
        CREATE INDEX costs_by_file ON costs (file);
        """
}
