-- Stages and walkovers, and the files that may have stages which were not read.

CREATE OR REPLACE TABLE _games AS SELECT *, NULL::VARCHAR AS stage, false AS walkover FROM _games;
CREATE OR REPLACE TABLE _undo.old_games AS
SELECT *, NULL::VARCHAR AS stage, false AS walkover FROM _undo.old_games;
CREATE OR REPLACE TABLE _removed AS
SELECT *, NULL::VARCHAR AS stage, NULL::INTEGER AS winner FROM _removed;
CREATE OR REPLACE TABLE _undo.old_removed AS
SELECT *, NULL::VARCHAR AS stage, NULL::INTEGER AS winner FROM _undo.old_removed;

CREATE OR REPLACE VIEW games AS SELECT
    game_id,  -- The game's id, or a short hash of its content if it has none
    date,  -- The day on which it was played
    time,  -- The local time at which it was played
    event,  -- The tournament or occasion
    site,  -- Where it was played
    preset,  -- The preset of its rules
    rules,  -- The preset with its overrides, as --rules takes them
    variant,  -- The kind of game; rates from different kinds are never pooled
    player_count,  -- From 2 to 6
    status,  -- valid, or irregular if a rule was breached
    finished,  -- Whether it was decided or conceded
    conceded,  -- Whether it was given up, as a walkover is too
    rounds,  -- Finished rounds, with or without plays
    source,  -- The file from which it was stored
    line,  -- Its first line in that file
    practice,  -- Whether it is from `play`, and so stays out of the league and the ratings
    stage,  -- The part of its event, such as a group or the final
    walkover  -- Whether it was awarded, and so counts in the league but not in the ratings
FROM _games;

-- As `GameInfo` in store/rows.py.
CREATE OR REPLACE VIEW _game_info AS
SELECT game_key, game_id, given_id, players, written_players, digest, stem, wording, finished,
    status, date, time, event, points[:side_count] AS points, source, line, home, place, after_time,
    stage, winner
FROM _games JOIN (
    SELECT game_key, list(player ORDER BY seat) AS players, list(points ORDER BY seat) AS points,
        min(side) FILTER (won) AS winner
    FROM _seats GROUP BY game_key
) USING (game_key);

-- As `KnownFile` in store/files.py. 007.sql says why a file must not be read again while it holds
-- a key that no game has.
CREATE OR REPLACE TABLE _files AS
SELECT *, path NOT IN (
    SELECT path FROM _file_games ANTI JOIN _games USING (game_key) ANTI JOIN _removed USING (game_key)
) AS may_have_unread_stages
FROM _files;
CREATE OR REPLACE TABLE _undo.old_files AS
SELECT *, false AS may_have_unread_stages FROM _undo.old_files;

-- Sides that end level take the places that they share in turn, so these ratings are out of date.
DELETE FROM _ratings WHERE EXISTS (FROM _games WHERE side_count > 2);
