BEGIN TRANSACTION;
CREATE TABLE chat_processes (
    session_id TEXT PRIMARY KEY,
    handle_json TEXT NOT NULL,
    checkpoint_json TEXT NOT NULL
);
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
INSERT INTO "config_changes" VALUES(1,'1777f2fe-2358-4d88-887e-7a3a6ae713a5','devices','Added the device First phone','',0,0,1.79871287861630582815e+09,NULL,'[]');
INSERT INTO "config_changes" VALUES(2,'6af69dc4-22a5-4431-8be8-ed68bf5eff55','settings','Edited the user settings','(home)/.claude/settings.json',0,1,1.79871287877777099608e+09,NULL,'[{"file":{"after":"ewogICJtb2RlbCI6ICJvcHVzIgp9Cg==","_0":{"path":"(home)/.claude/settings.json","kind":"settings"}}}]');
INSERT INTO "config_changes" VALUES(3,'b6d7300a-bf74-449d-bfa9-05e6e4b4cfb3','devices','Added the device Second phone','',0,0,1.79871287880132460597e+09,NULL,'[]');
INSERT INTO "config_changes" VALUES(4,'44c79d15-2c25-409b-bb78-835f7878535c','settings','Installed the hook for external sessions','(home)/.claude/settings.json',0,1,1.79871287902910304066e+09,NULL,'[{"file":{"before":"ewogICJtb2RlbCI6ICJvcHVzIgp9Cg==","_0":{"kind":"settings","path":"(home)/.claude/settings.json"},"after":"ewogICJtb2RlbCI6ICJvcHVzIiwKICAiaG9va3MiOiB7CiAgICAiUGVybWlzc2lvblJlcXVlc3QiOiBbCiAgICAgIHsKICAgICAgICAiaG9va3MiOiBbCiAgICAgICAgICB7CiAgICAgICAgICAgICJ0eXBlIjogImNvbW1hbmQiLAogICAgICAgICAgICAiY29tbWFuZCI6ICJJTFNfSE9NRT0nL3RtcC9pbHMtM2VqOHliYWMvLmlscycgJy93b3JrL21haW4vLmJ1aWxkL3g4Nl82NC11bmtub3duLWxpbnV4LWdudS9kZWJ1Zy9pbHMnIGhvb2sgYXNrIDI+L2Rldi9udWxsIHx8IHRydWUiLAogICAgICAgICAgICAidGltZW91dCI6IDg2NDAwCiAgICAgICAgICB9CiAgICAgICAgXQogICAgICB9CiAgICBdCiAgfQp9Cg=="}}]');
INSERT INTO "config_changes" VALUES(5,'9dccf3b7-a98d-43b2-8e57-d3b1c655ea0c','settings','settings.json changed outside ILS','(home)/.claude/settings.json',1,1,1.79871287971547627452e+09,NULL,'[{"file":{"_0":{"kind":"settings","path":"(home)/.claude/settings.json"},"before":"ewogICJtb2RlbCI6ICJvcHVzIiwKICAiaG9va3MiOiB7CiAgICAiUGVybWlzc2lvblJlcXVlc3QiOiBbCiAgICAgIHsKICAgICAgICAiaG9va3MiOiBbCiAgICAgICAgICB7CiAgICAgICAgICAgICJ0eXBlIjogImNvbW1hbmQiLAogICAgICAgICAgICAiY29tbWFuZCI6ICJJTFNfSE9NRT0nL3RtcC9pbHMtM2VqOHliYWMvLmlscycgJy93b3JrL21haW4vLmJ1aWxkL3g4Nl82NC11bmtub3duLWxpbnV4LWdudS9kZWJ1Zy9pbHMnIGhvb2sgYXNrIDI+L2Rldi9udWxsIHx8IHRydWUiLAogICAgICAgICAgICAidGltZW91dCI6IDg2NDAwCiAgICAgICAgICB9CiAgICAgICAgXQogICAgICB9CiAgICBdCiAgfQp9Cg=="}}]');
CREATE TABLE config_snapshots (
    path TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    seen_at REAL NOT NULL,
    content_base64 TEXT
);
INSERT INTO "config_snapshots" VALUES('(home)/.claude/CLAUDE.md','instructions',1.79871287848457479469e+09,NULL);
INSERT INTO "config_snapshots" VALUES('(home)/.claude.json','state',1.7987128784887609482e+09,'e30=');
INSERT INTO "config_snapshots" VALUES('(home)/.claude/settings.json','settings',1.7987128797167332172e+09,NULL);
CREATE TABLE devices (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    token_sha256 TEXT NOT NULL UNIQUE,
    created_at REAL NOT NULL,
    last_seen_at REAL
, invited_by TEXT, is_announced INTEGER NOT NULL DEFAULT 0);
INSERT INTO "devices" VALUES('279b9e33-3b9b-446f-9e73-192c36bd2f96','First phone','f412ac7dbc6200b06219034e17d5731d0c8bfe6623ae6eceaa5e397495d5ee98',1.79871287861276388164e+09,1.79871287862194776533e+09,NULL,1);
INSERT INTO "devices" VALUES('4006c1e4-8baa-48bd-b2ce-42f10964a377','Second phone','00186e1e3a4e0609639bab0135e97c78eba72f643f5e00ded3ff913d774d1369',1.79871287879858469957e+09,NULL,NULL,1);
CREATE TABLE held_messages (
    id TEXT PRIMARY KEY,
    session_id TEXT NOT NULL REFERENCES sessions (id),
    role TEXT NOT NULL,
    text TEXT,
    is_pending INTEGER NOT NULL,
    created_at REAL NOT NULL
);
INSERT INTO "held_messages" VALUES('a3f4cde3-3196-4887-ab11-13fb76aab077','b9def12b-5bd4-4bbd-8c35-3ee6ab213d93','user',NULL,0,1798712878.80622);
INSERT INTO "held_messages" VALUES('9c6caae7-61f5-470f-a3a3-f728084f90a2','b9def12b-5bd4-4bbd-8c35-3ee6ab213d93','user',NULL,0,1.79871287900664734841e+09);
INSERT INTO "held_messages" VALUES('452af451-2aee-4528-9576-e536b2ccdcee','b9def12b-5bd4-4bbd-8c35-3ee6ab213d93','user','A message that no transcript has',1,1.79871287901111698154e+09);
CREATE TABLE installation (id TEXT NOT NULL);
INSERT INTO "installation" VALUES('90ef6231');
CREATE TABLE preferences (name TEXT PRIMARY KEY, value NOT NULL);
INSERT INTO "preferences" VALUES('keepAllTranscripts',1);
INSERT INTO "preferences" VALUES('webhookDevice','"279b9e33-3b9b-446f-9e73-192c36bd2f96"');
INSERT INTO "preferences" VALUES('webhook','{"format":"ntfy","includesDetails":false,"address":"http://127.0.0.1:9/topic"}');
INSERT INTO "preferences" VALUES('publicURL','"https://ils.example"');
INSERT INTO "preferences" VALUES('identityKey','"bfb5a32a6c08630f4fe4260e72f8be1d03e1b530f1dfd842675ce087d08f7a9d"');
INSERT INTO "preferences" VALUES('levelsBeforeHook','1');
INSERT INTO "preferences" VALUES('pushKey','"MHcCAQEEILZXLy43s3HzH9OMWpeUUET3U8vnwXzL0ZpwGnLB7FsVoAoGCCqGSM49AwEHoUQDQgAEJvQIvL68Ek4+qbY7zJfpUeKnEESkx8+V+1xZhBHgJ7PrhZhDFC9dYcAglraNElAkEsQIwyZIqZa73u4ONC1naQ=="');
CREATE TABLE push_subscriptions (
    device_id TEXT PRIMARY KEY REFERENCES devices (id) ON DELETE CASCADE,
    endpoint TEXT NOT NULL UNIQUE,
    public_key TEXT NOT NULL,
    auth_secret TEXT NOT NULL
);
CREATE TABLE schedules (id TEXT PRIMARY KEY, schedule_json TEXT NOT NULL);
INSERT INTO "schedules" VALUES('b4a3402c-bf09-4371-baf3-7aad3a5b2cde','{"id":"b4a3402c-bf09-4371-baf3-7aad3a5b2cde","source":"ils","at":6279811200,"prompt":"Later","sessionId":"b9def12b-5bd4-4bbd-8c35-3ee6ab213d93","nextRunAt":6279811200}');
INSERT INTO "schedules" VALUES('5fc3d5fd-3050-4345-b756-64fa7e646e0f','{"path":"(home)/code/app","source":"ils","cron":"0 7 * * 1-5","id":"5fc3d5fd-3050-4345-b756-64fa7e646e0f","timeZone":"Europe/Paris","prompt":"Daily","options":{"maxBudgetUSD":2,"effort":"high","continuesAfterLimit":true},"isPaused":true}');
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
, archived_through REAL, limit_json TEXT NOT NULL DEFAULT 'null', cancelled_jobs_json TEXT NOT NULL DEFAULT '[]');
INSERT INTO "sessions" VALUES('8ab62fd6-ca8e-4c2c-9740-ce0859305c69','(home)/code/app','Trashed',NULL,NULL,'ils',0,0,'idle',NULL,0,NULL,'{}','[{"claudeID":"8ab62fd6-ca8e-4c2c-9740-ce0859305c69"}]','[]','null','{"folders":[],"rules":[]}',1.79871287863547563547e+09,1.79871287863547563547e+09,1.79871287864140462879e+09,1.798712878639318943e+09,'null','[]');
INSERT INTO "sessions" VALUES('6b5ed708-71e6-410e-82f8-00e3f7dec4a5','(home)/code/app','Café ☕ (fork)','Hello','b9def12b-5bd4-4bbd-8c35-3ee6ab213d93','ils',0,0,'idle',NULL,2,NULL,'{"model":"sonnet","maxBudgetUSD":5,"permissionMode":"plan","systemPrompt":"Be brief."}','[{"lastRow":"a541fde8-ea4b-4f68-b879-cda24df615e9","claudeID":"b9def12b-5bd4-4bbd-8c35-3ee6ab213d93","runningCostUSD":0.0025},{"claudeID":"6b5ed708-71e6-410e-82f8-00e3f7dec4a5"}]','[]','null','{"rules":[],"folders":[]}',1.79871287900132417682e+09,1.79871287900132417682e+09,NULL,NULL,'null','[]');
INSERT INTO "sessions" VALUES('b9def12b-5bd4-4bbd-8c35-3ee6ab213d93','(home)/code/app','Café ☕','Hello',NULL,'ils',0,1,'interrupted','The server was shut down.',1,0.00451,'{"permissionMode":"plan","model":"sonnet","maxBudgetUSD":5,"systemPrompt":"Be brief."}','[{"runningCostUSD":0.00451,"claudeID":"b9def12b-5bd4-4bbd-8c35-3ee6ab213d93"}]','[]','{"window":1000000,"tokens":1000}','{"folders":[],"rules":[]}',1.79871287862244272227e+09,1.79871287958379077911e+09,NULL,NULL,'null','[]');
CREATE TABLE trusted_folders (path TEXT PRIMARY KEY, kind TEXT NOT NULL DEFAULT 'folderOnly', identity_json TEXT NOT NULL DEFAULT 'null');
INSERT INTO "trusted_folders" VALUES('(home)/code/app','shared','null');
INSERT INTO "trusted_folders" VALUES('(home)/other','shared','{"folder":{"inode":16236932,"createdAt":1798712878642049032}}');
CREATE TABLE web_cache (key TEXT PRIMARY KEY, fetched_at REAL NOT NULL, body TEXT NOT NULL);
CREATE INDEX held_messages_by_session ON held_messages (session_id) WHERE text IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('config_changes',5);
COMMIT;
PRAGMA user_version = 4;
