, picked AS (
    FROM _games WHERE game_key IN (SELECT game_key FROM chosen)
    ORDER BY date DESC NULLS LAST, time DESC NULLS LAST, game_id DESC LIMIT $most
), teams AS (
    SELECT game_key, side, string_agg(player, ' & ' ORDER BY seat) AS name,
        any_value(points) AS points, any_value(won) AS won
    FROM _seats SEMI JOIN picked USING (game_key) GROUP BY ALL
), results AS (
    SELECT game_key, list(name ORDER BY side) AS sides, list(points ORDER BY side) AS points,
        any_value(name) FILTER (won) AS winner
    FROM teams GROUP BY ALL
)
SELECT game_id, date, time, event, rules, sides, points, winner, status, finished, conceded,
    rounds, play_count AS plays, evaluator IS NOT NULL AS graded
FROM picked JOIN results USING (game_key) LEFT JOIN _analyses USING (game_key)
ORDER BY date NULLS FIRST, time NULLS FIRST, game_id
