, by_game AS (
    SELECT game_key, seat, count(*) AS rounds, sum(lost) AS lost, sum(lost * lost) AS squares
    FROM _graded_rounds JOIN chosen USING (game_key, seat) WHERE variant = $main_variant
    GROUP BY ALL
), spells AS (
    SELECT *, row_number() OVER (ORDER BY position) AS number,
        -- Few enough spells to draw, and each of three games where there are that many.
        (number - 1) // greatest(ceil(count(*) OVER () / 30), least(count(*) OVER () // 4, 3), 1)::INT AS spell
    FROM chosen JOIN current_ratings USING (game_key, seat) LEFT JOIN by_game USING (game_key, seat)
)
SELECT '' AS grp, max(number) AS games, max(date) AS date, arg_max(mu, number) AS rating,
    arg_max(mu - 1.96 * sigma, number) AS rating_low, arg_max(mu + 1.96 * sigma, number) AS rating_high,
    coalesce(sum(rounds), 0) AS graded_rounds, sum(lost) AS points_lost, sum(squares) AS points_lost_squares
FROM spells GROUP BY spell
