-- What each kind of error costs a group, and what it costs all the other groups together.
WITH rounds AS (
    SELECT variant, grp, count(*) AS rounds,
        sum(count(*)) OVER (PARTITION BY variant) - count(*) AS others_rounds
    FROM _graded_rounds JOIN chosen USING (game_key, seat)
    GROUP BY variant, grp
), leaks AS (
    SELECT variant, grp, reason, sum(times) AS times, sum(cost) AS cost,
        sum(cost_squares) AS cost_squares
    FROM _leaks JOIN chosen USING (game_key, seat)
    GROUP BY ALL
)
SELECT *,
    -- Rounding could take a difference of floats below zero.
    greatest(sum(cost) OVER everyone - cost, 0) AS others,
    greatest(sum(cost_squares) OVER everyone - cost_squares, 0) AS others_squares
FROM leaks JOIN rounds USING (variant, grp)
WINDOW everyone AS (PARTITION BY variant, reason)
