-- Mistakes that are clear beyond the judge's error, from the costliest habit down.
WITH habits AS (
    SELECT reason, sum(cost) AS cost FROM _leaks JOIN chosen USING (game_key, seat) GROUP BY ALL
), attempts AS (
    SELECT game_key, round, ply, bool_or(solved) AS solved FROM _drills GROUP BY ALL
)
SELECT game_key AS key, round, ply, coalesce(solved, false) AS solved
FROM _decisions
JOIN chosen USING (game_key, seat)
LEFT JOIN habits USING (reason)
LEFT JOIN attempts USING (game_key, round, ply)
WHERE grade IN ('mistake', 'blunder') AND loss - 2 * loss_se >= 0.25
-- Positions not yet tried come before those that were missed.
ORDER BY attempts.solved IS NOT NULL, habits.cost DESC NULLS LAST, loss DESC, game_id, round, ply
