, totals AS (SELECT game_key, side, sum(scope) AS scope FROM _round_sides GROUP BY ALL)
, ahead AS (
    SELECT game_key, arg_max(side, scope) AS side FROM totals
    GROUP BY game_key HAVING max(scope, 2)[1] > max(scope, 2)[2]
)
SELECT variant, grp, 'round' AS span, count(*) AS ahead, count_if(points > most_other_points) AS won
FROM _round_sides JOIN sides USING (game_key, side) WHERE scope > most_other_scope GROUP BY ALL
UNION ALL
SELECT variant, grp, 'game', count(*), count_if(won)
FROM ahead JOIN sides USING (game_key, side) WHERE won IS NOT NULL GROUP BY ALL
