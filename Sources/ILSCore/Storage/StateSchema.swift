import Database

/// The layout of `state.db`, which is the user's data.
package enum StateSchema {
    /// Append only: a released migration never changes. The count is the format's version.
    package static let migrations = [
        """
        CREATE TABLE installation (id TEXT NOT NULL);
        INSERT INTO installation VALUES (lower(hex(randomblob(4))));

        CREATE TABLE devices (
            id TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            token_sha256 TEXT NOT NULL UNIQUE,
            created_at REAL NOT NULL,
            last_seen_at REAL
        );

        CREATE TABLE trusted_folders (path TEXT PRIMARY KEY);

        CREATE TABLE preferences (name TEXT PRIMARY KEY, value NOT NULL);

        CREATE TABLE sessions (
            id TEXT PRIMARY KEY,
            path TEXT NOT NULL,
            name TEXT,
            first_prompt TEXT,
            forked_from TEXT,
            source TEXT NOT NULL,
            began_in_terminal INTEGER NOT NULL,
            is_pinned INTEGER NOT NULL,
            status TEXT NOT NULL,
            status_reason TEXT,
            message_count INTEGER NOT NULL,
            total_cost_usd REAL,
            options_json TEXT NOT NULL,
            segments_json TEXT NOT NULL,
            retired_json TEXT NOT NULL,
            context_json TEXT NOT NULL,
            grants_json TEXT NOT NULL,
            created_at REAL NOT NULL,
            last_active_at REAL NOT NULL,
            deleted_at REAL
        );

        -- The text is kept until a transcript has it. The id stays, so that a repeated message never runs twice.
        CREATE TABLE held_messages (
            id TEXT PRIMARY KEY,
            session_id TEXT NOT NULL REFERENCES sessions (id),
            role TEXT NOT NULL,
            text TEXT,
            is_pending INTEGER NOT NULL,
            created_at REAL NOT NULL
        );
        CREATE INDEX held_messages_by_session ON held_messages (session_id) WHERE text IS NOT NULL;

        CREATE TABLE child_processes (pid INTEGER PRIMARY KEY, family_json TEXT NOT NULL);
        """ + SetupSchema.tables,
        """
        CREATE TABLE push_subscriptions (
            device_id TEXT PRIMARY KEY REFERENCES devices (id) ON DELETE CASCADE,
            endpoint TEXT NOT NULL UNIQUE,
            public_key TEXT NOT NULL,
            auth_secret TEXT NOT NULL
        );
        """,
        """
        ALTER TABLE trusted_folders ADD COLUMN kind TEXT NOT NULL DEFAULT 'folderOnly';
        ALTER TABLE trusted_folders ADD COLUMN identity_json TEXT NOT NULL DEFAULT 'null';

        ALTER TABLE devices ADD COLUMN invited_by TEXT;
        ALTER TABLE devices ADD COLUMN is_announced INTEGER NOT NULL DEFAULT 0;
        UPDATE devices SET is_announced = 1;
        ALTER TABLE sessions ADD COLUMN archived_through REAL;
        """,
        """
        ALTER TABLE sessions ADD COLUMN limit_json TEXT NOT NULL DEFAULT 'null';
        ALTER TABLE sessions ADD COLUMN cancelled_jobs_json TEXT NOT NULL DEFAULT '[]';
        CREATE TABLE chat_processes (
            session_id TEXT PRIMARY KEY,
            handle_json TEXT NOT NULL,
            checkpoint_json TEXT NOT NULL
        );
        CREATE TABLE schedules (id TEXT PRIMARY KEY, schedule_json TEXT NOT NULL);
        """,
        """
        CREATE TABLE turns (
            id TEXT PRIMARY KEY,
            session_id TEXT NOT NULL,
            message_id TEXT,
            reply_id TEXT,
            folder TEXT NOT NULL,
            store TEXT,
            started_at REAL NOT NULL,
            ended_at REAL,
            turn_json TEXT NOT NULL
        );
        CREATE INDEX turns_by_session ON turns (session_id, started_at);
        CREATE INDEX turns_by_message ON turns (message_id);
        CREATE INDEX turns_by_reply ON turns (reply_id);
        CREATE INDEX turns_by_folder ON turns (folder, started_at);
        CREATE TABLE reviews (session_id TEXT PRIMARY KEY, review_json TEXT NOT NULL);
        CREATE TABLE project_commands (path TEXT PRIMARY KEY, commands_json TEXT NOT NULL);
        CREATE TABLE command_runs (
            session_id TEXT NOT NULL,
            kind TEXT NOT NULL,
            run_json TEXT NOT NULL,
            output TEXT NOT NULL,
            PRIMARY KEY (session_id, kind)
        );
        CREATE TABLE tasks (
            session_id TEXT NOT NULL,
            id TEXT NOT NULL,
            task_json TEXT NOT NULL,
            output_json TEXT NOT NULL,
            PRIMARY KEY (session_id, id)
        );
        ALTER TABLE devices ADD COLUMN spare_sha256 TEXT;
        ALTER TABLE sessions ADD COLUMN outcome_json TEXT NOT NULL DEFAULT '{"isUnread":false}';
        """,
        """
        -- Transcripts of erased sessions that Claude Code still has, by a hash of their names.
        CREATE TABLE erased_transcripts (name_key INTEGER PRIMARY KEY, erased_at REAL NOT NULL);
        ALTER TABLE devices ADD COLUMN is_link INTEGER NOT NULL DEFAULT 0;
        CREATE TABLE machines (id TEXT PRIMARY KEY, link_json TEXT NOT NULL);
        CREATE TABLE apns_devices (
            device_id TEXT PRIMARY KEY REFERENCES devices (id) ON DELETE CASCADE,
            registration_json TEXT NOT NULL,
            is_confirmed INTEGER NOT NULL DEFAULT 0
        );
        """,
    ]
}
