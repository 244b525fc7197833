, graded AS (
    SELECT variant, grp, game_key, round, seat
    FROM chosen JOIN _analyses USING (game_key) JOIN _round_sides USING (game_key, side)
), rounds AS (
    SELECT variant, grp, count(*) AS rounds,
        sum(count(*)) OVER (PARTITION BY variant) - count(*) AS others_rounds
    FROM graded GROUP BY variant, grp
), by_round AS (
    SELECT variant, grp, reason, count(*) AS times, sum(loss) AS cost
    FROM _decisions JOIN graded USING (game_key, round, seat)
    WHERE grade IN ('inaccuracy', 'mistake', 'blunder')
    GROUP BY variant, grp, reason, game_key, round, seat
), leaks AS (
    SELECT variant, grp, reason, sum(times) AS times, sum(cost) AS cost,
        sum(cost ** 2) AS cost_squares
    FROM by_round GROUP BY ALL
)
SELECT *,
    greatest(sum(cost) OVER (PARTITION BY variant, reason) - cost, 0) AS others,
    greatest(sum(cost_squares) OVER (PARTITION BY variant, reason) - cost_squares, 0) AS others_squares
FROM leaks JOIN rounds USING (variant, grp)
