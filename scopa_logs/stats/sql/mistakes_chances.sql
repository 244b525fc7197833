-- Chances passed up and given, breaches and points lost, from the stored sums.
-- mistakes_chances_by_deal.sql gives the same columns.
WITH chances AS (
    SELECT variant, round_group(grp, is_dealer) AS grp,
        sum(COLUMNS([
            'plays', 'scopa_chances', 'scope_passed', 'settebello_chances', 'settebelli_passed',
            'tables_left', 'scope_given', 'settebello_risks', 'settebelli_given'
        ]))
    FROM _chances JOIN chosen USING (game_key, seat)
    GROUP BY ALL
), plays_of_irregular_games AS (
    SELECT game_key, round, ply, is_dealer FROM _plays
    WHERE game_key IN (SELECT game_key FROM _problems)
), breached AS (
    SELECT variant, round_group(grp, is_dealer) AS grp, count(*) AS breaches
    FROM _problems
    JOIN chosen USING (game_key, seat)
    LEFT JOIN plays_of_irregular_games USING (game_key, round, ply)
    GROUP BY ALL
), graded AS (
    SELECT variant, round_group(grp, is_dealer) AS grp, count(*) AS graded_rounds,
        sum(lost) AS points_lost, sum(lost * lost) AS points_lost_squares
    FROM _graded_rounds JOIN chosen USING (game_key, seat)
    GROUP BY ALL
)
SELECT chances.*, coalesce(breaches, 0) AS breaches, coalesce(graded_rounds, 0) AS graded_rounds,
    points_lost, points_lost_squares
FROM chances LEFT JOIN breached USING (variant, grp) LEFT JOIN graded USING (variant, grp)
