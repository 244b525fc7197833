-- How many of the chosen games have plays, and how many of those are graded.
SELECT count(*) AS games, count(evaluator) AS graded_games
FROM _games LEFT JOIN _analyses USING (game_key)
WHERE play_count > 0 AND game_key IN (SELECT game_key FROM chosen)
