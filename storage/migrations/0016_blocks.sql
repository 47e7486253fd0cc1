-- Blocks on deleted players. They last as long as a trace of that player does, so that they can
-- follow a new guest who is made on the same device.
CREATE TABLE lapsed_blocks (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    blocked INTEGER NOT NULL,
    PRIMARY KEY (player, blocked)
) STRICT, WITHOUT ROWID;
CREATE INDEX lapsed_blocks_by_blocked ON lapsed_blocks (blocked);
CREATE INDEX traces_by_device ON traces (value) WHERE kind = 'device';

CREATE TRIGGER blocks_lapse BEFORE DELETE ON players
WHEN EXISTS (SELECT 1 FROM traces WHERE player = old.id AND kind = 'device') BEGIN
    INSERT INTO lapsed_blocks SELECT player, blocked FROM blocks WHERE blocked = old.id;
END;
CREATE TRIGGER lapsed_blocks_end AFTER DELETE ON traces
WHEN NOT EXISTS (SELECT 1 FROM traces WHERE player = old.player AND kind = 'device') BEGIN
    DELETE FROM lapsed_blocks WHERE blocked = old.player;
END;
