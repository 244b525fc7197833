-- A breach keeps the values of its message, as `support/sentences.py` words them. `message` is then
-- only their English, for SQL. `recipe_of` is in store/schema.py, and replays the stored game. It
-- gives nothing for a table that a log showed, which is not stored, and whose message names nobody.
CREATE OR REPLACE TABLE _problems AS
SELECT _problems.*, recipe_of(events, code, round, ply) AS recipe
FROM _problems LEFT JOIN _records USING (game_key) ORDER BY _problems.rowid;

-- A row that `undo` may bring back is of the record that was put aside with it or after it, if any.
CREATE OR REPLACE TABLE _undo.old_problems AS
SELECT old.*, recipe_of(coalesce(aside.events, _records.events), code, round, ply) AS recipe
FROM _undo.old_problems AS old
ASOF LEFT JOIN _undo.old_records AS aside ON aside.game_key = old.game_key AND old.step <= aside.step
LEFT JOIN _records ON _records.game_key = old.game_key;
