-- Mistakes that are clear beyond the judge's error, with the habits mixed.
WITH habits AS (
    SELECT reason, sum(cost) AS habit_cost FROM _leaks JOIN chosen USING (game_key, seat) GROUP BY ALL
), attempts AS (
    SELECT game_key, round, ply, bool_or(solved) AS solved FROM _drills GROUP BY ALL
), mistakes AS (
    SELECT game_key, game_id, round, ply, reason, cost,
        list_filter(alternatives, lambda one: one.move = played)[1].cost_se AS cost_se
    FROM _decisions JOIN chosen USING (game_key, seat)
    WHERE grade IN ('mistake', 'blunder')
)
SELECT game_key AS key, round, ply, reason AS habit, coalesce(solved, false) AS solved
FROM mistakes
LEFT JOIN habits USING (reason)
LEFT JOIN attempts USING (game_key, round, ply)
WHERE cost - 2 * cost_se >= 0.25
ORDER BY
    -- Positions not yet tried, then those that were missed, then those that were solved.
    attempts.solved NULLS FIRST,
    -- Each habit's worst position, then each habit's second worst, and so on.
    row_number() OVER (PARTITION BY attempts.solved, reason ORDER BY cost DESC, game_id, round, ply),
    habit_cost DESC NULLS LAST, reason
