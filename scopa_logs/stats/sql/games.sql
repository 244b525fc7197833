-- Each group's latest $max_rows games, in order of play. With NULL, all of them.
WITH latest AS (
    FROM (SELECT DISTINCT grp, game_key FROM chosen) JOIN _games USING (game_key)
    QUALIFY row_number() OVER (
        PARTITION BY grp
        ORDER BY date DESC NULLS LAST, coalesce(time, after_time) DESC NULLS LAST, home DESC,
            place DESC, game_key DESC
    ) <= coalesce($max_rows, 2147483647)
), teams AS (
    SELECT game_key, side, string_agg(player, ' & ' ORDER BY seat) AS name,
        any_value(points) AS points, any_value(won) AS won
    FROM _seats SEMI JOIN latest USING (game_key) GROUP BY ALL
), results AS (
    SELECT game_key, list(name ORDER BY side) AS sides, list(points ORDER BY side) AS points,
        any_value(name) FILTER (won) AS winner
    FROM teams GROUP BY ALL
), sheets AS (
    SELECT game_key, count(*) AS sheet_rounds
    FROM _sheet_sides SEMI JOIN latest USING (game_key) WHERE side = 1 GROUP BY ALL
)
SELECT grp, game_id, date, time, event, rules, sides, points, winner, status, finished, conceded,
    rounds, play_count AS plays, evaluator IS NOT NULL AS graded,
    coalesce(sheet_rounds, 0) AS scoresheet_rounds, stage, walkover
FROM latest JOIN results USING (game_key)
LEFT JOIN _analyses USING (game_key) LEFT JOIN sheets USING (game_key)
ORDER BY date NULLS FIRST, coalesce(time, after_time) NULLS FIRST, home, place, game_key
