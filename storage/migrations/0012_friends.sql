-- Friends ----------------------------------------------------------------------------------------

-- A friendship is two rows, one each way.
CREATE TABLE friends (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    friend INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (player, friend)
) STRICT, WITHOUT ROWID;
CREATE INDEX friends_by_friend ON friends (friend);

-- One that was declined stays until it is pruned, so that it cannot be made again at once.
CREATE TABLE friend_requests (
    asker INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    asked INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    at REAL NOT NULL,
    declined INTEGER NOT NULL DEFAULT 0,
    UNIQUE (asker, asked)
) STRICT;
CREATE INDEX friend_requests_by_asked ON friend_requests (asked, declined);
CREATE INDEX friend_requests_by_age ON friend_requests (at);

-- Private messages -------------------------------------------------------------------------------

-- A thread is two rows, one for each side. latest and seen are ids of messages.
CREATE TABLE threads (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    other INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    latest INTEGER NOT NULL DEFAULT 0,
    seen INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (player, other)
) STRICT, WITHOUT ROWID;
CREATE INDEX threads_by_other ON threads (other);
CREATE INDEX threads_by_latest ON threads (player, latest);
CREATE INDEX threads_unread ON threads (player) WHERE seen < latest;

-- waiting says that no client of the recipient's has been sent it yet.
CREATE TABLE messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    sender INTEGER NOT NULL,
    recipient INTEGER NOT NULL,
    at REAL NOT NULL,
    text TEXT NOT NULL,
    waiting INTEGER NOT NULL,
    FOREIGN KEY (sender, recipient) REFERENCES threads ON DELETE CASCADE
) STRICT;
CREATE INDEX messages_by_thread ON messages (sender, recipient);
CREATE INDEX messages_waiting ON messages (recipient) WHERE waiting;

-- A thread ends with its last message.
CREATE TRIGGER message_removed AFTER DELETE ON messages
WHEN NOT EXISTS (SELECT 1 FROM messages WHERE sender = old.sender AND recipient = old.recipient)
AND NOT EXISTS (SELECT 1 FROM messages WHERE sender = old.recipient AND recipient = old.sender)
BEGIN
    DELETE FROM threads WHERE player = old.sender AND other = old.recipient;
    DELETE FROM threads WHERE player = old.recipient AND other = old.sender;
END;

-- Those who take messages only from friends, and from whomever they write to after the message
-- whose id is `since`.
CREATE TABLE friends_only (
    player INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    since INTEGER NOT NULL
) STRICT;

-- Profiles ---------------------------------------------------------------------------------------

CREATE INDEX scores_rated ON scores (player, match) WHERE in_profile AND rating IS NOT NULL;
