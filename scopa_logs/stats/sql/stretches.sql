-- A player's points lost, over up to $max_stretches runs of graded games in order of play. Each
-- group is one player. A run has at least three games, and on average six rounds, for an interval.
WITH losses AS (
    SELECT grp, game_key, count(*) AS rounds, sum(lost) AS lost, sum(lost * lost) AS squares
    FROM _graded_rounds JOIN chosen USING (game_key, seat)
    GROUP BY ALL
), numbered AS (
    SELECT losses.*, date,
        row_number() OVER (
            player ORDER BY date NULLS FIRST, coalesce(time, after_time) NULLS FIRST, home, place,
                game_key
        ) AS number,
        count(*) OVER player AS game_count,
        sum(losses.rounds) OVER player AS round_count,
        greatest(least($max_stretches, game_count // 3, round_count // 6), 1) AS stretches
    FROM losses JOIN _games USING (game_key)
    WINDOW player AS (PARTITION BY grp)
)
SELECT grp, max(number) AS games, max(date) AS date, sum(rounds) AS graded_rounds,
    sum(lost) AS points_lost, spread(lost, rounds, squares := squares) AS points_lost_spread
FROM numbered
GROUP BY grp, (number - 1) * stretches // game_count
