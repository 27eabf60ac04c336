BEGIN TRANSACTION;
CREATE TABLE chat_processes (
    session_id TEXT PRIMARY KEY,
    handle_json TEXT NOT NULL,
    checkpoint_json TEXT NOT NULL
);
CREATE TABLE child_processes (pid INTEGER PRIMARY KEY, family_json TEXT NOT NULL);
CREATE TABLE command_runs (
    session_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    run_json TEXT NOT NULL,
    output TEXT NOT NULL,
    PRIMARY KEY (session_id, kind)
);
INSERT INTO "command_runs" VALUES('f43230ad-8eba-4920-aa48-0836b7b19aff','check','{"isStale":false,"run":{"endedAt":820466750.7335052,"status":"failed","startedAt":820466750.7235758,"exitCode":1,"command":"echo No; false"},"isUnasked":false,"products":[],"folder":"(home)/code/app","tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904","fixCount":0}','No
');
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
INSERT INTO "config_changes" VALUES(1,'a4153d7d-c9d7-46a0-b826-48aa92bafa24','devices','Added the device First phone','',0,0,1.79877395018451523775e+09,NULL,'[]');
INSERT INTO "config_changes" VALUES(2,'9dd8c850-e3be-4bfb-b947-cf7cedc384d5','settings','Edited the user settings','(home)/.claude/settings.json',0,1,1.79877395040226888654e+09,NULL,'[{"file":{"after":"ewogICJtb2RlbCI6ICJvcHVzIgp9Cg==","_0":{"path":"(home)/.claude/settings.json","kind":"settings"}}}]');
INSERT INTO "config_changes" VALUES(3,'cb42f8ab-cb57-4117-91a6-7c39520ea4c3','devices','Added the device Second phone','',0,0,1.79877395042467236514e+09,NULL,'[]');
INSERT INTO "config_changes" VALUES(4,'9cf2730e-9332-4a09-9d44-5f3508bafc4b','settings','Installed the hook for external sessions','(home)/.claude/settings.json',0,1,1.79877395079347753526e+09,NULL,'[{"file":{"after":"ewogICJtb2RlbCI6ICJvcHVzIiwKICAiaG9va3MiOiB7CiAgICAiUGVybWlzc2lvblJlcXVlc3QiOiBbCiAgICAgIHsKICAgICAgICAiaG9va3MiOiBbCiAgICAgICAgICB7CiAgICAgICAgICAgICJ0eXBlIjogImNvbW1hbmQiLAogICAgICAgICAgICAiY29tbWFuZCI6ICJJTFNfSE9NRT0nL3RtcC9pbHMtYzduMWk2dWQvLmlscycgJy93b3JrL21haW4vLmJ1aWxkL3g4Nl82NC11bmtub3duLWxpbnV4LWdudS9kZWJ1Zy9pbHMnIGhvb2sgYXNrIDI+L2Rldi9udWxsIHx8IHRydWUiLAogICAgICAgICAgICAidGltZW91dCI6IDg2NDAwCiAgICAgICAgICB9CiAgICAgICAgXQogICAgICB9CiAgICBdLAogICAgIlVzZXJQcm9tcHRTdWJtaXQiOiBbCiAgICAgIHsKICAgICAgICAiaG9va3MiOiBbCiAgICAgICAgICB7CiAgICAgICAgICAgICJ0eXBlIjogImNvbW1hbmQiLAogICAgICAgICAgICAiY29tbWFuZCI6ICJbIFwiJENMQVVERV9DT0RFX0VOVFJZUE9JTlRcIiA9IGNsaSBdICYmIElMU19IT01FPScvdG1wL2lscy1jN24xaTZ1ZC8uaWxzJyAnL3dvcmsvbWFpbi8uYnVpbGQveDg2XzY0LXVua25vd24tbGludXgtZ251L2RlYnVnL2lscycgaG9vayBhc2sgMj4vZGV2L251bGwgfHwgdHJ1ZSIsCiAgICAgICAgICAgICJ0aW1lb3V0IjogMTAKICAgICAgICAgIH0KICAgICAgICBdCiAgICAgIH0KICAgIF0KICB9Cn0K","before":"ewogICJtb2RlbCI6ICJvcHVzIgp9Cg==","_0":{"path":"(home)/.claude/settings.json","kind":"settings"}}}]');
INSERT INTO "config_changes" VALUES(5,'49cd6abc-34c3-42a2-bb46-ee9cabe67bbf','settings','settings.json changed outside ILS','(home)/.claude/settings.json',1,1,1.79877395163923168184e+09,NULL,'[{"file":{"_0":{"kind":"settings","path":"(home)/.claude/settings.json"},"before":"ewogICJtb2RlbCI6ICJvcHVzIiwKICAiaG9va3MiOiB7CiAgICAiUGVybWlzc2lvblJlcXVlc3QiOiBbCiAgICAgIHsKICAgICAgICAiaG9va3MiOiBbCiAgICAgICAgICB7CiAgICAgICAgICAgICJ0eXBlIjogImNvbW1hbmQiLAogICAgICAgICAgICAiY29tbWFuZCI6ICJJTFNfSE9NRT0nL3RtcC9pbHMtYzduMWk2dWQvLmlscycgJy93b3JrL21haW4vLmJ1aWxkL3g4Nl82NC11bmtub3duLWxpbnV4LWdudS9kZWJ1Zy9pbHMnIGhvb2sgYXNrIDI+L2Rldi9udWxsIHx8IHRydWUiLAogICAgICAgICAgICAidGltZW91dCI6IDg2NDAwCiAgICAgICAgICB9CiAgICAgICAgXQogICAgICB9CiAgICBdLAogICAgIlVzZXJQcm9tcHRTdWJtaXQiOiBbCiAgICAgIHsKICAgICAgICAiaG9va3MiOiBbCiAgICAgICAgICB7CiAgICAgICAgICAgICJ0eXBlIjogImNvbW1hbmQiLAogICAgICAgICAgICAiY29tbWFuZCI6ICJbIFwiJENMQVVERV9DT0RFX0VOVFJZUE9JTlRcIiA9IGNsaSBdICYmIElMU19IT01FPScvdG1wL2lscy1jN24xaTZ1ZC8uaWxzJyAnL3dvcmsvbWFpbi8uYnVpbGQveDg2XzY0LXVua25vd24tbGludXgtZ251L2RlYnVnL2lscycgaG9vayBhc2sgMj4vZGV2L251bGwgfHwgdHJ1ZSIsCiAgICAgICAgICAgICJ0aW1lb3V0IjogMTAKICAgICAgICAgIH0KICAgICAgICBdCiAgICAgIH0KICAgIF0KICB9Cn0K"}}]');
CREATE TABLE config_snapshots (
    path TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    seen_at REAL NOT NULL,
    content_base64 TEXT
);
INSERT INTO "config_snapshots" VALUES('(home)/.claude/CLAUDE.md','instructions',1.79877395007495594026e+09,NULL);
INSERT INTO "config_snapshots" VALUES('(home)/.claude.json','state',1.79877395007657361033e+09,'e30=');
INSERT INTO "config_snapshots" VALUES('(home)/.claude/settings.json','settings',1.79877395164139699938e+09,NULL);
CREATE TABLE devices (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    token_sha256 TEXT NOT NULL UNIQUE,
    created_at REAL NOT NULL,
    last_seen_at REAL
, invited_by TEXT, is_announced INTEGER NOT NULL DEFAULT 0);
INSERT INTO "devices" VALUES('db87a6dc-53d5-4a6b-978f-734e36d522bb','First phone','7b75c6477220c7d43772d2009e3523658997aa4cba25938307e3468f5863f366',1.79877395018065357212e+09,1.79877395019039034839e+09,NULL,1);
INSERT INTO "devices" VALUES('c59f8bc4-969f-4567-9627-0dd97e003cc3','Second phone','ddebdd5ef0cacdec6dc708e5e2486599dde49dfc65bda889f2410f9e9fd3a881',1798773950.42187,NULL,NULL,1);
CREATE TABLE held_messages (
    id TEXT PRIMARY KEY,
    session_id TEXT NOT NULL REFERENCES sessions (id),
    role TEXT NOT NULL,
    text TEXT,
    is_pending INTEGER NOT NULL,
    created_at REAL NOT NULL
);
INSERT INTO "held_messages" VALUES('6fc985d3-3157-480c-8257-50dd66d5257b','f43230ad-8eba-4920-aa48-0836b7b19aff','user',NULL,0,1.79877395043027663232e+09);
INSERT INTO "held_messages" VALUES('c5eaf0b9-005e-4d5b-adc3-82fd540f67a3','f43230ad-8eba-4920-aa48-0836b7b19aff','user',NULL,0,1798773950.76818);
INSERT INTO "held_messages" VALUES('6f15e50f-6005-4b90-a044-3cd65fbee386','f43230ad-8eba-4920-aa48-0836b7b19aff','user','A message that no transcript has',1,1.79877395077527189254e+09);
CREATE TABLE installation (id TEXT NOT NULL);
INSERT INTO "installation" VALUES('a0d4e780');
CREATE TABLE preferences (name TEXT PRIMARY KEY, value NOT NULL);
INSERT INTO "preferences" VALUES('keepAllTranscripts',1);
INSERT INTO "preferences" VALUES('webhookDevice','"db87a6dc-53d5-4a6b-978f-734e36d522bb"');
INSERT INTO "preferences" VALUES('webhook','{"format":"ntfy","address":"http://127.0.0.1:9/topic","includesDetails":false,"opens":"browser"}');
INSERT INTO "preferences" VALUES('publicURL','"https://ils.example"');
INSERT INTO "preferences" VALUES('identityKey','"16071dfc158243caef143554074ce1494c1c085aaa6ec418afa2f9a68b9620da"');
INSERT INTO "preferences" VALUES('levelsBeforeHook','1');
INSERT INTO "preferences" VALUES('pushKey','"MHcCAQEEIMekPsztQNu61YIww56lTquXQOq8Ai62zjjvVWi1+JkNoAoGCCqGSM49AwEHoUQDQgAEwEhZPcKxfH8wWkI92j6F37veLL/sFTq0/5WSHMMU9Xu7pZPGdPfKvxFakRKtfrX4CJmiOoGupbCfRwM54h7aug=="');
CREATE TABLE project_commands (path TEXT PRIMARY KEY, commands_json TEXT NOT NULL);
INSERT INTO "project_commands" VALUES('(home)/code/app','{"setup":{"command":"npm ci"},"check":{"command":"echo No; false","fixAttempts":2,"runsUnasked":true}}');
CREATE TABLE push_subscriptions (
    device_id TEXT PRIMARY KEY REFERENCES devices (id) ON DELETE CASCADE,
    endpoint TEXT NOT NULL UNIQUE,
    public_key TEXT NOT NULL,
    auth_secret TEXT NOT NULL
);
CREATE TABLE reviews (session_id TEXT PRIMARY KEY, review_json TEXT NOT NULL);
INSERT INTO "reviews" VALUES('f43230ad-8eba-4920-aa48-0836b7b19aff','{"seen":{"(home)/code/app":{"store":"d282176272c98b2cf0d1","commit":"cc7526e2acd6d4df2d76754f3c4f8c98e8fdcfb4","tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904"}},"comments":[{"path":"a","id":"1eb7d02d-5f2e-4f0a-a033-982e03e275bb","line":1,"quote":"+é","text":"Why?","endLine":2}],"viewed":{"a":["1"]},"rewinds":[]}');
CREATE TABLE schedules (id TEXT PRIMARY KEY, schedule_json TEXT NOT NULL);
INSERT INTO "schedules" VALUES('1ca0653a-11f5-42b7-ac28-b2bb8477793f','{"at":6279811200,"id":"1ca0653a-11f5-42b7-ac28-b2bb8477793f","nextRunAt":6279811200,"prompt":"Later","sessionId":"f43230ad-8eba-4920-aa48-0836b7b19aff","source":"ils"}');
INSERT INTO "schedules" VALUES('c6f41397-3fba-49d0-a522-568f41f17b32','{"source":"ils","cron":"0 7 * * 1-5","prompt":"Daily","isPaused":true,"path":"(home)/code/app","options":{"continuesAfterLimit":true,"effort":"high","maxBudgetUSD":2},"timeZone":"Europe/Paris","id":"c6f41397-3fba-49d0-a522-568f41f17b32"}');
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
INSERT INTO "sessions" VALUES('ec6fc802-9743-4bba-94fa-d43f840e8dc3','(home)/code/app','Trashed',NULL,NULL,'ils',0,0,'idle',NULL,0,NULL,'{}','[{"claudeID":"ec6fc802-9743-4bba-94fa-d43f840e8dc3"}]','[]','null','{"rules":[],"folders":[]}',1.79877395020735502241e+09,1.79877395020735502241e+09,1.79877395021474289897e+09,1.79877395021235609055e+09,'null','[]');
INSERT INTO "sessions" VALUES('900b5cec-fe58-42ae-80ee-879701e17217','(home)/code/app','Café ☕ (fork)','Hello','f43230ad-8eba-4920-aa48-0836b7b19aff','ils',0,0,'idle',NULL,2,NULL,'{"model":"sonnet","maxBudgetUSD":5,"systemPrompt":"Be brief.","permissionMode":"plan"}','[{"claudeID":"f43230ad-8eba-4920-aa48-0836b7b19aff","runningCostUSD":0.0025,"lastRow":"2f8f5f9b-a8d2-4b29-b9b1-69575727e2f8"},{"claudeID":"900b5cec-fe58-42ae-80ee-879701e17217"}]','[]','null','{"folders":[],"rules":[]}',1.79877395076267075539e+09,1.79877395076267075539e+09,NULL,NULL,'null','[]');
INSERT INTO "sessions" VALUES('f43230ad-8eba-4920-aa48-0836b7b19aff','(home)/code/app','Café ☕','Hello',NULL,'ils',0,1,'interrupted','The server was shut down.',1,0.00451,'{"model":"sonnet","systemPrompt":"Be brief.","maxBudgetUSD":5,"permissionMode":"plan"}','[{"runningCostUSD":0.00451,"claudeID":"f43230ad-8eba-4920-aa48-0836b7b19aff"}]','[]','{"tokens":1000,"window":1000000}','{"folders":[],"rules":[]}',1.79877395019114065177e+09,1.79877395146036052698e+09,NULL,NULL,'null','[]');
CREATE TABLE trusted_folders (path TEXT PRIMARY KEY, kind TEXT NOT NULL DEFAULT 'folderOnly', identity_json TEXT NOT NULL DEFAULT 'null');
INSERT INTO "trusted_folders" VALUES('(home)/code/app','shared','null');
INSERT INTO "trusted_folders" VALUES('(home)/other','shared','{"folder":{"inode":16736288,"createdAt":1798773950215384479}}');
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
INSERT INTO "turns" VALUES('02c74211-52fb-453b-8dd4-e48428c8b7e8','f43230ad-8eba-4920-aa48-0836b7b19aff','6fc985d3-3157-480c-8257-50dd66d5257b','2f8f5f9b-a8d2-4b29-b9b1-69575727e2f8','(home)/code/app','d282176272c98b2cf0d1',1.7987739506675534248e+09,1.79877395069674491886e+09,'{"after":{"tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904","store":"d282176272c98b2cf0d1","commit":"cc7526e2acd6d4df2d76754f3c4f8c98e8fdcfb4"},"endedUnseen":false,"sessionID":"f43230ad-8eba-4920-aa48-0836b7b19aff","replyID":"2f8f5f9b-a8d2-4b29-b9b1-69575727e2f8","before":{"tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904","store":"d282176272c98b2cf0d1","commit":"cc7526e2acd6d4df2d76754f3c4f8c98e8fdcfb4"},"id":"02c74211-52fb-453b-8dd4-e48428c8b7e8","leftOut":[],"endedAt":820466750.696745,"wasOvertaken":false,"wasShared":false,"messageID":"6fc985d3-3157-480c-8257-50dd66d5257b","folder":"(home)/code/app","startedAt":820466750.6675533}');
INSERT INTO "turns" VALUES('c5d92f6f-8526-4bde-8e0f-bde3fa1639a2','f43230ad-8eba-4920-aa48-0836b7b19aff','c5eaf0b9-005e-4d5b-adc3-82fd540f67a3','b98d5d10-87bc-4c81-a22c-a0025455624e','(home)/code/app','d282176272c98b2cf0d1',1.79877395079514598849e+09,1.79877395146011209488e+09,'{"sessionID":"f43230ad-8eba-4920-aa48-0836b7b19aff","before":{"commit":"cc7526e2acd6d4df2d76754f3c4f8c98e8fdcfb4","store":"d282176272c98b2cf0d1","tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904"},"wasShared":false,"endedAt":820466751.460112,"messageID":"c5eaf0b9-005e-4d5b-adc3-82fd540f67a3","folder":"(home)/code/app","startedAt":820466750.7951461,"endedUnseen":false,"id":"c5d92f6f-8526-4bde-8e0f-bde3fa1639a2","leftOut":[],"replyID":"b98d5d10-87bc-4c81-a22c-a0025455624e","wasOvertaken":false,"after":{"commit":"cc7526e2acd6d4df2d76754f3c4f8c98e8fdcfb4","store":"d282176272c98b2cf0d1","tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904"}}');
CREATE TABLE web_cache (key TEXT PRIMARY KEY, fetched_at REAL NOT NULL, body TEXT NOT NULL);
CREATE INDEX held_messages_by_session ON held_messages (session_id) WHERE text IS NOT NULL;
CREATE INDEX turns_by_session ON turns (session_id, started_at);
CREATE INDEX turns_by_message ON turns (message_id);
CREATE INDEX turns_by_reply ON turns (reply_id);
CREATE INDEX turns_by_folder ON turns (folder, started_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('config_changes',5);
COMMIT;
PRAGMA user_version = 5;
