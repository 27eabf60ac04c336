/// The layout of `index.db`, which holds nothing that cannot be read again from the transcripts.
package enum IndexSchema {
    /// Raise it with any change to the tables or to what is read from a transcript. An index of another format is
    /// thrown away.
    package static let format = 4

    package static let tables = """
        -- The ids of passages grow in both directions from the middle, so that a higher one is more recent.
        -- The output of tools is searchable for the ids from outputs_from up to outputs_to.
        CREATE TABLE progress (
            format INTEGER, ledger INTEGER, is_filled INTEGER,
            lowest_id INTEGER, highest_id INTEGER, outputs_from INTEGER, outputs_to INTEGER
        );
        INSERT INTO progress VALUES (\(format), NULL, 0, 100000000, 100000000, 100000000, 100000000);

        CREATE TABLE files (id INTEGER PRIMARY KEY, \(IndexedFile.columns), UNIQUE (name));
        CREATE INDEX files_by_session ON files (session);

        -- An outline in pieces, in the order in which they were read.
        CREATE TABLE outlines (file INTEGER NOT NULL, rows BLOB NOT NULL);
        CREATE INDEX outlines_by_file ON outlines (file);

        CREATE TABLE passages (
            id INTEGER PRIMARY KEY, file INTEGER, start INTEGER, length INTEGER, time INTEGER,
            kind TEXT, is_abandoned INTEGER DEFAULT 0
        );
        CREATE INDEX passages_by_file ON passages (file);
        -- It has no copy of the text, so it cannot forget a passage. Those that are gone drop out in the join.
        CREATE VIRTUAL TABLE words USING fts5 (text, content = '', tokenize = 'ascii');
        INSERT INTO words (words, rank) VALUES ('automerge', 12), ('crisismerge', 32), ('hashsize', 8000000);

        -- Output is ten times as much text, so the places of its words are not stored.
        CREATE VIRTUAL TABLE output_words USING fts5 (text, content = '', tokenize = 'ascii', detail = none, columnsize = 0);
        INSERT INTO output_words (output_words, rank) VALUES ('automerge', 12), ('crisismerge', 32), ('hashsize', 8000000);

        -- The files that Claude's tools have changed.
        CREATE TABLE edits (file INTEGER, call INTEGER, passage INTEGER, name TEXT, path TEXT, PRIMARY KEY (file, call)) WITHOUT ROWID;
        CREATE INDEX edits_by_name ON edits (name);
        """
}
