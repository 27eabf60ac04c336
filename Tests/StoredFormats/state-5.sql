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
INSERT INTO "command_runs" VALUES('0db429a8-13e5-439a-83cd-2bdaba1aa87c','check','{"isStale":false,"products":[],"path":"(home)/code/app","folder":"(home)/code/app","run":{"command":"echo No; false","startedAt":820469300.6046954,"endedAt":820469300.6115,"exitCode":1,"status":"failed"},"tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904","fixCount":0}','No');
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
INSERT INTO "config_changes" VALUES(1,'f77ad688-3c39-497d-95e7-d1894c621d10','devices','Added the device First phone','',0,0,1.79877650016541433333e+09,NULL,'[]');
INSERT INTO "config_changes" VALUES(2,'b68776eb-7c8f-499f-9471-6fc546255e63','settings','Edited the user settings','(home)/.claude/settings.json',0,1,1.7987765003416404724e+09,NULL,'[{"file":{"after":"ewogICJtb2RlbCI6ICJvcHVzIgp9Cg==","_0":{"path":"(home)/.claude/settings.json","kind":"settings"}}}]');
INSERT INTO "config_changes" VALUES(3,'32cadd9c-2ff5-497d-ba6d-3a14d9d6f38f','devices','Added the device Second phone','',0,0,1.79877650036374211314e+09,NULL,'[]');
INSERT INTO "config_changes" VALUES(4,'6dfdd972-c715-4de4-bd25-7ca3ce453859','settings','Installed the hook for external sessions','(home)/.claude/settings.json',0,1,1.7987765006943335533e+09,NULL,'[{"file":{"before":"ewogICJtb2RlbCI6ICJvcHVzIgp9Cg==","_0":{"kind":"settings","path":"(home)/.claude/settings.json"},"after":"ewogICJtb2RlbCI6ICJvcHVzIiwKICAiaG9va3MiOiB7CiAgICAiUGVybWlzc2lvblJlcXVlc3QiOiBbCiAgICAgIHsKICAgICAgICAiaG9va3MiOiBbCiAgICAgICAgICB7CiAgICAgICAgICAgICJ0eXBlIjogImNvbW1hbmQiLAogICAgICAgICAgICAiY29tbWFuZCI6ICJJTFNfSE9NRT0nL3RtcC9pbHMta3pfbXhpXzUvLmlscycgJy93b3JrL21haW4vLmJ1aWxkL3g4Nl82NC11bmtub3duLWxpbnV4LWdudS9kZWJ1Zy9pbHMnIGhvb2sgYXNrIDI+L2Rldi9udWxsIHx8IHRydWUiLAogICAgICAgICAgICAidGltZW91dCI6IDg2NDAwCiAgICAgICAgICB9CiAgICAgICAgXQogICAgICB9CiAgICBdLAogICAgIlVzZXJQcm9tcHRTdWJtaXQiOiBbCiAgICAgIHsKICAgICAgICAiaG9va3MiOiBbCiAgICAgICAgICB7CiAgICAgICAgICAgICJ0eXBlIjogImNvbW1hbmQiLAogICAgICAgICAgICAiY29tbWFuZCI6ICJbIFwiJENMQVVERV9DT0RFX0VOVFJZUE9JTlRcIiA9IGNsaSBdICYmIElMU19IT01FPScvdG1wL2lscy1rel9teGlfNS8uaWxzJyAnL3dvcmsvbWFpbi8uYnVpbGQveDg2XzY0LXVua25vd24tbGludXgtZ251L2RlYnVnL2lscycgaG9vayBhc2sgMj4vZGV2L251bGwgfHwgdHJ1ZSIsCiAgICAgICAgICAgICJ0aW1lb3V0IjogMTAKICAgICAgICAgIH0KICAgICAgICBdCiAgICAgIH0KICAgIF0KICB9Cn0K"}}]');
INSERT INTO "config_changes" VALUES(5,'96053467-54dc-44f1-a6e4-c38a11e486c1','settings','settings.json changed outside ILS','(home)/.claude/settings.json',1,1,1.79877650125832509991e+09,NULL,'[{"file":{"before":"ewogICJtb2RlbCI6ICJvcHVzIiwKICAiaG9va3MiOiB7CiAgICAiUGVybWlzc2lvblJlcXVlc3QiOiBbCiAgICAgIHsKICAgICAgICAiaG9va3MiOiBbCiAgICAgICAgICB7CiAgICAgICAgICAgICJ0eXBlIjogImNvbW1hbmQiLAogICAgICAgICAgICAiY29tbWFuZCI6ICJJTFNfSE9NRT0nL3RtcC9pbHMta3pfbXhpXzUvLmlscycgJy93b3JrL21haW4vLmJ1aWxkL3g4Nl82NC11bmtub3duLWxpbnV4LWdudS9kZWJ1Zy9pbHMnIGhvb2sgYXNrIDI+L2Rldi9udWxsIHx8IHRydWUiLAogICAgICAgICAgICAidGltZW91dCI6IDg2NDAwCiAgICAgICAgICB9CiAgICAgICAgXQogICAgICB9CiAgICBdLAogICAgIlVzZXJQcm9tcHRTdWJtaXQiOiBbCiAgICAgIHsKICAgICAgICAiaG9va3MiOiBbCiAgICAgICAgICB7CiAgICAgICAgICAgICJ0eXBlIjogImNvbW1hbmQiLAogICAgICAgICAgICAiY29tbWFuZCI6ICJbIFwiJENMQVVERV9DT0RFX0VOVFJZUE9JTlRcIiA9IGNsaSBdICYmIElMU19IT01FPScvdG1wL2lscy1rel9teGlfNS8uaWxzJyAnL3dvcmsvbWFpbi8uYnVpbGQveDg2XzY0LXVua25vd24tbGludXgtZ251L2RlYnVnL2lscycgaG9vayBhc2sgMj4vZGV2L251bGwgfHwgdHJ1ZSIsCiAgICAgICAgICAgICJ0aW1lb3V0IjogMTAKICAgICAgICAgIH0KICAgICAgICBdCiAgICAgIH0KICAgIF0KICB9Cn0K","_0":{"path":"(home)/.claude/settings.json","kind":"settings"}}}]');
CREATE TABLE config_snapshots (
    path TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    seen_at REAL NOT NULL,
    content_base64 TEXT
);
INSERT INTO "config_snapshots" VALUES('(home)/.claude/CLAUDE.md','instructions',1.79877650007877016072e+09,NULL);
INSERT INTO "config_snapshots" VALUES('(home)/.claude.json','state',1.79877650008038258554e+09,'e30=');
INSERT INTO "config_snapshots" VALUES('(home)/.claude/settings.json','settings',1.79877650125906610491e+09,NULL);
CREATE TABLE devices (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    token_sha256 TEXT NOT NULL UNIQUE,
    created_at REAL NOT NULL,
    last_seen_at REAL
, invited_by TEXT, is_announced INTEGER NOT NULL DEFAULT 0, spare_sha256 TEXT);
INSERT INTO "devices" VALUES('bf7384c7-f6c4-4828-8e68-27d60048a560','First phone','165b66a9758e557f67bb51dcc1f5cf4399f7456ef40ccc252e217cbe7681514f',1.79877650016186189647e+09,1.79877650017015719408e+09,NULL,1,NULL);
INSERT INTO "devices" VALUES('0e840649-2d4a-446e-a3c4-77c8ba1c9fee','Second phone','cdb1027ab961cd3d7c54cc5e368b7b18048e7cb4039e613a3ca72ef10db6c01d',1.79877650036100769038e+09,NULL,NULL,1,NULL);
CREATE TABLE held_messages (
    id TEXT PRIMARY KEY,
    session_id TEXT NOT NULL REFERENCES sessions (id),
    role TEXT NOT NULL,
    text TEXT,
    is_pending INTEGER NOT NULL,
    created_at REAL NOT NULL
);
INSERT INTO "held_messages" VALUES('aedb0b87-9699-42fc-96e2-73bf64e6024f','0db429a8-13e5-439a-83cd-2bdaba1aa87c','user',NULL,0,1798776500.36875);
INSERT INTO "held_messages" VALUES('8b782afe-3638-4d32-a5e0-6e6c7fe8d705','0db429a8-13e5-439a-83cd-2bdaba1aa87c','user',NULL,0,1.79877650064380550389e+09);
INSERT INTO "held_messages" VALUES('0c22ed47-fecd-4c41-a77c-3052af10bbda','0db429a8-13e5-439a-83cd-2bdaba1aa87c','user',NULL,0,1.79877650067016577723e+09);
INSERT INTO "held_messages" VALUES('3ed43456-e133-42b4-bf92-8e33a2ed7f5a','0db429a8-13e5-439a-83cd-2bdaba1aa87c','user','A message that no transcript has',1,1.79877650067675542836e+09);
CREATE TABLE installation (id TEXT NOT NULL);
INSERT INTO "installation" VALUES('dba77e03');
CREATE TABLE preferences (name TEXT PRIMARY KEY, value NOT NULL);
INSERT INTO "preferences" VALUES('keepAllTranscripts',1);
INSERT INTO "preferences" VALUES('webhookDevice','"bf7384c7-f6c4-4828-8e68-27d60048a560"');
INSERT INTO "preferences" VALUES('webhook','{"address":"http://127.0.0.1:9/topic","format":"ntfy","includesDetails":false,"opens":"browser"}');
INSERT INTO "preferences" VALUES('publicURL','"https://ils.example"');
INSERT INTO "preferences" VALUES('identityKey','"db035923987621233ad720bbf0aef1f26f69c0848312062bf9079314aafb3b76"');
INSERT INTO "preferences" VALUES('levelsBeforeHook','1');
INSERT INTO "preferences" VALUES('pushKey','"MHcCAQEEIJglH8zTnC1vcoOPAqlCnSMHskL6iBIT0UmWtXGbiNrHoAoGCCqGSM49AwEHoUQDQgAEpBF93xIzdmeL15eNlEVWo0hkgq+BFY1vnJ4ocVIgque9VZ+KYUYLAVkSbZ0ExIUobNS/uP2f+wAVPpYYD04fAA=="');
CREATE TABLE project_commands (path TEXT PRIMARY KEY, commands_json TEXT NOT NULL);
INSERT INTO "project_commands" VALUES('(home)/code/app','{"check":{"command":"echo No; false","runsUnasked":true,"fixAttempts":2},"setup":{"command":"npm ci"}}');
CREATE TABLE push_subscriptions (
    device_id TEXT PRIMARY KEY REFERENCES devices (id) ON DELETE CASCADE,
    endpoint TEXT NOT NULL UNIQUE,
    public_key TEXT NOT NULL,
    auth_secret TEXT NOT NULL
);
CREATE TABLE reviews (session_id TEXT PRIMARY KEY, review_json TEXT NOT NULL);
INSERT INTO "reviews" VALUES('0db429a8-13e5-439a-83cd-2bdaba1aa87c','{"rewinds":[],"seen":{"(home)/code/app":{"store":"9d5c3c24196c437f857f","commit":"5064c38316f9532cfd887cc152576b9e0b080392","tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904"}},"comments":[{"line":1,"id":"db95e1cf-3fd6-47ab-8b00-1202b8485c1f","endLine":2,"path":"a","quote":"+é","text":"Why?"}],"viewed":{"a":["1"]}}');
CREATE TABLE schedules (id TEXT PRIMARY KEY, schedule_json TEXT NOT NULL);
INSERT INTO "schedules" VALUES('d298a60e-73c0-401e-a333-0d0b16ccd754','{"nextRunAt":6279811200,"id":"d298a60e-73c0-401e-a333-0d0b16ccd754","prompt":"Later","source":"ils","at":6279811200,"sessionId":"0db429a8-13e5-439a-83cd-2bdaba1aa87c"}');
INSERT INTO "schedules" VALUES('4f20420d-5d96-451a-b6e7-a4d2741945bf','{"prompt":"Daily","timeZone":"Europe/Paris","isPaused":true,"options":{"effort":"high","maxBudgetUSD":2,"continuesAfterLimit":true},"id":"4f20420d-5d96-451a-b6e7-a4d2741945bf","cron":"0 7 * * 1-5","source":"ils","path":"(home)/code/app"}');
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
INSERT INTO "sessions" VALUES('0fb05606-fc90-4c54-bf6d-c21d1178e0ca','(home)/code/app','Trashed',NULL,NULL,'ils',0,0,'idle',NULL,0,NULL,'{}','[{"claudeID":"0fb05606-fc90-4c54-bf6d-c21d1178e0ca"}]','[]','null','{"folders":[],"rules":[]}',1.79877650018418335916e+09,1.79877650018418335916e+09,1.79877650019068121905e+09,1.79877650018862533572e+09,'null','[]');
INSERT INTO "sessions" VALUES('b94d32d1-243b-4ff7-9ca4-5f1eabc943e4','(home)/code/app','Café ☕ (fork)','Hello','0db429a8-13e5-439a-83cd-2bdaba1aa87c','ils',0,0,'idle',NULL,3,NULL,'{"maxBudgetUSD":5,"systemPrompt":"Be brief.","model":"sonnet","permissionMode":"plan"}','[{"lastRow":"8b782afe-3638-4d32-a5e0-6e6c7fe8d705","runningCostUSD":0.0025,"claudeID":"0db429a8-13e5-439a-83cd-2bdaba1aa87c"},{"claudeID":"b94d32d1-243b-4ff7-9ca4-5f1eabc943e4"}]','[]','null','{"rules":[],"folders":[]}',1.7987765006662840843e+09,1.7987765006662840843e+09,NULL,NULL,'null','[]');
INSERT INTO "sessions" VALUES('0db429a8-13e5-439a-83cd-2bdaba1aa87c','(home)/code/app','Café ☕','Hello',NULL,'ils',0,1,'interrupted','The server was shut down.',1,0.00451,'{"maxBudgetUSD":5,"model":"sonnet","permissionMode":"plan","systemPrompt":"Be brief."}','[{"runningCostUSD":0.00451,"claudeID":"0db429a8-13e5-439a-83cd-2bdaba1aa87c"}]','[]','{"window":1000000,"tokens":1000}','{"folders":[],"rules":[]}',1.79877650017060136799e+09,1.79877650113486194614e+09,NULL,NULL,'null','[]');
CREATE TABLE tasks (
    session_id TEXT NOT NULL,
    id TEXT NOT NULL,
    task_json TEXT NOT NULL,
    output_json TEXT NOT NULL,
    PRIMARY KEY (session_id, id)
);
INSERT INTO "tasks" VALUES('0db429a8-13e5-439a-83cd-2bdaba1aa87c','8b782afe-3638-4d32-a5e0-6e6c7fe8d705','{"id":"8b782afe-3638-4d32-a5e0-6e6c7fe8d705","endedAt":820469300.6435777,"ports":[],"isBackground":true,"description":"printf ''\\033[31mé''; exit 3","startedAt":820469300.6410295,"exitCode":3,"status":"failed","kind":"shell"}','{"isTruncated":false,"styles":[{"foreground":"1","length":1,"line":0,"start":0}],"text":"é"}');
CREATE TABLE trusted_folders (path TEXT PRIMARY KEY, kind TEXT NOT NULL DEFAULT 'folderOnly', identity_json TEXT NOT NULL DEFAULT 'null');
INSERT INTO "trusted_folders" VALUES('(home)/code/app','shared','null');
INSERT INTO "trusted_folders" VALUES('(home)/other','shared','{"folder":{"createdAt":1798776500191227941,"inode":16286260}}');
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
INSERT INTO "turns" VALUES('8096fd07-bedf-496b-827c-a0e0ff514d2e','0db429a8-13e5-439a-83cd-2bdaba1aa87c','aedb0b87-9699-42fc-96e2-73bf64e6024f','6c04580d-63fc-4ea1-9c62-829c7c78f852','(home)/code/app','9d5c3c24196c437f857f',1.79877650055439376828e+09,1.79877650057466411583e+09,'{"folder":"(home)/code/app","messageID":"aedb0b87-9699-42fc-96e2-73bf64e6024f","wasOvertaken":false,"startedAt":820469300.5543939,"after":{"commit":"5064c38316f9532cfd887cc152576b9e0b080392","tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904","store":"9d5c3c24196c437f857f"},"wasShared":false,"leftOut":[],"id":"8096fd07-bedf-496b-827c-a0e0ff514d2e","replyID":"6c04580d-63fc-4ea1-9c62-829c7c78f852","endedUnseen":false,"before":{"commit":"5064c38316f9532cfd887cc152576b9e0b080392","tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904","store":"9d5c3c24196c437f857f"},"endedAt":820469300.5746642,"sessionID":"0db429a8-13e5-439a-83cd-2bdaba1aa87c"}');
INSERT INTO "turns" VALUES('61d347ba-a841-491b-a082-608f9864a1c2','0db429a8-13e5-439a-83cd-2bdaba1aa87c','8b782afe-3638-4d32-a5e0-6e6c7fe8d705',NULL,'(home)/code/app','9d5c3c24196c437f857f',1.79877650065733146666e+09,1.79877650066716766354e+09,'{"before":{"store":"9d5c3c24196c437f857f","commit":"5064c38316f9532cfd887cc152576b9e0b080392","tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904"},"leftOut":[],"endedAt":820469300.6671678,"messageID":"8b782afe-3638-4d32-a5e0-6e6c7fe8d705","wasOvertaken":false,"endedUnseen":false,"id":"61d347ba-a841-491b-a082-608f9864a1c2","wasShared":false,"startedAt":820469300.6573313,"after":{"tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904","commit":"5064c38316f9532cfd887cc152576b9e0b080392","store":"9d5c3c24196c437f857f"},"folder":"(home)/code/app","sessionID":"0db429a8-13e5-439a-83cd-2bdaba1aa87c"}');
INSERT INTO "turns" VALUES('1ca5ec08-489a-47fb-99d3-a1dfa4f4c3cf','0db429a8-13e5-439a-83cd-2bdaba1aa87c','0c22ed47-fecd-4c41-a77c-3052af10bbda','2a1556a8-e3f3-4d07-a2eb-7eca56e7367b','(home)/code/app','9d5c3c24196c437f857f',1.79877650069159722326e+09,1.79877650113474893576e+09,'{"id":"1ca5ec08-489a-47fb-99d3-a1dfa4f4c3cf","endedUnseen":false,"leftOut":[],"startedAt":820469300.6915972,"wasShared":false,"folder":"(home)/code/app","replyID":"2a1556a8-e3f3-4d07-a2eb-7eca56e7367b","before":{"tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904","store":"9d5c3c24196c437f857f","commit":"5064c38316f9532cfd887cc152576b9e0b080392"},"sessionID":"0db429a8-13e5-439a-83cd-2bdaba1aa87c","wasOvertaken":false,"after":{"tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904","store":"9d5c3c24196c437f857f","commit":"5064c38316f9532cfd887cc152576b9e0b080392"},"messageID":"0c22ed47-fecd-4c41-a77c-3052af10bbda","endedAt":820469301.134749}');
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
