-- Each group's games, by how they count in a league of players, or with $pairs of partnerships.
WITH games AS (
    SELECT grp, variant, finished, side_count, direction,
        finished AND (player_count > side_count OR NOT $pairs) AS counts,
        game_key IN (SELECT game_key FROM _seats WHERE points IS NULL) AS has_no_score
    FROM (SELECT DISTINCT grp, game_key FROM chosen) JOIN _games USING (game_key)
)
SELECT grp, count_if(NOT finished) AS unfinished,
    count_if(finished AND NOT counts) AS without_pairs,
    count_if(counts AND has_no_score) AS without_score,
    count_if(counts AND side_count > 2) AS of_many_sides,
    count_if(counts AND direction < 0) AS lowest_wins,
    coalesce(list(DISTINCT variant) FILTER (counts), []) AS variants
FROM games GROUP BY grp
