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
INSERT INTO "config_changes" VALUES(1,'eea29682-e546-411a-91be-db8862012d26','devices','Added the device First phone','',0,0,1.79870454978184890742e+09,NULL,'[]');
INSERT INTO "config_changes" VALUES(2,'b09c6e58-4a2b-4cdd-a61a-6a2c98ac5352','settings','Edited the user settings','(home)/.claude/settings.json',0,1,1.79870454995254755023e+09,NULL,'[{"file":{"_0":{"kind":"settings","path":"(home)/.claude/settings.json"},"after":"ewogICJtb2RlbCI6ICJvcHVzIgp9Cg=="}}]');
INSERT INTO "config_changes" VALUES(3,'8dc10ca8-f84b-4cee-bcb5-0a86450aacbc','devices','Added the device Second phone','',0,0,1798704549.97577,NULL,'[]');
INSERT INTO "config_changes" VALUES(4,'7a75ce8d-1bb8-45cd-8c85-37b16491c1e8','settings','Installed the hook for external sessions','(home)/.claude/settings.json',0,1,1.79870455020854592325e+09,NULL,'[{"file":{"before":"ewogICJtb2RlbCI6ICJvcHVzIgp9Cg==","_0":{"kind":"settings","path":"(home)/.claude/settings.json"},"after":"ewogICJtb2RlbCI6ICJvcHVzIiwKICAiaG9va3MiOiB7CiAgICAiUGVybWlzc2lvblJlcXVlc3QiOiBbCiAgICAgIHsKICAgICAgICAiaG9va3MiOiBbCiAgICAgICAgICB7CiAgICAgICAgICAgICJ0eXBlIjogImNvbW1hbmQiLAogICAgICAgICAgICAiY29tbWFuZCI6ICJJTFNfSE9NRT0nL3RtcC9pbHMtZHR0MGNlZXgvLmlscycgJy90bXAvdy9tLy5idWlsZC94ODZfNjQtdW5rbm93bi1saW51eC1nbnUvZGVidWcvaWxzJyBob29rIGFzayAyPi9kZXYvbnVsbCB8fCB0cnVlIiwKICAgICAgICAgICAgInRpbWVvdXQiOiA4NjQwMAogICAgICAgICAgfQogICAgICAgIF0KICAgICAgfQogICAgXQogIH0KfQo="}}]');
INSERT INTO "config_changes" VALUES(5,'14bc8c4f-e889-4ac3-9f82-76f7170a186b','settings','settings.json changed outside ILS','(home)/.claude/settings.json',1,1,1.79870455057195043568e+09,NULL,'[{"file":{"before":"ewogICJtb2RlbCI6ICJvcHVzIiwKICAiaG9va3MiOiB7CiAgICAiUGVybWlzc2lvblJlcXVlc3QiOiBbCiAgICAgIHsKICAgICAgICAiaG9va3MiOiBbCiAgICAgICAgICB7CiAgICAgICAgICAgICJ0eXBlIjogImNvbW1hbmQiLAogICAgICAgICAgICAiY29tbWFuZCI6ICJJTFNfSE9NRT0nL3RtcC9pbHMtZHR0MGNlZXgvLmlscycgJy90bXAvdy9tLy5idWlsZC94ODZfNjQtdW5rbm93bi1saW51eC1nbnUvZGVidWcvaWxzJyBob29rIGFzayAyPi9kZXYvbnVsbCB8fCB0cnVlIiwKICAgICAgICAgICAgInRpbWVvdXQiOiA4NjQwMAogICAgICAgICAgfQogICAgICAgIF0KICAgICAgfQogICAgXQogIH0KfQo=","_0":{"kind":"settings","path":"(home)/.claude/settings.json"}}}]');
CREATE TABLE config_snapshots (
    path TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    seen_at REAL NOT NULL,
    content_base64 TEXT
);
INSERT INTO "config_snapshots" VALUES('(home)/.claude/CLAUDE.md','instructions',1.79870454949423265456e+09,NULL);
INSERT INTO "config_snapshots" VALUES('(home)/.claude.json','state',1.79870454949575424201e+09,'e30=');
INSERT INTO "config_snapshots" VALUES('(home)/.claude/settings.json','settings',1.7987045505730555057e+09,NULL);
CREATE TABLE devices (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    token_sha256 TEXT NOT NULL UNIQUE,
    created_at REAL NOT NULL,
    last_seen_at REAL
, invited_by TEXT, is_announced INTEGER NOT NULL DEFAULT 0);
INSERT INTO "devices" VALUES('2bd78ee7-d576-46d2-9dc7-ee34d7f949a0','First phone','2bda6382f76c4a4d52ff76648813d27c4c35592918d881e73c44e95cb0149f80',1.79870454977873468404e+09,1.79870454978630828855e+09,NULL,1);
INSERT INTO "devices" VALUES('dfdf712e-1cbf-4196-b0e7-fd2c7c264130','Second phone','d8c3dddcee7e2a4715d88cd250c7d9349a72fa1df82b4ec249391dfe8953b95b',1.79870454997326135633e+09,NULL,NULL,1);
CREATE TABLE held_messages (
    id TEXT PRIMARY KEY,
    session_id TEXT NOT NULL REFERENCES sessions (id),
    role TEXT NOT NULL,
    text TEXT,
    is_pending INTEGER NOT NULL,
    created_at REAL NOT NULL
);
INSERT INTO "held_messages" VALUES('4eb66fdd-fe9f-43bd-ae5d-111e44130eb7','16ca002e-8cf2-409c-a61f-b0549b2b5790','user',NULL,0,1.79870454998023414612e+09);
INSERT INTO "held_messages" VALUES('e8e2d751-c635-4787-9028-abe15990382d','16ca002e-8cf2-409c-a61f-b0549b2b5790','user','Hold',1,1.79870455019221830365e+09);
INSERT INTO "held_messages" VALUES('b0bb434b-95f7-4687-b6b8-00ed4d360aa7','16ca002e-8cf2-409c-a61f-b0549b2b5790','user','A message that no transcript has',1,1.79870455019674348835e+09);
CREATE TABLE installation (id TEXT NOT NULL);
INSERT INTO "installation" VALUES('be2da947');
CREATE TABLE preferences (name TEXT PRIMARY KEY, value NOT NULL);
INSERT INTO "preferences" VALUES('keepAllTranscripts',1);
INSERT INTO "preferences" VALUES('webhookDevice','"2bd78ee7-d576-46d2-9dc7-ee34d7f949a0"');
INSERT INTO "preferences" VALUES('webhook','{"address":"http://127.0.0.1:9/topic","format":"ntfy","includesDetails":false}');
INSERT INTO "preferences" VALUES('publicURL','"https://ils.example"');
INSERT INTO "preferences" VALUES('identityKey','"86dbf1583f34d168f3174f93a17e4c0434ffd67db2b431b02371b87c0626769c"');
INSERT INTO "preferences" VALUES('levelsBeforeHook','1');
INSERT INTO "preferences" VALUES('pushKey','"MHcCAQEEIAUb8y6wE/BlWi5wCzkp1XM475drGeeYn3bbMDbHn5uFoAoGCCqGSM49AwEHoUQDQgAEMmU86LrZZEgTj+SGd43WEZGy3ZGPk2dC9Wv43De1yAVaOKQJg9Lk6ot81TJJ2EgLc9GcpeZHBdVAFLJiQvf5Xg=="');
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
, archived_through REAL);
INSERT INTO "sessions" VALUES('fa1d99e1-6846-42ba-a7f3-0158e6e01211','(home)/code/app','Trashed',NULL,NULL,'ils',0,0,'idle',NULL,0,NULL,'{}','[{"claudeID":"fa1d99e1-6846-42ba-a7f3-0158e6e01211"}]','[]','null','{"rules":[],"folders":[]}',1.79870454979801511763e+09,1.79870454979801511763e+09,1.79870454980245470999e+09,1.79870454980107355121e+09);
INSERT INTO "sessions" VALUES('057b822c-ccbb-47a3-b251-072cda215c64','(home)/code/app','Café ☕ (fork)','Hello','16ca002e-8cf2-409c-a61f-b0549b2b5790','ils',0,0,'idle',NULL,2,NULL,'{"permissionMode":"plan","systemPrompt":"Be brief.","maxBudgetUSD":5,"model":"sonnet"}','[{"runningCostUSD":0.0025,"claudeID":"16ca002e-8cf2-409c-a61f-b0549b2b5790","lastRow":"0b77688f-554b-42f2-bd2d-eedccfa0c452"},{"claudeID":"057b822c-ccbb-47a3-b251-072cda215c64"}]','[]','null','{"rules":[],"folders":[]}',1.79870455018617153163e+09,1.79870455018617153163e+09,NULL,NULL);
INSERT INTO "sessions" VALUES('16ca002e-8cf2-409c-a61f-b0549b2b5790','(home)/code/app','Café ☕','Hello',NULL,'ils',0,1,'interrupted','The server stopped in the middle of the turn.',2,0.0025,'{"model":"sonnet","permissionMode":"plan","systemPrompt":"Be brief.","maxBudgetUSD":5}','[{"claudeID":"16ca002e-8cf2-409c-a61f-b0549b2b5790","runningCostUSD":0.0025}]','[]','{"window":1000000,"tokens":1000}','{"folders":[],"rules":[]}',1.79870454978676390647e+09,1.7987045504020137787e+09,NULL,NULL);
CREATE TABLE trusted_folders (path TEXT PRIMARY KEY, kind TEXT NOT NULL DEFAULT 'folderOnly', identity_json TEXT NOT NULL DEFAULT 'null');
INSERT INTO "trusted_folders" VALUES('(home)/code/app','shared','null');
INSERT INTO "trusted_folders" VALUES('(home)/other','shared','{"folder":{"inode":16326728,"createdAt":1798704549802958552}}');
CREATE TABLE web_cache (key TEXT PRIMARY KEY, fetched_at REAL NOT NULL, body TEXT NOT NULL);
CREATE INDEX held_messages_by_session ON held_messages (session_id) WHERE text IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('config_changes',5);
COMMIT;
PRAGMA user_version = 3;
