-- The columns of mistakes_chances.sql for each deal. The stored sums are not kept by deal,
-- so this goes through the plays.
WITH chances AS (
    SELECT variant, deal AS grp,
        sum(COLUMNS([
            'plays', 'scopa_chances', 'scope_passed', 'settebello_chances', 'settebelli_passed',
            'tables_left', 'scope_given', 'settebello_risks', 'settebelli_given'
        ]))
    FROM _chances_by_deal((SELECT list(DISTINCT game_key) FROM chosen))
    JOIN chosen USING (game_key, seat)
    GROUP BY ALL
), plays_of_irregular_games AS (
    SELECT game_key, round, ply, deal FROM _plays
    WHERE game_key IN (SELECT game_key FROM _problems)
), breached AS (
    SELECT variant, deal AS grp, count(*) AS breaches
    FROM _problems
    JOIN chosen USING (game_key, seat)
    LEFT JOIN plays_of_irregular_games USING (game_key, round, ply)
    GROUP BY ALL
), graded_deals AS (
    SELECT game_key, round, seat, deal, sum(coalesce(points_lost, 0)) AS lost
    FROM _plays
    SEMI JOIN _analyses USING (game_key)
    LEFT JOIN _decisions USING (game_key, round, ply, seat)
    WHERE counted
    GROUP BY ALL
), graded AS (
    SELECT variant, deal AS grp, count(*) AS graded_rounds,
        sum(lost) AS points_lost, sum(lost * lost) AS points_lost_squares
    FROM graded_deals JOIN chosen USING (game_key, seat)
    GROUP BY ALL
)
SELECT chances.*, coalesce(breaches, 0) AS breaches, coalesce(graded_rounds, 0) AS graded_rounds,
    points_lost, points_lost_squares
FROM chances LEFT JOIN breached USING (variant, grp) LEFT JOIN graded USING (variant, grp)
