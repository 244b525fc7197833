, rounds AS (
    SELECT variant, grp, count(*) AS rounds,
        sum(count(*)) OVER (PARTITION BY variant) - count(*) AS others_rounds
    FROM _graded_rounds JOIN chosen USING (game_key, seat) GROUP BY variant, grp
), leaks AS (
    SELECT variant, grp, reason, sum(times) AS times, sum(cost) AS cost,
        sum(cost_squares) AS cost_squares
    FROM _leaks JOIN chosen USING (game_key, seat) GROUP BY ALL
)
SELECT *,
    greatest(sum(cost) OVER (PARTITION BY variant, reason) - cost, 0) AS others,
    greatest(sum(cost_squares) OVER (PARTITION BY variant, reason) - cost_squares, 0) AS others_squares
FROM leaks JOIN rounds USING (variant, grp)
