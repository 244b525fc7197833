-- How many of the chosen games have plays, and how many of those are graded.
SELECT grp, count(*) AS games, count(evaluator) AS graded_games
FROM (SELECT DISTINCT grp, game_key FROM chosen) JOIN _games USING (game_key)
LEFT JOIN _analyses USING (game_key)
WHERE play_count > 0
GROUP BY ALL
