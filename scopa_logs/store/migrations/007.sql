-- What `load` compares: who played each game, what each file holds, and the games taken out.

-- By the hash of a record, what its `game` event says. `header_of` is in store/schema.py.
CREATE TEMP TABLE headers AS
SELECT wording, header ->> '$.players[*]' AS written_players,
    json_exists(header, '$.meta.play.bots') AS practice
FROM (
    SELECT wording, any_value(header_of(events)) AS header FROM (
        SELECT wording, events FROM _games JOIN _records USING (game_key)
        UNION ALL
        SELECT wording, events FROM _undo.old_games JOIN _undo.old_records USING (step, game_key)
    ) GROUP BY wording
);

-- The new columns are as in `GameRow` in store/rows.py.
CREATE TEMP MACRO with_headers(games) AS TABLE
SELECT old.* EXCLUDE (outline, named), if(named, game_id, NULL) AS given_id, written_players,
    practice
FROM query_table(games) AS old LEFT JOIN headers USING (wording);
CREATE OR REPLACE TABLE _games AS FROM with_headers('_games') ORDER BY game_key;
CREATE OR REPLACE TABLE _undo.old_games AS FROM with_headers('_undo.old_games');
DELETE FROM _ratings WHERE EXISTS (FROM _games WHERE practice);

CREATE OR REPLACE VIEW games AS SELECT
    game_id,  -- The game's id, or a short hash of its content if it has none
    date,  -- The day on which it was played
    time,  -- The local time at which it was played
    event,  -- The tournament or occasion
    site,  -- Where it was played
    preset,  -- The preset of its rules
    rules,  -- The preset with its overrides, as --rules takes them
    variant,  -- The kind of game; rates from different kinds are never pooled
    player_count,  -- 2, 3 or 4
    status,  -- valid, or irregular if a rule was breached
    finished,  -- Whether it was decided or conceded
    conceded,  -- Whether it was given up
    rounds,  -- Finished rounds, with or without plays
    source,  -- The file from which it was stored
    line,  -- Its first line in that file
    practice  -- Whether it is from `play`, and so stays out of the league and the ratings
FROM _games;

-- As `GameInfo` in store/rows.py.
CREATE VIEW _game_info AS
SELECT game_key, game_id, given_id, players, written_players, digest, stem, wording, finished,
    status, date, time, event, points[:side_count] AS points, source, line, home, place, after_time
FROM _games JOIN (
    SELECT game_key, list(player ORDER BY seat) AS players, list(points ORDER BY seat) AS points
    FROM _seats GROUP BY game_key
) USING (game_key);

-- The games that were taken out. A file that still has one goes on holding its key.
CREATE TABLE _removed AS FROM _game_info LIMIT 0;
CREATE TABLE _undo.old_removed AS SELECT 0 AS step, * FROM _removed LIMIT 0;

-- Earlier schemas gave a freed key to the next game. From here on no key is given twice.
CREATE TEMP MACRO last_key() AS (
    SELECT coalesce(max(game_key), 0) FROM (
        SELECT game_key FROM _games UNION ALL SELECT game_key FROM _undo.old_games
        UNION ALL SELECT game_key FROM _file_games UNION ALL SELECT game_key FROM _undo.old_file_games
        UNION ALL SELECT game_key FROM _removed
    )
);

-- So a file that held a withdrawn game may point at the wrong one. Such a file has no stamp.
DELETE FROM _file_games
WHERE path IN (SELECT path FROM _files WHERE stamp IS NULL)
    AND game_key IN (SELECT game_key FROM _withdrawn)
    AND (path, game_key) NOT IN (SELECT (home, game_key) FROM _games);
DELETE FROM _file_games WHERE game_key NOT IN (SELECT game_key FROM _games);

-- `remove` kept no note of its games, which show only as those that a file has and does not hold.
-- Each gets a key that no game has, and the file is not read again until it changes.
CREATE TEMP TABLE unheld AS
SELECT path, unnest(range(games - held)) + games + 1 AS number
FROM (
    SELECT path, games, count(game_key) AS held
    FROM _files LEFT JOIN _file_games USING (path) WHERE stamp IS NULL GROUP BY ALL
);
INSERT INTO _file_games SELECT path, last_key() + row_number() OVER (), number FROM unheld;

-- Which files have a withdrawn game was not noted either. Any other without a stamp may.
CREATE TEMP TABLE withdrawn AS
SELECT * REPLACE (last_key() + row_number() OVER () AS game_key) FROM _withdrawn;
INSERT INTO _removed BY NAME
SELECT game_key, own_id AS game_id, own_id AS given_id, string_split(seating_key, chr(10)) AS players,
    players AS written_players, digest, true AS finished, time, event
FROM withdrawn;
INSERT INTO _file_games
SELECT _files.path, game_key, NULL FROM _files JOIN withdrawn ON _files.path <> withdrawn.path
WHERE stamp IS NULL;
INSERT INTO _archive SELECT 'last_game_key', last_key();

-- As `KnownFile` in store/files.py. In `_file_games`, a game that its file has lost has no number.
CREATE OR REPLACE TABLE _files AS
SELECT * EXCLUDE (stamp), stamp IS NOT NULL OR path IN (SELECT path FROM unheld) AS is_whole,
    false AS was_missed
FROM _files;
CREATE OR REPLACE TABLE _undo.old_files AS
SELECT * EXCLUDE (stamp), stamp IS NOT NULL AS is_whole, false AS was_missed FROM _undo.old_files;

DELETE FROM _undo.touched WHERE table_name = '_withdrawn';
DROP TABLE _withdrawn;
DROP TABLE _undo.old_withdrawn;

DROP TABLE headers;
DROP TABLE unheld;
DROP TABLE withdrawn;
DROP MACRO TABLE with_headers;
DROP MACRO last_key;
