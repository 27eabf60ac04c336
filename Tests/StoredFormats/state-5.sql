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
INSERT INTO "command_runs" VALUES('bbc3b9ad-eba8-4f52-a06c-e9848fbc17a5','check','{"fixCount":0,"path":"(home)/code/app","tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904","run":{"endedAt":820467367.8799742,"command":"echo No; false","exitCode":1,"startedAt":820467367.8703821,"status":"failed"},"isStale":false,"folder":"(home)/code/app","products":[]}','No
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
INSERT INTO "config_changes" VALUES(1,'ae58b927-8a2a-46f9-9623-1732983aa412','devices','Added the device First phone','',0,0,1.79877456733316326139e+09,NULL,'[]');
INSERT INTO "config_changes" VALUES(2,'88df9ca3-60ac-43da-bd89-c933e41e9fc9','settings','Edited the user settings','(home)/.claude/settings.json',0,1,1.79877456755748605732e+09,NULL,'[{"file":{"_0":{"kind":"settings","path":"(home)/.claude/settings.json"},"after":"ewogICJtb2RlbCI6ICJvcHVzIgp9Cg=="}}]');
INSERT INTO "config_changes" VALUES(3,'e66e6c60-a6ac-4f21-aa87-a89b4cdeab0e','devices','Added the device Second phone','',0,0,1.79877456758477878573e+09,NULL,'[]');
INSERT INTO "config_changes" VALUES(4,'6bc8c868-4d74-42fe-a8c5-d278dbb93a1c','settings','Installed the hook for external sessions','(home)/.claude/settings.json',0,1,1.7987745679450628757e+09,NULL,'[{"file":{"_0":{"kind":"settings","path":"(home)/.claude/settings.json"},"before":"ewogICJtb2RlbCI6ICJvcHVzIgp9Cg==","after":"ewogICJtb2RlbCI6ICJvcHVzIiwKICAiaG9va3MiOiB7CiAgICAiUGVybWlzc2lvblJlcXVlc3QiOiBbCiAgICAgIHsKICAgICAgICAiaG9va3MiOiBbCiAgICAgICAgICB7CiAgICAgICAgICAgICJ0eXBlIjogImNvbW1hbmQiLAogICAgICAgICAgICAiY29tbWFuZCI6ICJJTFNfSE9NRT0nL3RtcC9pbHMtZDBnb2VvazAvLmlscycgJy93b3JrL21haW4vLmJ1aWxkL3g4Nl82NC11bmtub3duLWxpbnV4LWdudS9kZWJ1Zy9pbHMnIGhvb2sgYXNrIDI+L2Rldi9udWxsIHx8IHRydWUiLAogICAgICAgICAgICAidGltZW91dCI6IDg2NDAwCiAgICAgICAgICB9CiAgICAgICAgXQogICAgICB9CiAgICBdLAogICAgIlVzZXJQcm9tcHRTdWJtaXQiOiBbCiAgICAgIHsKICAgICAgICAiaG9va3MiOiBbCiAgICAgICAgICB7CiAgICAgICAgICAgICJ0eXBlIjogImNvbW1hbmQiLAogICAgICAgICAgICAiY29tbWFuZCI6ICJbIFwiJENMQVVERV9DT0RFX0VOVFJZUE9JTlRcIiA9IGNsaSBdICYmIElMU19IT01FPScvdG1wL2lscy1kMGdvZW9rMC8uaWxzJyAnL3dvcmsvbWFpbi8uYnVpbGQveDg2XzY0LXVua25vd24tbGludXgtZ251L2RlYnVnL2lscycgaG9vayBhc2sgMj4vZGV2L251bGwgfHwgdHJ1ZSIsCiAgICAgICAgICAgICJ0aW1lb3V0IjogMTAKICAgICAgICAgIH0KICAgICAgICBdCiAgICAgIH0KICAgIF0KICB9Cn0K"}}]');
INSERT INTO "config_changes" VALUES(5,'d63e6e00-1758-45bb-a26e-331d53630b38','settings','settings.json changed outside ILS','(home)/.claude/settings.json',1,1,1.79877456863102197642e+09,NULL,'[{"file":{"before":"ewogICJtb2RlbCI6ICJvcHVzIiwKICAiaG9va3MiOiB7CiAgICAiUGVybWlzc2lvblJlcXVlc3QiOiBbCiAgICAgIHsKICAgICAgICAiaG9va3MiOiBbCiAgICAgICAgICB7CiAgICAgICAgICAgICJ0eXBlIjogImNvbW1hbmQiLAogICAgICAgICAgICAiY29tbWFuZCI6ICJJTFNfSE9NRT0nL3RtcC9pbHMtZDBnb2VvazAvLmlscycgJy93b3JrL21haW4vLmJ1aWxkL3g4Nl82NC11bmtub3duLWxpbnV4LWdudS9kZWJ1Zy9pbHMnIGhvb2sgYXNrIDI+L2Rldi9udWxsIHx8IHRydWUiLAogICAgICAgICAgICAidGltZW91dCI6IDg2NDAwCiAgICAgICAgICB9CiAgICAgICAgXQogICAgICB9CiAgICBdLAogICAgIlVzZXJQcm9tcHRTdWJtaXQiOiBbCiAgICAgIHsKICAgICAgICAiaG9va3MiOiBbCiAgICAgICAgICB7CiAgICAgICAgICAgICJ0eXBlIjogImNvbW1hbmQiLAogICAgICAgICAgICAiY29tbWFuZCI6ICJbIFwiJENMQVVERV9DT0RFX0VOVFJZUE9JTlRcIiA9IGNsaSBdICYmIElMU19IT01FPScvdG1wL2lscy1kMGdvZW9rMC8uaWxzJyAnL3dvcmsvbWFpbi8uYnVpbGQveDg2XzY0LXVua25vd24tbGludXgtZ251L2RlYnVnL2lscycgaG9vayBhc2sgMj4vZGV2L251bGwgfHwgdHJ1ZSIsCiAgICAgICAgICAgICJ0aW1lb3V0IjogMTAKICAgICAgICAgIH0KICAgICAgICBdCiAgICAgIH0KICAgIF0KICB9Cn0K","_0":{"kind":"settings","path":"(home)/.claude/settings.json"}}}]');
CREATE TABLE config_snapshots (
    path TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    seen_at REAL NOT NULL,
    content_base64 TEXT
);
INSERT INTO "config_snapshots" VALUES('(home)/.claude/CLAUDE.md','instructions',1.79877456723100090027e+09,NULL);
INSERT INTO "config_snapshots" VALUES('(home)/.claude.json','state',1.7987745672328481674e+09,'e30=');
INSERT INTO "config_snapshots" VALUES('(home)/.claude/settings.json','settings',1.79877456863228631024e+09,NULL);
CREATE TABLE devices (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    token_sha256 TEXT NOT NULL UNIQUE,
    created_at REAL NOT NULL,
    last_seen_at REAL
, invited_by TEXT, is_announced INTEGER NOT NULL DEFAULT 0);
INSERT INTO "devices" VALUES('277397ed-b8c5-47a0-baf1-fa3b5f2896b3','First phone','53cd7f359bf071ede22dd9ef7e2807f3559060494224ce7036904c74e314fb57',1.79877456732812738421e+09,1.79877456734091091157e+09,NULL,1);
INSERT INTO "devices" VALUES('b29dd0d0-1e32-4c9d-ae6f-fbff87612912','Second phone','4fe43eb87185445af23e12eef64e27af9c2f54258fb6901ff518da40e8fdab7b',1.7987745675815834999e+09,NULL,NULL,1);
CREATE TABLE held_messages (
    id TEXT PRIMARY KEY,
    session_id TEXT NOT NULL REFERENCES sessions (id),
    role TEXT NOT NULL,
    text TEXT,
    is_pending INTEGER NOT NULL,
    created_at REAL NOT NULL
);
INSERT INTO "held_messages" VALUES('5f7e7736-b068-4ce2-938f-5d508f221db2','bbc3b9ad-eba8-4f52-a06c-e9848fbc17a5','user',NULL,0,1.79877456759178280831e+09);
INSERT INTO "held_messages" VALUES('50ec7198-688f-4969-b77b-5aeb563a26cb','bbc3b9ad-eba8-4f52-a06c-e9848fbc17a5','user',NULL,0,1.79877456792158746715e+09);
INSERT INTO "held_messages" VALUES('6cb13ad5-8392-41bc-833b-ee04dad47e2e','bbc3b9ad-eba8-4f52-a06c-e9848fbc17a5','user','A message that no transcript has',1,1.79877456792900848386e+09);
CREATE TABLE installation (id TEXT NOT NULL);
INSERT INTO "installation" VALUES('7807b749');
CREATE TABLE preferences (name TEXT PRIMARY KEY, value NOT NULL);
INSERT INTO "preferences" VALUES('keepAllTranscripts',1);
INSERT INTO "preferences" VALUES('webhookDevice','"277397ed-b8c5-47a0-baf1-fa3b5f2896b3"');
INSERT INTO "preferences" VALUES('webhook','{"includesDetails":false,"format":"ntfy","opens":"browser","address":"http://127.0.0.1:9/topic"}');
INSERT INTO "preferences" VALUES('publicURL','"https://ils.example"');
INSERT INTO "preferences" VALUES('identityKey','"0656294173143ec1aee6133a49b0542cd4db341ce8d5115c8f4b7c59a161da6c"');
INSERT INTO "preferences" VALUES('levelsBeforeHook','1');
INSERT INTO "preferences" VALUES('pushKey','"MHcCAQEEIFDlVks+zAOqG4BXW58rc6UFC99DbYLGEQI9eS9MDh8RoAoGCCqGSM49AwEHoUQDQgAEnkscLleJF+xlP34PP95kkfY3Lv6TVMOAmVlBR2GbrJi/3TUgr1eXNA5ysGj+OVdi76Ir/XvZRhmtEL+o5TtUhg=="');
CREATE TABLE project_commands (path TEXT PRIMARY KEY, commands_json TEXT NOT NULL);
INSERT INTO "project_commands" VALUES('(home)/code/app','{"check":{"fixAttempts":2,"runsUnasked":true,"command":"echo No; false"},"setup":{"command":"npm ci"}}');
CREATE TABLE push_subscriptions (
    device_id TEXT PRIMARY KEY REFERENCES devices (id) ON DELETE CASCADE,
    endpoint TEXT NOT NULL UNIQUE,
    public_key TEXT NOT NULL,
    auth_secret TEXT NOT NULL
);
CREATE TABLE reviews (session_id TEXT PRIMARY KEY, review_json TEXT NOT NULL);
INSERT INTO "reviews" VALUES('bbc3b9ad-eba8-4f52-a06c-e9848fbc17a5','{"rewinds":[],"comments":[{"endLine":2,"id":"ceb22311-927c-45c9-9177-7d5529e748e7","line":1,"path":"a","quote":"+é","text":"Why?"}],"seen":{"(home)/code/app":{"store":"9663cda698234dc67b08","tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904","commit":"d6e2e2071754355a7fbdaf2b97713f6e6b08fc54"}},"viewed":{"a":["1"]}}');
CREATE TABLE schedules (id TEXT PRIMARY KEY, schedule_json TEXT NOT NULL);
INSERT INTO "schedules" VALUES('08ab3128-dc44-4abc-a8db-dd6f19b82374','{"at":6279811200,"nextRunAt":6279811200,"sessionId":"bbc3b9ad-eba8-4f52-a06c-e9848fbc17a5","source":"ils","prompt":"Later","id":"08ab3128-dc44-4abc-a8db-dd6f19b82374"}');
INSERT INTO "schedules" VALUES('360d1a83-7b0e-44c7-a966-144ed538397d','{"timeZone":"Europe/Paris","prompt":"Daily","source":"ils","options":{"maxBudgetUSD":2,"effort":"high","continuesAfterLimit":true},"id":"360d1a83-7b0e-44c7-a966-144ed538397d","path":"(home)/code/app","cron":"0 7 * * 1-5","isPaused":true}');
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
INSERT INTO "sessions" VALUES('dd6102dc-efc1-4125-a054-01b8392eddae','(home)/code/app','Trashed',NULL,NULL,'ils',0,0,'idle',NULL,0,NULL,'{}','[{"claudeID":"dd6102dc-efc1-4125-a054-01b8392eddae"}]','[]','null','{"rules":[],"folders":[]}',1.79877456735921478271e+09,1.79877456735921478271e+09,1.79877456736642217637e+09,1.7987745673641786575e+09,'null','[]');
INSERT INTO "sessions" VALUES('25460f1b-ad72-4cb3-8d75-67ff607e52e6','(home)/code/app','Café ☕ (fork)','Hello','bbc3b9ad-eba8-4f52-a06c-e9848fbc17a5','ils',0,0,'idle',NULL,2,NULL,'{"systemPrompt":"Be brief.","maxBudgetUSD":5,"permissionMode":"plan","model":"sonnet"}','[{"runningCostUSD":0.0025,"claudeID":"bbc3b9ad-eba8-4f52-a06c-e9848fbc17a5","lastRow":"acf6c695-7f47-447d-a90e-1a4eb7fe3d03"},{"claudeID":"25460f1b-ad72-4cb3-8d75-67ff607e52e6"}]','[]','null','{"rules":[],"folders":[]}',1.79877456791367864611e+09,1.79877456791367864611e+09,NULL,NULL,'null','[]');
INSERT INTO "sessions" VALUES('bbc3b9ad-eba8-4f52-a06c-e9848fbc17a5','(home)/code/app','Café ☕','Hello',NULL,'ils',0,1,'interrupted','The server was shut down.',1,0.00451,'{"permissionMode":"plan","systemPrompt":"Be brief.","maxBudgetUSD":5,"model":"sonnet"}','[{"claudeID":"bbc3b9ad-eba8-4f52-a06c-e9848fbc17a5","runningCostUSD":0.00451}]','[]','{"tokens":1000,"window":1000000}','{"rules":[],"folders":[]}',1.79877456734149837494e+09,1.79877456850304341317e+09,NULL,NULL,'null','[]');
CREATE TABLE trusted_folders (path TEXT PRIMARY KEY, kind TEXT NOT NULL DEFAULT 'folderOnly', identity_json TEXT NOT NULL DEFAULT 'null');
INSERT INTO "trusted_folders" VALUES('(home)/code/app','shared','null');
INSERT INTO "trusted_folders" VALUES('(home)/other','shared','{"folder":{"createdAt":1798774567367075718,"inode":16736269}}');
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
INSERT INTO "turns" VALUES('9a01415f-40ec-4c61-bd79-75cf0a01309f','bbc3b9ad-eba8-4f52-a06c-e9848fbc17a5','5f7e7736-b068-4ce2-938f-5d508f221db2','acf6c695-7f47-447d-a90e-1a4eb7fe3d03','(home)/code/app','9663cda698234dc67b08',1.79877456781477522854e+09,1.79877456784392547603e+09,'{"after":{"commit":"d6e2e2071754355a7fbdaf2b97713f6e6b08fc54","tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904","store":"9663cda698234dc67b08"},"wasOvertaken":false,"folder":"(home)/code/app","messageID":"5f7e7736-b068-4ce2-938f-5d508f221db2","id":"9a01415f-40ec-4c61-bd79-75cf0a01309f","wasShared":false,"endedUnseen":false,"startedAt":820467367.8147752,"before":{"commit":"d6e2e2071754355a7fbdaf2b97713f6e6b08fc54","tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904","store":"9663cda698234dc67b08"},"leftOut":[],"replyID":"acf6c695-7f47-447d-a90e-1a4eb7fe3d03","endedAt":820467367.8439256,"sessionID":"bbc3b9ad-eba8-4f52-a06c-e9848fbc17a5"}');
INSERT INTO "turns" VALUES('d3f5f562-a30a-47ed-b3fe-cfdd76a9d9ee','bbc3b9ad-eba8-4f52-a06c-e9848fbc17a5','50ec7198-688f-4969-b77b-5aeb563a26cb','6bc1410d-c0fd-411d-9163-25a23b56b9dc','(home)/code/app','9663cda698234dc67b08',1.79877456795524644844e+09,1.79877456850285840032e+09,'{"endedUnseen":false,"before":{"store":"9663cda698234dc67b08","tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904","commit":"d6e2e2071754355a7fbdaf2b97713f6e6b08fc54"},"wasShared":false,"sessionID":"bbc3b9ad-eba8-4f52-a06c-e9848fbc17a5","id":"d3f5f562-a30a-47ed-b3fe-cfdd76a9d9ee","endedAt":820467368.5028584,"messageID":"50ec7198-688f-4969-b77b-5aeb563a26cb","wasOvertaken":false,"replyID":"6bc1410d-c0fd-411d-9163-25a23b56b9dc","startedAt":820467367.9552463,"folder":"(home)/code/app","after":{"store":"9663cda698234dc67b08","tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904","commit":"d6e2e2071754355a7fbdaf2b97713f6e6b08fc54"},"leftOut":[]}');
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
