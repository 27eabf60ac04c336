BEGIN TRANSACTION;
CREATE TABLE child_processes (pid INTEGER PRIMARY KEY, family_json TEXT NOT NULL);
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
INSERT INTO "config_changes" VALUES(1,'83d162b0-c984-43d5-85d9-8749a738b165','devices','Added the device First phone','',0,0,1.79870278477257204054e+09,NULL,'[]');
INSERT INTO "config_changes" VALUES(2,'9ffbc0ff-bb08-458d-a7b6-753960c70e4d','settings','Edited the user settings','(home)/.claude/settings.json',0,1,1.79870278495109462736e+09,NULL,'[{"file":{"_0":{"path":"(home)/.claude/settings.json","kind":"settings"},"after":"ewogICJtb2RlbCI6ICJvcHVzIgp9Cg=="}}]');
INSERT INTO "config_changes" VALUES(3,'d63481c3-7aec-4a31-ba0a-c9328058d831','devices','Added the device Second phone','',0,0,1.79870278497430610654e+09,NULL,'[]');
INSERT INTO "config_changes" VALUES(4,'41d0178d-5771-4a9c-ab0c-070efac92c58','settings','Installed the hook for terminal sessions','(home)/.claude/settings.json',0,1,1.79870278520085334779e+09,NULL,'[{"file":{"after":"ewogICJtb2RlbCI6ICJvcHVzIiwKICAiaG9va3MiOiB7CiAgICAiUGVybWlzc2lvblJlcXVlc3QiOiBbCiAgICAgIHsKICAgICAgICAiaG9va3MiOiBbCiAgICAgICAgICB7CiAgICAgICAgICAgICJ0eXBlIjogImNvbW1hbmQiLAogICAgICAgICAgICAiY29tbWFuZCI6ICJJTFNfSE9NRT0nL3RtcC9pbHMtbHlmc29wNm0vLmlscycgJy93b3JrL21haW4vLmJ1aWxkL3g4Nl82NC11bmtub3duLWxpbnV4LWdudS9kZWJ1Zy9pbHMnIGhvb2sgYXNrIDI+L2Rldi9udWxsIHx8IHRydWUiLAogICAgICAgICAgICAidGltZW91dCI6IDg2NDAwCiAgICAgICAgICB9CiAgICAgICAgXQogICAgICB9CiAgICBdCiAgfQp9Cg==","_0":{"path":"(home)/.claude/settings.json","kind":"settings"},"before":"ewogICJtb2RlbCI6ICJvcHVzIgp9Cg=="}}]');
INSERT INTO "config_changes" VALUES(5,'496f5d1e-697b-4991-a273-b515f10d48e3','settings','settings.json changed outside ILS','(home)/.claude/settings.json',1,1,1.7987027855263905525e+09,NULL,'[{"file":{"_0":{"kind":"settings","path":"(home)/.claude/settings.json"},"before":"ewogICJtb2RlbCI6ICJvcHVzIiwKICAiaG9va3MiOiB7CiAgICAiUGVybWlzc2lvblJlcXVlc3QiOiBbCiAgICAgIHsKICAgICAgICAiaG9va3MiOiBbCiAgICAgICAgICB7CiAgICAgICAgICAgICJ0eXBlIjogImNvbW1hbmQiLAogICAgICAgICAgICAiY29tbWFuZCI6ICJJTFNfSE9NRT0nL3RtcC9pbHMtbHlmc29wNm0vLmlscycgJy93b3JrL21haW4vLmJ1aWxkL3g4Nl82NC11bmtub3duLWxpbnV4LWdudS9kZWJ1Zy9pbHMnIGhvb2sgYXNrIDI+L2Rldi9udWxsIHx8IHRydWUiLAogICAgICAgICAgICAidGltZW91dCI6IDg2NDAwCiAgICAgICAgICB9CiAgICAgICAgXQogICAgICB9CiAgICBdCiAgfQp9Cg=="}}]');
CREATE TABLE config_snapshots (
    path TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    seen_at REAL NOT NULL,
    content_base64 TEXT
);
INSERT INTO "config_snapshots" VALUES('(home)/.claude/CLAUDE.md','instructions',1.79870278451872205732e+09,NULL);
INSERT INTO "config_snapshots" VALUES('(home)/.claude.json','state',1.7987027845196528435e+09,'e30=');
INSERT INTO "config_snapshots" VALUES('(home)/.claude/settings.json','settings',1.79870278552753114697e+09,NULL);
CREATE TABLE devices (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    token_sha256 TEXT NOT NULL UNIQUE,
    created_at REAL NOT NULL,
    last_seen_at REAL
, invited_by TEXT, is_announced INTEGER NOT NULL DEFAULT 0);
INSERT INTO "devices" VALUES('65681f0d-568c-47b1-b04e-162d0e2036a6','First phone','a8d89c9cb86ae5188afbdd4256905cd2afd366baf130d4cbaa96a7a8e0768ab9',1.79870278476953315729e+09,1.79870278477766156193e+09,NULL,1);
INSERT INTO "devices" VALUES('10fb9d06-acd9-48de-9e0c-373506c9b88d','Second phone','a83abc31b8cf2f5d8a40eb7477b548b611b67d74520bdad02d99c2d2dc994bbc',1.79870278497183513641e+09,NULL,NULL,1);
CREATE TABLE held_messages (
    id TEXT PRIMARY KEY,
    session_id TEXT NOT NULL REFERENCES sessions (id),
    role TEXT NOT NULL,
    text TEXT,
    is_pending INTEGER NOT NULL,
    created_at REAL NOT NULL
);
INSERT INTO "held_messages" VALUES('591fa3f7-ea88-4d9a-881b-d23a350fc88d','337a0c13-4049-4f06-a402-ad42cba419ca','user',NULL,0,1.7987027849792017937e+09);
INSERT INTO "held_messages" VALUES('140dbe38-0afd-47d3-a4c0-4c3a89e438e9','337a0c13-4049-4f06-a402-ad42cba419ca','user','Hold',1,1.79870278518449735636e+09);
INSERT INTO "held_messages" VALUES('50188e66-a2ef-4f7a-a828-9822030d7dee','337a0c13-4049-4f06-a402-ad42cba419ca','user','A message that no transcript has',1,1.79870278518793106073e+09);
CREATE TABLE installation (id TEXT NOT NULL);
INSERT INTO "installation" VALUES('eb046119');
CREATE TABLE preferences (name TEXT PRIMARY KEY, value NOT NULL);
INSERT INTO "preferences" VALUES('keepAllTranscripts',1);
INSERT INTO "preferences" VALUES('webhookDevice','"65681f0d-568c-47b1-b04e-162d0e2036a6"');
INSERT INTO "preferences" VALUES('webhook','{"includesDetails":false,"address":"http://127.0.0.1:9/topic","format":"ntfy"}');
INSERT INTO "preferences" VALUES('publicURL','"https://ils.example"');
INSERT INTO "preferences" VALUES('identityKey','"dbd2ba6967b81d2cc6a9d7f964e3374ee30c140b12ed7768b354a85d7be70d07"');
INSERT INTO "preferences" VALUES('levelsBeforeHook','1');
INSERT INTO "preferences" VALUES('pushKey','"MHcCAQEEIJmPwJjFfttIyy5WhE9j6/FioIf3IfPejsXkTwi5bXoEoAoGCCqGSM49AwEHoUQDQgAEBMerlaX0zxoonzlraRhpDApX+JCUlH+yaCqVR/lP9JIxwz7FR60e538amFb3EsIfzZ9PVOgyhHPxbEdnuTpvDQ=="');
CREATE TABLE push_subscriptions (
    device_id TEXT PRIMARY KEY REFERENCES devices (id) ON DELETE CASCADE,
    endpoint TEXT NOT NULL UNIQUE,
    public_key TEXT NOT NULL,
    auth_secret TEXT NOT NULL
);
CREATE TABLE service_tokens (service TEXT PRIMARY KEY, token TEXT NOT NULL);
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
INSERT INTO "sessions" VALUES('d5986e95-ebf4-4853-a8c3-c035de9fdf63','(home)/code/app','Trashed',NULL,NULL,'ils',0,0,'idle',NULL,0,NULL,'{}','[{"claudeID":"d5986e95-ebf4-4853-a8c3-c035de9fdf63"}]','[]','null','{"rules":[],"folders":[]}',1.7987027847909865379e+09,1.7987027847909865379e+09,1.79870278479395151135e+09);
INSERT INTO "sessions" VALUES('3ff24087-a9f5-444c-b057-2ec9334e2dc2','(home)/code/app','Café ☕ (fork)','Hello','337a0c13-4049-4f06-a402-ad42cba419ca','ils',0,0,'idle',NULL,2,NULL,'{"maxBudgetUSD":5,"permissionMode":"plan","model":"sonnet","systemPrompt":"Be brief."}','[{"lastRow":"acea1d89-de3c-4db1-b4db-d49748bcc365","runningCostUSD":0.0025,"claudeID":"337a0c13-4049-4f06-a402-ad42cba419ca"},{"claudeID":"3ff24087-a9f5-444c-b057-2ec9334e2dc2"}]','[]','null','{"rules":[],"folders":[]}',1.79870278517887282375e+09,1.79870278517887306215e+09,NULL);
INSERT INTO "sessions" VALUES('337a0c13-4049-4f06-a402-ad42cba419ca','(home)/code/app','Café ☕','Hello',NULL,'ils',0,1,'interrupted','The server stopped in the middle of the turn.',2,0.0025,'{"model":"sonnet","permissionMode":"plan","systemPrompt":"Be brief.","maxBudgetUSD":5}','[{"claudeID":"337a0c13-4049-4f06-a402-ad42cba419ca","runningCostUSD":0.0025}]','[]','{"tokens":1000,"window":1000000}','{"rules":[],"folders":[]}',1.79870278477847385413e+09,1.79870278538295936586e+09,NULL);
CREATE TABLE trusted_folders (path TEXT PRIMARY KEY, kind TEXT NOT NULL DEFAULT 'folderOnly', identity_json TEXT NOT NULL DEFAULT 'null');
INSERT INTO "trusted_folders" VALUES('(home)/code/app','shared','null');
INSERT INTO "trusted_folders" VALUES('(home)/other','shared','{"folder":{"inode":16287680,"createdAt":1798702784794511393}}');
CREATE TABLE web_cache (key TEXT PRIMARY KEY, fetched_at REAL NOT NULL, body TEXT NOT NULL);
CREATE INDEX held_messages_by_session ON held_messages (session_id) WHERE text IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('config_changes',5);
COMMIT;
PRAGMA user_version = 3;
