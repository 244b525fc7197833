-- A player's rating and points lost, over periods of a few games each. Each group is one player.
-- The rating counts games of every kind, and the points lost only those of $main_variant.
WITH losses AS (
    SELECT game_key, seat, count(*) AS rounds, sum(lost) AS lost, sum(lost * lost) AS squares
    FROM _graded_rounds JOIN chosen USING (game_key, seat)
    WHERE variant = $main_variant
    GROUP BY ALL
), numbered AS (
    SELECT *, row_number() OVER (PARTITION BY grp ORDER BY position) AS number,
        count(*) OVER (PARTITION BY grp) AS game_count,
        -- At most 30 periods to draw, and of three games each where that leaves four periods.
        greatest(ceil(game_count / 30), least(game_count // 4, 3), 1)::INT AS games_per_period
    FROM chosen JOIN current_ratings USING (game_key, seat) LEFT JOIN losses USING (game_key, seat)
)
SELECT grp, max(number) AS games, max(date) AS date,
    arg_max(mu, number) AS rating,
    arg_max(mu - 1.96 * sigma, number) AS rating_low,
    arg_max(mu + 1.96 * sigma, number) AS rating_high,
    coalesce(sum(rounds), 0) AS graded_rounds,
    sum(lost) AS points_lost, spread(lost, rounds, squares := squares) AS points_lost_spread
FROM numbered
GROUP BY grp, (number - 1) // games_per_period
