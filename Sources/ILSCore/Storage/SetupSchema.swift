/// The tables of `state.db` for managing Claude Code's configuration. They are part of the first migration.
enum SetupSchema {
    static let tables = """

        CREATE TABLE config_changes (
            position INTEGER PRIMARY KEY AUTOINCREMENT,
            id TEXT NOT NULL UNIQUE,
            area TEXT NOT NULL,
            summary TEXT NOT NULL,
            path TEXT NOT NULL,
            is_outside INTEGER NOT NULL,
            can_undo INTEGER NOT NULL,
            created_at REAL NOT NULL,
            undone_at REAL,
            steps_json TEXT NOT NULL
        );

        -- Each file as ILS last saw it, to tell what others have changed. No content means no file.
        CREATE TABLE config_snapshots (
            path TEXT PRIMARY KEY,
            kind TEXT NOT NULL,
            seen_at REAL NOT NULL,
            content_base64 TEXT
        );

        CREATE TABLE web_cache (key TEXT PRIMARY KEY, fetched_at REAL NOT NULL, body TEXT NOT NULL);

        CREATE TABLE service_tokens (service TEXT PRIMARY KEY, token TEXT NOT NULL);
        """
}
