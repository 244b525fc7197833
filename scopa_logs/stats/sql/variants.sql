-- The kinds of game among the chosen ones, the most played first.
WITH sheets AS (
    SELECT game_key, count(*) AS sheet_rounds FROM _sheet_sides WHERE side = 1 GROUP BY ALL
)
SELECT grp, variant AS name, count(*) AS games, count(evaluator) AS graded_games,
    count(DISTINCT rules) AS rule_sets, min(direction) < 0 AS lowest_wins
FROM (SELECT DISTINCT grp, game_key FROM chosen) JOIN _games USING (game_key)
LEFT JOIN _analyses USING (game_key) LEFT JOIN sheets USING (game_key)
GROUP BY ALL
-- A round from a scoresheet weighs as much as the 36 plays that it usually had.
ORDER BY sum(play_count + 36 * coalesce(sheet_rounds, 0)) DESC, games DESC, name
