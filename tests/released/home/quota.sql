PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE accounts (name TEXT PRIMARY KEY, account TEXT NOT NULL);
INSERT INTO "accounts" VALUES('gemini:gemini-3.5-flash-lite on loopback','{"day_ends":1798358400.0,"used":1,"chats":0,"recent":[{"at":1798274388.2652545,"tokens":904,"chat":false}],"rest_until":0.0,"rest_reason":"","rest_is_long":false}');
COMMIT;
