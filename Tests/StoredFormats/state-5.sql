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
INSERT INTO "command_runs" VALUES('42ce0405-08fb-4742-8d6b-8be9ea4f41a1','check','{"fixCount":0,"folder":"(home)/code/app","run":{"exitCode":1,"command":"echo No; false","startedAt":820470784.6558731,"endedAt":820470784.6633058,"status":"failed"},"isStale":false,"products":[],"path":"(home)/code/app","tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904"}','No');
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
INSERT INTO "config_changes" VALUES(1,'99b6ceea-9ae5-47a7-ac82-84e43aa79430','devices','Added the device First phone','',0,0,1.79877798425295734401e+09,NULL,'[]');
INSERT INTO "config_changes" VALUES(2,'92d58214-4b15-4c42-b544-7645fd087ec6','settings','Edited the user settings','(home)/.claude/settings.json',0,1,1.79877798441252231592e+09,NULL,'[{"file":{"after":"ewogICJtb2RlbCI6ICJvcHVzIgp9Cg==","_0":{"kind":"settings","path":"(home)/.claude/settings.json"}}}]');
INSERT INTO "config_changes" VALUES(3,'5dbd0776-cd88-4910-bf1c-e7a4691ef44e','devices','Added the device Second phone','',0,0,1.79877798443512535095e+09,NULL,'[]');
INSERT INTO "config_changes" VALUES(4,'0c5e3ca1-bbee-484b-83ff-3ab026b29d88','settings','Installed the hook for external sessions','(home)/.claude/settings.json',0,1,1.79877798475033950798e+09,NULL,'[{"file":{"before":"ewogICJtb2RlbCI6ICJvcHVzIgp9Cg==","_0":{"kind":"settings","path":"(home)/.claude/settings.json"},"after":"ewogICJtb2RlbCI6ICJvcHVzIiwKICAiaG9va3MiOiB7CiAgICAiUGVybWlzc2lvblJlcXVlc3QiOiBbCiAgICAgIHsKICAgICAgICAiaG9va3MiOiBbCiAgICAgICAgICB7CiAgICAgICAgICAgICJ0eXBlIjogImNvbW1hbmQiLAogICAgICAgICAgICAiY29tbWFuZCI6ICJJTFNfSE9NRT0nL3RtcC9pbHMtcGRheGZmamcvLmlscycgJy93b3JrL21haW4vLmJ1aWxkL3g4Nl82NC11bmtub3duLWxpbnV4LWdudS9kZWJ1Zy9pbHMnIGhvb2sgYXNrIDI+L2Rldi9udWxsIHx8IHRydWUiLAogICAgICAgICAgICAidGltZW91dCI6IDg2NDAwCiAgICAgICAgICB9CiAgICAgICAgXQogICAgICB9CiAgICBdLAogICAgIlVzZXJQcm9tcHRTdWJtaXQiOiBbCiAgICAgIHsKICAgICAgICAiaG9va3MiOiBbCiAgICAgICAgICB7CiAgICAgICAgICAgICJ0eXBlIjogImNvbW1hbmQiLAogICAgICAgICAgICAiY29tbWFuZCI6ICJbIFwiJENMQVVERV9DT0RFX0VOVFJZUE9JTlRcIiA9IGNsaSBdICYmIElMU19IT01FPScvdG1wL2lscy1wZGF4ZmZqZy8uaWxzJyAnL3dvcmsvbWFpbi8uYnVpbGQveDg2XzY0LXVua25vd24tbGludXgtZ251L2RlYnVnL2lscycgaG9vayBhc2sgMj4vZGV2L251bGwgfHwgdHJ1ZSIsCiAgICAgICAgICAgICJ0aW1lb3V0IjogMTAKICAgICAgICAgIH0KICAgICAgICBdCiAgICAgIH0KICAgIF0KICB9Cn0K"}}]');
INSERT INTO "config_changes" VALUES(5,'49e8ce78-5a07-4ff9-90d8-c4de466b1106','settings','settings.json changed outside ILS','(home)/.claude/settings.json',1,1,1.79877798536412858961e+09,NULL,'[{"file":{"_0":{"kind":"settings","path":"(home)/.claude/settings.json"},"before":"ewogICJtb2RlbCI6ICJvcHVzIiwKICAiaG9va3MiOiB7CiAgICAiUGVybWlzc2lvblJlcXVlc3QiOiBbCiAgICAgIHsKICAgICAgICAiaG9va3MiOiBbCiAgICAgICAgICB7CiAgICAgICAgICAgICJ0eXBlIjogImNvbW1hbmQiLAogICAgICAgICAgICAiY29tbWFuZCI6ICJJTFNfSE9NRT0nL3RtcC9pbHMtcGRheGZmamcvLmlscycgJy93b3JrL21haW4vLmJ1aWxkL3g4Nl82NC11bmtub3duLWxpbnV4LWdudS9kZWJ1Zy9pbHMnIGhvb2sgYXNrIDI+L2Rldi9udWxsIHx8IHRydWUiLAogICAgICAgICAgICAidGltZW91dCI6IDg2NDAwCiAgICAgICAgICB9CiAgICAgICAgXQogICAgICB9CiAgICBdLAogICAgIlVzZXJQcm9tcHRTdWJtaXQiOiBbCiAgICAgIHsKICAgICAgICAiaG9va3MiOiBbCiAgICAgICAgICB7CiAgICAgICAgICAgICJ0eXBlIjogImNvbW1hbmQiLAogICAgICAgICAgICAiY29tbWFuZCI6ICJbIFwiJENMQVVERV9DT0RFX0VOVFJZUE9JTlRcIiA9IGNsaSBdICYmIElMU19IT01FPScvdG1wL2lscy1wZGF4ZmZqZy8uaWxzJyAnL3dvcmsvbWFpbi8uYnVpbGQveDg2XzY0LXVua25vd24tbGludXgtZ251L2RlYnVnL2lscycgaG9vayBhc2sgMj4vZGV2L251bGwgfHwgdHJ1ZSIsCiAgICAgICAgICAgICJ0aW1lb3V0IjogMTAKICAgICAgICAgIH0KICAgICAgICBdCiAgICAgIH0KICAgIF0KICB9Cn0K"}}]');
CREATE TABLE config_snapshots (
    path TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    seen_at REAL NOT NULL,
    content_base64 TEXT
);
INSERT INTO "config_snapshots" VALUES('(home)/.claude/CLAUDE.md','instructions',1.79877798418110561372e+09,NULL);
INSERT INTO "config_snapshots" VALUES('(home)/.claude.json','state',1.79877798418257641788e+09,'e30=');
INSERT INTO "config_snapshots" VALUES('(home)/.claude/settings.json','settings',1.79877798536534094808e+09,NULL);
CREATE TABLE devices (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    token_sha256 TEXT NOT NULL UNIQUE,
    created_at REAL NOT NULL,
    last_seen_at REAL
, invited_by TEXT, is_announced INTEGER NOT NULL DEFAULT 0, spare_sha256 TEXT);
INSERT INTO "devices" VALUES('90b8c901-5061-476e-951f-1f4b3d04a5f1','First phone','87250ccdfc74dbd29050f86e2dfaf6b262703b6b7d07d2e4797269d75c46670a',1.79877798424931573863e+09,1.79877798426039886472e+09,NULL,1,NULL);
INSERT INTO "devices" VALUES('4eaa249a-f594-4ef8-83d4-7e09fc7c292f','Second phone','288a4ebb31b4672a767845431cda8f937654a73f862a729d3d6f416fbd3c536d',1.79877798443236827847e+09,NULL,NULL,1,NULL);
CREATE TABLE held_messages (
    id TEXT PRIMARY KEY,
    session_id TEXT NOT NULL REFERENCES sessions (id),
    role TEXT NOT NULL,
    text TEXT,
    is_pending INTEGER NOT NULL,
    created_at REAL NOT NULL
);
INSERT INTO "held_messages" VALUES('ba5095ba-f042-4503-9bbe-3ae8938380eb','42ce0405-08fb-4742-8d6b-8be9ea4f41a1','user',NULL,0,1.79877798444007134439e+09);
INSERT INTO "held_messages" VALUES('1344a522-23c2-4cc7-b802-52509ce1e8fd','42ce0405-08fb-4742-8d6b-8be9ea4f41a1','user',NULL,0,1.79877798470084762573e+09);
INSERT INTO "held_messages" VALUES('2fbbf6b5-0862-423a-a236-35bdce3003d1','42ce0405-08fb-4742-8d6b-8be9ea4f41a1','user',NULL,0,1.79877798472200965879e+09);
INSERT INTO "held_messages" VALUES('4d36db97-ece7-4648-bbd5-7a7934bbc78a','42ce0405-08fb-4742-8d6b-8be9ea4f41a1','user','A message that no transcript has',1,1.79877798472791767116e+09);
CREATE TABLE installation (id TEXT NOT NULL);
INSERT INTO "installation" VALUES('66cfa630');
CREATE TABLE preferences (name TEXT PRIMARY KEY, value NOT NULL);
INSERT INTO "preferences" VALUES('keepAllTranscripts',1);
INSERT INTO "preferences" VALUES('webhookDevice','"90b8c901-5061-476e-951f-1f4b3d04a5f1"');
INSERT INTO "preferences" VALUES('webhook','{"opens":"browser","includesDetails":false,"address":"http://127.0.0.1:9/topic","format":"ntfy"}');
INSERT INTO "preferences" VALUES('publicURL','"https://ils.example"');
INSERT INTO "preferences" VALUES('identityKey','"bf2cc303717a5487f34500e3eaa2e6e4f7ae86808dc507f03e2ae3bf0314dc28"');
INSERT INTO "preferences" VALUES('levelsBeforeHook','1');
INSERT INTO "preferences" VALUES('pushKey','"MHcCAQEEIGrwc1F2oYDBRcp4J7wJH8+1k/o1ARjNiY8ndaUV+HRfoAoGCCqGSM49AwEHoUQDQgAEXf3ZIjUynQFwKGklu3JrUsfzrdOCTQt3iKonjDAlbRMQGL6vlDZBl/M3NdMhkeR6imyxS3TYSNID67MLKRiijQ=="');
CREATE TABLE project_commands (path TEXT PRIMARY KEY, commands_json TEXT NOT NULL);
INSERT INTO "project_commands" VALUES('(home)/code/app','{"setup":{"command":"npm ci"},"check":{"fixAttempts":2,"runsUnasked":true,"command":"echo No; false"}}');
CREATE TABLE push_subscriptions (
    device_id TEXT PRIMARY KEY REFERENCES devices (id) ON DELETE CASCADE,
    endpoint TEXT NOT NULL UNIQUE,
    public_key TEXT NOT NULL,
    auth_secret TEXT NOT NULL
);
CREATE TABLE reviews (session_id TEXT PRIMARY KEY, review_json TEXT NOT NULL);
INSERT INTO "reviews" VALUES('42ce0405-08fb-4742-8d6b-8be9ea4f41a1','{"seen":{"(home)/code/app":{"tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904","store":"b81ac7a927e3de7f11f7","commit":"67ef3eb812eb0bdd07d2caf12c52da874b8b7f4c"}},"comments":[{"line":1,"path":"a","text":"Why?","quote":"+é","id":"a140395f-2e0f-4fd5-857f-9399bd725575","endLine":2}],"rewinds":[],"viewed":{"a":["1"]}}');
CREATE TABLE schedules (id TEXT PRIMARY KEY, schedule_json TEXT NOT NULL);
INSERT INTO "schedules" VALUES('56be6ea9-7ac9-4cff-a4bb-39f1dd3462b3','{"source":"ils","prompt":"Later","nextRunAt":6279811200,"id":"56be6ea9-7ac9-4cff-a4bb-39f1dd3462b3","sessionId":"42ce0405-08fb-4742-8d6b-8be9ea4f41a1","at":6279811200}');
INSERT INTO "schedules" VALUES('7ba53242-9694-464c-ab77-e466b7c3ef2c','{"source":"ils","options":{"effort":"high","maxBudgetUSD":2,"continuesAfterLimit":true},"id":"7ba53242-9694-464c-ab77-e466b7c3ef2c","prompt":"Daily","timeZone":"Europe/Paris","isPaused":true,"path":"(home)/code/app","cron":"0 7 * * 1-5"}');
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
INSERT INTO "sessions" VALUES('0524a469-8794-4672-b0ea-359fb28734b0','(home)/code/app','Trashed',NULL,NULL,'ils',0,0,'idle',NULL,0,NULL,'{}','[{"claudeID":"0524a469-8794-4672-b0ea-359fb28734b0"}]','[]','null','{"rules":[],"folders":[]}',1.79877798427738523484e+09,1.79877798427738523484e+09,1.79877798428338670725e+09,1.79877798428167796134e+09,'null','[]','{"isUnread":false}');
INSERT INTO "sessions" VALUES('89dad1fe-b570-4c23-a861-c367a306f4ac','(home)/code/app','Café ☕ (fork)','Hello','42ce0405-08fb-4742-8d6b-8be9ea4f41a1','ils',0,0,'idle',NULL,2,NULL,'{"maxBudgetUSD":5,"permissionMode":"plan","model":"sonnet","systemPrompt":"Be brief."}','[{"claudeID":"42ce0405-08fb-4742-8d6b-8be9ea4f41a1","runningCostUSD":0.0025,"lastRow":"49be9a3d-ecde-48b7-aab3-6b778516785d"},{"claudeID":"89dad1fe-b570-4c23-a861-c367a306f4ac"}]','[]','null','{"rules":[],"folders":[]}',1.79877798471829247481e+09,1.79877798471829247481e+09,NULL,NULL,'null','[]','{"isUnread":false}');
INSERT INTO "sessions" VALUES('42ce0405-08fb-4742-8d6b-8be9ea4f41a1','(home)/code/app','Café ☕','Hello',NULL,'ils',0,1,'interrupted','The server was shut down.',1,0.00451,'{"systemPrompt":"Be brief.","permissionMode":"plan","model":"sonnet","maxBudgetUSD":5}','[{"runningCostUSD":0.00451,"claudeID":"42ce0405-08fb-4742-8d6b-8be9ea4f41a1"}]','[]','{"tokens":1000,"window":1000000}','{"rules":[],"folders":[]}',1.79877798426110315326e+09,1.79877798523344182971e+09,NULL,NULL,'null','[]','{"isUnread":false}');
CREATE TABLE tasks (
    session_id TEXT NOT NULL,
    id TEXT NOT NULL,
    task_json TEXT NOT NULL,
    output_json TEXT NOT NULL,
    PRIMARY KEY (session_id, id)
);
INSERT INTO "tasks" VALUES('42ce0405-08fb-4742-8d6b-8be9ea4f41a1','1344a522-23c2-4cc7-b802-52509ce1e8fd','{"endedAt":820470784.7017733,"kind":"shell","description":"printf ''\\033[31mé''; exit 3","startedAt":820470784.696072,"status":"failed","isBackground":true,"ports":[],"exitCode":3,"id":"1344a522-23c2-4cc7-b802-52509ce1e8fd"}','{"isTruncated":false,"text":"é","styles":[{"start":0,"foreground":"1","line":0,"length":1}]}');
CREATE TABLE trusted_folders (path TEXT PRIMARY KEY, kind TEXT NOT NULL DEFAULT 'folderOnly', identity_json TEXT NOT NULL DEFAULT 'null');
INSERT INTO "trusted_folders" VALUES('(home)/code/app','shared','null');
INSERT INTO "trusted_folders" VALUES('(home)/other','shared','{"folder":{"createdAt":1798777984283896978,"inode":16286420}}');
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
INSERT INTO "turns" VALUES('79a604b6-761a-4691-898a-328fd60dfcfd','42ce0405-08fb-4742-8d6b-8be9ea4f41a1','ba5095ba-f042-4503-9bbe-3ae8938380eb','49be9a3d-ecde-48b7-aab3-6b778516785d','(home)/code/app','b81ac7a927e3de7f11f7',1.79877798461264419562e+09,1798777984.63619,'{"replyID":"49be9a3d-ecde-48b7-aab3-6b778516785d","id":"79a604b6-761a-4691-898a-328fd60dfcfd","before":{"store":"b81ac7a927e3de7f11f7","tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904","commit":"67ef3eb812eb0bdd07d2caf12c52da874b8b7f4c"},"folder":"(home)/code/app","endedUnseen":false,"leftOut":[],"after":{"store":"b81ac7a927e3de7f11f7","tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904","commit":"67ef3eb812eb0bdd07d2caf12c52da874b8b7f4c"},"sessionID":"42ce0405-08fb-4742-8d6b-8be9ea4f41a1","endedAt":820470784.6361899,"wasOvertaken":false,"startedAt":820470784.6126442,"messageID":"ba5095ba-f042-4503-9bbe-3ae8938380eb","wasShared":false}');
INSERT INTO "turns" VALUES('12a21272-b90f-468b-a2cb-f765bd223f6c','42ce0405-08fb-4742-8d6b-8be9ea4f41a1','1344a522-23c2-4cc7-b802-52509ce1e8fd',NULL,'(home)/code/app','b81ac7a927e3de7f11f7',1.79877798473700189585e+09,1.79877798475247621537e+09,'{"sessionID":"42ce0405-08fb-4742-8d6b-8be9ea4f41a1","leftOut":[],"wasShared":false,"id":"12a21272-b90f-468b-a2cb-f765bd223f6c","folder":"(home)/code/app","endedAt":820470784.7524763,"after":{"tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904","commit":"67ef3eb812eb0bdd07d2caf12c52da874b8b7f4c","store":"b81ac7a927e3de7f11f7"},"wasOvertaken":false,"endedUnseen":false,"messageID":"1344a522-23c2-4cc7-b802-52509ce1e8fd","startedAt":820470784.7370018,"before":{"store":"b81ac7a927e3de7f11f7","tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904","commit":"67ef3eb812eb0bdd07d2caf12c52da874b8b7f4c"}}');
INSERT INTO "turns" VALUES('3ab26b89-dbbb-4f34-970e-671f5bf38226','42ce0405-08fb-4742-8d6b-8be9ea4f41a1','4d36db97-ece7-4648-bbd5-7a7934bbc78a','ee18b52d-8339-4926-8560-ee9e5fab57aa','(home)/code/app','b81ac7a927e3de7f11f7',1.79877798475275707239e+09,1.7987779852330591678e+09,'{"folder":"(home)/code/app","endedAt":820470785.2330592,"wasOvertaken":false,"after":{"commit":"67ef3eb812eb0bdd07d2caf12c52da874b8b7f4c","tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904","store":"b81ac7a927e3de7f11f7"},"replyID":"ee18b52d-8339-4926-8560-ee9e5fab57aa","endedUnseen":false,"messageID":"4d36db97-ece7-4648-bbd5-7a7934bbc78a","leftOut":[],"startedAt":820470784.7527572,"wasShared":false,"id":"3ab26b89-dbbb-4f34-970e-671f5bf38226","before":{"commit":"67ef3eb812eb0bdd07d2caf12c52da874b8b7f4c","tree":"4b825dc642cb6eb9a060e54bf8d69288fbee4904","store":"b81ac7a927e3de7f11f7"},"sessionID":"42ce0405-08fb-4742-8d6b-8be9ea4f41a1"}');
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
