BEGIN TRANSACTION;
CREATE TABLE apns_devices (
    device_id TEXT PRIMARY KEY REFERENCES devices (id) ON DELETE CASCADE,
    registration_json TEXT NOT NULL,
    is_confirmed INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "apns_devices" VALUES('27d2800e-5370-477d-bdd2-61ee505c3b0f','{"topic":"com.example.ils","token":"abababababababababababababababababababababababababababababababab","key":"AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA=","keyName":"desk","environment":"sandbox"}',0);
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
INSERT INTO "command_runs" VALUES('f6612ffe-595f-4002-92de-5c217f2817b3','check','{"fixCount":0,"products":[],"isStale":false,"tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904","path":"(home)/code/app","folder":"(home)/code/app","run":{"endedAt":820479826.7475394,"command":"echo No; false","exitCode":1,"startedAt":820479826.7397845,"status":"failed"}}','No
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
INSERT INTO "config_changes" VALUES(1,'51a4fabe-a958-4c5e-b739-687ded4ac908','devices','Added the device First phone','',0,0,1.79878702582091641428e+09,NULL,'[]');
INSERT INTO "config_changes" VALUES(2,'6bdeb0e7-e0ed-43c3-86dc-86f60a814943','devices','Added the device desk (linked machine)','',0,0,1.79878702600498962399e+09,NULL,'[]');
INSERT INTO "config_changes" VALUES(3,'74932057-578f-4729-8b3b-3d4f513d34c2','settings','Edited the user settings','(home)/.claude/settings.json',0,1,1.79878702650635552409e+09,NULL,'[{"file":{"_0":{"kind":"settings","path":"(home)/.claude/settings.json"},"after":"ewogICJtb2RlbCI6ICJvcHVzIgp9Cg=="}}]');
INSERT INTO "config_changes" VALUES(4,'3500a73a-f038-47ab-829d-29e5fdb158e9','devices','Added the device Second phone','',0,0,1.79878702652659130099e+09,NULL,'[]');
INSERT INTO "config_changes" VALUES(5,'f725e35e-4e37-4cac-b683-aa00913bf496','settings','Installed the hook for external sessions','(home)/.claude/settings.json',0,1,1.79878702684385681151e+09,NULL,'[{"file":{"_0":{"path":"(home)/.claude/settings.json","kind":"settings"},"before":"ewogICJtb2RlbCI6ICJvcHVzIgp9Cg==","after":"ewogICJtb2RlbCI6ICJvcHVzIiwKICAiaG9va3MiOiB7CiAgICAiUGVybWlzc2lvblJlcXVlc3QiOiBbCiAgICAgIHsKICAgICAgICAiaG9va3MiOiBbCiAgICAgICAgICB7CiAgICAgICAgICAgICJ0eXBlIjogImNvbW1hbmQiLAogICAgICAgICAgICAiY29tbWFuZCI6ICJJTFNfSE9NRT0nL3RtcC9pbHMtbW9qNTFqaGwvLmlscycgJy93b3JrL21haW4vLmJ1aWxkL3g4Nl82NC11bmtub3duLWxpbnV4LWdudS9kZWJ1Zy9pbHMnIGhvb2sgYXNrIDI+L2Rldi9udWxsIHx8IHRydWUiLAogICAgICAgICAgICAidGltZW91dCI6IDg2NDAwCiAgICAgICAgICB9CiAgICAgICAgXQogICAgICB9CiAgICBdLAogICAgIlVzZXJQcm9tcHRTdWJtaXQiOiBbCiAgICAgIHsKICAgICAgICAiaG9va3MiOiBbCiAgICAgICAgICB7CiAgICAgICAgICAgICJ0eXBlIjogImNvbW1hbmQiLAogICAgICAgICAgICAiY29tbWFuZCI6ICJbIFwiJENMQVVERV9DT0RFX0VOVFJZUE9JTlRcIiA9IGNsaSBdICYmIElMU19IT01FPScvdG1wL2lscy1tb2o1MWpobC8uaWxzJyAnL3dvcmsvbWFpbi8uYnVpbGQveDg2XzY0LXVua25vd24tbGludXgtZ251L2RlYnVnL2lscycgaG9vayBhc2sgMj4vZGV2L251bGwgfHwgdHJ1ZSIsCiAgICAgICAgICAgICJ0aW1lb3V0IjogMTAKICAgICAgICAgIH0KICAgICAgICBdCiAgICAgIH0KICAgIF0KICB9Cn0K"}}]');
INSERT INTO "config_changes" VALUES(6,'4867a46a-f24a-40b4-a83f-7fdcd0da2c6b','settings','settings.json changed outside ILS','(home)/.claude/settings.json',1,1,1.79878702739743661885e+09,NULL,'[{"file":{"_0":{"path":"(home)/.claude/settings.json","kind":"settings"},"before":"ewogICJtb2RlbCI6ICJvcHVzIiwKICAiaG9va3MiOiB7CiAgICAiUGVybWlzc2lvblJlcXVlc3QiOiBbCiAgICAgIHsKICAgICAgICAiaG9va3MiOiBbCiAgICAgICAgICB7CiAgICAgICAgICAgICJ0eXBlIjogImNvbW1hbmQiLAogICAgICAgICAgICAiY29tbWFuZCI6ICJJTFNfSE9NRT0nL3RtcC9pbHMtbW9qNTFqaGwvLmlscycgJy93b3JrL21haW4vLmJ1aWxkL3g4Nl82NC11bmtub3duLWxpbnV4LWdudS9kZWJ1Zy9pbHMnIGhvb2sgYXNrIDI+L2Rldi9udWxsIHx8IHRydWUiLAogICAgICAgICAgICAidGltZW91dCI6IDg2NDAwCiAgICAgICAgICB9CiAgICAgICAgXQogICAgICB9CiAgICBdLAogICAgIlVzZXJQcm9tcHRTdWJtaXQiOiBbCiAgICAgIHsKICAgICAgICAiaG9va3MiOiBbCiAgICAgICAgICB7CiAgICAgICAgICAgICJ0eXBlIjogImNvbW1hbmQiLAogICAgICAgICAgICAiY29tbWFuZCI6ICJbIFwiJENMQVVERV9DT0RFX0VOVFJZUE9JTlRcIiA9IGNsaSBdICYmIElMU19IT01FPScvdG1wL2lscy1tb2o1MWpobC8uaWxzJyAnL3dvcmsvbWFpbi8uYnVpbGQveDg2XzY0LXVua25vd24tbGludXgtZ251L2RlYnVnL2lscycgaG9vayBhc2sgMj4vZGV2L251bGwgfHwgdHJ1ZSIsCiAgICAgICAgICAgICJ0aW1lb3V0IjogMTAKICAgICAgICAgIH0KICAgICAgICBdCiAgICAgIH0KICAgIF0KICB9Cn0K"}}]');
CREATE TABLE config_snapshots (
    path TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    seen_at REAL NOT NULL,
    content_base64 TEXT
);
INSERT INTO "config_snapshots" VALUES('(home)/.claude/CLAUDE.md','instructions',1.79878702575968933098e+09,NULL);
INSERT INTO "config_snapshots" VALUES('(home)/.claude.json','state',1.79878702576038694387e+09,'e30=');
INSERT INTO "config_snapshots" VALUES('(home)/.claude/settings.json','settings',1.79878702739878678319e+09,NULL);
CREATE TABLE devices (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    token_sha256 TEXT NOT NULL UNIQUE,
    created_at REAL NOT NULL,
    last_seen_at REAL
, invited_by TEXT, is_announced INTEGER NOT NULL DEFAULT 0, spare_sha256 TEXT, is_link INTEGER NOT NULL DEFAULT 0);
INSERT INTO "devices" VALUES('27d2800e-5370-477d-bdd2-61ee505c3b0f','First phone','20b481a17bdb6ed02a697d2daf1661debad6a2f94c94d2aef6a4d04aeb62cfce',1.79878702581759309766e+09,1.79878702590665078163e+09,NULL,1,NULL,0);
INSERT INTO "devices" VALUES('b0071507-bc1f-45a5-9003-d9988c6e430d','desk (linked machine)','36112a94eadc4c4a3a3e2947b48492f312d9dff0be6154a73c17ea7108b3f7e0',1798787026.00393,1.79878702602174711227e+09,NULL,1,NULL,1);
INSERT INTO "devices" VALUES('62f9f843-3b0f-41a0-8c7b-82d408a7a2c3','Second phone','04fb4484326a36f077bf0ed7f784cbab09ee93b4c572db2649570e4314de0efd',1.79878702652424216274e+09,NULL,NULL,1,NULL,0);
CREATE TABLE erased_transcripts (name_key INTEGER PRIMARY KEY, erased_at REAL NOT NULL);
CREATE TABLE held_messages (
    id TEXT PRIMARY KEY,
    session_id TEXT NOT NULL REFERENCES sessions (id),
    role TEXT NOT NULL,
    text TEXT,
    is_pending INTEGER NOT NULL,
    created_at REAL NOT NULL
);
INSERT INTO "held_messages" VALUES('b5775946-5964-4e44-9525-59fe543617f3','f6612ffe-595f-4002-92de-5c217f2817b3','user',NULL,0,1.79878702653126263614e+09);
INSERT INTO "held_messages" VALUES('0d831c74-47d5-4a3c-aebb-eca794a156c7','f6612ffe-595f-4002-92de-5c217f2817b3','user',NULL,0,1.79878702678258562091e+09);
INSERT INTO "held_messages" VALUES('c8793dbc-63d8-4acc-9d40-8a499232fe79','d02b2db3-3faf-4bc5-8456-fdc6c74800ad','user','! printf ''\033[31mé''; exit 3

<bash-stdout>é</bash-stdout><bash-exit-code>3</bash-exit-code>',1,1.79878702680200505256e+09);
INSERT INTO "held_messages" VALUES('22ffa42a-b3a5-458d-97dc-062b58137222','f6612ffe-595f-4002-92de-5c217f2817b3','user',NULL,0,1.798787026804555893e+09);
INSERT INTO "held_messages" VALUES('baf21ad4-21ed-40b4-a356-a21a5fc0ae11','f6612ffe-595f-4002-92de-5c217f2817b3','user','A message that no transcript has',1,1.79878702681339573861e+09);
CREATE TABLE installation (id TEXT NOT NULL);
INSERT INTO "installation" VALUES('ae1f6de8');
CREATE TABLE machines (id TEXT PRIMARY KEY, link_json TEXT NOT NULL);
INSERT INTO "machines" VALUES('2755735f-db44-48c3-aaed-8fd992889e1a','{"name":"desk","token":"ils_862264b81ab2cfed0fecb8683c84c6b6f429a3fe38da5555ca8b0e38707435e5","addresses":[{"challenge":"2b95f6a1882f187a6095dc3324878017","kind":"requested","url":"http://127.0.0.1:9","answer":"4f5bc135497a80d2f26ebf65f4553675"}],"lastSeenAt":820479825.9484384,"id":"2755735f-db44-48c3-aaed-8fd992889e1a"}');
CREATE TABLE preferences (name TEXT PRIMARY KEY, value NOT NULL);
INSERT INTO "preferences" VALUES('machineId','"0fb0633b-1a04-4476-8df2-3e37e8755ce6"');
INSERT INTO "preferences" VALUES('identityKey','"884b73ec347f50d9f56d28af33110ba2c7298d63741902a6775ffc5530178052"');
INSERT INTO "preferences" VALUES('keepAllTranscripts',1);
INSERT INTO "preferences" VALUES('alertLedger','{"alertedApprovals":[],"endings":{}}');
INSERT INTO "preferences" VALUES('webhookDevice','"27d2800e-5370-477d-bdd2-61ee505c3b0f"');
INSERT INTO "preferences" VALUES('webhook','{"includesDetails":false,"address":"http://127.0.0.1:9/topic","format":"ntfy","opens":"browser"}');
INSERT INTO "preferences" VALUES('publicURL','"https://ils.example"');
INSERT INTO "preferences" VALUES('levelsBeforeHook','1');
INSERT INTO "preferences" VALUES('apnsKey','{"key":"-----BEGIN PRIVATE KEY-----\nMIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQgTR15iTfJmd0pcGGH\ntv+4rq6fp9xnoMDp2Jn0o1ei+j2hRANCAAQ/BylrKbOQOL118kDODYIHGtkHXtz8\nPEpU0xFNn4FHPS2jNuRlQ+KLDZpfCAa5/LfLiFKKmRyn7L7TeWUENubc\n-----END PRIVATE KEY-----\n","keyId":"KEY4567890","teamId":"TEAM567890"}');
INSERT INTO "preferences" VALUES('pushKey','"MHcCAQEEIKc6+rXXtJUM+pTpFaBQSX81YmY1R3zvZ9YYaP5rapucoAoGCCqGSM49AwEHoUQDQgAEq208XI4x7+kCKKVcCE7UJowhQy3ES5wRlopRd6aqyCarHwwlj+Dhg3Wnwd8wXRs281Z8fV+Vz6qLZQhIqe3iAw=="');
CREATE TABLE project_commands (path TEXT PRIMARY KEY, commands_json TEXT NOT NULL);
INSERT INTO "project_commands" VALUES('(home)/code/app','{"check":{"runsUnasked":true,"fixAttempts":2,"command":"echo No; false"},"setup":{"command":"npm ci"}}');
CREATE TABLE push_subscriptions (
    device_id TEXT PRIMARY KEY REFERENCES devices (id) ON DELETE CASCADE,
    endpoint TEXT NOT NULL UNIQUE,
    public_key TEXT NOT NULL,
    auth_secret TEXT NOT NULL
);
CREATE TABLE reviews (session_id TEXT PRIMARY KEY, review_json TEXT NOT NULL);
INSERT INTO "reviews" VALUES('f6612ffe-595f-4002-92de-5c217f2817b3','{"seen":{"(home)/code/app":{"commit":"675bf0f139da600d396f184dc18d14f0e266a18b","tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904","store":"28e6f81dbf2537c10749"}},"viewed":{"a":["1"]},"comments":[{"id":"87e30295-9b26-4094-940e-6f7670f0df20","line":1,"path":"a","endLine":2,"text":"Why?","quote":"+é"}],"rewinds":[]}');
CREATE TABLE schedules (id TEXT PRIMARY KEY, schedule_json TEXT NOT NULL);
INSERT INTO "schedules" VALUES('cc73d4d7-e45f-4015-8ae9-e5c31868a01b','{"nextRunAt":6279811200,"prompt":"Later","id":"cc73d4d7-e45f-4015-8ae9-e5c31868a01b","source":"ils","at":6279811200,"sessionId":"f6612ffe-595f-4002-92de-5c217f2817b3"}');
INSERT INTO "schedules" VALUES('48b0aef4-e071-4ae1-b694-ffe069424d30','{"source":"ils","path":"(home)/code/app","timeZone":"Europe/Paris","prompt":"Daily","isPaused":true,"cron":"0 7 * * 1-5","id":"48b0aef4-e071-4ae1-b694-ffe069424d30","options":{"effort":"high","maxBudgetUSD":2,"continuesAfterLimit":true}}');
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
, archived_through REAL, limit_json TEXT NOT NULL DEFAULT 'null', cancelled_jobs_json TEXT NOT NULL DEFAULT '[]', outcome_json TEXT NOT NULL DEFAULT '{"isUnread":false}');
INSERT INTO "sessions" VALUES('316a6897-17c5-4d42-9bc8-86b2fc0a0d6d','(home)/code/app','Trashed',NULL,NULL,'ils',0,0,'idle',NULL,0,NULL,'{}','[{"claudeID":"316a6897-17c5-4d42-9bc8-86b2fc0a0d6d"}]','[]','null','{"folders":[],"rules":[]}',1.79878702638161563874e+09,1.79878702638161563874e+09,1.79878702638638830182e+09,1.79878702638493347164e+09,'null','[]','{"isUnread":false}');
INSERT INTO "sessions" VALUES('d02b2db3-3faf-4bc5-8456-fdc6c74800ad','(home)/code/app','Café ☕ (fork)','Hello','f6612ffe-595f-4002-92de-5c217f2817b3','ils',0,0,'idle',NULL,2,NULL,'{"permissionMode":"plan","systemPrompt":"Be brief.","model":"sonnet","maxBudgetUSD":5}','[{"lastRow":"68e070dd-d34a-487b-ae0b-8802c08e9e99","runningCostUSD":0.0025,"claudeID":"f6612ffe-595f-4002-92de-5c217f2817b3"},{"claudeID":"d02b2db3-3faf-4bc5-8456-fdc6c74800ad"}]','[]','null','{"rules":[],"folders":[]}',1.79878702680056262014e+09,1.79878702680056262014e+09,NULL,NULL,'null','[]','{"isUnread":false}');
INSERT INTO "sessions" VALUES('f6612ffe-595f-4002-92de-5c217f2817b3','(home)/code/app','Café ☕','Hello',NULL,'ils',0,1,'interrupted','The server was shut down.',1,0.00451,'{"model":"sonnet","systemPrompt":"Be brief.","maxBudgetUSD":5,"permissionMode":"plan"}','[{"claudeID":"f6612ffe-595f-4002-92de-5c217f2817b3","runningCostUSD":0.00451}]','[]','{"tokens":1000,"window":1000000}','{"rules":[],"folders":[]}',1.79878702637178707122e+09,1.79878702726786661144e+09,NULL,NULL,'null','[]','{"isUnread":false}');
CREATE TABLE tasks (
    session_id TEXT NOT NULL,
    id TEXT NOT NULL,
    task_json TEXT NOT NULL,
    output_json TEXT NOT NULL,
    PRIMARY KEY (session_id, id)
);
INSERT INTO "tasks" VALUES('f6612ffe-595f-4002-92de-5c217f2817b3','0d831c74-47d5-4a3c-aebb-eca794a156c7','{"isBackground":true,"id":"0d831c74-47d5-4a3c-aebb-eca794a156c7","status":"failed","exitCode":3,"startedAt":820479826.7793322,"description":"printf ''\\033[31mé''; exit 3","endedAt":820479826.7858483,"ports":[],"kind":"shell"}','{"text":"é","styles":[{"length":1,"line":0,"start":0,"foreground":"1"}],"isTruncated":false}');
INSERT INTO "tasks" VALUES('d02b2db3-3faf-4bc5-8456-fdc6c74800ad','c8793dbc-63d8-4acc-9d40-8a499232fe79','{"ports":[],"status":"failed","id":"c8793dbc-63d8-4acc-9d40-8a499232fe79","exitCode":3,"description":"printf ''\\033[31mé''; exit 3","kind":"shell","isBackground":true,"startedAt":820479826.7793322,"endedAt":820479826.7858483}','{"isTruncated":false,"text":"é","styles":[{"foreground":"1","line":0,"start":0,"length":1}]}');
CREATE TABLE trusted_folders (path TEXT PRIMARY KEY, kind TEXT NOT NULL DEFAULT 'folderOnly', identity_json TEXT NOT NULL DEFAULT 'null');
INSERT INTO "trusted_folders" VALUES('(home)/code/app','shared','null');
INSERT INTO "trusted_folders" VALUES('(home)/other','shared','{"folder":{"inode":1122336,"createdAt":1798787026386876469}}');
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
INSERT INTO "turns" VALUES('c5f2ac60-e34d-4fb7-a584-62039c614a2c','f6612ffe-595f-4002-92de-5c217f2817b3','b5775946-5964-4e44-9525-59fe543617f3','68e070dd-d34a-487b-ae0b-8802c08e9e99','(home)/code/app','28e6f81dbf2537c10749',1.79878702669405961039e+09,1.79878702671650362015e+09,'{"wasShared":false,"wasOvertaken":false,"after":{"commit":"675bf0f139da600d396f184dc18d14f0e266a18b","store":"28e6f81dbf2537c10749","tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904"},"endedAt":820479826.7165037,"endedUnseen":false,"startedAt":820479826.6940596,"before":{"commit":"675bf0f139da600d396f184dc18d14f0e266a18b","store":"28e6f81dbf2537c10749","tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904"},"id":"c5f2ac60-e34d-4fb7-a584-62039c614a2c","leftOut":[],"messageID":"b5775946-5964-4e44-9525-59fe543617f3","folder":"(home)/code/app","replyID":"68e070dd-d34a-487b-ae0b-8802c08e9e99","sessionID":"f6612ffe-595f-4002-92de-5c217f2817b3"}');
INSERT INTO "turns" VALUES('15454213-83e0-4666-bcdc-dc48faa1a128','f6612ffe-595f-4002-92de-5c217f2817b3','0d831c74-47d5-4a3c-aebb-eca794a156c7',NULL,'(home)/code/app','28e6f81dbf2537c10749',1.79878702681761193276e+09,1.79878702683896899219e+09,'{"id":"15454213-83e0-4666-bcdc-dc48faa1a128","wasShared":false,"endedAt":820479826.838969,"after":{"commit":"675bf0f139da600d396f184dc18d14f0e266a18b","tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904","store":"28e6f81dbf2537c10749"},"wasOvertaken":false,"before":{"commit":"675bf0f139da600d396f184dc18d14f0e266a18b","store":"28e6f81dbf2537c10749","tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904"},"sessionID":"f6612ffe-595f-4002-92de-5c217f2817b3","folder":"(home)/code/app","startedAt":820479826.8176119,"endedUnseen":false,"leftOut":[],"messageID":"0d831c74-47d5-4a3c-aebb-eca794a156c7"}');
INSERT INTO "turns" VALUES('1e4c89e0-37f7-4ece-90da-7fbfe7f11e09','f6612ffe-595f-4002-92de-5c217f2817b3','baf21ad4-21ed-40b4-a356-a21a5fc0ae11','aeb6ba36-20d8-4bcf-99ee-b85282e2375d','(home)/code/app','28e6f81dbf2537c10749',1.79878702683970856661e+09,1.7987870272673306465e+09,'{"wasShared":false,"messageID":"baf21ad4-21ed-40b4-a356-a21a5fc0ae11","replyID":"aeb6ba36-20d8-4bcf-99ee-b85282e2375d","startedAt":820479826.8397086,"before":{"store":"28e6f81dbf2537c10749","tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904","commit":"675bf0f139da600d396f184dc18d14f0e266a18b"},"after":{"store":"28e6f81dbf2537c10749","tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904","commit":"675bf0f139da600d396f184dc18d14f0e266a18b"},"endedAt":820479827.2673308,"folder":"(home)/code/app","wasOvertaken":false,"id":"1e4c89e0-37f7-4ece-90da-7fbfe7f11e09","leftOut":[],"sessionID":"f6612ffe-595f-4002-92de-5c217f2817b3","endedUnseen":false}');
CREATE TABLE web_cache (key TEXT PRIMARY KEY, fetched_at REAL NOT NULL, body TEXT NOT NULL);
CREATE INDEX held_messages_by_session ON held_messages (session_id) WHERE text IS NOT NULL;
CREATE INDEX turns_by_session ON turns (session_id, started_at);
CREATE INDEX turns_by_message ON turns (message_id);
CREATE INDEX turns_by_reply ON turns (reply_id);
CREATE INDEX turns_by_folder ON turns (folder, started_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('config_changes',6);
COMMIT;
PRAGMA user_version = 6;
