-- The kinds of game among the chosen ones, the most played first.
SELECT variant AS name, count(*) AS games, count(evaluator) AS graded_games,
    count(DISTINCT rules) AS rule_sets
FROM _games LEFT JOIN _analyses USING (game_key)
WHERE game_key IN (SELECT game_key FROM chosen)
GROUP BY ALL
ORDER BY sum(play_count) DESC, games DESC, name
